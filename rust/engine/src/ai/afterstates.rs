//! Every run of decisions that the seat to move could make, and where each leads.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{Action, Actor, Secrets};

/// The most runs in one call.
pub const MAX_ROWS: usize = 1_000_000;
/// The most decisions in a run.
pub const MAX_DEPTH: usize = 32;

/// One run, with the position at its end.
pub struct Afterstate<'a, P> {
    /// The decisions, in order.
    pub actions: &'a [Action],
    /// Secrets included.
    pub position: &'a P,
    /// The position before the last decision, if that one [`Secrets::reveals`].
    pub before_reveal: Option<&'a P>,
}

/// The runs of up to `depth` decisions from `position`. A chance step, another seat's decision or
/// a reveal cuts one short. With no seat to move there are none.
pub struct Afterstates<'a, R: Secrets> {
    rules: &'a R,
    start: &'a R::Position,
    depth: usize,
    run: Vec<Action>,
    /// The legal actions at each step of `run`, end to end.
    options: Vec<Action>,
}

impl<'a, R: Secrets> Afterstates<'a, R> {
    /// `depth` is from 1 to [`MAX_DEPTH`].
    pub fn new(rules: &'a R, start: &'a R::Position, depth: usize) -> Self {
        Afterstates { rules, start, depth, run: Vec::new(), options: Vec::with_capacity(500) }
    }

    /// How many there are, or `None` if more than [`MAX_ROWS`]. Last decisions are not played.
    pub fn count(&mut self) -> Option<usize> {
        let mut rows = 0;
        let counted = self.walk_from_start(&mut |_, _, _| {
            rows += 1;
            if rows > MAX_ROWS { Break(()) } else { Continue(()) }
        });
        counted.is_continue().then_some(rows)
    }

    /// Visits them in ascending order of their actions, until `visit` breaks off.
    pub fn for_each(&mut self, mut visit: impl FnMut(Afterstate<R::Position>) -> ControlFlow<()>) {
        let (rules, mut position) = (self.rules, *self.start);
        let _ = self.walk_from_start(&mut |actions, before, reveals| {
            position = *before;
            rules.apply(&mut position, actions[actions.len() - 1], &mut ());
            let before_reveal = reveals.then_some(before);
            visit(Afterstate { actions, position: &position, before_reveal })
        });
    }

    fn walk_from_start(&mut self, end: &mut impl RunEnd<R::Position>) -> ControlFlow<()> {
        self.run.clear();
        self.options.clear();
        match self.rules.actor(self.start) {
            Actor::Player(_) => self.walk(self.start, end),
            Actor::Chance | Actor::Nobody => Continue(()),
        }
    }

    fn walk(
        &mut self,
        position: &R::Position,
        end: &mut impl RunEnd<R::Position>,
    ) -> ControlFlow<()> {
        let (rules, first) = (self.rules, self.options.len());
        rules.list_actions(position, &mut self.options);
        for index in first..self.options.len() {
            let action = self.options[index];
            let reveals = rules.reveals(position, action);
            self.run.push(action);
            if reveals || self.run.len() == self.depth {
                end(&self.run, position, reveals)?;
            } else {
                let mut after = *position;
                rules.apply(&mut after, action, &mut ());
                if rules.actor(&after) == rules.actor(position) {
                    self.walk(&after, end)?;
                } else {
                    end(&self.run, position, false)?;
                }
            }
            self.run.pop();
        }
        self.options.truncate(first);
        Continue(())
    }
}

/// Is given a whole run, the position before its last decision, and whether that one reveals.
trait RunEnd<P>: FnMut(&[Action], &P, bool) -> ControlFlow<()> {}

impl<P, F: FnMut(&[Action], &P, bool) -> ControlFlow<()>> RunEnd<P> for F {}
