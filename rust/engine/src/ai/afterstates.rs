//! Every run of decisions that the seat to move could make, and where each leads.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;

use crate::{Action, Actor, Scores, Scoring, Secrets};

/// The most runs in one call.
pub const MAX_ROWS: usize = 1_000_000;
/// The most decisions in a run.
pub const MAX_DEPTH: usize = 32;
/// Room for most lists of legal actions at the first try.
const USUAL_MOVES: usize = 256;

/// One run, with the position at its end.
pub struct Afterstate<'a, P> {
    /// The decisions, in order.
    pub actions: &'a [Action],
    /// Secrets included.
    pub position: &'a P,
    /// The position before the last decision, if that one [`Secrets::reveals`].
    pub before_reveal: Option<&'a P>,
    projected: Option<Scores>,
}

impl<P> Afterstate<'_, P> {
    /// As far as the mover may look: a decision that reveals counts as unplayed.
    pub fn shown(&self) -> &P {
        self.before_reveal.unwrap_or(self.position)
    }

    /// The projected scores of [`Afterstate::shown`].
    #[inline]
    pub fn projected_scores(&self, rules: &impl Scoring<Position = P>) -> Scores {
        let known = self.projected.filter(|_| self.before_reveal.is_none());
        known.unwrap_or_else(|| rules.projected_scores(self.shown()))
    }
}

/// What is shown each run, and may break off.
pub trait Visitor<P>: FnMut(Afterstate<P>) -> ControlFlow<()> {}

impl<P, F: FnMut(Afterstate<P>) -> ControlFlow<()>> Visitor<P> for F {}

/// The runs of up to `depth` decisions. A chance step, another seat's decision or a reveal cuts one
/// short. With no seat to move there are none.
pub struct Afterstates<'a, R> {
    rules: &'a R,
    depth: usize,
    run: ArrayVec<Action, MAX_DEPTH>,
    /// Lists of legal actions that are free to be used again.
    spare: ArrayVec<Vec<Action>, MAX_DEPTH>,
}

impl<'a, R: Secrets + Scoring> Afterstates<'a, R> {
    /// `depth` is from 1 to [`MAX_DEPTH`].
    pub fn new(rules: &'a R, depth: usize) -> Self {
        Afterstates { rules, depth, run: ArrayVec::new(), spare: ArrayVec::new() }
    }

    /// How many there are, or `None` if more than [`MAX_ROWS`]. Last decisions are not played.
    pub fn count(&mut self, start: &R::Position) -> Option<usize> {
        let mut rows = 0;
        if let Actor::Player(_) = self.rules.actor(start) {
            self.count_from(start, self.depth, &mut rows);
        }
        (rows <= MAX_ROWS).then_some(rows)
    }

    fn count_from(&mut self, position: &R::Position, depth: usize, rows: &mut usize) {
        let (rules, options) = (self.rules, self.list(position));
        for &action in &options {
            if depth > 1 && *rows <= MAX_ROWS && !rules.reveals(position, action) {
                let mut after = *position;
                rules.apply(&mut after, action, &mut ());
                if rules.actor(&after) == rules.actor(position) {
                    self.count_from(&after, depth - 1, rows);
                    continue;
                }
            }
            *rows += 1;
        }
        self.spare.push(options);
    }

    /// Visits them in ascending order of their actions. It plays on `start`, and leaves it as it
    /// was unless `visit` breaks off.
    pub fn for_each(&mut self, start: &mut R::Position, mut visit: impl Visitor<R::Position>) {
        if let Actor::Player(_) = self.rules.actor(start) {
            // Changes cannot be added to a score that has stopped at its limit.
            let projected = Some(self.rules.projected_scores(start));
            let projected = projected.filter(|scores| !scores.contains(&i32::MAX));
            self.run.clear();
            let _ = self.walk(start, projected, &mut visit);
        }
    }

    /// Visits only those that begin with one of the legal decisions `firsts`.
    pub fn for_each_of(
        &mut self,
        start: &mut R::Position,
        firsts: &[Action],
        mut visit: impl FnMut(Afterstate<R::Position>),
    ) {
        let _ = self.try_each::<false>(start, None, firsts, &mut |row: Afterstate<R::Position>| {
            visit(row);
            Continue(())
        });
    }

    #[inline(always)]
    fn list(&mut self, position: &R::Position) -> Vec<Action> {
        let mut options = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(USUAL_MOVES));
        options.clear();
        self.rules.list_actions(position, &mut options);
        options
    }

    fn walk(
        &mut self,
        position: &mut R::Position,
        projected: Option<Scores>,
        visit: &mut impl Visitor<R::Position>,
    ) -> ControlFlow<()> {
        let options = self.list(position);
        if self.run.len() + 1 < self.depth {
            self.try_each::<false>(position, projected, &options, visit)?;
        } else {
            self.try_each::<true>(position, projected, &options, visit)?;
        }
        self.spare.push(options);
        Continue(())
    }

    /// The last decision of a run has a copy of its own with no recursion, which can be inlined.
    #[inline(always)]
    fn try_each<const IS_LAST: bool>(
        &mut self,
        position: &mut R::Position,
        projected: Option<Scores>,
        options: &[Action],
        visit: &mut impl Visitor<R::Position>,
    ) -> ControlFlow<()> {
        let (rules, mover) = (self.rules, self.rules.actor(position));
        let may_reveal = options.iter().any(|&action| rules.reveals(position, action));
        let before = may_reveal.then(|| Box::new(*position));
        rules.try_each(
            position,
            projected,
            options,
            #[inline(always)]
            |action, position, projected| {
                let before_reveal =
                    before.as_deref().filter(|before| rules.reveals(before, action));
                self.run.push(action);
                if !IS_LAST
                    && before_reveal.is_none()
                    && self.run.len() < self.depth
                    && rules.actor(position) == mover
                {
                    self.walk(position, projected, visit)?;
                } else {
                    visit(Afterstate { actions: &self.run, position, before_reveal, projected })?;
                }
                self.run.pop();
                Continue(())
            },
        )
    }
}
