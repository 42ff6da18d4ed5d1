//! Carcassonne: Star Wars. `docs/carcassonne.md` numbers the rules C1 to C15.

mod apply;
mod battle;
mod battle_odds;
mod bias;
mod check;
mod components;
mod events;
mod heuristics;
mod legal;
mod moves;
mod notation;
mod observe;
mod observe_floats;
mod options;
mod party;
mod position;
mod questions;
mod score_sheet;
mod scoring;
mod snapshot;
mod strategy;
mod trials;
mod turning;
mod view;

pub use crate::games::tabletop::tiles::Size;
pub use components::{Color, Faction, FeatureKind, Part, Planet, Tile, TileSet};
pub use events::{Cause, Event};
pub use moves::Move;
pub use options::{Options, Unplaceable};
pub use position::{Phase, Position};
pub use snapshot::Snapshot;
pub use view::View;

use crate::games::tabletop::cell_bound;
use crate::games::tabletop::tiles::TileBox;
use crate::{Action, Actor, Bounds, Fault, Illegal, Outcome, Reason, Rules, Sink};
use party::Party;

/// The rules of Carcassonne: Star Wars, under one set of [`Options`].
///
/// # Examples
///
/// Seat 0 extends the start tile's route and claims it, which would pay 2 at the end.
///
/// ```
/// use std::sync::Arc;
///
/// use astroludo_engine::formats::FromOptions;
/// use astroludo_engine::games::carcassonne::{Carcassonne, Options};
/// use astroludo_engine::{Scoring, State};
///
/// let rules = Carcassonne::new(Options { players: 3, ..Options::default() })?;
/// let mut state = State::new(Arc::new(rules), 0, true);
/// for step in ["draw straight", "place 1,0 0", "deploy small W"] {
///     state.play_text(step, &mut ())?;
/// }
/// assert_eq!(state.rules().projected_scores(state.position())[..3], [2, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Carcassonne {
    colors: Vec<Color>,
    teams: bool,
    unplaceable: Unplaceable,
    tiles: TileBox<Tile>,
    /// By seat: whom it fights and scores with.
    parties: Vec<Party>,
    /// A bound on a score.
    most_points: i32,
}

impl Rules for Carcassonne {
    const NAME: &'static str = "carcassonne";
    const REVISION: u32 = 1;
    const REASONS: &'static [Reason] = legal::REASONS;

    type Position = Position;
    type Move = Move;
    type Event = Event;

    fn bounds(&self) -> Bounds {
        Bounds {
            players: self.players(),
            actions: moves::FIRST_PLACE + 4 * cell_bound(self.tiles.total()),
            chance_actions: moves::FIRST_DRAW + self.tiles.pieces().len(),
            decisions: 2 * (self.tiles.total() - 1),
        }
    }

    fn start(&self) -> Position {
        self.opening()
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        match position.phase {
            Phase::Draw | Phase::Battle => Actor::Chance,
            Phase::Place | Phase::Deploy => Actor::Player(position.active),
            Phase::Over => Actor::Nobody,
        }
    }

    fn outcome(&self, position: &Position) -> Outcome {
        Outcome { scores: position.scores, winners: self.winners(position), truncated: false }
    }

    fn turns(&self, position: &Position) -> u32 {
        let unfinished = matches!(position.phase, Phase::Deploy | Phase::Battle);
        position.table.frontier.laid() as u32 - 1 - u32::from(unfinished)
    }

    #[inline]
    fn for_each_action(&self, position: &Position, visit: impl FnMut(Action, u32)) {
        self.list_legal(position, visit);
    }

    #[inline]
    fn list_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        match position.phase {
            Phase::Place => {
                self.placements(position).append_ids(moves::FIRST_PLACE as Action, actions)
            }
            _ => self.list_legal(position, |action, _| actions.push(action)),
        }
    }

    #[inline]
    fn pick(&self, position: &Position, choose: impl FnOnce(u32) -> u32) -> Action {
        self.pick_legal(position, choose)
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, action: Action, sink: &mut impl Sink<Event>) {
        self.take_step(position, action, sink);
    }

    #[inline]
    fn decode(&self, position: &Position, action: Action) -> Option<Move> {
        self.move_of(position, action)
    }

    #[inline]
    fn encode(&self, position: &Position, mv: Move) -> Result<Action, Illegal> {
        self.action_of(position, mv)
    }

    fn check(&self, position: &Position) -> Result<(), Fault> {
        self.check_invariants(position)
    }
}

impl Carcassonne {
    #[inline]
    fn players(&self) -> usize {
        self.parties.len()
    }
}
