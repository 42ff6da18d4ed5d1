//! What `astroludo.testing` runs natively, with the GIL released.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use astroludo_engine::ai::Playable;
use astroludo_engine::core::keyword::Keyword;
use astroludo_engine::fuzzing::{self, BiasedPlayer, Ending, GoOn, Tally};
use astroludo_engine::{Action, Actor, Error, Rng, Rules};
use pyo3::prelude::*;

use crate::arguments::{self, Text};
use crate::errors::OrRaise;
use crate::objects::Object;
use crate::state::PyState;
use crate::typed_state::{AnyState, TypedState};

/// How long the engine runs between looks for Ctrl-C.
const SLICE: Duration = Duration::from_millis(50);
/// The longest that the fuzz loop spends on shrinking a failure.
const SHRINK_SECONDS: f64 = 20.0;

/// The actions of a game, and the numbers of steps after which it is not at a chance step.
type Steps = (Vec<Action>, Vec<usize>);
/// A failure's kind, message and steps.
type Failure = (&'static str, String, Vec<String>);
/// The games finished, the steps taken, the events by name, and what went wrong.
type Report = (u64, u64, Vec<(String, u64)>, Option<Failure>);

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
    state.py().detach(|| {
        let watch = Watch { last_look: Instant::now().into(), raised: OnceCell::new() };
        let result = work(&*start, &watch);
        watch.raised.into_inner().map_or(Ok(result), Err)
    })
}

/// The way back to Python during detached work. The first exception ends the work.
pub struct Watch {
    last_look: std::cell::Cell<Instant>,
    raised: OnceCell<PyErr>,
}

impl Watch {
    fn ask<T>(&self, question: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        Python::attach(question).map_err(|error| self.raised.set(error)).ok()
    }

    fn allows(&self) -> bool {
        if self.last_look.get().elapsed() > SLICE {
            self.ask(|py| py.check_signals());
            self.last_look.set(Instant::now());
        }
        self.raised.get().is_none()
    }

    fn for_seconds(&self, seconds: f64) -> impl FnMut() -> bool {
        let began = Instant::now();
        move || self.allows() && began.elapsed().as_secs_f64() < seconds
    }
}

/// The part of [`AnyState`] that this module needs.
pub trait Fuzzable {
    fn biased_steps(&self, seed: u64, limit: usize, go_on: GoOn) -> Steps;
    fn fuzz(&self, seed: u64, games: u64, seconds: f64, watch: &Watch) -> Report;
    fn shrink(
        &self,
        steps: &[Text],
        ending: Ending,
        fails: &mut dyn FnMut(Vec<String>) -> bool,
        go_on: GoOn,
    ) -> Result<Vec<String>, Error>;
}

impl<R: Playable> Fuzzable for TypedState<R> {
    fn biased_steps(&self, seed: u64, limit: usize, go_on: GoOn) -> Steps {
        let (rules, mut position) = (self.state.rules(), *self.state.position());
        let mut player = BiasedPlayer::new(Rng::branch(seed, 0));
        let (mut actions, mut rests) = (Vec::new(), Vec::new());
        loop {
            if rules.actor(&position) != Actor::Chance {
                rests.push(actions.len());
            }
            let may_step = actions.len() < limit && go_on();
            let Some(action) = may_step.then(|| player.choose(rules, &position)).flatten() else {
                return (actions, rests);
            };
            rules.apply(&mut position, action, &mut ());
            actions.push(action);
        }
    }

    fn fuzz(&self, seed: u64, games: u64, seconds: f64, watch: &Watch) -> Report {
        let (rules, start) = (self.state.rules(), self.state.position());
        let (mut tally, mut go_on, mut found) =
            (Tally::default(), watch.for_seconds(seconds), None);
        while found.is_none() && tally.games < games && go_on() {
            let rng = Rng::branch(seed, tally.games);
            found = fuzzing::fuzz_game(rules, start, rng, &mut tally, &mut go_on).err();
        }
        let failure = found.map(|found| {
            let go_on = &mut watch.for_seconds(SHRINK_SECONDS);
            let failure = fuzzing::shrink_failure(rules, start, found, go_on);
            (failure.kind.word(), failure.message, texts(rules, &failure.steps))
        });
        let events = tally.events().map(|(name, count)| (name.to_owned(), count)).collect();
        (tally.games, tally.steps, events, failure)
    }

    fn shrink(
        &self,
        steps: &[Text],
        ending: Ending,
        fails: &mut dyn FnMut(Vec<String>) -> bool,
        go_on: GoOn,
    ) -> Result<Vec<String>, Error> {
        let (rules, start) = (self.state.rules(), self.state.position());
        let moves = steps.iter().map(|step| rules.parse_move(&step.0).map_err(Error::Notation));
        let moves = moves.collect::<Result<_, _>>()?;
        let fails = &mut |moves: &[R::Move]| fails(texts(rules, moves));
        Ok(texts(rules, &fuzzing::shrink(rules, start, moves, ending, fails, go_on)))
    }
}

fn texts<R: Rules>(rules: &R, moves: &[R::Move]) -> Vec<String> {
    moves.iter().map(|&mv| rules.write_move(mv)).collect()
}
