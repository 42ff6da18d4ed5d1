//! One player's cards, mothership and pieces.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::games::starfarers::board::Spot;
use crate::games::starfarers::components::{
    Cards, FriendshipCard, Friendships, ShipKind, TRANSPORTS, Upgrade,
};
use crate::keywords;

/// The most players.
pub const SEATS: usize = 4;

keywords! {
    /// Whether a ship may still start a move in this turn.
    #[derive(Default)]
    pub enum ShipStatus("status") {
        #[default]
        /// It has not moved in this turn.
        Ready = "ready",
        /// It has begun or finished its move.
        Moved = "moved",
        /// An encounter keeps it from moving in this turn (S32).
        Grounded = "grounded",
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
    pub ships: ArrayVec<[Ship; TRANSPORTS]>,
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

    /// A bit for each ship that passes `test`.
    #[inline(always)]
    pub fn ships_where(&self, test: impl Fn(Ship) -> bool) -> u64 {
        // Testing the spare slots too and masking them out needs no branch.
        let slots = self.ships.as_inner().iter().enumerate();
        let passed = slots.fold(0, |bits, (slot, &ship)| bits | u64::from(test(ship)) << slot);
        passed & ((1 << self.ships.len()) - 1)
    }

    /// S27: upgrades of one kind, with the Scientists' cards that add to them.
    fn boosted(&self, upgrade: Upgrade, plus_two: FriendshipCard) -> u8 {
        let cards = self.friendships;
        self.count(upgrade)
            + cards.count(FriendshipCard::SpeedAndCombat)
            + 2 * cards.count(plus_two)
    }

    /// S17: what is added to a shake for speed.
    pub fn speed_bonus(&self) -> u8 {
        self.boosted(Upgrade::Booster, FriendshipCard::Speed)
    }

    /// S17: what is added to a shake for combat.
    pub fn combat_bonus(&self) -> u8 {
        self.boosted(Upgrade::Cannon, FriendshipCard::Combat)
    }
}
