//! The loop of `Value.to_dict`, which in Python takes many times as long as making the value.
//!
//! `astroludo.values` decides what becomes of each class, and hands that over as `recipes`.

use pyo3::exceptions::PyRecursionError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyTuple, PyType};

use crate::convert::objects::Object;
use crate::convert::shortcuts::Slot;

/// Far above any of the library's values. One that holds itself must not overflow even a thread's
/// small stack, of which a level takes some 600 bytes.
const MAX_DEPTH: usize = 100;

type Recipes<'py> = Bound<'py, PyDict>;

/// How to make a dict of a value whose fields are all slots.
#[pyclass(frozen, module = "astroludo._native")]
pub struct DictRecipe {
    /// The method that this stands in for.
    to_dict: Py<PyAny>,
    /// A copy of a dict that has all the keys never has to grow.
    blank: Py<PyDict>,
    fields: Vec<(Py<PyString>, Slot)>,
}

#[pymethods]
impl DictRecipe {
    #[new]
    fn new(
        kind: &Bound<'_, PyType>,
        blank: Py<PyDict>,
        names: Vec<Bound<'_, PyString>>,
    ) -> PyResult<Self> {
        let field = |name: Bound<PyString>| {
            let slot = Slot::find(kind, name.to_str()?)?;
            Ok((name.unbind(), slot))
        };
        let fields = names.into_iter().map(field).collect::<PyResult<_>>()?;
        Ok(DictRecipe { to_dict: kind.getattr("to_dict")?.unbind(), blank, fields })
    }

    /// The fields of `value` as plain data.
    fn follow<'py>(&self, value: &Object<'py>, recipes: &Recipes<'py>) -> PyResult<Object<'py>> {
        self.fill(value, recipes, 0)
    }
}

impl DictRecipe {
    fn fill<'py>(
        &self,
        value: &Object<'py>,
        recipes: &Recipes<'py>,
        depth: usize,
    ) -> PyResult<Object<'py>> {
        let dict = self.blank.bind(value.py()).copy()?;
        for (name, slot) in &self.fields {
            let field = slot.get(value)?;
            let field = if is_plain(&field) { field } else { plain(&field, recipes, depth + 1)? };
            dict.set_item(name, field)?;
        }
        Ok(dict.into_any())
    }
}

#[inline]
fn is_plain(value: &Object<'_>) -> bool {
    value.is_exact_instance_of::<PyInt>()
        || value.is_none()
        || value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyBool>()
}

fn plain<'py>(value: &Object<'py>, recipes: &Recipes<'py>, depth: usize) -> PyResult<Object<'py>> {
    if depth > MAX_DEPTH {
        return Err(PyRecursionError::new_err("the value is nested too deeply, or holds itself"));
    }
    let py = value.py();
    if let Ok(tuple) = value.cast_exact::<PyTuple>() {
        let list = PyList::new(py, tuple.iter_borrowed())?;
        for (index, item) in tuple.iter_borrowed().enumerate() {
            if !is_plain(&item) {
                list.set_item(index, plain(&item, recipes, depth + 1)?)?;
            }
        }
        return Ok(list.into_any());
    }
    if let Ok(list) = value.cast_exact::<PyList>() {
        return plain(&list.to_tuple(), recipes, depth);
    }
    let class = value.get_type();
    // Only the second way, which is slower, makes a recipe that is missing.
    let recipe = recipes.get_item(&class)?.map_or_else(|| recipes.as_any().get_item(&class), Ok)?;
    if let Ok(recipe) = recipe.cast_exact::<DictRecipe>() {
        // The class may have been patched since its recipe was made.
        let (recipe, to_dict) = (recipe.get(), intern!(py, "to_dict"));
        if class.getattr(to_dict)?.is(&recipe.to_dict) {
            return recipe.fill(value, recipes, depth);
        }
        return value.call_method0(to_dict);
    }
    if recipe.is_exact_instance_of::<PyDict>() {
        return recipe.get_item(value);
    }
    recipe.call1((value,))
}
