//! `State.afterstates`: every run of decisions, gathered into arrays with the GIL released.

use astroludo_engine::ai::afterstates::{MAX_DEPTH, MAX_ROWS};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::arguments::{self, within};
use crate::convert::arrays::{Observations, table};
use crate::convert::errors::setup_error;
use crate::convert::objects::Object;
use crate::convert::watch::Watch;
use crate::typed::state::AnyState;

/// Up to this depth, gathering a million rows without observations is as quick a refusal as
/// counting them, so the usual call need not walk the runs twice.
const UNCOUNTED_DEPTH: usize = 2;

/// The arrays of Python's `Afterstates`, in order.
pub fn run<'py>(
    start: &dyn AnyState,
    depth: &Object<'py>,
    with_observations: bool,
    layout: &Object<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    let (py, players, depth) = (depth.py(), start.bounds().players, read_depth(depth)?);
    let layout = arguments::layout(start.layouts(), Some(layout))?;
    let too_many = || {
        setup_error(format!(
            "depth {depth} gives more than {MAX_ROWS} rows here: use a smaller one"
        ))
    };
    let mut shape = [0, layout.size()];
    if with_observations || depth > UNCOUNTED_DEPTH {
        shape[0] = py.detach(|| start.count_afterstates(depth)).ok_or_else(too_many)?;
    }

    let observations =
        with_observations.then(|| Observations::blank(py, layout, &shape)).transpose()?;
    let borrow = |array| Observations::borrow(array, "observations", layout, &shape);
    let mut borrowed = observations.as_ref().map(borrow).transpose()?;
    let values = borrowed.as_mut().map(Observations::values).transpose()?.map(|it| (layout, it));
    let rows = Watch::detach(py, |watch| start.afterstates(depth, values, watch))?;
    drop(borrowed);
    if rows.is_over.len() > MAX_ROWS {
        return Err(too_many());
    }

    let arrays = (
        table(py, rows.actions, depth),
        table(py, rows.scores, players),
        table(py, rows.projected_scores, players),
        PyArray1::from_vec(py, rows.is_over),
        PyArray1::from_vec(py, rows.reveals),
        observations,
    );
    arrays.into_pyobject(py)
}

/// The keys of the rows that [`run`] has given.
pub fn keys<'py>(start: &dyn AnyState, depth: &Object<'py>) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let (py, depth) = (depth.py(), read_depth(depth)?);
    Ok(PyArray1::from_vec(py, Watch::detach(py, |watch| start.afterstate_keys(depth, watch))?))
}

fn read_depth(depth: &Object<'_>) -> PyResult<usize> {
    Ok(within(depth, "depth", 1..=MAX_DEPTH as u64)? as usize)
}
