//! CATAN Starfarers. The rule numbers S1 to S36 are those of `docs/starfarers.md`.
//!
//! A position always names the [`Task`] that is due. A step changes the position, and the referee
//! then finds the next task: a discovery, a queued interruption, or the phase's own business.

mod ai;
mod board;
mod components;
mod formats;
mod hidden;
mod moves;
mod options;
mod position;
mod questions;
mod rules;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use self::board::geometry::{Hex, Intersection, Spot};
pub use self::components::encounter_deck::{Branch, Contest, Question};
pub use self::components::pieces::{
    Disc, FriendshipCard, Hazard, People, Rolls, Setup, ShipKind, Upgrade,
};
pub use self::components::resources::{Cards, Resource};
pub use self::formats::snapshot::Snapshot;
pub use self::hidden::view::View;
pub use self::moves::events::{CardCause, Event, PointCause};
pub use self::moves::kinds::Move;
pub use self::options::Options;
pub use self::position::position::Position;
pub use self::position::task::{Task, TaskKind};

use self::board::file::Board;
use self::board::map::Atlas;
use self::components::encounter_deck::{Deck, EncounterCard};
use self::rules::legal::Menu;
use self::rules::turn::Referee;
use crate::formats::{FromOptions, Storable};
use crate::{Action, Actor, Bounds, Fault, Illegal, Outcome, Reason, Rules, SeatSet, Sink};
use crate::{Rng, Seat, Secret, Secrets, Viewer};

/// The rules of Starfarers under one set of options.
#[derive(Debug)]
pub struct Starfarers {
    options: Options,
    players: usize,
    atlas: Atlas,
    deck: Deck,
    components: Components,
    /// The moves of the chance ids.
    outcomes: Vec<Move>,
    /// The moves of the first decision ids, where they do not depend on the position.
    decisions: Vec<Option<Move>>,
}

/// The board and the encounter deck, as users see them.
#[derive(Debug, Serialize)]
struct Components {
    board: Board,
    encounters: Vec<EncounterCard>,
}

impl Rules for Starfarers {
    const NAME: &'static str = "starfarers";
    const REVISION: u32 = 1;
    const REASONS: &'static [Reason] = rules::reasons::REASONS;

    type Position = Position;
    type Move = Move;
    type Event = Event;

    fn bounds(&self) -> Bounds {
        Bounds {
            players: self.players,
            actions: moves::ids::DECISIONS.into(),
            chance_actions: self.outcomes.len(),
            decisions: self.options.max_decisions(),
        }
    }

    fn start(&self) -> Position {
        self.first_position()
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        match position.task {
            None => Actor::Nobody,
            Some(task) if task.kind.is_chance() => Actor::Chance,
            Some(task) => Actor::Player(task.seat),
        }
    }

    fn outcome(&self, position: &Position) -> Outcome {
        let mut outcome = Outcome {
            winners: self.winner(position).map_or(SeatSet::EMPTY, SeatSet::of),
            truncated: self.is_truncated(position),
            ..Outcome::default()
        };
        for (score, player) in outcome.scores.iter_mut().zip(&position.players) {
            *score = player.points.into();
        }
        outcome
    }

    fn turns(&self, position: &Position) -> u32 {
        position.turn.into()
    }

    fn for_each_action(&self, position: &Position, mut visit: impl FnMut(Action, u32)) {
        match position.task {
            Some(task) if task.kind.is_chance() => self.list_outcomes(position, task, visit),
            Some(task) => {
                let mut menu = Menu::default();
                self.list_decisions(position, task, &mut menu);
                menu.for_each(&self.atlas, |id| visit(id, 1));
            }
            None => {}
        }
    }

    #[inline]
    fn pick(&self, position: &Position, choose: impl FnOnce(u32) -> u32) -> Action {
        let task = position.task.expect("the game is not over");
        if task.kind.is_chance() {
            return self.pick_outcome(position, task, choose);
        }
        let mut menu = Menu::default();
        self.list_decisions(position, task, &mut menu);
        menu.nth(choose(menu.len()), &self.atlas)
    }

    #[inline]
    fn apply(&self, position: &mut Position, action: Action, sink: &mut impl Sink<Event>) {
        let (task, mv) = position.task.zip(self.move_of(position, action)).expect("a legal step");
        Referee { rules: self, position, sink }.play(task, mv);
    }

    #[inline]
    fn decode(&self, position: &Position, action: Action) -> Option<Move> {
        self.move_of(position, action)
    }

    fn encode(&self, position: &Position, mv: Move) -> Result<Action, Illegal> {
        let listed = self.id_of(position, mv).filter(|&id| self.is_listed(position, id));
        listed.ok_or_else(|| self.refusal(position, mv))
    }

    fn check(&self, position: &Position) -> Result<(), Fault> {
        self.check_position(position)
    }
}

impl FromOptions for Starfarers {
    type Options = Options;

    fn new(options: Options) -> Result<Self, Fault> {
        options.validate()?;
        let atlas = Atlas::read(options::built_in("board", &options.board, &board::map::BOARDS)?)?;
        let deck = Deck::read(options::built_in(
            "encounters",
            &options.encounters,
            &components::encounter_deck::DECKS,
        )?)?;
        Ok(Starfarers {
            players: options.players.into(),
            options: Options {
                board: atlas.board.name.clone(),
                encounters: deck.name.clone(),
                ..options
            },
            components: Components { board: atlas.board.clone(), encounters: deck.cards.clone() },
            outcomes: moves::ids::outcomes(&atlas),
            decisions: moves::ids::fixed_decisions(),
            atlas,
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

impl Secrets for Starfarers {
    type View = View;

    fn view(&self, position: &Position, viewer: Viewer) -> View {
        self.view_for(position, viewer)
    }

    fn secret(&self, position: &Position, mv: Move) -> Option<Secret> {
        self.secret_of(position, mv)
    }

    fn redact(&self, event: &mut Event, viewer: Viewer) {
        event.redact(viewer);
    }

    fn disclosed(&self, event: &Event) -> Option<Move> {
        match *event {
            Event::EncounterRevealed { card, .. } => Some(Move::DrawEncounter { card }),
            _ => None,
        }
    }

    fn determinize(&self, position: &mut Position, seat: Seat, rng: &mut Rng) {
        self.redeal(position, seat, rng);
    }
}

impl Storable for Starfarers {
    type Snapshot = Snapshot;

    fn snapshot(&self, position: &Position) -> Snapshot {
        self.write_snapshot(position)
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Position, Fault> {
        self.read_snapshot(snapshot)
    }
}
