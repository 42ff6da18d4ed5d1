//! `_native.Batch`, which fills the arrays that Python's `Batch` hands it.

use std::sync::Arc;

use astroludo_engine::Error;
use astroludo_engine::ai::{MAX_BATCH, Row};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::rules::PyRules;
use super::state::EngineState;
use crate::convert::arguments::{self, Text, within, workers};
use crate::convert::arrays::writable;
use crate::convert::errors::{OrRaise, setup_error};
use crate::convert::objects::Object;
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
    ) -> PyResult<PyBatch> {
        let py = size.py();
        let size = within(size, "size", 1..=MAX_BATCH as u64)? as usize;
        let (rules, seed, workers) = (rules.0.clone(), arguments::seed(seed)?, workers(threads)?);
        let inner = py.detach(|| rules.clone().batch(size, seed, workers)).map_err(setup_error)?;
        Ok(PyBatch { rules, size, inner })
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

    /// Steps, or resets if `actions` is None, and fills the arrays of the `BatchStep` `out`.
    fn advance(
        &mut self,
        actions: Option<&Bound<'_, PyArray1<i64>>>,
        out: &Object<'_>,
    ) -> PyResult<()> {
        let (py, size, bounds) = (out.py(), self.size, self.rules.bounds());
        let (width, seats) = (self.rules.layouts()[0].size(), bounds.players);
        let actions = actions.map(|actions| actions.to_vec()).transpose()?;
        if let Some(given) = actions.as_ref().map(Vec::len).filter(|&given| given != size) {
            return Err(setup_error(format!("a step takes {size} actions, not {given}")));
        }
        macro_rules! chunks {
            ($name:ident, $($width:expr)?) => {
                let name = stringify!($name);
                let mut $name = writable(&out.getattr(name)?, name, &[size, $($width)?])?;
                let mut $name = $name.as_slice_mut()?.chunks_mut(1 $(* $width)?);
            };
        }
        chunks!(observations, width);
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
                observation: observations.next()?,
                mask: masks.next()?,
                player: players.next()?.first_mut()?,
                rewards: rewards.next()?,
                terminated: terminated.next()?.first_mut()?,
                truncated: truncated.next()?.first_mut()?,
                final_scores: final_scores.next()?,
                final_observations: Vec::new(),
            })
        };
        let mut rows = Vec::with_capacity(size);
        rows.extend(std::iter::from_fn(next_row));
        py.detach(|| self.inner.advance(actions.as_deref(), &mut rows)).or_raise()?;

        final_observations.clear();
        for (index, row) in rows.into_iter().enumerate().filter(|(_, row)| *row.truncated) {
            let last = PyArray1::from_vec(py, row.final_observations).reshape([seats, width])?;
            final_observations.set_item(index, last)?;
        }
        Ok(())
    }

    fn state(&mut self, index: &Object<'_>) -> PyResult<EngineState> {
        Ok(self.inner.state(within(index, "index", 0..=self.size as u64 - 1)? as usize).into())
    }
}
