//! Moves as text.

use super::{Carcassonne, Move};
use crate::formats::words::Words;
use crate::games::tabletop::{Cell, Rotation};
use crate::{Fault, Kind, Notation};

crate::keywords! {
    /// The first word of a move.
    pub enum Verb("move") {
        Draw = "draw",
        Place = "place",
        Deploy = "deploy",
        Pass = "pass",
        Roll = "roll",
    }
}

impl Notation for Carcassonne {
    crate::spellings! {
        Draw { tile } => "draw {tile}",
        Place { cell, rotation } => "place {cell} {rotation}",
        Deploy { size, side } => "deploy {size} {side}",
        DeployOnPlanet { size, cell } => "deploy {size} planet {cell}",
        Pass => "pass",
        Roll { value } => "roll {value}",
    }

    fn parse_move(&self, text: &str) -> Result<Move, Fault> {
        Words::parse(text, |words| {
            Ok(match words.keyword()? {
                Verb::Draw => Move::Draw { tile: self.tiles.kind(words.word("tile's name")?)? },
                Verb::Place => {
                    Move::Place { cell: Cell::read(words)?, rotation: Rotation::read(words)? }
                }
                Verb::Deploy => {
                    let size = words.keyword()?;
                    if words.accept("planet") {
                        Move::DeployOnPlanet { size, cell: Cell::read(words)? }
                    } else {
                        Move::Deploy { size, side: words.keyword()? }
                    }
                }
                Verb::Pass => Move::Pass,
                Verb::Roll => Move::Roll { value: words.number("roll")? },
            })
        })
    }

    fn kind_name(&self, kind: Kind) -> Option<&str> {
        self.tiles.kind_at(kind.index()).map(|kind| self.tiles.name_of(kind))
    }
}
