//! The choices of the built-in bots.

use std::time::{Duration, Instant};

use astroludo_engine::core::reasons::{GAME_OVER, WRONG_PHASE};
use astroludo_engine::{Action, Actor, Illegal, Seat, refuse};
use pyo3::prelude::*;

use super::state::PyState;
use crate::convert::arguments::{self, within};
use crate::convert::errors::OrRaise;
use crate::convert::objects::Object;
use crate::convert::watch::SLICE;
use crate::typed::state::AnyState;

/// The most simulations in one search.
pub const MAX_SIMULATIONS: u32 = 100_000_000;

fn decider(state: &dyn AnyState) -> Result<Seat, Illegal> {
    match state.actor() {
        Actor::Player(seat) => Ok(seat),
        Actor::Chance => refuse!(WRONG_PHASE, "a bot cannot choose at a chance step"),
        Actor::Nobody => refuse!(GAME_OVER, "the game is over"),
    }
}

/// A uniformly random legal action.
#[pyfunction]
pub fn choose_randomly(state: PyRef<'_, PyState>, seed: &Object<'_>) -> PyResult<Action> {
    decider(&*state.inner).or_raise()?;
    Ok(state.inner.random_action(arguments::seed(seed)?))
}

/// The action that the game's heuristic rates best.
#[pyfunction]
pub fn choose_greedily(state: PyRef<'_, PyState>, seed: &Object<'_>) -> PyResult<Action> {
    Ok(state.inner.greedy_action(decider(&*state.inner).or_raise()?, arguments::seed(seed)?))
}

type Findings = (Action, Vec<Action>, Vec<u32>, Vec<f32>);

/// The best action, and each legal action's visits and value.
#[pyfunction]
pub fn search(
    state: PyRef<'_, PyState>,
    seed: &Object<'_>,
    simulations: Option<&Object<'_>>,
    seconds: Option<Duration>,
    exploration: f32,
    skip_if_forced: bool,
) -> PyResult<Findings> {
    let (py, began) = (state.py(), Instant::now());
    let simulations = match simulations {
        Some(given) => within(given, "simulations", 1..=MAX_SIMULATIONS.into())? as u32,
        None if seconds.is_some() => MAX_SIMULATIONS,
        None => state.inner.default_simulations(),
    };
    let seat = decider(&*state.inner).or_raise()?;
    let mut search = state.inner.search(seat, arguments::seed(seed)?, exploration);
    drop(state);

    let mut is_done = skip_if_forced && search.is_forced();
    while !is_done {
        let left = seconds.map_or(Duration::MAX, |seconds| seconds.saturating_sub(began.elapsed()));
        is_done = py.detach(|| search.run(simulations, Instant::now() + left.min(SLICE)))
            || left <= SLICE;
        py.check_signals()?;
    }
    let (best, moves) = search.findings();
    let (actions, visits, values) =
        moves.iter().map(|it| (it.action, it.visits, it.value)).collect();
    Ok((best, actions, visits, values))
}
