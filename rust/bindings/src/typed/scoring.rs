//! Projections, score sheets, previews and afterstates, for any game's state.

use std::ops::ControlFlow::{Break, Continue};

use astroludo_engine::ai::afterstates::{Afterstate, Afterstates};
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

/// The arrays of Python's `Afterstates`, but for the observations.
pub struct Rows {
    pub actions: Vec<i64>,
    pub scores: Vec<i32>,
    pub projected_scores: Vec<i32>,
    pub is_over: Vec<bool>,
    pub keys: Vec<u64>,
    pub reveals: Vec<bool>,
}

pub trait AnyScoring {
    fn projected_scores(&self) -> Scores;
    fn score_lines<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>>;
    /// The fields of Python's `Preview`.
    fn preview<'py>(&self, mv: &Object<'py>) -> PyResult<Bound<'py, PyTuple>>;
    fn count_afterstates(&self, depth: usize) -> Option<usize>;
    fn afterstates(
        &self,
        depth: usize,
        count: usize,
        observations: Option<(&Layout, Values)>,
        watch: &Watch,
    ) -> Rows;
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
        Afterstates::new(self.state.rules(), self.state.position(), depth).count()
    }

    fn afterstates(
        &self,
        depth: usize,
        count: usize,
        mut observations: Option<(&Layout, Values)>,
        watch: &Watch,
    ) -> Rows {
        let (rules, mover, mut keys) = (self.state.rules(), self.state.actor(), Keys::default());
        let players = rules.bounds().players;
        let size = observations.as_ref().map_or(0, |(layout, _)| layout.size());
        let mut rows = Rows {
            actions: vec![-1; count * depth],
            scores: Vec::with_capacity(count * players),
            projected_scores: Vec::with_capacity(count * players),
            is_over: Vec::with_capacity(count),
            keys: Vec::with_capacity(count),
            reveals: Vec::with_capacity(count),
        };
        let add = |Afterstate { actions, position, before_reveal }: Afterstate<R::Position>| {
            let (index, shown) = (rows.keys.len(), before_reveal.unwrap_or(position));
            for (id, &action) in rows.actions[index * depth..].iter_mut().zip(actions) {
                *id = action.into();
            }
            rows.scores.extend(&rules.outcome(shown).scores[..players]);
            rows.projected_scores.extend(&rules.projected_scores(shown)[..players]);
            rows.is_over.push(rules.actor(shown) == Actor::Nobody);
            rows.keys.push(keys.of(position));
            rows.reveals.push(before_reveal.is_some());
            if let (Some((layout, values)), Actor::Player(seat)) = (&mut observations, mover) {
                layout.observe(
                    rules,
                    shown,
                    seat,
                    values.take(size).expect("there is room for each"),
                );
            }
            if (index + 1) % ROWS_PER_LOOK != 0 || watch.allows() {
                Continue(())
            } else {
                Break(())
            }
        };
        Afterstates::new(rules, self.state.position(), depth).for_each(add);
        rows
    }
}
