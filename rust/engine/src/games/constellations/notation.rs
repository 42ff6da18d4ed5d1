//! Moves as text.

use super::{Constellations, Move};
use crate::formats::words::Words;
use crate::games::tabletop::{Cell, Rotation};
use crate::{Fault, Kind, Notation};

crate::keywords! {
    /// The first word of a move.
    pub enum Verb("move") {
        Draw = "draw",
        Place = "place",
        Land = "land",
        Pass = "pass",
    }
}

impl Notation for Constellations {
    crate::spellings! {
        Draw { card } => "draw {card}",
        Place { card, cell, rotation } => "place {card} {cell} {rotation}",
        Land { corner } => "land {corner}",
        Pass => "pass",
    }

    fn parse_move(&self, text: &str) -> Result<Move, Fault> {
        Words::parse(text, |words| {
            Ok(match words.keyword()? {
                Verb::Draw => Move::Draw { card: self.cards.kind(words.word("card's name")?)? },
                Verb::Place => Move::Place {
                    card: self.cards.kind(words.word("card's name")?)?,
                    cell: Cell::read(words)?,
                    rotation: Rotation::read(words)?,
                },
                Verb::Land => Move::Land { corner: words.keyword()? },
                Verb::Pass => Move::Pass,
            })
        })
    }

    fn kind_name(&self, kind: Kind) -> Option<&str> {
        self.cards.kind_at(kind.index()).map(|kind| self.cards.name_of(kind))
    }

    #[inline]
    fn move_number(&self, mv: Move) -> Option<usize> {
        mv.number()
    }
}
