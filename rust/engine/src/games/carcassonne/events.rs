//! What steps cause.

use serde::{Deserialize, Serialize};

use super::FeatureKind;
use super::view::Army;
use crate::games::tabletop::tiles::Size;
use crate::games::tabletop::{Cell, Rotation, Side};
use crate::{Kind, Seat, SeatSet};

crate::keywords! {
    /// Why points are scored.
    pub enum Cause("cause") {
        /// One point for sharing the best roll of a battle's round (C9).
        BattleTied = "battle_tied",
        /// A point for each die of an army that lost a battle (C9).
        BattleLost = "battle_lost",
        /// A feature was completed (C10 to C13).
        Completed = "completed",
        /// An incomplete feature was scored at the end (C14).
        GameEnd = "game_end",
        /// Only on a score sheet: the points that a loaded position began with.
        CarriedOver = "carried_over",
    }
}

/// Something that a step caused.
///
/// `seat` is the player concerned, and `seats` one player or both members of a team. A meeple
/// stands on the tile at `cell`, on the part that touches `side`, or with no `side` on the planet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Event {
    /// `seat` drew `tile`.
    TileDrawn { seat: Seat, tile: Kind },
    /// The tile just drawn fits nowhere.
    TileDiscarded { seat: Seat, tile: Kind },
    /// `tile` was laid on `cell`, turned clockwise by `rotation`.
    TilePlaced { seat: Seat, tile: Kind, cell: Cell, rotation: Rotation },
    /// A meeple was put on a feature of this `kind`.
    MeepleDeployed { seat: Seat, size: Size, kind: FeatureKind, cell: Cell, side: Option<Side> },
    /// A meeple went back to its owner, after a lost battle or a complete feature.
    MeepleReturned { seat: Seat, size: Size, cell: Cell, side: Option<Side> },
    /// The `armies` of several players or teams met on the feature that covers `cells`.
    BattleStarted { kind: FeatureKind, cells: Vec<Cell>, armies: Vec<Army> },
    /// A player or team rolled so many `dice`, and `value` was the highest.
    DiceRolled { seats: SeatSet, dice: u32, value: u8 },
    /// `seats` won the battle, and their meeples stay.
    BattleWon { seats: SeatSet },
    /// `seats` scored `points`. `kind`, `cells` and the number of `symbols` describe the feature
    /// that was scored or fought over.
    PointsScored {
        seats: SeatSet,
        points: i32,
        cause: Cause,
        kind: FeatureKind,
        cells: Vec<Cell>,
        symbols: u16,
    },
    /// The game is over, with these `scores` by seat.
    GameEnded { scores: Vec<i32>, winners: SeatSet },
}
