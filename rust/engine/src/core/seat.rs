//! Seats, sets of seats, and viewers.

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::collections::bits::ones;

/// The most seats in any game: six, in classic Carcassonne.
pub const MAX_PLAYERS: usize = 6;

/// A player's place at the table, from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// Every seat of a game, in order.
    pub fn all(players: usize) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..players as u8).map(Seat)
    }

    /// The seat as an index into per-player arrays.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The seat that plays next.
    pub fn next(self, players: usize) -> Seat {
        Seat(if self.index() + 1 == players { 0 } else { self.0 + 1 })
    }

    /// How many places after `observer` this seat plays.
    pub fn counted_from(self, observer: Seat, players: usize) -> usize {
        let places = self.index() + players - observer.index();
        if places >= players { places - players } else { places }
    }

    /// Refuses a seat from outside input that the game does not have.
    pub fn within(self, players: usize) -> Result<Seat, Fault> {
        crate::ensure!(self.index() < players, "there is no seat {self} among {players} players");
        Ok(self)
    }
}

impl std::fmt::Display for Seat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of seats. It is stored and shown as their ascending list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Seat>", try_from = "Vec<Seat>")]
pub struct SeatSet(u8);

impl SeatSet {
    /// No seat.
    pub const EMPTY: SeatSet = SeatSet(0);

    /// Every seat of a game.
    pub fn all(players: usize) -> SeatSet {
        SeatSet((1 << players) - 1)
    }

    /// Only `seat`.
    pub fn of(seat: Seat) -> SeatSet {
        SeatSet(1 << seat.0)
    }

    /// The set as a number, in which bit n stands for seat n.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// The reverse of [`SeatSet::bits`].
    pub fn from_bits(bits: u8) -> SeatSet {
        SeatSet(bits)
    }

    /// This set and `seat`.
    #[must_use]
    pub fn with(self, seat: Seat) -> SeatSet {
        SeatSet(self.0 | 1 << seat.0)
    }

    /// The seats that are in either set.
    #[must_use]
    pub fn union(self, other: SeatSet) -> SeatSet {
        SeatSet(self.0 | other.0)
    }

    /// This set but for `seat`.
    #[must_use]
    pub fn without(self, seat: Seat) -> SeatSet {
        SeatSet(self.0 & !(1 << seat.0))
    }

    /// Whether `seat` is in the set.
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// How many seats there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, ascending.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        ones(self.0.into()).map(|seat| Seat(seat as u8))
    }

    /// The seats whose `rank` is the highest.
    pub fn best<T: Ord>(players: usize, rank: impl Fn(Seat) -> T) -> SeatSet {
        let best = Seat::all(players).map(&rank).max();
        Seat::all(players).filter(|&seat| Some(rank(seat)) == best).collect()
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> SeatSet {
        seats.into_iter().fold(SeatSet::EMPTY, SeatSet::with)
    }
}

impl From<SeatSet> for Vec<Seat> {
    fn from(seats: SeatSet) -> Vec<Seat> {
        seats.iter().collect()
    }
}

impl TryFrom<Vec<Seat>> for SeatSet {
    type Error = Fault;

    fn try_from(seats: Vec<Seat>) -> Result<SeatSet, Fault> {
        seats.into_iter().map(|seat| seat.within(MAX_PLAYERS)).collect()
    }
}

/// Who looks at a game, and so which secrets show: one player, an onlooker or the referee.
///
/// It is kept as a set of seats, all of which must know a fact for it to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Viewer(u8);

impl Viewer {
    /// The referee, who sees everything.
    pub const ALL: Viewer = Viewer(0);
    /// An onlooker, who sees only what is public.
    pub const PUBLIC: Viewer = Viewer(u8::MAX);

    /// One player.
    pub fn seat(seat: Seat) -> Viewer {
        Viewer(SeatSet::of(seat).0)
    }

    /// The viewer as the number that it is deserialized from.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// The player, if this viewer is exactly one.
    pub fn as_seat(self) -> Option<Seat> {
        self.0.is_power_of_two().then(|| Seat(self.0.trailing_zeros() as u8))
    }

    /// Whether a secret that `witnesses` share is open to this viewer.
    pub fn sees(self, witnesses: SeatSet) -> bool {
        self.0 & !witnesses.0 == 0
    }

    /// Whether the private holdings of `seat` are open to this viewer.
    pub fn sees_hand_of(self, seat: Seat) -> bool {
        self.sees(SeatSet::of(seat))
    }

    /// A viewer who sees only what both see.
    #[must_use]
    pub fn and(self, other: Viewer) -> Viewer {
        Viewer(self.0 | other.0)
    }
}
