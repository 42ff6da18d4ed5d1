//! The Python classes that stand for the engine's types, found by name in each game's package.

use std::sync::OnceLock;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};

use super::shortcuts::{Slot, SlottedClass};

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
    class: SlottedClass,
    fields: Vec<(String, Slot)>,
}

/// A game, a Rust type and its variant, if it is an enum.
type Path = [&'static str; 3];

/// A class that has been found, and the next one whose path has the same hash.
struct Found {
    path: Path,
    class: Class,
    next: OnceLock<Box<Found>>,
}

impl Class {
    /// Every event comes here, so the table takes no lock, and compares names by their addresses.
    #[inline]
    pub fn find(py: Python<'_>, path: Path) -> PyResult<&'static Class> {
        static FOUND: [OnceLock<Box<Found>>; 509] = [const { OnceLock::new() }; 509];
        let mut link = &FOUND[(path[1].as_ptr().addr() ^ path[2].as_ptr().addr()) % FOUND.len()];
        loop {
            let Some(found) = link.get() else {
                let class = Class::import(py, path)?;
                link.get_or_init(|| Box::new(Found { path, class, next: OnceLock::new() }));
                continue;
            };
            if (0..path.len()).all(|it| std::ptr::eq(found.path[it], path[it])) {
                return Ok(&found.class);
            }
            link = &found.next;
        }
    }

    #[cold]
    fn import(py: Python<'_>, [game, name, variant]: Path) -> PyResult<Class> {
        let package = package(py, game)?;
        if let Some(class) = package.getattr_opt(name)?
            && class.is_instance(&py.import("enum")?.getattr("EnumType")?)?
        {
            return Ok(Class::Member(class.call1((variant,))?.unbind()));
        }
        Dataclass::of(package.getattr(if variant.is_empty() { name } else { variant })?)
            .map(Class::Data)
    }
}

impl Dataclass {
    pub fn of(class: Bound<'_, PyAny>) -> PyResult<Dataclass> {
        let (py, class, mut fields) = (class.py(), class.cast_into::<PyType>()?, Vec::new());
        for field in py.import("dataclasses")?.call_method1("fields", (&class,))?.try_iter()? {
            let name: String = field?.getattr("name")?.extract()?;
            let slot = Slot::find(&class, &name)?;
            fields.push((name, slot));
        }
        Ok(Dataclass { class: SlottedClass::new(class)?, fields })
    }

    /// An instance whose `fields` slots are yet to be set.
    #[inline]
    pub fn blank<'py>(&self, py: Python<'py>, fields: usize) -> PyResult<Bound<'py, PyAny>> {
        if fields != self.fields.len() {
            return Err(self.mismatch(py));
        }
        self.class.blank(py)
    }

    /// The slot of the field that is Rust's `nth`. Only fields with defaults are out of that order.
    pub fn slot(&self, py: Python<'_>, nth: usize, field: &str) -> PyResult<&Slot> {
        let mut likeliest_first = self.fields.get(nth).into_iter().chain(&self.fields);
        let found = likeliest_first.find(|(name, _)| name == field);
        found.map(|(_, slot)| slot).ok_or_else(|| self.mismatch(py))
    }

    #[cold]
    fn mismatch(&self, py: Python<'_>) -> PyErr {
        let class = self.class.class(py);
        PyTypeError::new_err(format!("the fields of {class} are not the engine's"))
    }
}
