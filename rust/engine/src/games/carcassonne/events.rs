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
        BattleTied = "battle_tied",
        BattleLost = "battle_lost",
        Completed = "completed",
        GameEnd = "game_end",
        /// Only on a score sheet: the points that a loaded position began with.
        CarriedOver = "carried_over",
    }
}

/// Something that happened. `seats` is one player, or both members of a team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/carcassonne.md describes the fields")]
pub enum Event {
    /// A tile was turned up.
    TileDrawn { seat: Seat, tile: Kind },
    /// The tile just drawn fits nowhere.
    TileDiscarded { seat: Seat, tile: Kind },
    /// A tile was laid.
    TilePlaced { seat: Seat, tile: Kind, cell: Cell, rotation: Rotation },
    /// A meeple went on the table.
    MeepleDeployed { seat: Seat, size: Size, kind: FeatureKind, cell: Cell, side: Option<Side> },
    /// A meeple went home.
    MeepleReturned { seat: Seat, size: Size, cell: Cell, side: Option<Side> },
    /// Several parties have met on one feature.
    BattleStarted { kind: FeatureKind, cells: Vec<Cell>, armies: Vec<Army> },
    /// A party rolled, and `value` was its highest die.
    DiceRolled { seats: SeatSet, dice: u32, value: u8 },
    /// One party is left.
    BattleWon { seats: SeatSet },
    /// Points, for or on a feature.
    PointsScored {
        seats: SeatSet,
        points: i32,
        cause: Cause,
        kind: FeatureKind,
        cells: Vec<Cell>,
        symbols: u16,
    },
    /// The last event of a game.
    GameEnded { scores: Vec<i32>, winners: SeatSet },
}
