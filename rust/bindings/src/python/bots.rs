//! The choices of the built-in bots.

use std::time::Duration;

use astroludo_engine::ai::search::{Budget, Findings, MAX_SIMULATIONS};
use astroludo_engine::core::reasons::{GAME_OVER, WRONG_PHASE};
use astroludo_engine::{Action, Actor, Illegal, Seat, refuse};
use numpy::PyArray1;
use pyo3::prelude::*;

use super::state::PyState;
use crate::convert::arguments::{self, within};
use crate::convert::errors::OrRaise;
use crate::convert::objects::Object;
use crate::convert::watch::Watch;
use crate::typed::state::AnyState;

pub fn decider(state: &dyn AnyState) -> Result<Seat, Illegal> {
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

/// Its rating of each legal action.
#[pyfunction]
pub fn rate_greedily<'py>(
    state: PyRef<'py, PyState>,
    seed: &Object<'py>,
) -> PyResult<Bound<'py, PyArray1<f32>>> {
    let seat = decider(&*state.inner).or_raise()?;
    Ok(PyArray1::from_vec(state.py(), state.inner.greedy_ratings(seat, arguments::seed(seed)?)))
}

/// A search's `simulations` and `seconds`. The clock starts now.
pub fn budget(
    simulations: Option<&Object<'_>>,
    seconds: Option<Duration>,
    default: u32,
) -> PyResult<Budget> {
    let simulations = simulations.map(|it| within(it, "simulations", 0..=MAX_SIMULATIONS.into()));
    Ok(Budget::new(simulations.transpose()?.map(|it| it as u32), seconds, default))
}

/// Each legal action with its visits, value and probability; the root's value; and the line of play.
pub type Analysis = (Vec<(Action, u32, f32, f32)>, f32, Vec<String>);

pub fn analysis(Findings { moves, value, line }: Findings) -> Analysis {
    (moves.iter().map(|it| (it.action, it.visits, it.value, it.probability)).collect(), value, line)
}

/// The best action, and if it `analyzes`, all else that the search has found.
#[pyfunction]
pub fn search(
    state: PyRef<'_, PyState>,
    seed: &Object<'_>,
    simulations: Option<&Object<'_>>,
    seconds: Option<Duration>,
    exploration: f32,
    analyzes: bool,
) -> PyResult<(Action, Option<Analysis>)> {
    let (py, budget) =
        (state.py(), budget(simulations, seconds, state.inner.default_simulations())?);
    let seat = decider(&*state.inner).or_raise()?;
    let mut search = state.inner.search(seat, arguments::seed(seed)?, exploration);
    drop(state);
    if analyzes || !search.is_forced() {
        Watch::detach(py, |watch| search.run(budget, &|| watch.allows()))?;
    }
    Ok((search.best(), analyzes.then(|| analysis(search.findings()))))
}
