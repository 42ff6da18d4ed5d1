//! What `astroludo.testing` runs natively, with the GIL released.

use astroludo_engine::fuzzing::Ending;
use pyo3::prelude::*;

use super::state::PyState;
use crate::convert::arguments::{self, Text};
use crate::convert::errors::OrRaise;
use crate::convert::objects::Object;
use crate::convert::watch::Watch;
use crate::typed::fuzzing::{Report, Steps};
use crate::typed::state::AnyState;

/// Up to `limit` biased steps from a state, chance included. The state is left alone.
#[pyfunction]
pub fn biased_steps(state: &Bound<'_, PyState>, seed: u64, limit: usize) -> PyResult<Steps> {
    detached(state, |start, watch| start.biased_steps(seed, limit, &mut || watch.allows()))
}

/// Checked games from a state, until `games` are played, `seconds` have passed, or one fails.
#[pyfunction]
pub fn fuzz(
    state: &Bound<'_, PyState>,
    seed: &Object<'_>,
    games: u64,
    seconds: f64,
) -> PyResult<Report> {
    let seed = arguments::seed(seed)?;
    detached(state, |start, watch| start.fuzz(seed, games, seconds, watch))
}

/// The fewest steps found, within `seconds`, that lead from a state to where `fails` holds.
#[pyfunction]
pub fn shrink(
    state: &Bound<'_, PyState>,
    steps: Vec<Text>,
    fails: Py<PyAny>,
    at_rest: bool,
    seconds: f64,
) -> PyResult<Vec<String>> {
    let ending = if at_rest { Ending::AtRest } else { Ending::Anywhere };
    let shrunk = detached(state, |start, watch| {
        let mut fails = |steps: Vec<String>| {
            watch.ask(|py| fails.bind(py).call1((steps,))?.is_truthy()).unwrap_or(false)
        };
        start.shrink(&steps, ending, &mut fails, &mut watch.for_seconds(seconds))
    });
    shrunk?.or_raise()
}

/// Runs `work` on a copy of the state, so that other threads may go on using the original.
fn detached<T: Send>(
    state: &Bound<'_, PyState>,
    work: impl FnOnce(&dyn AnyState, &Watch) -> T + Send,
) -> PyResult<T> {
    let start = state.try_borrow()?.inner.copy(None, None);
    Watch::detach(state.py(), |watch| work(&*start, watch))
}
