//! The referee, through whom every rule changes a position.

use std::ops::{Deref, DerefMut};

use crate::Sink;
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::moves::Event;
use crate::games::starfarers::position::Position;

/// Changes a position by the rules, and announces what happens. It derefs to the position.
pub struct Referee<'a, S> {
    pub rules: &'a Starfarers,
    pub position: &'a mut Position,
    pub sink: &'a mut S,
}

impl<S> Deref for Referee<'_, S> {
    type Target = Position;

    fn deref(&self) -> &Position {
        self.position
    }
}

impl<S> DerefMut for Referee<'_, S> {
    fn deref_mut(&mut self) -> &mut Position {
        self.position
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    #[inline(always)]
    pub fn emit(&mut self, event: Event) {
        self.sink.emit(|| event);
    }
}
