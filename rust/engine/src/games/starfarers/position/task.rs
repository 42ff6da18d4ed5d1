//! The steps that can be due.

use serde::{Deserialize, Serialize};

use crate::{Seat, keywords};

keywords! {
    /// A kind of step. The first seven are chance steps.
    pub enum TaskKind("task") {
        /// Chance turns up a sector tile.
        Sector = "sector",
        /// Chance turns up a planet's disc.
        Disc = "disc",
        /// Chance draws a card from the reserve pile.
        Draw = "draw",
        /// Chance rolls the dice for production.
        Roll = "roll",
        /// Chance picks the card that the active player takes from an opponent.
        Steal = "steal",
        /// Chance shakes a mothership.
        Shake = "shake",
        /// Chance draws an encounter card.
        Encounter = "encounter",
        /// In set-up: found a colony on a home site.
        Colony = "colony",
        /// In set-up: turn a colony into a spaceport, for free.
        Spaceport = "spaceport",
        /// In set-up: place a free ship of either kind.
        Ship = "ship",
        /// Choose a free upgrade, in set-up or as an encounter's reward.
        Upgrade = "upgrade",
        /// Discard a card after a 7.
        Discard = "discard",
        /// Choose whom to rob after a 7.
        Rob = "rob",
        /// Choose a free card from the supply.
        Take = "take",
        /// Trade and build, and then launch the flight or, with no ship, end the turn.
        Trade = "trade",
        /// Add a card to an offer or a counter-offer, or propose or withdraw it.
        Draft = "draft",
        /// Accept, decline or counter the active player's offer.
        Respond = "respond",
        /// Choose whom to trade with, or withdraw the offer.
        Close = "close",
        /// Place a trade ship that an encounter has granted (S34).
        TradeShip = "trade-ship",
        /// Choose how many cards to give in an encounter.
        Gift = "gift",
        /// Answer an encounter's question with yes or no.
        Answer = "answer",
        /// Pay a card of an encounter's gift or price.
        Pay = "pay",
        /// Choose a card to hand to the active player.
        Donate = "donate",
        /// Choose an upgrade to lose.
        Scrap = "scrap",
        /// Choose the ship that may not move in this turn.
        Ground = "ground",
        /// Pick a friendship card after docking.
        Befriend = "befriend",
        /// Fly, jump or found a colony with a ship, or end the turn.
        Fly = "fly",
    }
}

impl TaskKind {
    /// Whether chance takes this step.
    pub fn is_chance(self) -> bool {
        self <= TaskKind::Encounter
    }

    /// One step of this kind for `seat`.
    pub(crate) fn by(self, seat: Seat) -> Task {
        Task { kind: self, seat, count: 1 }
    }
}

/// What must be done next: one step, or several of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// What is to be done.
    pub kind: TaskKind,
    /// Who decides, draws, shakes or is stolen from.
    pub seat: Seat,
    /// How many steps are left.
    #[serde(default = "once")]
    pub count: u8,
}

fn once() -> u8 {
    1
}

impl Task {
    pub(crate) fn times(self, count: u8) -> Task {
        Task { count, ..self }
    }
}

impl Default for Task {
    fn default() -> Task {
        TaskKind::Roll.by(Seat(0))
    }
}
