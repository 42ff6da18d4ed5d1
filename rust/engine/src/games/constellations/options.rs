//! The options, and the checks that make rules of them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::components::Shape;
use super::position::{HAND_SIZE, MAX_SEATS};
use super::{CardSet, Constellations};
use crate::formats::FromOptions;
use crate::games::tabletop::cell_bound;
use crate::{Fault, ensure};

/// What is chosen before a game. The default is two players with the stand-in cards.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The number of seats, from 2 to 4.
    pub players: i64,
    /// `"standin-1"`, or the contents of a card file as JSON.
    pub cards: Value,
}

impl Default for Options {
    fn default() -> Options {
        Options { players: 2, cards: "standin-1".into() }
    }
}

impl FromOptions for Constellations {
    type Options = Options;

    fn new(options: Options) -> Result<Constellations, Fault> {
        let Options { players, cards } = options;
        let is_seated = (2..=MAX_SEATS as i64).contains(&players);
        ensure!(is_seated, "players must be from 2 to {MAX_SEATS}, not {players}");
        let (players, cards) = (players as usize, CardSet::from_option(cards)?);
        let (needed, total) = (1 + HAND_SIZE * players, cards.total());
        ensure!(
            total >= needed,
            "the deck is too small to deal: {players} players need {needed} cards with the start \
             card, and the set has {total}"
        );
        let shapes = cards.pieces().iter().map(Shape::of).collect();
        Ok(Constellations { players, cards, shapes, slot_actions: 4 * cell_bound(total) })
    }

    fn options(&self) -> Options {
        Options { players: self.players as i64, cards: self.cards.to_option() }
    }

    fn components(&self) -> &impl Serialize {
        &*self.cards
    }
}
