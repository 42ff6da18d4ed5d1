//! The built-in bots, as a batch seats them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::workers::MayGoOn;
use crate::ai::{Search, Strategy, greedy_action, random_action};
use crate::{Action, Fault, Seat, ensure};

/// Asking reads the clock, which costs as much as a step.
const SIMULATIONS_PER_QUESTION: u32 = 8;

/// A bot whose choice depends on the position and a seed alone.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Opponent {
    /// [`random_action`].
    Random,
    /// [`greedy_action`].
    Greedy,
    /// The best move of a [`Search`].
    Search {
        /// `None` is the game's default.
        simulations: Option<u32>,
        /// As [`Search::new`] takes it.
        exploration: f32,
    },
}

impl Opponent {
    /// A pickle may hold anything.
    pub(super) fn check(&self) -> Result<(), Fault> {
        if let &Opponent::Search { simulations, exploration } = self {
            ensure!(simulations != Some(0), "simulations must be at least 1");
            ensure!(exploration.is_finite() && exploration >= 0.0, "exploration is out of range");
        }
        Ok(())
    }

    /// Its move for `seat`, who is to decide, unless it is stopped.
    pub(super) fn choose<R: Strategy>(
        self,
        rules: &Arc<R>,
        position: &R::Position,
        seat: Seat,
        seed: u64,
        may_go_on: MayGoOn,
    ) -> Option<Action> {
        may_go_on().then_some(())?;
        Some(match self {
            Opponent::Random => random_action(&**rules, position, seed),
            Opponent::Greedy => greedy_action(&**rules, position, seat, seed),
            Opponent::Search { simulations, exploration } => {
                let mut search = Search::new(Arc::clone(rules), position, seat, seed, exploration);
                let budget = simulations.unwrap_or(R::SIMULATIONS);
                for done in 1..=if search.is_forced() { 0 } else { budget } {
                    search.simulate();
                    if done.is_multiple_of(SIMULATIONS_PER_QUESTION) && !may_go_on() {
                        return None;
                    }
                }
                search.best()
            }
        })
    }
}
