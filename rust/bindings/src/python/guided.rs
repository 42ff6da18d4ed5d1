//! `_native.Guided` and `_native.SelfPlay`. Python calls `ask`, its evaluator and `answer` in turn.

use std::sync::Arc;
use std::time::Duration;

use astroludo_engine::Action;
use astroludo_engine::ai::Layout;
use astroludo_engine::ai::batch::MAX_BATCH;
use astroludo_engine::ai::search::{Answers, LeafRow, Settings};
use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::bots::{Analysis, analysis, budget, decider};
use super::network::PyNetwork;
use super::rules::PyRules;
use super::state::{EngineState, PyState};
use crate::convert::arguments::{self, within, workers};
use crate::convert::arrays::{Observations, blank, table, writable};
use crate::convert::errors::{OrRaise, setup_error};
use crate::convert::objects::Object;
use crate::convert::watch::Watch;
use crate::typed::guided::{AnyAsker, AnyGuided, AnySelfPlay};
use crate::typed::rules::AnyRules;

/// The arrays that go between an [`AnyAsker`] and an evaluator.
struct Exchange {
    rules: Arc<dyn AnyRules>,
    /// The most leaves at a time.
    size: usize,
    /// How many wait for an answer.
    shown: usize,
}

impl Exchange {
    fn new(rules: &PyRules, size: &Object<'_>, name: &str) -> PyResult<Exchange> {
        let size = within(size, name, 1..=MAX_BATCH as u64)? as usize;
        Ok(Exchange { rules: Arc::clone(&rules.0), size, shown: 0 })
    }

    /// The number of leaves, and their observations, masks and players with room for `size`.
    fn ask<'py>(
        &mut self,
        asker: &mut dyn AnyAsker,
        layout: &Object<'py>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, size, actions) = (layout.py(), self.size, self.rules.bounds().actions);
        let layout: &Layout = arguments::layout(self.rules.layouts(), Some(layout))?;
        let shape = [size, layout.size()];
        let observations = Observations::blank(py, layout, &shape)?;
        let (masks, players) = (blank::<bool>(py, &[size, actions])?, blank::<i64>(py, &[size])?);
        self.shown = 0;
        {
            let mut observations =
                Observations::borrow(&observations, "observations", layout, &shape)?;
            let mut masks = writable::<bool>(&masks, "masks", &[size, actions])?;
            let mut players = writable::<i64>(&players, "players", &[size])?;
            let (mut observations, masks) =
                (observations.values()?, masks.as_slice_mut()?.chunks_mut(actions));
            let row = |(mask, player)| {
                Some(LeafRow { observation: observations.take(shape[1])?, mask, player })
            };
            let mut rows: Vec<_> = masks.zip(players.as_slice_mut()?).map_while(row).collect();
            self.shown =
                Watch::detach(py, |watch| asker.ask(layout, &mut rows, &|| watch.allows()))?;
        }
        (self.shown, observations, masks, players).into_pyobject(py)
    }

    fn answer(
        &mut self,
        asker: &mut dyn AnyAsker,
        logits: Option<PyReadonlyArray2<'_, f32>>,
        values: PyReadonlyArray2<'_, f32>,
    ) -> PyResult<()> {
        let (py, bounds) = (values.py(), self.rules.bounds());
        let logits =
            logits.as_ref().map(|it| self.rows(it, "logits", bounds.actions)).transpose()?;
        let answers = Answers { logits, values: self.rows(&values, "values", bounds.players)? };
        py.detach(|| asker.answer(answers)).map_err(setup_error)?;
        self.shown = 0;
        Ok(())
    }

    fn rows<'a>(
        &self,
        array: &'a PyReadonlyArray2<'_, f32>,
        name: &str,
        width: usize,
    ) -> PyResult<&'a [f32]> {
        if self.shown == 0 || array.shape() != [self.shown, width] || !array.is_c_contiguous() {
            return Err(setup_error(format!(
                "{name} must have a row of {width} for each leaf that waits"
            )));
        }
        Ok(array.as_slice()?)
    }

    fn state(asker: &dyn AnyAsker, index: usize) -> PyResult<EngineState> {
        Ok(asker
            .state(index)
            .ok_or_else(|| setup_error(format!("there is no leaf {index}")))?
            .into())
    }
}

/// One search.
#[pyclass(name = "Guided", module = "astroludo._native")]
pub struct PyGuided {
    inner: Box<dyn AnyGuided>,
    exchange: Exchange,
}

