//! The game under one set of options: its board, its deck and its table of moves.

use serde::Serialize;

use super::board::{BOARDS, Board, BoardMap, Chart};
use super::components::{DECKS, EncounterCard, EncounterDeck};
use super::moves::Move;
use super::options::{Options, built_in};
use crate::Fault;
use crate::formats::FromOptions;
use crate::games::starfarers::moves::ids;

/// The rules of Starfarers under one set of options.
#[derive(Debug)]
pub struct Starfarers {
    pub(super) options: Options,
    pub(super) players: usize,
    pub(super) map: &'static BoardMap,
    pub(super) deck: EncounterDeck,
    components: Components,
    pub(super) chart: Box<Chart>,
    /// The moves of the chance ids.
    pub(super) outcomes: Vec<Move>,
    /// The moves of the first decision ids, where they do not depend on the position.
    pub(super) decisions: Vec<Option<Move>>,
}

/// The board and the encounter deck, as users see them.
#[derive(Debug, Serialize)]
struct Components {
    board: Board,
    encounters: Vec<EncounterCard>,
}

impl FromOptions for Starfarers {
    type Options = Options;

    fn new(options: Options) -> Result<Self, Fault> {
        options.validate()?;
        let map = built_in("board", &options.board, &BOARDS)?.as_ref().map_err(Fault::clone)?;
        let deck = EncounterDeck::read(built_in("encounters", &options.encounters, &DECKS)?)?;
        Ok(Starfarers {
            players: options.players.into(),
            chart: Chart::of(&map),
            options: Options {
                board: map.board.name.clone(),
                encounters: deck.name.clone(),
                ..options
            },
            components: Components { board: map.board.clone(), encounters: deck.cards.clone() },
            outcomes: ids::outcomes(map),
            decisions: ids::fixed_decisions(),
            map,
            deck,
        })
    }

    fn options(&self) -> Options {
        self.options.clone()
    }

    fn components(&self) -> &impl Serialize {
        &self.components
    }
}
