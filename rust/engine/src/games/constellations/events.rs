//! What steps cause.

use serde::{Deserialize, Serialize};

use super::{Color, Corner};
use crate::games::tabletop::{Cell, Rotation};
use crate::{Kind, Seat, SeatSet};

crate::keywords! {
    /// Why a score changes.
    pub enum Cause("cause") {
        Grown = "grown",
        Landed = "landed",
        Left = "left",
        /// Only on a score sheet: a constellation that a ship is in.
        Held = "held",
    }
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/constellations.md describes the fields")]
pub enum Event {
    /// A card went into a hand.
    CardDrawn { seat: Seat, card: Option<Kind> },
    /// A card was played.
    CardPlaced { seat: Seat, card: Kind, cell: Cell, rotation: Rotation, matched: bool },
    /// A ship landed on a planet.
    ShipLanded { seat: Seat, color: Color, cell: Cell, corner: Corner },
    /// A ship took off, to land on the card just played.
    ShipLeft { seat: Seat, color: Color, cell: Cell, corner: Corner },
    /// A player's constellation of one color changed.
    PointsScored { seat: Seat, points: i32, cause: Cause, color: Color },
    /// The last event of a game.
    GameEnded { scores: Vec<i32>, winners: SeatSet },
}
