//! The cards, pieces, tiles and discs in the box.

mod discs;
mod encounter_deck;
mod friendship_cards;
mod pieces;
mod resources;
mod tiles;

pub use self::discs::{Disc, Hazard, Rolls, Symbol, ways};
pub use self::encounter_deck::{
    Branch, Contest, DECK_SIZE, DECKS, Effect, EncounterCard, EncounterDeck, Neighbor, Question,
};
pub use self::friendship_cards::{FriendshipCard, Friendships, ONCE_A_TURN, People};
pub use self::pieces::{COLONIES, SHIPYARDS, STATIONS, ShipKind, TRANSPORTS, Upgrade};
pub use self::resources::{ALL_CARDS, CARDS_PER_RESOURCE, Cards, RESERVE_STOCK, Resource};
pub use self::tiles::{SYSTEMS, Tile};
