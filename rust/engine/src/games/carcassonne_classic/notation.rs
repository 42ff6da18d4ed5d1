//! Moves as text.

use super::{CarcassonneClassic, Edge, FeatureKind, Move};
use crate::formats::words::Words;
use crate::games::tabletop::{Cell, Rotation};
use crate::{Fault, Kind, Notation, ensure};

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
    let kind = words.keyword()?;
    if kind == FeatureKind::Cloister {
        return Ok(Move::Deploy { kind, edge: None, large });
    }
    let edge: Edge = words.keyword()?;
    if kind == FeatureKind::Farm {
        ensure!(edge.split().is_err(), "a farm is named by a half-edge such as NNW, or inner");
    } else {
        ensure!(edge.split().is_ok(), "a {kind} is named by a side: N, E, S or W");
    }
    Ok(Move::Deploy { kind, edge: Some(edge), large })
}
