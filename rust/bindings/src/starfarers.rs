//! What only a Starfarers state can answer: the shortest flights.

use std::any::Any;

use astroludo_engine::games::starfarers::{Intersection, Starfarers};
use astroludo_engine::{Error, State};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;

use crate::errors::{OrRaise, setup_error};
use crate::objects::Object;
use crate::state::PyState;
use crate::typed_state::TypedState;

fn engine_state(state: &PyState) -> PyResult<&State<Starfarers>> {
    let typed = (&*state.inner as &dyn Any).downcast_ref::<TypedState<Starfarers>>();
    typed.map(|typed| &typed.state).ok_or_else(|| PyTypeError::new_err("not a Starfarers state"))
}

/// Any sequence of two integers.
fn intersection(at: &Object<'_>) -> PyResult<Intersection> {
    at.extract::<[i16; 2]>().map(Into::into).map_err(|error| {
        if error.is_instance_of::<PyOverflowError>(at.py()) {
            setup_error("the intersection is far off the board".into())
        } else {
            PyTypeError::new_err("an intersection is a pair of ints, (x, y)")
        }
    })
}

/// The lanes of the shortest flight.
#[pyfunction]
pub fn flight_distance(state: &PyState, a: &Object<'_>, b: &Object<'_>) -> PyResult<Option<u8>> {
    let state = engine_state(state)?;
    let lanes = state.rules().distance(state.position(), intersection(a)?, intersection(b)?);
    lanes.map_err(Error::Setup).or_raise()
}

/// The intersections of a shortest flight.
#[pyfunction]
pub fn flight_path(
    state: &PyState,
    a: &Object<'_>,
    b: &Object<'_>,
) -> PyResult<Option<Vec<Intersection>>> {
    let state = engine_state(state)?;
    let path = state.rules().path(state.position(), intersection(a)?, intersection(b)?);
    path.map_err(Error::Setup).or_raise()
}
