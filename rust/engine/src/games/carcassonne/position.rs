//! The position: all that decides how a game goes on, as plain data.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use super::Carcassonne;
use super::faces::{Face, Shape};
use super::meeples::{ALL_MEEPLES, MeepleId, Meeples, PER_SEAT, Size, Stand};
use super::table::TileTable;
use crate::games::tabletop::{Cell, Pile, Placement, Side};
use crate::{Fault, Kind, MAX_PLAYERS, Seat, ensure};

crate::keywords! {
    /// The kind of step that comes next (C2).
    pub enum Phase("phase") {
        Draw = "draw",
        Place = "place",
        Deploy = "deploy",
        Battle = "battle",
        Over = "over",
    }
}

/// All that decides how a game goes on.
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
    pub(super) deployed: Meeples,
    /// By meeple. Only the deployed ones' entries mean anything.
    pub(super) stands: [Stand; ALL_MEEPLES],
    /// By party's leader: its roll in this round of a battle, or 0 before it has rolled.
    pub(super) rolls: [u8; MAX_PLAYERS],
}

const _: () = assert!(size_of::<Position>() <= 6 * 1024);

impl Position {
    /// The meeples of one size that `seat` has in hand.
    #[inline]
    pub(super) fn supply(&self, seat: Seat, size: Size) -> Meeples {
        Meeples::of(seat, size).minus(self.deployed)
    }

    #[inline]
    pub(super) fn put(&mut self, meeple: MeepleId, stand: Stand) {
        self.table.occupants.add(self.table.feature_at(stand), meeple);
        self.deployed = self.deployed.plus(Meeples::only(meeple));
        self.stands[meeple.0] = stand;
        self.table.may_touch_meeples = true;
    }

    /// Some deployed meeples, in an order that does not tell one small meeple from another.
    pub(super) fn sorted(&self, meeples: Meeples) -> ArrayVec<(Seat, Size, Stand), ALL_MEEPLES> {
        let each = |meeple: MeepleId| (meeple.seat(), meeple.size(), self.stands[meeple.0]);
        let mut sorted: ArrayVec<_, ALL_MEEPLES> = meeples.iter().map(each).collect();
        sorted.sort_unstable();
        sorted
    }

    /// The row of each of a seat's meeples. Small ones are alike, so they go by where they stand.
    #[inline]
    pub(super) fn meeple_rows(&self, seat: Seat) -> [usize; PER_SEAT] {
        let orders: [usize; PER_SEAT - 1] = std::array::from_fn(|index| {
            let id = seat.index() * PER_SEAT + index;
            let Stand { tile, side } = self.stands[id];
            let place = usize::from(tile) * 5 + side.map_or(0, |side| side.index() + 1);
            let is_in_hand = self.deployed.among(Meeples::only(MeepleId(id))).is_empty();
            if is_in_hand { usize::MAX } else { place * PER_SEAT + index }
        });
        let earlier = |order| orders.iter().filter(|&other| other < order).count();
        std::array::from_fn(|index| orders.get(index).map_or(index, earlier))
    }

    /// The fields from which all the others follow. The order of the tiles is one: it numbers
    /// the cells.
    fn essence(&self) -> impl Eq + Hash {
        let turn = (self.phase, self.active, self.drawn, self.rolls);
        (turn, self.scores, self.pile, self.table.frontier.pieces(), self.sorted(self.deployed))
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
            deployed: Meeples::default(),
            stands: [Stand::default(); ALL_MEEPLES],
            rolls: [0; MAX_PLAYERS],
        };
        let start = self.tiles.start();
        self.tiles.copies().take(&mut position.pile, start);
        position.table.lay(start, self.shape(start), Placement::at(0));
        self.await_draw(&mut position, &mut ());
        position
    }

    #[inline]
    pub(super) fn shape(&self, kind: Kind) -> &Shape {
        &self.shapes[kind.index()]
    }

    /// The route or field at one side of the tile at `cell`, or with no side its planet.
    pub(super) fn stand_at(
        &self,
        table: &TileTable,
        cell: Cell,
        side: Option<Side>,
    ) -> Result<Stand, Fault> {
        let tile =
            table.frontier.piece_at(cell).ok_or_else(|| format!("no tile lies at {cell}"))?;
        let side = if let Some(side) = side {
            let part = self.face(table, tile).part_at(side);
            Some(part.ok_or_else(|| format!("side {side} of {cell} is open space"))?.first_side)
        } else {
            ensure!(table.has_planet(tile), "there is no planet at {cell}");
            None
        };
        Ok(Stand { tile: tile as u8, side })
    }

    /// A laid tile, as it lies.
    #[inline]
    pub(super) fn face(&self, table: &TileTable, tile: usize) -> &Face {
        let laid = table.frontier.piece(tile);
        &self.shape(laid.kind).faces[laid.rotation.index()]
    }
}
