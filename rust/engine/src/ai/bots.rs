//! What each game knows of good play, and the two bots that need no search.

use crate::{Action, MAX_PLAYERS, Rng, Rules, Seat, Secrets};

/// A game's heuristics. They may read the whole position: bots only pass a determinized one.
pub trait Strategy: Secrets {
    /// The budget of a search that is given none.
    const SIMULATIONS: u32;

    /// Visits the legal moves worth considering, at least one, each with a rating.
    ///
    /// The greedy bot plays the best. A search tries them in proportion to `exp(rating)`.
    fn rate_moves(&self, position: &Self::Position, visit: impl FnMut(Action, f32));

    /// A quick and reasonable move, for rollouts.
    fn rollout_move(&self, position: &Self::Position, rng: &mut Rng) -> Action;

    /// How many turns past the searched position a rollout runs before it is evaluated.
    fn horizon(&self) -> u32;

    /// Each seat's expected return, from -1 to 1, in a game that has no winner yet.
    fn evaluate(&self, position: &Self::Position) -> [f32; MAX_PLAYERS];
}

/// A uniformly random legal move.
pub fn random_action<R: Rules>(rules: &R, position: &R::Position, seed: u64) -> Action {
    rules.pick(position, |total| Rng::at(seed, 0).below(total))
}

/// The best-rated move for `seat`, who is to decide. Ties are broken at random.
pub fn greedy_action<R: Strategy>(
    rules: &R,
    position: &R::Position,
    seat: Seat,
    seed: u64,
) -> Action {
    let mut rng = Rng::at(seed, 0);
    let mut guess = *position;
    rules.determinize(&mut guess, seat, &mut rng);
    let (mut best, mut best_rating, mut ties) = (None, f32::NEG_INFINITY, 0);
    rules.rate_moves(&guess, |action, rating| {
        if rating > best_rating {
            (best_rating, ties) = (rating, 0);
        }
        if rating == best_rating {
            ties += 1;
            if rng.below(ties) == 0 {
                best = Some(action);
            }
        }
    });
    best.expect("some move is rated")
}

/// Turns the points that each seat can expect into expected returns.
///
/// `spread` is the lead that makes one seat about e times as likely to win as another.
pub fn win_chances(points: &[f32], spread: f32) -> [f32; MAX_PLAYERS] {
    let most = points.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let mut odds = [0.0; MAX_PLAYERS];
    for (odds, points) in odds.iter_mut().zip(points) {
        // libm's own exp, so that a seed gives the same moves on every platform.
        *odds = libm::expf((points - most) / spread);
    }
    let (total, losers) = (odds.iter().sum::<f32>(), points.len() as f32 - 1.0);
    odds.map(|odds| odds / total - (1.0 - odds / total) / losers)
}
