//! The calls that go below PyO3's safe API, each for a cost that a profile of a Python loop showed.
//!
//! All the `unsafe` code of the bindings is here, and all of it keeps to the stable ABI.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::transmute;

use pyo3::exceptions::PyTypeError;
use pyo3::impl_::pymethods::tp_new_impl;
use pyo3::prelude::*;
use pyo3::types::PyType;
use pyo3::{PyClass, ffi};

/// A class whose instances are made with no slot set. A frozen dataclass's `__init__` would take
/// as long as all the rest of `play`.
pub struct SlottedClass(Py<PyType>);

impl SlottedClass {
    pub fn new(class: Bound<'_, PyType>) -> PyResult<SlottedClass> {
        let plain_new = class.py().get_type::<PyAny>().getattr("__new__")?;
        if !class.getattr("__new__")?.is(plain_new) {
            return Err(PyTypeError::new_err(format!(
                "{class} must not have a __new__ of its own"
            )));
        }
        Ok(SlottedClass(class.unbind()))
    }

    pub fn class<'py>(&self, py: Python<'py>) -> &Bound<'py, PyType> {
        self.0.bind(py)
    }

    #[inline]
    pub fn blank<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        // SAFETY: the class has `object.__new__`, which does nothing but this. The call returns a
        // new reference, or null with an exception set.
        unsafe {
            let class = self.class(py).as_type_ptr();
            Bound::from_owned_ptr_or_err(py, ffi::PyType_GenericAlloc(class, 0))
        }
    }
}

/// One slot of a class. Going by its descriptor takes a quarter of the time of going by its name.
pub struct Slot {
    descriptor: Py<PyAny>,
    get: ffi::descrgetfunc,
    set: ffi::descrsetfunc,
}

impl Slot {
    pub fn find(class: &Bound<'_, PyType>, name: &str) -> PyResult<Slot> {
        let descriptor = class.getattr(name)?;
        let kind = descriptor.get_type();
        // SAFETY: the type is live, and each of these is null or a function of that signature.
        let functions = unsafe {
            let get = ffi::PyType_GetSlot(kind.as_type_ptr(), ffi::Py_tp_descr_get);
            let set = ffi::PyType_GetSlot(kind.as_type_ptr(), ffi::Py_tp_descr_set);
            (
                transmute::<*mut c_void, Option<ffi::descrgetfunc>>(get),
                transmute::<*mut c_void, Option<ffi::descrsetfunc>>(set),
            )
        };
        let (Some(get), Some(set)) = functions else {
            return Err(PyTypeError::new_err(format!("{class} has no slot {name}")));
        };
        Ok(Slot { descriptor: descriptor.unbind(), get, set })
    }

    #[inline]
    pub fn get<'py>(&self, object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, object) = (object.py(), object.as_ptr());
        // SAFETY: all three are live objects, and the descriptor checks the object's class. The
        // call returns a new reference, or null with an exception set.
        unsafe {
            let value = (self.get)(self.descriptor.as_ptr(), object, ffi::Py_TYPE(object).cast());
            Bound::from_owned_ptr_or_err(py, value)
        }
    }

    /// A frozen class does not stop this.
    #[inline]
    pub fn set(&self, object: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        // SAFETY: all three are live objects, the thread is attached, and nothing is stolen. The
        // descriptor checks the object's class.
        match unsafe { (self.set)(self.descriptor.as_ptr(), object.as_ptr(), value.as_ptr()) } {
            0 => Ok(()),
            _ => Err(PyErr::fetch(object.py())),
        }
    }
}

/// A new object of `model`'s own class, which may be a Python subclass. Calling the class instead
/// would make `copy()` half again as slow.
#[inline]
pub fn like<'py, T: PyClass>(
    model: &Bound<'py, T>,
    value: PyClassInitializer<T>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, model) = (model.py(), model.as_any());
    // SAFETY: the class of a `T` is `T` or a subclass. The call returns a new reference.
    unsafe {
        let object = tp_new_impl::<_, T>(py, value, ffi::Py_TYPE(model.as_ptr()))?;
        Ok(Bound::from_owned_ptr(py, object))
    }
}
