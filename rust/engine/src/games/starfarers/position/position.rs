//! A position: plain data of a fixed size.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::games::starfarers::board::geometry::{Region, Spot};
use crate::games::starfarers::board::map::AREAS;
use crate::games::starfarers::components::encounter_deck::Branch;
use crate::games::starfarers::components::pieces::{Disc, People, ShipKind, Tile, Upgrade};
use crate::games::starfarers::components::resources::Cards;
use crate::games::starfarers::hidden::secrets::Knowledge;
use crate::games::starfarers::position::list::List;
use crate::games::starfarers::position::task::Task;
use crate::games::starfarers::rules::friendship::Friendships;
use crate::games::starfarers::rules::routes::Range;
use crate::games::starfarers::rules::summary::Chart;
use crate::{Seat, keywords};

/// The most players.
pub const SEATS: usize = 4;
/// S1: a player's colonies.
pub const COLONIES: u8 = 9;
/// S1: a player's trade stations.
pub const STATIONS: u8 = 7;
/// S1: a player's transports.
pub const TRANSPORTS: usize = 3;
/// S1: a player's shipyards.
pub const SHIPYARDS: u8 = 3;
/// Tasks are queued only when none waits, and a 7 queues the most: four discards, a robbery and
/// four draws.
pub const MAX_PENDING: usize = 9;

keywords! {
    /// The part of the game or turn.
    pub enum Phase("phase") {
        Setup = "setup",
        Roll = "roll",
        Production = "production",
        Trade = "trade",
        Flight = "flight",
    }
}

keywords! {
    /// Whether a ship may still start a move in this turn.
    #[derive(Default)]
    pub enum ShipStatus("status") {
        #[default]
        Ready = "ready",
        Moved = "moved",
        Grounded = "grounded",
    }
}

keywords! {
    /// Where a player stands in the talks about an offer.
    #[derive(Default)]
    pub enum Stance("stance") {
        #[default]
        Waiting = "waiting",
        Drafting = "drafting",
        Proposed = "proposed",
        Accepted = "accepted",
        Declined = "declined",
    }
}

/// A ship on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ship {
    pub kind: ShipKind,
    pub at: Spot,
    #[serde(default)]
    pub status: ShipStatus,
}

impl Default for Ship {
    fn default() -> Ship {
        Ship { kind: ShipKind::ColonyShip, at: Spot::default(), status: ShipStatus::Ready }
    }
}

/// One player's cards, mothership and pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player {
    pub hand: Cards,
    /// A bit for each numbered site with a colony or a spaceport.
    pub colonies: u64,
    /// Those of them with a spaceport.
    pub spaceports: u64,
    pub fame: u16,
    pub points: u16,
    pub upgrades: [u8; 3],
    /// Sorted by where they stand.
    pub ships: List<Ship, TRANSPORTS>,
    /// By people.
    pub stations: [u8; 4],
    pub friendships: Friendships,
    pub owed_trade_ships: u8,
}

impl Player {
    /// How many of an upgrade the mothership has.
    pub fn count(&self, upgrade: Upgrade) -> u8 {
        self.upgrades[upgrade.index()]
    }

    /// How many upgrades it has in all.
    pub fn upgrade_total(&self) -> u8 {
        self.upgrades.iter().sum()
    }

    /// The index of the ship on `spot`.
    pub fn ship_at(&self, spot: Spot) -> Option<usize> {
        self.ships.iter().position(|ship| ship.at == spot)
    }
}

/// What lies in a slot, or a home system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sector {
    /// `None` while it is face down, and so still undecided.
    pub tile: Option<Tile>,
    pub rotation: u8,
    /// By planet; `None` while face down.
    pub discs: [Option<Disc>; 3],
    /// A system has one planet at most that can hold a pirate base or ice.
    pub cleared: Option<Cleared>,
}

impl Sector {
    /// Whether a system has been explored: its first three discs have all been turned up.
    pub fn is_charted(&self) -> bool {
        self.cleared.is_some() || self.discs.iter().all(Option::is_some)
    }

    /// Which of the area's hexes a planet lies on.
    pub fn hex_of(&self, planet: usize) -> usize {
        (planet + usize::from(self.rotation)) % 3
    }
}

/// A pirate base or ice that a player has removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cleared {
    pub seat: Seat,
    pub planet: u8,
    pub disc: Disc,
}

/// One player's side of the talks: what they would give, and what they ask for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bid {
    pub stance: Stance,
    pub give: Cards,
    pub ask: Cards,
}

/// The flight, once the mothership has been shaken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flight {
    pub base_speed: u8,
    pub can_jump: bool,
    pub moving: Option<Moving>,
    /// The people whose friendship card is still to be picked.
    pub docked: Option<People>,
    pub encounters_drawn: u8,
}

/// The ship that moved last, while it may still fly on or found a colony.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moving {
    pub at: Spot,
    #[serde(default)]
    pub speed_left: u8,
    /// S24: the colony site on which it began.
    pub left_site: Option<Spot>,
}

/// An encounter card, and how far it has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Encounter {
    pub card: u8,
    pub branch: Branch,
    /// How many of the branch's effects have been applied.
    pub step: u8,
    /// The cards still to pay for the answer that led to this branch.
    pub due: u8,
    pub paid: Cards,
    /// The cards of a swap, which may yet be lost.
    pub taken: Cards,
    /// The active player's shake in a contest, while the opponent's is due.
    pub shake: Option<u8>,
}

impl Default for Encounter {
    fn default() -> Encounter {
        let (paid, taken) = (Cards::NONE, Cards::NONE);
        Encounter { card: 0, branch: Branch::Start, step: 0, due: 0, paid, taken, shake: None }
    }
}

/// A game of Starfarers at one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The step that is due, which follows from the rest. `None` at the end.
    pub(crate) task: Option<Task>,
    /// Steps that interrupt the phase, first to last.
    pub(crate) pending: List<Task, MAX_PENDING>,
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
    pub(crate) chart: Chart,
    /// The spots with exactly one ship. Two share a spot only while one of them passes through.
    pub(crate) traffic: Region,
    /// While ships are being moved, so that each is flooded once and not at every decision.
    pub(crate) ranges: List<Range, TRANSPORTS>,
}

impl Position {
    /// A table with nothing on it.
    pub(crate) fn bare() -> Position {
        Position {
            task: None,
            pending: List::default(),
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
            chart: Chart::default(),
            traffic: Region::EMPTY,
            ranges: List::default(),
        }
    }

    /// The player whose turn it is.
    pub(crate) fn player(&self) -> &Player {
        &self[self.active]
    }

    pub(crate) fn player_mut(&mut self) -> &mut Player {
        &mut self.players[self.active.index()]
    }

    /// The ship that may still fly on or found.
    pub(crate) fn moving(&self) -> Option<Moving> {
        self.flight?.moving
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
