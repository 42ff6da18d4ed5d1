//! The few best moves of a decision.

use arrayvec::ArrayVec;

use crate::Action;

/// `Search` has too few simulations to tell more moves apart.
const LENGTH: usize = 5;
const WIDE_LENGTH: usize = 12;

/// How hard to look for moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Only the best move is wanted, and quickly: no offers, and fewer courses.
    Hasty,
    Usual,
    /// Long shots too: more courses, and every place to build.
    Wide,
}

/// Moves with their worth, best first. Of equals, the one that was added first leads.
pub struct Shortlist {
    moves: ArrayVec<(Action, f32), WIDE_LENGTH>,
    pub effort: Effort,
}

impl Shortlist {
    pub fn new(effort: Effort) -> Shortlist {
        Shortlist { moves: ArrayVec::new(), effort }
    }

    /// Adds a legal move. One that serves several aims keeps its highest worth.
    pub fn add(&mut self, action: Action, worth: f32) {
        let length = if self.effort == Effort::Wide { WIDE_LENGTH } else { LENGTH };
        let place = self.moves.iter().take_while(|&&(_, other)| other >= worth).count();
        match self.moves.iter().position(|&(other, _)| other == action) {
            Some(listed) if listed < place => return,
            Some(listed) => _ = self.moves.remove(listed),
            None if place == length => return,
            None => self.moves.truncate(length - 1),
        }
        self.moves.insert(place, (action, worth));
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The first move. There must be one.
    pub fn best(&self) -> Action {
        self.moves[0].0
    }

    pub fn iter(&self) -> impl Iterator<Item = (Action, f32)> {
        self.moves.iter().copied()
    }

    /// The moves that are at most `margin` short of the best. There must be one.
    pub fn within(&self, margin: f32) -> impl Iterator<Item = (Action, f32)> {
        let least = self.moves[0].1 - margin;
        self.iter().filter(move |&(_, worth)| worth >= least)
    }
}
