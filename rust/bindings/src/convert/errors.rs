//! The engine's errors as the exceptions of `astroludo.errors`.

use astroludo_engine::Error;
use pyo3::prelude::*;

mod python {
    pyo3::import_exception!(astroludo.errors, NotationError);
    pyo3::import_exception!(astroludo.errors, IllegalMoveError);
    pyo3::import_exception!(astroludo.errors, SetupError);
    pyo3::import_exception!(astroludo.errors, RecordError);
    pyo3::import_exception!(astroludo.errors, UndoError);
    pyo3::import_exception!(astroludo.errors, InvariantError);
}

#[cold]
pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Notation(fault) => python::NotationError::new_err(fault),
        Error::Illegal(it) => {
            python::IllegalMoveError::new_err((it.message, it.reason.0.to_ascii_lowercase()))
        }
        Error::Setup(fault) => python::SetupError::new_err(fault),
        Error::Record(fault) => python::RecordError::new_err(fault),
        Error::Undo => python::UndoError::new_err(error.to_string()),
        Error::Invariant(fault) => python::InvariantError::new_err(fault),
    }
}

pub fn setup_error(fault: String) -> PyErr {
    exception(Error::Setup(fault))
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.into()))
    }
}
