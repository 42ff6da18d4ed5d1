//! `_native.Batch`, which fills the arrays that Python's `Batch` hands it.

use std::sync::Arc;

use astroludo_engine::Error;
use astroludo_engine::ai::batch::{MAX_BATCH, Order, Row};
use astroludo_engine::formats::input;
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::rules::PyRules;
use super::state::EngineState;
use crate::convert::arguments::{self, Text, within, workers};
use crate::convert::arrays::{Observations, writable};
use crate::convert::errors::{OrRaise, setup_error};
use crate::convert::objects::Object;
use crate::convert::watch::Watch;
use crate::typed::batch::AnyBatch;
use crate::typed::rules::AnyRules;

/// Many games in step.
#[pyclass(name = "Batch", module = "astroludo._native")]
pub struct PyBatch {
    rules: Arc<dyn AnyRules>,
    #[pyo3(get)]
    size: usize,
    inner: Box<dyn AnyBatch>,
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new(
        rules: &PyRules,
        size: &Object<'_>,
        seed: &Object<'_>,
        threads: &Object<'_>,
        options_json: &str,
    ) -> PyResult<PyBatch> {
        let py = size.py();
        let size = within(size, "size", 1..=MAX_BATCH as u64)? as usize;
        let (rules, seed, workers) = (rules.0.clone(), arguments::seed(seed)?, workers(threads)?);
        let options = input::json(options_json).and_then(input::typed).map_err(setup_error)?;
        let inner = Watch::detach(py, |watch| {
            rules.clone().batch(size, seed, options, workers, &|| watch.allows())
        })?;
        Ok(PyBatch { rules, size, inner: inner.map_err(setup_error)? })
    }

    #[staticmethod]
    fn unpickle(py: Python<'_>, rules: &PyRules, text: Text) -> PyResult<PyBatch> {
        let rules = rules.0.clone();
        let inner = py.detach(|| rules.clone().unpickle_batch(&text.0));
        let inner = inner.map_err(Error::Record).or_raise()?;
        Ok(PyBatch { rules, size: inner.size(), inner })
    }

    fn pickle(&self) -> String {
        self.inner.pickle()
    }

    fn copy(&self) -> PyResult<PyBatch> {
        let inner = self.inner.copy().map_err(setup_error)?;
        Ok(PyBatch { rules: self.rules.clone(), size: self.size, inner })
    }

    #[getter]
    fn layout(&self) -> u32 {
        self.inner.layout().version
    }

    /// Gives each game an order and its number, and fills the arrays of the `BatchStep` `out`.
    fn advance(
        &mut self,
        orders: PyReadonlyArray1<'_, u8>,
        numbers: PyReadonlyArray1<'_, i64>,
        out: &Object<'_>,
    ) -> PyResult<()> {
        let (py, size, bounds) = (out.py(), self.size, self.rules.bounds());
        let (width, seats) = (self.inner.layout().size(), bounds.players);
        let orders = read_orders(orders, numbers, size)?;
        let array = out.getattr("observations")?;
        let mut observations =
            Observations::borrow(&array, "observations", self.inner.layout(), &[size, width])?;
        let mut observations = observations.values()?;
        macro_rules! chunks {
            ($name:ident, $($width:expr)?) => {
                let name = stringify!($name);
                let mut $name = writable(&out.getattr(name)?, name, &[size, $($width)?])?;
                let mut $name = $name.as_slice_mut()?.chunks_mut(1 $(* $width)?);
            };
        }
        chunks!(masks, bounds.actions);
        chunks!(players,);
        chunks!(rewards, seats);
        chunks!(terminated,);
        chunks!(truncated,);
        chunks!(final_scores, seats);
        let final_observations = out.getattr("final_observations")?.cast_into::<PyDict>();
        let final_observations = final_observations
            .map_err(|_| PyTypeError::new_err("final_observations must be a dict"))?;
        let next_row = || {
            Some(Row {
                observation: observations.take(width)?,
                mask: masks.next()?,
                player: players.next()?.first_mut()?,
                rewards: rewards.next()?,
                terminated: terminated.next()?.first_mut()?,
                truncated: truncated.next()?.first_mut()?,
                final_scores: final_scores.next()?,
            })
        };
        let mut rows = Vec::with_capacity(size);
        rows.extend(std::iter::from_fn(next_row));
        Watch::detach(py, |watch| self.inner.advance(&orders, &mut rows, &|| watch.allows()))?
            .or_raise()?;

        final_observations.clear();
        let (layout, shape) = (self.inner.layout(), [seats, width]);
        let has_played = |index: usize| matches!(orders[index], Order::Play(_));
        for index in (0..size).filter(|&index| has_played(index) && *rows[index].truncated) {
            let last = Observations::blank(py, layout, &shape)?;
            let mut room = Observations::borrow(&last, "final_observations", layout, &shape)?;
            self.inner.observe_ending(index, room.values()?);
            final_observations.set_item(index, last)?;
        }
        Ok(())
    }

    fn state(&mut self, index: &Object<'_>) -> PyResult<EngineState> {
        Ok(self.inner.state(within(index, "index", 0..=self.size as u64 - 1)? as usize).into())
    }
}

/// Orders are numbered as in Python's `_Order`. The arrays are let go, since `out` may share them.
fn read_orders(
    orders: PyReadonlyArray1<'_, u8>,
    numbers: PyReadonlyArray1<'_, i64>,
    size: usize,
) -> PyResult<Vec<Order>> {
    let (orders, numbers) = (orders.as_slice()?, numbers.as_slice()?);
    if orders.len() != size || numbers.len() != size {
        return Err(setup_error(format!("a step takes an order for each of {size} games")));
    }
    let read = |(&order, &number): (&u8, &i64)| match order {
        0 => Order::Play(number),
        1 => Order::Stay,
        2 => Order::Restart,
        _ => Order::Reseed(number.cast_unsigned()),
    };
    Ok(orders.iter().zip(numbers).map(read).collect())
}
