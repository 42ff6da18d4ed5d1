//! `_native.Replay`, which works out the arrays of Python's `Samples`.

use std::sync::Arc;

use astroludo_engine::ai::replay::Moment;
use astroludo_engine::{Action, Error, Fault};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::rules::PyRules;
use crate::convert::arguments;
use crate::convert::arrays::Observations;
use crate::convert::errors::OrRaise;
use crate::convert::objects::Object;
use crate::convert::watch::Watch;
use crate::typed::replay::Rows;
use crate::typed::rules::AnyRules;

/// Some decisions of some games.
#[pyclass(frozen, name = "Replay", module = "astroludo._native")]
pub struct PyReplay {
    rules: Arc<dyn AnyRules>,
    /// All the games' decisions, end to end.
    actions: Py<PyArray1<Action>>,
    /// A row's seed, its game's first decision and its own among `actions`, and its symmetry.
    rows: Vec<[u64; 4]>,
}

impl PyReplay {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Rows) -> Result<T, Fault> + Send,
    ) -> PyResult<T> {
        let actions: PyReadonlyArray1<Action> = self.actions.bind(py).extract()?;
        let actions = actions.as_slice()?;
        let row = |&[seed, first, own, turns]: &[u64; 4]| {
            let actions = actions.get(first as usize..=own as usize).filter(|it| !it.is_empty())?;
            Some((Moment { seed, actions }, turns as usize))
        };
        let rows: Option<Vec<_>> = self.rows.iter().map(row).collect();
        let rows = rows.ok_or(Error::Record("a row is of no decision".into())).or_raise()?;
        let done =
            Watch::detach(py, |watch| work(Rows { rows: &rows, may_go_on: &|| watch.allows() }))?;
        done.map_err(Error::Record).or_raise()
    }
}

#[pymethods]
impl PyReplay {
    /// `rows` has four numbers for each, end to end.
    #[new]
    fn new(
        rules: &PyRules,
        actions: Py<PyArray1<Action>>,
        rows: PyReadonlyArray1<'_, u64>,
    ) -> PyResult<PyReplay> {
        Ok(PyReplay {
            rules: Arc::clone(&rules.0),
            actions,
            rows: rows.as_slice()?.as_chunks().0.to_vec(),
        })
    }

    fn observations<'py>(&self, layout: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, layout) = (layout.py(), arguments::layout(self.rules.layouts(), Some(layout))?);
        let shape = [self.rows.len(), layout.size()];
        let array = Observations::blank(py, layout, &shape)?;
        let mut room = Observations::borrow(&array, "observations", layout, &shape)?;
        let out = room.values()?;
        self.run(py, |rows| self.rules.observe_rows(rows, layout, out))?;
        Ok(array)
    }

    /// Each row's legal actions end to end, how many it has, and the one that was played.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (legal, counts, played) = self.run(py, |rows| self.rules.list_rows(rows))?;
        (
            PyArray1::from_vec(py, legal),
            PyArray1::from_vec(py, counts),
            PyArray1::from_vec(py, played),
        )
            .into_pyobject(py)
    }

    /// End to end.
    fn heuristics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        Ok(PyArray1::from_vec(py, self.run(py, |rows| self.rules.heuristics_of_rows(rows))?))
    }
}
