//! Observations, bots and search, for any game's state.

use std::time::Instant;

use astroludo_engine::ai::{Layout, MoveReport, Search, Values, greedy_action, random_action};
use astroludo_engine::games::Game;
use astroludo_engine::{Action, Seat};

use super::game::TypedState;

/// Reading the clock costs as much as a step, so it is not read after every simulation.
const SIMULATIONS_PER_CLOCK_READ: u32 = 8;

pub trait AnyAi {
    fn layouts(&self) -> &[Layout];
    fn observe(&self, layout: &Layout, seat: Seat, out: Values);
    fn random_action(&self, seed: u64) -> Action;
    fn greedy_action(&self, seat: Seat, seed: u64) -> Action;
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

    fn random_action(&self, seed: u64) -> Action {
        random_action(self.state.rules(), self.state.position(), seed)
    }

    fn greedy_action(&self, seat: Seat, seed: u64) -> Action {
        greedy_action(self.state.rules(), self.state.position(), seat, seed)
    }

    fn default_simulations(&self) -> u32 {
        R::SIMULATIONS
    }

    fn search(&self, seat: Seat, seed: u64, exploration: f32) -> Box<dyn AnySearch> {
        Box::new(Search::new(
            self.game.rules.clone(),
            self.state.position(),
            seat,
            seed,
            exploration,
        ))
    }
}

pub trait AnySearch: Send {
    /// Simulates until there have been `simulations` in all, or `deadline` has passed.
    fn run(&mut self, simulations: u32, deadline: Instant) -> bool;
    fn is_forced(&self) -> bool;
    fn findings(&self) -> (Action, Vec<MoveReport>);
}

impl<R: Game> AnySearch for Search<R> {
    fn run(&mut self, simulations: u32, deadline: Instant) -> bool {
        while self.simulations() < simulations {
            self.simulate();
            if self.simulations().is_multiple_of(SIMULATIONS_PER_CLOCK_READ)
                && Instant::now() >= deadline
            {
                return false;
            }
        }
        true
    }

    fn is_forced(&self) -> bool {
        Search::is_forced(self)
    }

    fn findings(&self) -> (Action, Vec<MoveReport>) {
        (self.best(), self.report())
    }
}
