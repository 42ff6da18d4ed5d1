//! The Python classes that stand for the engine's types, found by name in each game's package.

use std::sync::{LazyLock, Mutex};

use pyo3::exceptions::PyTypeError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};
use rustc_hash::FxHashMap;

/// By game: the package that has registered as the home of its classes.
pub fn packages(py: Python<'_>) -> &Bound<'_, PyDict> {
    static PACKAGES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    PACKAGES.get_or_init(py, || PyDict::new(py).unbind()).bind(py)
}

pub fn package<'py>(py: Python<'py>, game: &str) -> PyResult<Bound<'py, PyAny>> {
    let package = packages(py).get_item(game)?;
    package.ok_or_else(|| PyTypeError::new_err(format!("no package has registered for {game}")))
}

/// What a serde name stands for.
pub enum Class {
    /// A member of an enum.
    Member(Py<PyAny>),
    Data(Dataclass),
}

/// A frozen dataclass with slots.
pub struct Dataclass {
    class: Py<PyType>,
    fields: Vec<(String, Py<PyString>)>,
}

/// A game, a Rust type and its variant, if it is an enum.
type Path = [&'static str; 3];

impl Class {
    pub fn find(py: Python<'_>, path: Path) -> PyResult<&'static Class> {
        // Keyed by address, which is cheaper than text. It is as small as the program's types.
        type Found = FxHashMap<[(usize, usize); 3], &'static Class>;
        static FOUND: LazyLock<Mutex<Found>> = LazyLock::new(Mutex::default);
        let found = || FOUND.lock().expect("no panic while locked");

        let key = path.map(|name| (name.as_ptr().addr(), name.len()));
        if let Some(class) = found().get(&key) {
            return Ok(class);
        }
        let class = Box::leak(Box::new(Class::import(py, path)?));
        found().insert(key, class);
        Ok(class)
    }

    #[cold]
    fn import(py: Python<'_>, [game, name, variant]: Path) -> PyResult<Class> {
        let package = package(py, game)?;
        if let Some(class) = package.getattr_opt(name)?
            && class.is_instance(&py.import("enum")?.getattr("EnumType")?)?
        {
            return Ok(Class::Member(class.call1((variant,))?.unbind()));
        }
        let class = package.getattr(if variant.is_empty() { name } else { variant })?;
        let declared = py.import("dataclasses")?.call_method1("fields", (&class,))?;
        let names = declared.try_iter()?.map(|field| field?.getattr("name")?.extract());
        let names: Vec<String> = names.collect::<PyResult<_>>()?;
        let intern = |name: String| {
            let interned = PyString::intern(py, &name).unbind();
            (name, interned)
        };
        let fields = names.into_iter().map(intern).collect();
        Ok(Class::Data(Dataclass { class: class.cast_into()?.unbind(), fields }))
    }
}

// A frozen dataclass's `__init__` takes about as long as all the rest of `play`, and `play` makes
// an event or two for each move.
#[allow(unsafe_code)]
impl Dataclass {
    /// An instance whose `fields` slots are yet to be set.
    pub fn blank<'py>(&self, py: Python<'py>, fields: usize) -> PyResult<Bound<'py, PyAny>> {
        if fields != self.fields.len() {
            return Err(self.mismatch(py));
        }
        // SAFETY: the class is a live type whose instances hold nothing but slots, which start
        // empty. The call returns a new reference, or null with an exception set.
        unsafe {
            let class = self.class.bind(py).as_type_ptr();
            Bound::from_owned_ptr_or_err(py, ffi::PyType_GenericAlloc(class, 0))
        }
    }

    /// `object.__setattr__`, which a frozen class does not stop.
    pub fn set(
        &self,
        object: &Bound<'_, PyAny>,
        field: &str,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let Some((_, name)) = self.fields.iter().find(|(name, _)| name == field) else {
            return Err(self.mismatch(object.py()));
        };
        // SAFETY: all three are live objects, the thread is attached, and nothing is stolen.
        match unsafe {
            ffi::PyObject_GenericSetAttr(object.as_ptr(), name.as_ptr(), value.as_ptr())
        } {
            0 => Ok(()),
            _ => Err(PyErr::fetch(object.py())),
        }
    }

    #[cold]
    fn mismatch(&self, py: Python<'_>) -> PyErr {
        PyTypeError::new_err(format!("the fields of {} are not the engine's", self.class.bind(py)))
    }
}
