//! Moves and action ids across the boundary. Both are handed out from caches.

use std::hash::Hash;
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

/// How many numbered moves get their room at once.
const PAGE: usize = 256;
type Page = [Option<Py<PyAny>>; PAGE];

struct Maps<M> {
    /// By [`Rules::move_number`].
    numbered: Vec<Option<Box<Page>>>,
    others: FxHashMap<M, Py<PyAny>>,
    /// By address, which the other two keep from being reused.
    moves: FxHashMap<usize, M>,
}

impl<M> Default for Maps<M> {
    fn default() -> Self {
        Maps { numbered: Vec::new(), others: FxHashMap::default(), moves: FxHashMap::default() }
    }
}

impl<M: Copy + Eq + Hash> Maps<M> {
    #[inline(always)]
    fn get(&self, mv: M, number: Option<usize>) -> Option<&Py<PyAny>> {
        match number {
            Some(number) => self.numbered.get(number / PAGE)?.as_ref()?[number % PAGE].as_ref(),
            None => self.others.get(&mv),
        }
    }

    /// Keeps an object for a move that has none.
    fn insert(&mut self, mv: M, number: Option<usize>, object: Py<PyAny>) {
        self.moves.insert(object.as_ptr().addr(), mv);
        let Some(number) = number else {
            self.others.insert(mv, object);
            return;
        };
        self.numbered.resize_with(self.numbered.len().max(number / PAGE + 1), || None);
        let page =
            self.numbered[number / PAGE].get_or_insert_with(|| Box::new([const { None }; PAGE]));
        page[number % PAGE] = Some(object);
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
    /// The moves that `decode` gives for some ids.
    #[inline]
    pub fn move_list<'py>(
        &self,
        py: Python<'py>,
        actions: &[Action],
        decode: impl Fn(Action) -> R::Move,
    ) -> PyResult<Bound<'py, PyList>> {
        let mut objects = Vec::with_capacity(actions.len());
        while objects.len() < actions.len() {
            let cache = self.moves.lock();
            let cached = |&action: &Action| {
                let mv = decode(action);
                cache.get(mv, self.rules.move_number(mv))
            };
            // Two loops, so that the second can wait for many objects' memory at once.
            let mut found = Vec::with_capacity(actions.len() - objects.len());
            found.extend(actions[objects.len()..].iter().map_while(cached));
            objects.extend(found.into_iter().map(|object| object.bind(py).clone()));
            drop(cache);
            if let Some(&action) = actions.get(objects.len()) {
                objects.push(self.new_move_object(py, decode(action))?);
            }
        }
        PyList::new(py, objects)
    }

    pub fn move_object<'py>(&self, py: Python<'py>, mv: R::Move) -> PyResult<Object<'py>> {
        let number = self.rules.move_number(mv);
        let cached = self.moves.lock().get(mv, number).map(|object| object.bind(py).clone());
        cached.map_or_else(|| self.new_move_object(py, mv), Ok)
    }

    #[cold]
    fn new_move_object<'py>(&self, py: Python<'py>, mv: R::Move) -> PyResult<Object<'py>> {
        let (object, number) = (self.vocabulary.object(py, &mv)?, self.rules.move_number(mv));
        let mut cache = self.moves.lock();
        let evicted = (cache.moves.len() >= MAX_CACHED_MOVES).then(|| std::mem::take(&mut *cache));
        // Another thread may have made the same move meanwhile.
        if cache.get(mv, number).is_none() {
            cache.insert(mv, number, object.clone().unbind());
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