#[pymethods]
impl PyGuided {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "those of Python's `Search`")]
    fn new(
        state: PyRef<'_, PyState>,
        seed: &Object<'_>,
        simulations: Option<&Object<'_>>,
        seconds: Option<Duration>,
        exploration: f32,
        batch_size: &Object<'_>,
        has_noise: bool,
        analyzes: bool,
    ) -> PyResult<PyGuided> {
        let budget = budget(simulations, seconds, state.inner.default_simulations())?;
        let settings = Settings { budget, exploration, has_noise, searches_forced: analyzes };
        let (seat, seed) = (decider(&*state.inner).or_raise()?, arguments::seed(seed)?);
        let rules = state.game.bind(state.py()).getattr("_rules")?.cast_into::<PyRules>()?;
        let exchange = Exchange::new(rules.get(), batch_size, "batch_size")?;
        Ok(PyGuided { inner: exchange.rules.guided(&*state.inner, seat, seed, settings), exchange })
    }

    fn ask<'py>(&mut self, layout: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.exchange.ask(&mut *self.inner, layout)
    }

    fn answer(
        &mut self,
        logits: Option<PyReadonlyArray2<'_, f32>>,
        values: PyReadonlyArray2<'_, f32>,
    ) -> PyResult<()> {
        self.exchange.answer(&mut *self.inner, logits, values)
    }

    fn state(&self, index: usize) -> PyResult<EngineState> {
        Exchange::state(&*self.inner, index)
    }

    /// Has a network answer until the search is over.
    fn run(&mut self, py: Python<'_>, network: &PyNetwork) -> PyResult<()> {
        Watch::detach(py, |watch| self.inner.run(&network.network, &|| watch.allows()))?
            .map_err(setup_error)
    }

    fn best(&self) -> Action {
        self.inner.best()
    }

    fn analysis(&self) -> Analysis {
        analysis(self.inner.findings())
    }
}

/// Many searches in step.
#[pyclass(name = "SelfPlay", module = "astroludo._native")]
pub struct PySelfPlay {
    inner: Box<dyn AnySelfPlay>,
    exchange: Exchange,
}

#[pymethods]
impl PySelfPlay {
    #[new]
    fn new(
        rules: &PyRules,
        size: &Object<'_>,
        seed: &Object<'_>,
        simulations: &Object<'_>,
        exploration: f32,
        has_noise: bool,
        threads: &Object<'_>,
    ) -> PyResult<PySelfPlay> {
        let (exchange, budget) =
            (Exchange::new(rules, size, "size")?, budget(Some(simulations), None, 0)?);
        let settings = Settings { budget, exploration, has_noise, searches_forced: false };
        let inner = Arc::clone(&rules.0).self_play(
            exchange.size,
            arguments::seed(seed)?,
            settings,
            workers(threads)?,
        );
        Ok(PySelfPlay { inner: inner.map_err(setup_error)?, exchange })
    }

    fn ask<'py>(&mut self, layout: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.exchange.ask(&mut *self.inner, layout)
    }

    fn answer(
        &mut self,
        logits: Option<PyReadonlyArray2<'_, f32>>,
        values: PyReadonlyArray2<'_, f32>,
    ) -> PyResult<()> {
        self.exchange.answer(&mut *self.inner, logits, values)
    }

    fn state(&self, index: usize) -> PyResult<EngineState> {
        Exchange::state(&*self.inner, index)
    }

    /// Has a network play up to so many of the games in progress to their ends.
    fn play_out(&mut self, py: Python<'_>, network: &PyNetwork, games: usize) -> PyResult<()> {
        self.exchange.shown = 0;
        Watch::detach(py, |watch| self.inner.play_out(&network.network, games, &|| watch.allows()))?
            .map_err(setup_error)
    }

    /// How many games have ended and have not been taken.
    fn finished(&mut self) -> usize {
        self.inner.finished().len()
    }

    /// The oldest of those. By game: seeds, lengths, returns and scores. By decision: actions,
    /// players and values. And the policies, end to end. Seats are not counted from the mover.
    fn take<'py>(&mut self, py: Python<'py>, games: usize) -> PyResult<Bound<'py, PyTuple>> {
        let (seats, finished) = (self.exchange.rules.bounds().players, self.inner.finished());
        let games: Vec<_> = finished.drain(..games.min(finished.len())).collect();
        let verdicts = || games.iter().flat_map(|game| &game.verdicts);
        let arrays = (
            PyArray1::from_iter(py, games.iter().map(|game| game.seed)),
            PyArray1::from_iter(py, games.iter().map(|game| game.actions.len() as i64)),
            table(
                py,
                Vec::from_iter(games.iter().flat_map(|game| &game.returns[..seats]).copied()),
                seats,
            ),
            table(
                py,
                Vec::from_iter(games.iter().flat_map(|game| &game.scores[..seats]).copied()),
                seats,
            ),
            PyArray1::from_iter(py, games.iter().flat_map(|game| &game.actions).copied()),
            PyArray1::from_iter(py, verdicts().map(|(seat, _)| i64::from(seat.0))),
            table(
                py,
                Vec::from_iter(verdicts().flat_map(|(_, values)| &values[..seats]).copied()),
                seats,
            ),
            PyArray1::from_iter(py, games.iter().flat_map(|game| &game.policies).copied()),
        );
        arrays.into_pyobject(py)
    }
}
