//! Uniformly random games from a position to the end.

use crate::ai::workers::Workers;
use crate::{Actor, Outcome, Rng, Rules};

/// The most games in one call.
pub const MAX_PLAYOUTS: usize = 10_000_000;

/// How one random game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playout {
    /// The final scores and winners.
    pub outcome: Outcome,
    /// The decisions made on the way.
    pub decisions: u32,
    /// The turns finished on the way.
    pub turns: u32,
}

/// Plays one game to its end.
pub fn playout<R: Rules>(rules: &R, start: &R::Position, mut rng: Rng) -> Playout {
    let mut position = *start;
    let mut decisions = 0;
    loop {
        let actor = rules.actor(&position);
        if actor == Actor::Nobody {
            break;
        }
        decisions += u32::from(actor != Actor::Chance);
        rules.pick_and_apply(&mut position, |total| rng.below(total));
    }
    let turns = rules.turns(&position) - rules.turns(start);
    Playout { outcome: rules.outcome(&position), decisions, turns }
}

/// Fills `results` with the games of `seed` numbered from `first`.
///
/// A game depends on the seed and its number alone, so the work can be split in any way.
pub fn playouts<R: Rules>(
    rules: &R,
    start: &R::Position,
    seed: u64,
    first: u64,
    workers: &mut Workers,
    results: &mut [Playout],
) {
    workers.for_each(results, |index, result| {
        let number = first.wrapping_add(index as u64);
        *result = playout(rules, start, Rng::branch(seed, number));
    });
}
