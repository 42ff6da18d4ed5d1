//! Projections, score sheets, previews and afterstates, for any game's state.

use std::ops::ControlFlow::{self, Break, Continue};

use astroludo_engine::ai::afterstates::{Afterstate, Afterstates, MAX_ROWS};
use astroludo_engine::ai::{Layout, Values};
use astroludo_engine::core::key::Keys;
use astroludo_engine::games::Game;
use astroludo_engine::{Actor, Scores};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::game::TypedState;
use crate::convert::errors::OrRaise;
use crate::convert::objects::Object;
use crate::convert::watch::Watch;

/// Reading the clock costs as much as a row, so Ctrl-C is not looked for after each.
const ROWS_PER_LOOK: usize = 1024;

/// Room for the whole turns of a tile game.
const USUAL_ROWS: usize = 128;

/// The arrays of Python's `Afterstates`, but for the observations and the keys.
pub struct Rows {
    pub actions: Vec<i64>,
    pub scores: Vec<i32>,
    pub projected_scores: Vec<i32>,
    pub is_over: Vec<bool>,
    pub reveals: Vec<bool>,
}

pub trait AnyScoring {
    fn projected_scores(&self) -> Scores;
    fn score_lines<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>>;
    /// The fields of Python's `Preview`.
    fn preview<'py>(&self, mv: &Object<'py>) -> PyResult<Bound<'py, PyTuple>>;
    fn count_afterstates(&self, depth: usize) -> Option<usize>;
    /// It stops at one row more than [`MAX_ROWS`].
    fn afterstates(
        &self,
        depth: usize,
        observations: Option<(&Layout, Values)>,
        watch: &Watch,
    ) -> Rows;
    fn afterstate_keys(&self, depth: usize, watch: &Watch) -> Vec<u64>;
}

impl<R: Game> AnyScoring for TypedState<R> {
    fn projected_scores(&self) -> Scores {
        self.state.rules().projected_scores(self.state.position())
    }

    fn score_lines<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.game.vocabulary.object(py, &self.state.score_lines())
    }

    fn preview<'py>(&self, mv: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, players) = (mv.py(), self.state.rules().bounds().players);
        let preview = self.state.preview(self.game.read_move(mv)?.or_raise()?).or_raise()?;
        let by_seat = |scores: Scores| PyTuple::new(py, &scores[..players]);
        let (changes, projected) =
            (by_seat(preview.score_changes)?, by_seat(preview.projected_scores)?);
        let events = self.game.vocabulary.object(py, &preview.events)?;
        (events, changes, projected, preview.reveals).into_pyobject(py)
    }

    fn count_afterstates(&self, depth: usize) -> Option<usize> {
        Afterstates::new(self.state.rules(), depth).count(self.state.position())
    }

    fn afterstates(
        &self,
        depth: usize,
        mut observations: Option<(&Layout, Values)>,
        watch: &Watch,
    ) -> Rows {
        let (rules, mover) = (self.state.rules(), self.state.actor());
        let players = rules.bounds().players;
        let size = observations.as_ref().map_or(0, |(layout, _)| layout.size());
        let mut rows = Rows {
            actions: Vec::with_capacity(USUAL_ROWS * depth),
            scores: Vec::with_capacity(USUAL_ROWS * players),
            projected_scores: Vec::with_capacity(USUAL_ROWS * players),
            is_over: Vec::with_capacity(USUAL_ROWS),
            reveals: Vec::with_capacity(USUAL_ROWS),
        };
        let add = |row: Afterstate<R::Position>| {
            let (actions, shown) = (row.actions, row.shown());
            for index in 0..depth {
                rows.actions.push(actions.get(index).map_or(-1, |&id| id.into()));
            }
            push_row(&mut rows.scores, rules.outcome(shown).scores, players);
            push_row(&mut rows.projected_scores, row.projected_scores(rules), players);
            rows.is_over.push(rules.actor(shown) == Actor::Nobody);
            rows.reveals.push(row.before_reveal.is_some());
            if let (Some((layout, values)), Actor::Player(seat)) = (&mut observations, mover) {
                let room = values.take(size).expect("there is room for each");
                layout.observe(rules, shown, seat, room);
            }
            go_on(rows.is_over.len(), watch)
        };
        Afterstates::new(rules, depth).for_each(self.state.position(), add);
        rows
    }

    fn afterstate_keys(&self, depth: usize, watch: &Watch) -> Vec<u64> {
        let (mut hasher, mut keys) = (Keys::default(), Vec::new());
        Afterstates::new(self.state.rules(), depth).for_each(
            self.state.position(),
            |row: Afterstate<_>| {
                keys.push(hasher.of(row.position));
                go_on(keys.len(), watch)
            },
        );
        keys
    }
}

fn go_on(rows: usize, watch: &Watch) -> ControlFlow<()> {
    let is_allowed = !rows.is_multiple_of(ROWS_PER_LOOK) || watch.allows();
    if is_allowed && rows <= MAX_ROWS { Continue(()) } else { Break(()) }
}

/// Writing every seat and taking some back is quicker than a loop over those in the game.
#[inline(always)]
fn push_row(table: &mut Vec<i32>, scores: Scores, players: usize) {
    let end = table.len() + players;
    table.extend_from_slice(&scores);
    table.truncate(end);
}
