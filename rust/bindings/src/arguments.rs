//! Python arguments, checked so that a bad one names itself.

use std::ops::RangeInclusive;

use astroludo_engine::{Illegal, Reason, Seat, Viewer};
use pyo3::exceptions::{PyOSError, PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyString};

use crate::errors::{exception, setup_error};

/// Any `str`. A lone surrogate becomes U+FFFD, and is then refused like any other stray letter.
pub struct Text(pub String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(text: Borrowed<'_, '_, PyAny>) -> PyResult<Text> {
        Ok(Text(text.cast::<PyString>()?.to_string_lossy().into_owned()))
    }
}

/// An integer, NumPy's too, that must lie in `range`.
pub fn within(value: &Bound<'_, PyAny>, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
    let (py, low, high) = (value.py(), range.start(), range.end());
    match value.extract::<u64>() {
        Ok(number) if range.contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(py) => {
            Err(PyTypeError::new_err(format!("{name} must be an int, not {}", type_name(value))))
        }
        _ if *high == u64::MAX => {
            Err(setup_error(format!("{name} must be from {low} to 2**64 - 1")))
        }
        _ => Err(setup_error(format!("{name} must be from {low} to {high}"))),
    }
}

pub fn seed(seed: &Bound<'_, PyAny>) -> PyResult<u64> {
    within(seed, "seed", 0..=u64::MAX)
}

/// The seed given, or else one from the operating system.
pub fn seed_or_random(given: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    match given {
        Some(given) => seed(given),
        None => getrandom::u64().map_err(|error| PyOSError::new_err(error.to_string())),
    }
}

/// An action id of any size.
#[inline]
pub fn action(action: &Bound<'_, PyAny>) -> PyResult<i64> {
    action.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(action.py()) {
            let message = "the action is far out of range".into();
            exception(Illegal { reason: Reason::UnknownAction, message }.into())
        } else {
            let kind = type_name(action);
            PyTypeError::new_err(format!("an action is an int, not {kind}: play() takes moves"))
        }
    })
}

pub fn seat(seat: &Bound<'_, PyAny>, players: usize) -> PyResult<Seat> {
    if seat.is_instance_of::<PyBool>() {
        return Err(PyTypeError::new_err("seat must be an int, not bool"));
    }
    Ok(Seat(within(seat, "seat", 0..=players as u64 - 1)? as u8))
}

pub fn viewer(viewer: &Bound<'_, PyAny>, players: usize) -> PyResult<Viewer> {
    static PUBLIC: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static ALL: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = viewer.py();
    if viewer.is(PUBLIC.import(py, "astroludo.viewers", "PUBLIC")?) {
        return Ok(Viewer::PUBLIC);
    }
    if viewer.is(ALL.import(py, "astroludo.viewers", "ALL")?) {
        return Ok(Viewer::ALL);
    }
    seat(viewer, players).map(Viewer::seat).map_err(|error| {
        if !error.is_instance_of::<PyTypeError>(py) {
            return error;
        }
        let kind = type_name(viewer);
        PyTypeError::new_err(format!(
            "a viewer is a seat, astroludo.PUBLIC or astroludo.ALL, not {kind}"
        ))
    })
}

pub fn type_name(value: &Bound<'_, PyAny>) -> String {
    value.get_type().fully_qualified_name().map_or_else(|_| "that".into(), |name| name.to_string())
}
