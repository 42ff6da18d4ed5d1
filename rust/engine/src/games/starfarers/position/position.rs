//! A position: plain data of a fixed size.

use std::ops::{Index, IndexMut};

use tinyvec::ArrayVec;

use super::knowledge::Knowledge;
use super::player::{Player, SEATS, Ship};
use super::sector::Sector;
use super::summary::BoardSummary;
use super::task::Task;
use super::turn::{Bid, Encounter, Flight, Moving, Phase};
use crate::Seat;
use crate::core::keyword::Keyword;
use crate::games::starfarers::board::{AREAS, Region, Spot};
use crate::games::starfarers::components::{Cards, DECK_SIZE, Friendships, People, TRANSPORTS};

/// Tasks are queued only when none waits, and a 7 queues the most: four discards, a robbery and
/// four draws.
pub const MAX_PENDING: usize = 9;

/// Where a ship that has not moved could fly, were there no other ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Range {
    pub from: Spot,
    pub targets: Region,
}

/// A game of Starfarers at one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The step that is due, which follows from the rest. `None` at the end.
    pub(crate) task: Option<Task>,
    /// Steps that interrupt the phase, first to last.
    pub(crate) pending: ArrayVec<[Task; MAX_PENDING]>,
    pub(crate) phase: Phase,
    pub(crate) turn: u16,
    pub(crate) active: Seat,
    pub(crate) roll: Option<u8>,
    pub(crate) players: [Player; SEATS],
    pub(crate) supply: Cards,
    pub(crate) reserve: Cards,
    pub(crate) knowledge: Knowledge,
    pub(crate) sectors: [Sector; AREAS],
    /// The holder of each people's friendship marker.
    pub(crate) markers: [Option<Seat>; 4],
    pub(crate) offers_made: u8,
    /// The friendship cards that have had their one use this turn.
    pub(crate) used_cards: Friendships,
    pub(crate) offer: Option<[Bid; SEATS]>,
    pub(crate) flight: Option<Flight>,
    pub(crate) encounter: Option<Encounter>,
    /// Bit 0 is card 1.
    pub(crate) used_encounters: u32,
    /// Follows from the sectors and the colonies.
    pub(crate) summary: BoardSummary,
    /// The spots with exactly one ship. Two share a spot only while one of them passes through.
    pub(crate) traffic: Region,
    /// While ships are being moved, so that each is flooded once and not at every decision.
    pub(crate) ranges: ArrayVec<[Range; TRANSPORTS]>,
}

impl Position {
    /// A table with nothing on it.
    pub(crate) fn bare() -> Position {
        Position {
            task: None,
            pending: ArrayVec::new(),
            phase: Phase::Setup,
            turn: 0,
            active: Seat(0),
            roll: None,
            players: Default::default(),
            supply: Cards::NONE,
            reserve: Cards::NONE,
            knowledge: Knowledge::default(),
            sectors: Default::default(),
            markers: [None; 4],
            offers_made: 0,
            used_cards: Friendships::default(),
            offer: None,
            flight: None,
            encounter: None,
            used_encounters: 0,
            summary: BoardSummary::default(),
            traffic: Region::EMPTY,
            ranges: ArrayVec::new(),
        }
    }

    /// The player whose turn it is.
    pub(crate) fn player(&self) -> &Player {
        &self[self.active]
    }

    pub(crate) fn player_mut(&mut self) -> &mut Player {
        &mut self.players[self.active.index()]
    }

    /// The active player's ship on `spot`, with its index. A legal move has named it.
    pub(crate) fn own_ship(&self, spot: Spot) -> (usize, Ship) {
        let slot = self.player().ship_at(spot).expect("a legal move names a ship");
        (slot, self.player().ships[slot])
    }

    /// The ship that may still fly on or found.
    pub(crate) fn moving(&self) -> Option<Moving> {
        self.flight?.moving
    }

    /// The tasks that wait behind the one that is due.
    pub(crate) fn queue(&self) -> &[Task] {
        match self.pending.split_first() {
            Some((&first, rest)) if Some(first) == self.task => rest,
            _ => &self.pending,
        }
    }

    pub(crate) fn flight_mut(&mut self) -> &mut Flight {
        self.flight.get_or_insert_default()
    }

    /// One seat's side of the talks.
    pub(crate) fn bid(&self, seat: Seat) -> Bid {
        self.offer.as_ref().map_or(Bid::default(), |bids| bids[seat.index()])
    }

    pub(crate) fn has_used_encounter(&self, card: u8) -> bool {
        self.used_encounters >> (card - 1) & 1 == 1
    }

    pub(crate) fn used_encounter_list(&self) -> Vec<u8> {
        (1..=DECK_SIZE).filter(|&card| self.has_used_encounter(card)).collect()
    }

    pub(crate) fn markers_of(&self, seat: Seat) -> Vec<People> {
        People::ALL.iter().copied().filter(|it| self.markers[it.index()] == Some(seat)).collect()
    }

    /// The active player's cards, but for those that have had their one use this turn.
    pub(crate) fn unused_friendships(&self) -> Friendships {
        self.player().friendships.without(self.used_cards)
    }
}

impl Index<Seat> for Position {
    type Output = Player;

    fn index(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }
}

impl IndexMut<Seat> for Position {
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }
}
