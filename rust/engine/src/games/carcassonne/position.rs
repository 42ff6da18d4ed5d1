//! The position: all that decides how a game goes on, as plain data.

use std::hash::{Hash, Hasher};

use super::Carcassonne;
use super::party::IN_THE_BOX;
use crate::games::tabletop::tiles::{Crew, MeepleId, Meeples, Size, Stand, TileTable};
use crate::games::tabletop::{Pile, Placement};
use crate::{Kind, MAX_PLAYERS, Seat};

crate::keywords! {
    /// The kind of step that comes next (C2).
    pub enum Phase("phase") {
        /// Chance draws the active player's tile.
        Draw = "draw",
        /// The active player lays the drawn tile.
        Place = "place",
        /// The active player deploys a meeple, or passes.
        Deploy = "deploy",
        /// Chance rolls for an army.
        Battle = "battle",
        /// The game has ended.
        Over = "over",
    }
}

/// The whole game at one moment, as plain data. To read it, take a [`View`](super::View).
#[derive(Clone, Copy)]
pub struct Position {
    pub(super) table: TileTable,
    pub(super) pile: Pile,
    /// The part of the pile that the next draw is among (C4).
    pub(super) drawable: Pile,
    pub(super) drawn: Option<Kind>,
    pub(super) phase: Phase,
    pub(super) active: Seat,
    /// Teammates both hold the joint score.
    pub(super) scores: [i32; MAX_PLAYERS],
    pub(super) crew: Crew<Stand>,
    /// By party's leader: its roll in this round of a battle, or 0 before it has rolled.
    pub(super) rolls: [u8; MAX_PLAYERS],
}

const _: () = assert!(size_of::<Position>() <= 6 * 1024);

impl Position {
    /// The meeples of one size that `seat` has in hand.
    #[inline]
    pub(super) fn supply(&self, seat: Seat, size: Size) -> Meeples {
        IN_THE_BOX.of(seat).sized(size).minus(self.crew.deployed)
    }

    #[inline]
    pub(super) fn put(&mut self, meeple: MeepleId, stand: Stand) {
        self.table.occupants.add(self.table.feature_at(stand), meeple);
        self.crew.put(meeple, stand);
        self.table.may_touch_meeples = true;
    }

    /// The fields from which all the others follow. The order of the tiles is one: it numbers
    /// the cells.
    fn essence(&self) -> impl Eq + Hash {
        let turn = (self.phase, self.active, self.drawn, self.rolls);
        (
            turn,
            self.scores,
            self.pile,
            self.table.frontier.pieces(),
            self.crew.sorted(self.crew.deployed),
        )
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.essence() == other.essence()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essence().hash(hasher);
    }
}

impl Carcassonne {
    /// C2: the start tile lies at 0,0, and seat 0 is to draw.
    pub(super) fn opening(&self) -> Position {
        let mut position = Position {
            table: TileTable::empty(),
            pile: self.tiles.copies().all(),
            drawable: Pile::EMPTY,
            drawn: None,
            phase: Phase::Draw,
            active: Seat(0),
            scores: [0; MAX_PLAYERS],
            crew: Crew::at_home(),
            rolls: [0; MAX_PLAYERS],
        };
        let start = self.tiles.start();
        self.tiles.copies().take(&mut position.pile, start);
        position.table.lay(start, self.tiles.shape(start), Placement::at(0));
        self.await_draw(&mut position, &mut ());
        position
    }
}
