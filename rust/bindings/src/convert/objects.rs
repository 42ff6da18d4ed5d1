//! A serde serializer whose output is a game's typed Python objects.
//!
//! A struct or a variant becomes the dataclass of its name, a keyword the member of its enum, any
//! sequence a tuple, and a `Kind` its name. So no game needs conversion code of its own.

use astroludo_engine::{Error, Kind, Notation};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use serde::ser::{self, Impossible, Serialize};
use smallvec::SmallVec;

use super::classes::{Class, Dataclass};
use super::errors::exception;

/// What it takes to build one game's objects.
pub struct Vocabulary {
    game: &'static str,
    kinds: Vec<Py<PyString>>,
}

impl Vocabulary {
    pub fn new<R: Notation>(py: Python<'_>, rules: &R) -> Vocabulary {
        let kinds = (0..=u8::MAX).map_while(|kind| rules.kind_name(Kind(kind)));
        Vocabulary {
            game: R::NAME,
            kinds: kinds.map(|it| PyString::new(py, it).unbind()).collect(),
        }
    }

    pub fn object<'py>(&self, py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
        value.serialize(Builder { py, vocabulary: self }).map_err(|Failure(error)| *error)
    }
}

pub type Object<'py> = Bound<'py, PyAny>;
type Built<'py> = Result<Object<'py>, Failure>;

/// Boxed, to keep every `Result` on the way two words wide.
#[derive(Debug)]
struct Failure(Box<PyErr>);

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure(Box::new(error))
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Failure {}

impl ser::Error for Failure {
    fn custom<T: std::fmt::Display>(message: T) -> Failure {
        PyTypeError::new_err(message.to_string()).into()
    }
}

fn unsupported<T>(what: &str) -> Result<T, Failure> {
    Err(ser::Error::custom(format!("{what} has no typed Python form")))
}

#[derive(Clone, Copy)]
struct Builder<'a, 'py> {
    py: Python<'py>,
    vocabulary: &'a Vocabulary,
}

impl<'a, 'py> Builder<'a, 'py> {
    fn class(self, name: &'static str, variant: &'static str) -> PyResult<&'static Class> {
        Class::find(self.py, [self.vocabulary.game, name, variant])
    }

    fn fields(self, class: &'static Class, count: usize) -> Result<Fields<'a, 'py>, Failure> {
        match class {
            Class::Data(class) => {
                Ok(Fields { builder: self, class, object: class.blank(self.py, count)?, done: 0 })
            }
            Class::Member(_) => unsupported("an enum member with fields"),
        }
    }

    fn items(self, count: usize) -> Result<Items<'a, 'py>, Failure> {
        Ok(Items { builder: self, items: SmallVec::with_capacity(count) })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty)),+) => {$(
        fn $method(self, value: $type) -> Built<'py> {
            Ok(value.into_bound_py_any(self.py)?)
        }
    )+};
}

impl<'a, 'py> ser::Serializer for Builder<'a, 'py> {
    type Ok = Object<'py>;
    type Error = Failure;
    type SerializeSeq = Items<'a, 'py>;
    type SerializeTuple = Items<'a, 'py>;
    type SerializeTupleStruct = Items<'a, 'py>;
    type SerializeTupleVariant = Impossible<Object<'py>, Failure>;
    type SerializeMap = Impossible<Object<'py>, Failure>;
    type SerializeStruct = Fields<'a, 'py>;
    type SerializeStructVariant = Fields<'a, 'py>;

    scalars! {
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_f32(f32), serialize_f64(f64)
    }

    fn serialize_none(self) -> Built<'py> {
        Ok(self.py.None().into_bound(self.py))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built<'py> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Built<'py> {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, name: &'static str) -> Built<'py> {
        self.serialize_unit_variant(name, 0, "")
    }

    fn serialize_unit_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
    ) -> Built<'py> {
        match self.class(name, variant)? {
            Class::Member(member) => Ok(member.bind(self.py).clone()),
            Class::Data(class) => Ok(class.blank(self.py, 0)?),
        }
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Built<'py> {
        let inner = value.serialize(self)?;
        if name != "Kind" {
            return Ok(inner);
        }
        match self.vocabulary.kinds.get(inner.extract::<usize>()?) {
            Some(name) => Ok(name.bind(self.py).clone().into_any()),
            // Only a pickle's events reach here without having been played.
            None => {
                let fault = "the pickle names a piece that is not in the game";
                Err(exception(Error::Record(fault.into())).into())
            }
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: &T,
    ) -> Built<'py> {
        unsupported(variant)
    }

    fn serialize_seq(self, count: Option<usize>) -> Result<Items<'a, 'py>, Failure> {
        self.items(count.unwrap_or(0))
    }

    fn serialize_tuple(self, count: usize) -> Result<Items<'a, 'py>, Failure> {
        self.items(count)
    }

    fn serialize_tuple_struct(
        self,
        _: &'static str,
        count: usize,
    ) -> Result<Items<'a, 'py>, Failure> {
        self.items(count)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant, Failure> {
        unsupported(variant)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Failure> {
        unsupported("a map")
    }

    fn serialize_struct(
        self,
        name: &'static str,
        count: usize,
    ) -> Result<Fields<'a, 'py>, Failure> {
        self.fields(self.class(name, "")?, count)
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        count: usize,
    ) -> Result<Fields<'a, 'py>, Failure> {
        self.fields(self.class(name, variant)?, count)
    }
}

struct Items<'a, 'py> {
    builder: Builder<'a, 'py>,
    /// Most are cells, seats or resources.
    items: SmallVec<[Object<'py>; 6]>,
}

macro_rules! as_tuple {
    ($($compound:ident::$method:ident),+) => {$(
        impl<'py> ser::$compound for Items<'_, 'py> {
            type Ok = Object<'py>;
            type Error = Failure;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Failure> {
                self.items.push(item.serialize(self.builder)?);
                Ok(())
            }

            fn end(self) -> Built<'py> {
                Ok(PyTuple::new(self.builder.py, self.items.as_slice())?.into_any())
            }
        }
    )+};
}

as_tuple!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field
);

struct Fields<'a, 'py> {
    builder: Builder<'a, 'py>,
    class: &'static Dataclass,
    object: Object<'py>,
    done: usize,
}

macro_rules! as_dataclass {
    ($($compound:ident),+) => {$(
        impl<'py> ser::$compound for Fields<'_, 'py> {
            type Ok = Object<'py>;
            type Error = Failure;

            fn serialize_field<T>(&mut self, name: &'static str, value: &T) -> Result<(), Failure>
            where
                T: Serialize + ?Sized,
            {
                let slot = self.class.slot(self.builder.py, self.done, name)?;
                self.done += 1;
                Ok(slot.set(&self.object, &value.serialize(self.builder)?)?)
            }

            fn end(self) -> Built<'py> {
                Ok(self.object)
            }
        }
    )+};
}

as_dataclass!(SerializeStruct, SerializeStructVariant);
