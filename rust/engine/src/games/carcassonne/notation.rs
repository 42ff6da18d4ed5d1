//! Moves as text.

use super::{Move, TileSet};
use crate::Fault;
use crate::formats::notation::Words;
use crate::games::tabletop::{Cell, Rotation};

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

pub fn parse(tiles: &TileSet, text: &str) -> Result<Move, Fault> {
    Words::parse(text, |words| {
        Ok(match words.keyword()? {
            Verb::Draw => Move::Draw { tile: tiles.kind(words.word("tile's name")?)? },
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

pub fn write(tiles: &TileSet, mv: Move) -> String {
    match mv {
        Move::Draw { tile } => format!("draw {}", tiles.name_of(tile)),
        Move::Place { cell, rotation } => format!("place {cell} {rotation}"),
        Move::Deploy { size, side } => format!("deploy {size} {side}"),
        Move::DeployOnPlanet { size, cell } => format!("deploy {size} planet {cell}"),
        Move::Pass => "pass".into(),
        Move::Roll { value } => format!("roll {value}"),
    }
}
