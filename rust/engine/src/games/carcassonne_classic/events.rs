//! What steps cause.

use serde::{Deserialize, Serialize};

use super::{Edge, FeatureKind};
use crate::games::tabletop::{Cell, Rotation};
use crate::{Kind, Seat, SeatSet};

crate::keywords! {
    /// Why points are scored.
    pub enum Cause("cause") {
        Completed = "completed",
        GameEnd = "game_end",
        /// Only on a score sheet: the points that a loaded position began with.
        CarriedOver = "carried_over",
    }
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/carcassonne_classic.md describes the fields")]
pub enum Event {
    /// A tile came off the pile.
    TileDrawn { seat: Seat, tile: Kind },
    /// That tile fits nowhere.
    TileDiscarded { seat: Seat, tile: Kind },
    /// It was laid.
    TilePlaced { seat: Seat, tile: Kind, cell: Cell, rotation: Rotation },
    /// A meeple went on it.
    MeepleDeployed { seat: Seat, kind: FeatureKind, cell: Cell, edge: Option<Edge>, large: bool },
    /// A meeple went home.
    MeepleReturned { seat: Seat, kind: FeatureKind, cell: Cell, edge: Option<Edge>, large: bool },
    /// A feature paid each of `seats`.
    PointsScored {
        seats: SeatSet,
        points: i32,
        cause: Cause,
        kind: FeatureKind,
        cells: Vec<Cell>,
        pennants: u16,
        inn: bool,
        cathedral: bool,
        cities: u16,
    },
    /// The last event of a game.
    GameEnded { scores: Vec<i32>, winners: SeatSet },
}
