//! Moves and action ids across the boundary. Both are handed out from caches.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard};

use astroludo_engine::Action;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList};
use rustc_hash::FxHashMap;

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

pub struct Maps<M> {
    /// By [`astroludo_engine::Notation::move_number`].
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
    pub fn get(&self, mv: M, number: Option<usize>) -> Option<&Py<PyAny>> {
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

impl<M: Copy + Eq + Hash> MoveCache<M> {
    /// The move that `object` was made for, if it came from here.
    #[inline]
    pub fn move_of(&self, object: &Bound<'_, PyAny>) -> Option<M> {
        self.lock().moves.get(&object.as_ptr().addr()).copied()
    }

    /// Keeps the object that was just made for a move.
    pub fn keep(&self, mv: M, number: Option<usize>, object: &Bound<'_, PyAny>) {
        let mut cache = self.lock();
        let evicted = (cache.moves.len() >= MAX_CACHED_MOVES).then(|| std::mem::take(&mut *cache));
        // Another thread may have made the same move meanwhile.
        if cache.get(mv, number).is_none() {
            cache.insert(mv, number, object.clone().unbind());
        }
        drop(cache);
        drop(evicted);
    }

    pub fn lock(&self) -> MutexGuard<'_, Maps<M>> {
        self.0.lock().expect("no panic while locked")
    }
}
