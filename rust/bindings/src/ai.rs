//! Observations, bots and search, for any game's state.

use std::time::{Duration, Instant};

use astroludo_engine::ai::{MoveReport, Playable, Search, greedy_action, random_action};
use astroludo_engine::{Action, Actor, Illegal, Seat, refuse};
use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{self, within};
use crate::errors::{OrRaise, setup_error};
use crate::objects::Object;
use crate::playouts::SLICE;
use crate::state::PyState;
use crate::typed_state::{AnyState, TypedState};

/// The most simulations in one search.
pub const MAX_SIMULATIONS: u32 = 100_000_000;
/// Reading the clock costs as much as a step, so it is not read after every simulation.
const SIMULATIONS_PER_CLOCK_READ: u32 = 8;

pub trait AnyAi {
    fn observation_size(&self) -> usize;
    fn observe(&self, seat: Seat, out: &mut [f32]);
    fn random_action(&self, seed: u64) -> Action;
    fn greedy_action(&self, seat: Seat, seed: u64) -> Action;
    fn default_simulations(&self) -> u32;
    fn search(&self, seat: Seat, seed: u64, exploration: f32) -> Box<dyn AnySearch>;
}

impl<R: Playable> AnyAi for TypedState<R> {
    fn observation_size(&self) -> usize {
        self.game.observation_size
    }

    fn observe(&self, seat: Seat, out: &mut [f32]) {
        self.state.rules().observe_into(self.state.position(), seat, out);
    }

    fn random_action(&self, seed: u64) -> Action {
        random_action(self.state.rules(), self.state.position(), seed)
    }

    fn greedy_action(&self, seat: Seat, seed: u64) -> Action {
        greedy_action(self.state.rules(), self.state.position(), seat, seed)
    }

    fn default_simulations(&self) -> u32 {
        R::SIMULATIONS
    }

    fn search(&self, seat: Seat, seed: u64, exploration: f32) -> Box<dyn AnySearch> {
        Box::new(Search::new(
            self.game.rules.clone(),
            self.state.position(),
            seat,
            seed,
            exploration,
        ))
    }
}

pub trait AnySearch: Send {
    /// Simulates until there have been `simulations` in all, or `deadline` has passed.
    fn run(&mut self, simulations: u32, deadline: Instant) -> bool;
    fn is_forced(&self) -> bool;
    fn findings(&self) -> (Action, Vec<MoveReport>);
}

impl<R: Playable> AnySearch for Search<R> {
    fn run(&mut self, simulations: u32, deadline: Instant) -> bool {
        while self.simulations() < simulations {
            self.simulate();
            if self.simulations().is_multiple_of(SIMULATIONS_PER_CLOCK_READ)
                && Instant::now() >= deadline
            {
                return false;
            }
        }
        true
    }

    fn is_forced(&self) -> bool {
        Search::is_forced(self)
    }

    fn findings(&self) -> (Action, Vec<MoveReport>) {
        (self.best(), self.report())
    }
}

fn decider(state: &dyn AnyState) -> Result<Seat, Illegal> {
    match state.actor() {
        Actor::Player(seat) => Ok(seat),
        Actor::Chance => refuse!(WrongPhase, "a bot cannot choose at a chance step"),
        Actor::Nobody => refuse!(GameOver, "the game is over"),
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

pub fn observation<'py>(
    state: &dyn AnyState,
    seat: &Object<'py>,
    out: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let (py, size) = (seat.py(), state.observation_size());
    let seat = arguments::seat(seat, state.bounds().players)?;
    let out = out.map_or_else(|| PyArray1::<f32>::zeros(py, size, false).into_any(), Object::clone);
    state.observe(seat, writable(&out, "out", &[size])?.as_slice_mut()?);
    Ok(out)
}

/// An array that the caller gave to be filled.
pub fn writable<'py, T: Element>(
    array: &Object<'py>,
    name: &str,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let Ok(array) = array.cast::<PyArrayDyn<T>>() else {
        let dtype = T::get_dtype(array.py());
        return Err(PyTypeError::new_err(format!("{name} must be a NumPy array of {dtype}")));
    };
    if array.shape() != shape || !array.is_c_contiguous() || !array.is_aligned() {
        return Err(setup_error(format!("{name} must be a contiguous array of shape {shape:?}")));
    }
    array.try_readwrite().map_err(|error| setup_error(format!("{name}: {error}")))
}
