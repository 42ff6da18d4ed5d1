//! Classic Carcassonne. `docs/carcassonne_classic.md` numbers the rules K1 to K14.
//!
//! Roads, cities and cloisters are the paths, areas and centers of `tabletop/tiles`.

mod apply;
mod bias;
mod check;
mod components;
mod edges;
mod events;
mod farms;
mod heuristics;
mod legal;
mod moves;
mod notation;
mod observe;
mod options;
mod position;
mod questions;
mod score_sheet;
mod scoring;
mod snapshot;
mod strategy;
mod trials;
mod turning;
mod view;

use std::sync::Arc;

pub use components::{FeatureKind, Tile, TileSet};
pub use edges::Edge;
pub use events::{Cause, Event};
pub use moves::Move;
pub use options::Options;
pub use position::{Phase, Position};
pub use snapshot::Snapshot;
pub use view::View;

use crate::games::tabletop::cell_bound;
use crate::games::tabletop::tiles::{Meeples, TileBox};
use crate::{Action, Actor, Bounds, Fault, Illegal, Outcome, Reason, Rules, Sink};

/// The rules of classic Carcassonne, under one set of [`Options`].
///
/// # Examples
///
/// Seat 0 completes a city and puts a farmer beside it, which would pay 3 at the end.
///
/// ```
/// use std::sync::Arc;
///
/// use astroludo_engine::formats::FromOptions;
/// use astroludo_engine::games::carcassonne_classic::{CarcassonneClassic, Options};
/// use astroludo_engine::{Scoring, State};
///
/// let rules = CarcassonneClassic::new(Options { players: 3, ..Options::default() })?;
/// let mut state = State::new(Arc::new(rules), 0, true);
/// for step in ["draw e", "place 0,-1 180", "deploy farm NNW"] {
///     state.play_text(step, &mut ())?;
/// }
/// assert_eq!(state.rules().projected_scores(state.position())[..3], [3, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct CarcassonneClassic {
    players: usize,
    farmers: bool,
    inns_and_cathedrals: bool,
    /// As the option gives it.
    base_tiles: Arc<TileSet>,
    /// With the expansion's.
    tiles: TileBox<Tile>,
    meeples: Meeples,
    /// A bound on a score.
    most_points: i32,
}

impl Rules for CarcassonneClassic {
    const NAME: &'static str = "carcassonne_classic";
    const REVISION: u32 = 1;
    const REASONS: &'static [Reason] = legal::REASONS;

    type Position = Position;
    type Move = Move;
    type Event = Event;

    fn bounds(&self) -> Bounds {
        let (players, tiles) = (self.players, self.tiles.total());
        let actions = moves::FIRST_PLACE + 4 * cell_bound(tiles);
        Bounds {
            players,
            actions,
            chance_actions: self.tiles.pieces().len(),
            decisions: 2 * (tiles - 1),
        }
    }

    fn start(&self) -> Position {
        self.opening()
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        match position.phase {
            Phase::Place | Phase::Deploy => Actor::Player(position.active),
            Phase::Draw => Actor::Chance,
            Phase::Over => Actor::Nobody,
        }
    }

    fn outcome(&self, position: &Position) -> Outcome {
        Outcome { scores: position.scores, winners: self.winners(position), truncated: false }
    }

    fn turns(&self, position: &Position) -> u32 {
        position.table.frontier.laid() as u32 - 1 - u32::from(position.phase == Phase::Deploy)
    }

    #[inline]
    fn for_each_action(&self, position: &Position, visit: impl FnMut(Action, u32)) {
        self.list_legal(position, visit);
    }

    #[inline]
    fn list_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        if position.phase == Phase::Place {
            return self.placements(position).append_ids(moves::FIRST_PLACE as Action, actions);
        }
        self.list_legal(position, |action, _| actions.push(action));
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
