//! Constellations (Gwiazdozbiory). `docs/constellations.md` numbers the rules G1 to G10.

mod apply;
mod bias;
mod check;
mod components;
mod events;
mod hidden;
mod legal;
mod moves;
mod notation;
mod observe;
mod options;
mod position;
mod rollout;
mod scoring;
mod snapshot;
mod strategy;
mod table;
mod view;

use std::sync::Arc;

use serde::Serialize;

pub use components::{Card, CardSet, Color, Corner};
pub use events::{Cause, Event};
pub use moves::Move;
pub use options::Options;
pub use position::{Phase, Position};
pub use snapshot::Snapshot;
pub use view::View;

use crate::{
    Action, Actor, Bounds, Fault, Illegal, Outcome, Rng, Rules, Seat, Secret, Sink, Viewer,
};
use components::Shape;

/// The rules under one set of options.
pub struct Constellations {
    players: usize,
    cards: Arc<CardSet>,
    /// By kind of card.
    shapes: Vec<Shape>,
    /// How many action ids each slot of a hand takes.
    slot_actions: usize,
}

impl Rules for Constellations {
    const NAME: &'static str = "constellations";
    const REVISION: u32 = 1;

    type Options = Options;
    type Position = Position;
    type Move = Move;
    type Event = Event;
    type View = View;
    type Snapshot = Snapshot;

    fn new(options: Options) -> Result<Self, Fault> {
        options.validate()
    }

    fn options(&self) -> Options {
        Options { players: self.players as i64, cards: self.cards.to_option() }
    }

    fn bounds(&self) -> Bounds {
        Bounds {
            players: self.players,
            actions: moves::FIRST_PLACE + position::HAND_SIZE * self.slot_actions,
            chance_actions: self.shapes.len(),
            decisions: 2 * (self.cards.total() - 1),
        }
    }

    fn components(&self) -> &impl Serialize {
        &*self.cards
    }

    fn kind_names(&self) -> Vec<&str> {
        self.cards.names()
    }

    fn start(&self) -> Position {
        self.opening()
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        match position.phase {
            Phase::Draw => Actor::Chance,
            Phase::Place | Phase::Land => Actor::Player(position.active),
            Phase::Over => Actor::Nobody,
        }
    }

    fn outcome(&self, position: &Position) -> Outcome {
        Outcome { scores: position.scores(), winners: self.winners(position), truncated: false }
    }

    fn turns(&self, position: &Position) -> u32 {
        let played = position.table.frontier.laid() as u32 - 1;
        played.saturating_sub(u32::from(matches!(position.phase, Phase::Land | Phase::Draw)))
    }

    #[inline]
    fn for_each_action(&self, position: &Position, visit: impl FnMut(Action, u32)) {
        self.list_legal(position, visit);
    }

    fn list_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        if position.phase != Phase::Place {
            return self.list_legal(position, |action, _| actions.push(action));
        }
        for (slot, placements) in self.placements(position).iter().enumerate() {
            placements.append_ids(self.place_action(slot, 0), actions);
        }
    }

    #[inline]
    fn pick(&self, position: &Position, choose: impl FnOnce(u32) -> u32) -> Action {
        self.pick_legal(position, choose)
    }

    #[inline]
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

    #[inline]
    fn move_number(&self, mv: Move) -> Option<usize> {
        mv.number()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Fault> {
        notation::parse(&self.cards, text)
    }

    fn write_move(&self, mv: Move) -> String {
        notation::write(&self.cards, mv)
    }

    fn move_weight(&self, position: &Position, mv: Move) -> u32 {
        bias::weight(position, mv)
    }

    fn view(&self, position: &Position, viewer: Viewer) -> View {
        View::of(self, position, viewer)
    }

    fn secret(&self, position: &Position, mv: Move) -> Option<Secret> {
        hidden::secret(position, mv)
    }

    fn redact(&self, event: &mut Event, viewer: Viewer) {
        hidden::redact(event, viewer);
    }

    fn determinize(&self, position: &mut Position, seat: Seat, rng: &mut Rng) {
        self.deal_again(position, seat, rng);
    }

    fn check(&self, position: &Position) -> Result<(), Fault> {
        self.check_invariants(position)
    }

    fn snapshot(&self, position: &Position) -> Snapshot {
        Snapshot::of(self, position)
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Position, Fault> {
        snapshot.restore(self)
    }
}
