//! What steps cause.

use serde::{Deserialize, Serialize};

use super::{Edge, FeatureKind};
use crate::games::tabletop::{Cell, Rotation};
use crate::{Kind, Seat, SeatSet};

crate::keywords! {
    /// Why points are scored.
    pub enum Cause("cause") {
        /// A road, city or cloister was completed (K6).
        Completed = "completed",
        /// An incomplete feature or a farm was scored at the end (K9, K10).
        GameEnd = "game_end",
        /// Only on a score sheet: the points that a loaded position began with.
        CarriedOver = "carried_over",
    }
}

/// Something that a step caused.
///
/// `seat` is the player concerned. A meeple stands on the tile at `cell`, on the feature of its
/// `kind` that touches `edge`. A cloister has no `edge`. `large` marks the expansion's meeple.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Event {
    /// `seat` drew `tile`.
    TileDrawn { seat: Seat, tile: Kind },
    /// The tile just drawn fits nowhere, and leaves the game.
    TileDiscarded { seat: Seat, tile: Kind },
    /// `tile` was laid on `cell`, turned clockwise by `rotation`.
    TilePlaced { seat: Seat, tile: Kind, cell: Cell, rotation: Rotation },
    /// A meeple was put on the new tile.
    MeepleDeployed { seat: Seat, kind: FeatureKind, cell: Cell, edge: Option<Edge>, large: bool },
    /// A meeple went back to its owner from a complete feature.
    MeepleReturned { seat: Seat, kind: FeatureKind, cell: Cell, edge: Option<Edge>, large: bool },
    /// The feature that covers `cells` paid `points` to each of `seats`.
    ///
    /// `pennants`, `inn` and `cathedral` are what it bears. `cities` counts the complete cities
    /// that a farm borders.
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
    /// The game is over, with these `scores` by seat.
    GameEnded { scores: Vec<i32>, winners: SeatSet },
}
