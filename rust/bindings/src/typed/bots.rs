//! Observations, bots and search, for any game's state.

use std::sync::Arc;

use astroludo_engine::ai::search::{Budget, Findings, Search};
use astroludo_engine::ai::workers::MayGoOn;
use astroludo_engine::ai::{Layout, Values, greedy_action, greedy_ratings, random_action};
use astroludo_engine::games::Game;
use astroludo_engine::{Action, Seat, SeatSet};

use super::game::TypedState;

pub trait AnyAi {
    fn layouts(&self) -> &[Layout];
    fn observe(&self, layout: &Layout, seat: Seat, out: Values);
    fn heuristics(&self, seat: Seat) -> Vec<f32>;
    fn random_action(&self, seed: u64) -> Action;
    fn greedy_action(&self, seat: Seat, seed: u64) -> Action;
    fn greedy_ratings(&self, seat: Seat, seed: u64) -> Vec<f32>;
    fn default_simulations(&self) -> u32;
    fn search(&self, seat: Seat, seed: u64, exploration: f32) -> Box<dyn AnySearch>;
}

impl<R: Game> AnyAi for TypedState<R> {
    fn layouts(&self) -> &[Layout] {
        &self.game.layouts
    }

    fn observe(&self, layout: &Layout, seat: Seat, out: Values) {
        layout.observe(self.state.rules(), self.state.position(), seat, out);
    }

    fn heuristics(&self, seat: Seat) -> Vec<f32> {
        let mut values = Vec::new();
        self.state.rules().heuristics(self.state.position(), SeatSet::of(seat), &mut values);
        values
    }

    fn random_action(&self, seed: u64) -> Action {
        random_action(self.state.rules(), self.state.position(), seed)
    }

    fn greedy_action(&self, seat: Seat, seed: u64) -> Action {
        greedy_action(self.state.rules(), self.state.position(), seat, seed)
    }

    fn greedy_ratings(&self, seat: Seat, seed: u64) -> Vec<f32> {
        greedy_ratings(self.state.rules(), self.state.position(), seat, seed)
    }

    fn default_simulations(&self) -> u32 {
        R::SIMULATIONS
    }

    fn search(&self, seat: Seat, seed: u64, exploration: f32) -> Box<dyn AnySearch> {
        let rules = Arc::clone(&self.game.rules);
        Box::new(Search::new(rules, self.state.position(), seat, seed, exploration))
    }
}

pub trait AnySearch: Send {
    fn run(&mut self, budget: Budget, may_go_on: MayGoOn);
    fn is_forced(&self) -> bool;
    fn best(&self) -> Action;
    fn findings(&self) -> Findings;
}

impl<R: Game> AnySearch for Search<R> {
    fn run(&mut self, budget: Budget, may_go_on: MayGoOn) {
        Search::run(self, budget, may_go_on);
    }

    fn is_forced(&self) -> bool {
        Search::is_forced(self)
    }

    fn best(&self) -> Action {
        Search::best(self)
    }

    fn findings(&self) -> Findings {
        Search::findings(self)
    }
}
