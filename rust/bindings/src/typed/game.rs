//! One game's rules with what it takes to turn its values into Python's, and back.

use std::sync::Arc;

use astroludo_engine::ai::Layout;
use astroludo_engine::formats::input;
use astroludo_engine::formats::options::{read_options, write_options};
use astroludo_engine::games::Game;
use astroludo_engine::{Action, Error, Fault, State};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use crate::convert::arguments::{type_name, variant};
use crate::convert::classes::package;
use crate::convert::errors::setup_error;
use crate::convert::moves::MoveCache;
use crate::convert::objects::{Object, Vocabulary};

pub struct TypedGame<R: Game> {
    pub rules: Arc<R>,
    pub options_json: String,
    pub layouts: Arc<[Layout]>,
    pub vocabulary: Vocabulary,
    moves: MoveCache<R::Move>,
    move_union: PyOnceLock<Py<PyAny>>,
}

pub struct TypedState<R: Game> {
    pub game: Arc<TypedGame<R>>,
    pub state: State<R>,
}

impl<R: Game> TypedGame<R> {
    pub fn new(py: Python<'_>, options_json: &str) -> Result<Self, Fault> {
        let rules: R = read_options(input::json(options_json)?)?;
        Ok(TypedGame {
            options_json: write_options(&rules).to_string(),
            layouts: Layout::all_of(&rules).into(),
            vocabulary: Vocabulary::new(py, &rules),
            rules: Arc::new(rules),
            moves: MoveCache::default(),
            move_union: PyOnceLock::new(),
        })
    }

    pub fn answer<'py>(
        &self,
        py: Python<'py>,
        position: &R::Position,
        question: &str,
        arguments: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Object<'py>> {
        let answer = self.rules.answer(position, variant(question, arguments)?);
        self.vocabulary.object(py, &answer.map_err(setup_error)?)
    }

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
        let object = self.vocabulary.object(py, &mv)?;
        self.moves.keep(mv, self.rules.move_number(mv), &object);
        Ok(object)
    }

    /// Reads a typed move or its text. The inner error is for text that is no move.
    pub fn read_move(&self, given: &Object<'_>) -> PyResult<Result<R::Move, Error>> {
        if let Some(mv) = self.moves.move_of(given) {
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
        let import = || package(py, R::NAME)?.getattr("Move").map(Bound::unbind);
        Ok(self.move_union.get_or_try_init(py, import)?.bind(py))
    }
}
