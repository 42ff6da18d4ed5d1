//! `State.afterstates`: every run of decisions, gathered into arrays with the GIL released.

use astroludo_engine::ai::Layout;
use astroludo_engine::ai::afterstates::MAX_ROWS;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::convert::arrays::{Observations, table};
use crate::convert::classes::Dataclass;
use crate::convert::errors::setup_error;
use crate::convert::objects::Object;
use crate::convert::watch::Watch;
use crate::typed::afterstates::AnyRuns;

/// Up to this depth, gathering a million rows without observations is as quick a refusal as
/// counting them, so the usual call need not walk the runs twice.
const UNCOUNTED_DEPTH: usize = 2;

/// The keys of some afterstates, which are worked out when this is first called.
#[pyclass(frozen, module = "astroludo._native")]
struct LazyKeys {
    runs: Box<dyn AnyRuns>,
    keys: PyOnceLock<Py<PyArray1<u64>>>,
}

#[pymethods]
impl LazyKeys {
    fn __call__(&self, py: Python<'_>) -> PyResult<&Py<PyArray1<u64>>> {
        self.keys.get_or_try_init(py, || {
            Ok(PyArray1::from_vec(py, Watch::detach(py, |watch| self.runs.keys(watch))?).unbind())
        })
    }

    /// It pickles as a function that returns them.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (partial, asarray) =
            (py.import("functools")?.getattr("partial")?, py.import("numpy")?.getattr("asarray")?);
        (partial, (asarray, self.__call__(py)?)).into_pyobject(py)
    }
}

/// Python's `Afterstates`, with observations if there is a `layout`.
pub fn run<'py>(
    py: Python<'py>,
    mut runs: Box<dyn AnyRuns>,
    (depth, players): (usize, usize),
    layout: Option<u32>,
) -> PyResult<Object<'py>> {
    let layouts = runs.layouts();
    let layout = layouts.iter().find(|it| Some(it.version) == layout);
    let too_many = || {
        setup_error(format!(
            "depth {depth} gives more than {MAX_ROWS} rows here: use a smaller one"
        ))
    };
    let mut shape = [0, layout.map_or(0, Layout::size)];
    if layout.is_some() || depth > UNCOUNTED_DEPTH {
        shape[0] = py.detach(|| runs.count()).ok_or_else(too_many)?;
    }

    let observations = layout.map(|layout| Observations::blank(py, layout, &shape)).transpose()?;
    let borrow = |(array, layout)| Observations::borrow(array, "observations", layout, &shape);
    let mut borrowed = observations.as_ref().zip(layout).map(borrow).transpose()?;
    let values = layout.zip(borrowed.as_mut().map(Observations::values).transpose()?);
    let rows = Watch::detach(py, |watch| runs.rows(values, watch))?;
    drop(borrowed);
    if rows.is_over.len() > MAX_ROWS {
        return Err(too_many());
    }

    let fields = [
        ("actions", table(py, rows.actions, depth).into_any()),
        ("scores", table(py, rows.scores, players).into_any()),
        ("projected_scores", table(py, rows.projected_scores, players).into_any()),
        ("is_over", PyArray1::from_slice(py, &rows.is_over).into_any()),
        ("reveals", PyArray1::from_slice(py, &rows.reveals).into_any()),
        ("observations", observations.unwrap_or_else(|| py.None().into_bound(py))),
        ("_find_keys", Bound::new(py, LazyKeys { runs, keys: PyOnceLock::new() })?.into_any()),
    ];
    static CLASS: PyOnceLock<Dataclass> = PyOnceLock::new();
    let class = CLASS.get_or_try_init(py, || {
        Dataclass::of(py.import("astroludo.scoring")?.getattr("Afterstates")?)
    })?;
    let afterstates = class.blank(py, fields.len())?;
    for (nth, (name, value)) in fields.iter().enumerate() {
        class.slot(py, nth, name)?.set(&afterstates, value)?;
    }
    Ok(afterstates)
}
