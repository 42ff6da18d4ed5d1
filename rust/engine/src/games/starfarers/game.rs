//! The game under one set of options: its board, its deck and its table of moves.

use serde::Serialize;

use super::board::{BOARDS, Board, BoardMap, Chart};
use super::components::{DECKS, EncounterCard, EncounterDeck};
use super::moves::Move;
use super::options::{Options, built_in};
use crate::Fault;
use crate::formats::FromOptions;
use crate::games::starfarers::moves::ids;

/// The rules of CATAN Starfarers, under one set of [`Options`].
///
/// # Examples
///
/// Three greedy bots play a short game.
///
/// ```
/// use std::sync::Arc;
///
/// use astroludo_engine::ai::greedy_action;
/// use astroludo_engine::formats::FromOptions;
/// use astroludo_engine::games::starfarers::{Options, Starfarers};
/// use astroludo_engine::{Actor, Rules, State};
///
/// let rules = Starfarers::new(Options { players: 3, victory_points: 8, ..Options::default() })?;
/// let mut state = State::new(Arc::new(rules), 7, false);
/// while let Actor::Player(seat) = state.actor() {
///     let action = greedy_action(state.rules(), state.position(), seat, 0);
///     state.apply(action.into())?;
/// }
/// let outcome = state.rules().outcome(state.position());
/// assert_eq!(outcome.winners.len(), 1);
/// assert!(outcome.winners.iter().all(|seat| outcome.scores[seat.index()] >= 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
            chart: Chart::of(map),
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
