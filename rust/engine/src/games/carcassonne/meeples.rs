//! Meeples as bits, and the parties that they fight for.

use super::Faction;
use crate::collections::bits::ones;
use crate::games::tabletop::Side;
use crate::{MAX_PLAYERS, Scores, Seat, SeatSet};

/// C1: four small meeples and one large. The large one is the last of a seat's five bits.
pub const PER_SEAT: usize = 5;
pub const ALL_MEEPLES: usize = PER_SEAT * MAX_PLAYERS;

crate::keywords! {
    /// A meeple's size.
    pub enum Size("meeple size") {
        Small = "small",
        Large = "large",
    }
}

/// One meeple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeepleId(pub usize);

impl MeepleId {
    #[inline]
    pub fn seat(self) -> Seat {
        Seat((self.0 / PER_SEAT) as u8)
    }

    #[inline]
    pub fn size(self) -> Size {
        if self.0 % PER_SEAT == PER_SEAT - 1 { Size::Large } else { Size::Small }
    }
}

/// A set of meeples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meeples(u32);

impl Meeples {
    const LARGE: Meeples = Meeples(0b10000_10000_10000_10000_10000);

    /// All of one seat's meeples of one size.
    #[inline]
    pub fn of(seat: Seat, size: Size) -> Meeples {
        let bits = if size == Size::Large { 0b10000 } else { 0b01111 };
        Meeples(bits << (PER_SEAT * seat.index()))
    }

    #[inline]
    pub fn only(meeple: MeepleId) -> Meeples {
        Meeples(1 << meeple.0)
    }

    /// Bit n is meeple n.
    #[inline]
    pub fn from_bits(bits: u32) -> Meeples {
        Meeples(bits)
    }

    #[inline]
    pub fn plus(self, other: Meeples) -> Meeples {
        Meeples(self.0 | other.0)
    }

    #[inline]
    pub fn minus(self, other: Meeples) -> Meeples {
        Meeples(self.0 & !other.0)
    }

    #[inline]
    pub fn among(self, other: Meeples) -> Meeples {
        Meeples(self.0 & other.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// C8: a die for each small meeple and two for a large.
    #[inline]
    pub fn strength(self) -> u32 {
        self.count() + self.among(Meeples::LARGE).count()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = MeepleId> {
        ones(self.0.into()).map(MeepleId)
    }

    #[inline]
    pub fn first(self) -> Option<MeepleId> {
        self.iter().next()
    }
}

/// Where a meeple stands: a laid tile, and the first side of the part, or `None` for its planet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stand {
    pub tile: u8,
    pub side: Option<Side>,
}

/// One side of a battle, with one score: a player, or a team (C7, C15).
#[derive(Clone, Copy, Debug)]
pub struct Party {
    pub seats: SeatSet,
    /// The lowest seat. Parties roll in this order.
    pub leader: Seat,
    pub meeples: Meeples,
    pub faction: Faction,
}

impl Party {
    /// Teammates both hold the joint score.
    #[inline]
    pub fn gain(&self, scores: &mut Scores, points: i32) {
        for seat in self.seats.iter() {
            // Only a loaded position comes near the limit, and it must stay one that loads.
            scores[seat.index()] = scores[seat.index()].saturating_add(points);
        }
    }

    pub fn new(seats: SeatSet, faction: Faction) -> Party {
        let each = |seat| Meeples::of(seat, Size::Small).plus(Meeples::of(seat, Size::Large));
        let meeples = seats.iter().map(each).fold(Meeples::default(), Meeples::plus);
        Party { seats, leader: seats.iter().next().unwrap_or_default(), meeples, faction }
    }
}
