//! Moves as text.

use super::{CarcassonneClassic, FeatureKind, Move};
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
    }
}

impl Notation for CarcassonneClassic {
    crate::spellings! {
        Draw { tile } => "draw {tile}",
        Place { cell, rotation } => "place {cell} {rotation}",
        Deploy { kind, edge: None, large: false } => "deploy {kind}",
        Deploy { kind, edge: None, large: true } => "deploy large {kind}",
        Deploy { kind, edge, large: false } => "deploy {kind} {edge}",
        Deploy { kind, edge, large: true } => "deploy large {kind} {edge}",
        Pass => "pass",
    }

    fn parse_move(&self, text: &str) -> Result<Move, Fault> {
        Words::parse(text, |words| match words.keyword()? {
            Verb::Draw => Ok(Move::Draw { tile: self.tiles.kind(words.word("tile's name")?)? }),
            Verb::Place => {
                Ok(Move::Place { cell: Cell::read(words)?, rotation: Rotation::read(words)? })
            }
            Verb::Deploy => read_deployment(words),
            Verb::Pass => Ok(Move::Pass),
        })
    }

    fn kind_name(&self, kind: Kind) -> Option<&str> {
        Some(self.tiles.name_of(self.tiles.kind_at(kind.index())?))
    }
}

fn read_deployment(words: &mut Words) -> Result<Move, Fault> {
    let large = !words.accept("small") && words.accept("large");
    let kind: FeatureKind = words.keyword()?;
    let edge = (kind != FeatureKind::Cloister).then(|| words.keyword()).transpose()?;
    kind.check_name(edge)?;
    Ok(Move::Deploy { kind, edge, large })
}
