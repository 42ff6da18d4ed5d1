//! Moves and action ids across the boundary. Both are handed out from caches.

use std::sync::{Mutex, MutexGuard};

use astroludo_engine::{Action, Error, Rules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString};
use rustc_hash::FxHashMap;

use crate::arguments::type_name;
use crate::objects::Object;
use crate::typed_rules::TypedRules;

/// Above Starfarers' flights and jumps between any two places, which take about 50 MB. A full
/// cache starts again.
const MAX_CACHED_MOVES: usize = 220_000;
/// Above the action ids of the largest set.
const CACHED_INTS: usize = 5000;

/// A list of action ids, with no new int made.
pub fn action_list<'py>(py: Python<'py>, actions: &[Action]) -> PyResult<Bound<'py, PyList>> {
    static INTS: PyOnceLock<Vec<Py<PyInt>>> = PyOnceLock::new();
    let ints =
        INTS.get_or_init(py, || (0..CACHED_INTS).map(|id| PyInt::new(py, id).unbind()).collect());
    let int = |&id: &Action| match ints.get(usize::from(id)) {
        Some(cached) => cached.bind(py).clone(),
        None => PyInt::new(py, id),
    };
    PyList::new(py, actions.iter().map(int))
}

/// The objects made for one game's moves, and the way back.
///
/// No Python code runs while it is locked, so it cannot deadlock with the interpreter.
pub struct MoveCache<M>(Mutex<Maps<M>>);

struct Maps<M> {
    objects: FxHashMap<M, Py<PyAny>>,
    /// By address, which `objects` keeps from being reused.
    moves: FxHashMap<usize, M>,
}

impl<M> Default for Maps<M> {
    fn default() -> Self {
        Maps { objects: FxHashMap::default(), moves: FxHashMap::default() }
    }
}

impl<M> Default for MoveCache<M> {
    fn default() -> Self {
        MoveCache(Mutex::default())
    }
}

impl<M> MoveCache<M> {
    fn lock(&self) -> MutexGuard<'_, Maps<M>> {
        self.0.lock().expect("no panic while locked")
    }
}

impl<R: Rules> TypedRules<R> {
    pub fn move_objects<'py>(
        &self,
        py: Python<'py>,
        moves: impl ExactSizeIterator<Item = R::Move>,
    ) -> PyResult<Vec<Object<'py>>> {
        let mut objects = Vec::with_capacity(moves.len());
        let mut cache = self.moves.lock();
        for mv in moves {
            if let Some(object) = cache.objects.get(&mv) {
                objects.push(object.bind(py).clone());
            } else {
                drop(cache);
                objects.push(self.new_move_object(py, mv)?);
                cache = self.moves.lock();
            }
        }
        Ok(objects)
    }

    pub fn move_object<'py>(&self, py: Python<'py>, mv: R::Move) -> PyResult<Object<'py>> {
        Ok(self.move_objects(py, std::iter::once(mv))?.swap_remove(0))
    }

    #[cold]
    fn new_move_object<'py>(&self, py: Python<'py>, mv: R::Move) -> PyResult<Object<'py>> {
        let object = self.vocabulary.object(py, &mv)?;
        let mut cache = self.moves.lock();
        let evicted =
            (cache.objects.len() >= MAX_CACHED_MOVES).then(|| std::mem::take(&mut *cache));
        // Another thread may have made the same move meanwhile.
        if let std::collections::hash_map::Entry::Vacant(slot) = cache.objects.entry(mv) {
            slot.insert(object.clone().unbind());
            cache.moves.insert(object.as_ptr().addr(), mv);
        }
        drop(cache);
        drop(evicted);
        Ok(object)
    }

    /// Reads a typed move or its text. The inner error is for text that is no move.
    pub fn read_move(&self, given: &Object<'_>) -> PyResult<Result<R::Move, Error>> {
        if let Some(&mv) = self.moves.lock().moves.get(&given.as_ptr().addr()) {
            return Ok(Ok(mv));
        }
        let py = given.py();
        let text = if let Ok(text) = given.cast::<PyString>() {
            text.clone()
        } else if given.is_instance(self.move_union(py)?)? {
            given.str()?
        } else {
            let hint = if given.hasattr("__index__")? { ": apply() takes action ids" } else { "" };
            let (game, kind) = (R::NAME, type_name(given));
            let message = format!("expected a {game} move or its text, not {kind}{hint}");
            return Err(PyTypeError::new_err(message));
        };
        Ok(self.rules.parse_move(&text.to_string_lossy()).map_err(Error::Notation))
    }

    fn move_union<'py>(&self, py: Python<'py>) -> PyResult<&Object<'py>> {
        let import =
            || py.import(format!("astroludo.{}", R::NAME))?.getattr("Move").map(Bound::unbind);
        Ok(self.move_union.get_or_try_init(py, import)?.bind(py))
    }
}
