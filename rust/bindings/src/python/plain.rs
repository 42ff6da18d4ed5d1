//! The loop of `Value.to_dict`, which in Python takes many times as long as making the value.
//!
//! `astroludo.values` decides what becomes of each class, and hands that over as `recipes`.

use pyo3::exceptions::PyRecursionError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PySequence, PyString, PyTuple};

use crate::convert::objects::Object;

/// Far above any of the library's values. One that holds itself must not overflow even a thread's
/// small stack, of which a level takes some 600 bytes.
const MAX_DEPTH: usize = 100;

/// The fields of `value` that `names` lists, as plain data.
#[pyfunction]
pub fn plain_fields<'py>(
    value: &Object<'py>,
    names: &Bound<'py, PyTuple>,
    recipes: &Object<'py>,
) -> PyResult<Object<'py>> {
    fill(PyDict::new(value.py()), value, names, recipes, 0)
}

fn fill<'py>(
    dict: Bound<'py, PyDict>,
    value: &Object<'py>,
    names: &Bound<'py, PyTuple>,
    recipes: &Object<'py>,
    depth: usize,
) -> PyResult<Object<'py>> {
    for name in names.iter_borrowed() {
        let field = value.getattr(name.cast::<PyString>()?)?;
        let field = if is_plain(&field) { field } else { plain(&field, recipes, depth + 1)? };
        dict.set_item(name, field)?;
    }
    Ok(dict.into_any())
}

#[inline]
fn is_plain(value: &Object<'_>) -> bool {
    value.is_exact_instance_of::<PyInt>()
        || value.is_none()
        || value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyBool>()
}

fn plain<'py>(value: &Object<'py>, recipes: &Object<'py>, depth: usize) -> PyResult<Object<'py>> {
    if depth > MAX_DEPTH {
        return Err(PyRecursionError::new_err("the value is nested too deeply, or holds itself"));
    }
    if value.is_exact_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>() {
        let list = value.cast::<PySequence>()?.to_list()?;
        for (index, item) in list.iter().enumerate() {
            if !is_plain(&item) {
                list.set_item(index, plain(&item, recipes, depth + 1)?)?;
            }
        }
        return Ok(list.into_any());
    }
    let class = value.get_type();
    let recipe = recipes.get_item(&class)?;
    let Ok(recipe) = recipe.cast_exact::<PyTuple>() else {
        return recipe.call1((value,));
    };
    // The class may have been patched since its recipe was made.
    let to_dict = intern!(value.py(), "to_dict");
    if !class.getattr(to_dict)?.is(recipe.get_borrowed_item(0)?) {
        return value.call_method0(to_dict);
    }
    // A copy of a dict that has all the keys never has to grow.
    let blank = recipe.get_borrowed_item(1)?.cast::<PyDict>()?.copy()?;
    let names = recipe.get_borrowed_item(2)?.cast::<PyTuple>()?;
    fill(blank, value, &names, recipes, depth)
}
