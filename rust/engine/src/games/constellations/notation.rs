//! Moves as text.

use super::{CardSet, Move};
use crate::Fault;
use crate::formats::notation::Words;
use crate::games::tabletop::{Cell, Rotation};

crate::keywords! {
    /// The first word of a move.
    pub enum Verb("move") {
        Draw = "draw",
        Place = "place",
        Land = "land",
        Pass = "pass",
    }
}

pub fn parse(cards: &CardSet, text: &str) -> Result<Move, Fault> {
    Words::parse(text, |words| {
        Ok(match words.keyword()? {
            Verb::Draw => Move::Draw { card: cards.kind(words.word("card's name")?)? },
            Verb::Place => Move::Place {
                card: cards.kind(words.word("card's name")?)?,
                cell: Cell::read(words)?,
                rotation: Rotation::read(words)?,
            },
            Verb::Land => Move::Land { corner: words.keyword()? },
            Verb::Pass => Move::Pass,
        })
    })
}

pub fn write(cards: &CardSet, mv: Move) -> String {
    match mv {
        Move::Draw { card } => format!("draw {}", cards.name_of(card)),
        Move::Place { card, cell, rotation } => {
            format!("place {} {cell} {rotation}", cards.name_of(card))
        }
        Move::Land { corner } => format!("land {corner}"),
        Move::Pass => "pass".into(),
    }
}
