//! How a network, which knows only values, rates moves and judges a search's leaves.

use super::Network;
use crate::ai::afterstates::Afterstates;
use crate::ai::bots::{final_returns, returns_at};
use crate::ai::search::{Guided, Leaf};
use crate::ai::workers::MayGoOn;
use crate::ai::{Returns, Strategy};
use crate::{Action, Actor, MAX_PLAYERS, Seat, SeatSet};

/// A move is rated by the best run of so many decisions that it begins: a tile game's whole turn.
const DEPTH: usize = 2;
/// The searched position is judged only once, so it can afford this many times the breadth.
const ROOT_BREADTH: usize = 8;
/// A move whose logit is this far short of the best is not worth a search's time.
const MARGIN: f32 = 6.0;
/// The log odds of a game that is won. A network's own stop short of it.
const CERTAIN: f32 = 30.0;

/// Evaluates the leaves of a [`Guided`] search with a [`Network`].
pub struct Judge<'a> {
    network: &'a Network,
    heuristics: Vec<f32>,
    room: [Vec<f32>; 2],
    candidates: Vec<Action>,
}

impl<'a> Judge<'a> {
    /// A judge that asks `network`, which must have been [prepared](Network::prepare) for the game.
    pub fn new(network: &'a Network) -> Self {
        let (heuristics, room, candidates) = Default::default();
        Judge { network, heuristics, room, candidates }
    }

    /// Runs a search to its end, or until `may_go_on` says no.
    pub fn run<R: Strategy>(&mut self, search: &mut Guided<R>, may_go_on: MayGoOn) {
        // A network that plays alone must stay quick, since training plays its games that way.
        let is_wide = search.may_simulate();
        while search.gather(1, may_go_on) > 0 {
            search.judge(|rules, _, leaf, root_turn, verdict| {
                self.rate(rules, leaf, is_wide, &mut verdict.ratings);
                verdict.returns = self.judge(rules, leaf, root_turn);
            });
        }
    }

    fn rate<R: Strategy>(
        &mut self,
        rules: &R,
        leaf: &mut Leaf<R::Position>,
        is_wide: bool,
        ratings: &mut Vec<(Action, f32)>,
    ) {
        let Network { breadth, rollout_turns, .. } = *self.network;
        let breadth = if leaf.is_root { ROOT_BREADTH * breadth } else { breadth };
        if breadth == 0 && rollout_turns > 0 && !leaf.is_root {
            // Trying moves below the first would blur the comparison of rollouts on the same luck.
            return;
        }
        let add = |action, rating| ratings.push((action, rating));
        if leaf.legal.len() <= breadth {
            ratings.extend(leaf.legal.iter().map(|&action| (action, 0.0)));
        } else if is_wide && leaf.is_root {
            rules.rate_widely(leaf.position(), add);
        } else {
            rules.rate_moves(leaf.position(), add);
        }
        if breadth > 0 {
            self.look_ahead(rules, leaf, breadth, ratings);
        }
    }

    fn judge<R: Strategy>(
        &mut self,
        rules: &R,
        leaf: &mut Leaf<R::Position>,
        root_turn: u32,
    ) -> Returns {
        let Network { breadth, rollout_turns, .. } = *self.network;
        if rollout_turns > 0 {
            // Every leaf is judged at the start of a turn, and most at the same one.
            let next_turn = rules.turns(leaf.position()) + u32::from(breadth == 0);
            leaf.roll_out(rules, next_turn.max(root_turn + rollout_turns));
        }
        self.returns(rules, leaf.position())
    }

    /// Rates the best of `ratings` anew by where they lead, and plays the best run on the leaf.
    fn look_ahead<R: Strategy>(
        &mut self,
        rules: &R,
        leaf: &mut Leaf<R::Position>,
        breadth: usize,
        ratings: &mut Vec<(Action, f32)>,
    ) {
        if ratings.len() > breadth {
            ratings.select_nth_unstable_by(breadth, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        }
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        candidates.extend(ratings.drain(..).take(breadth).map(|(action, _)| action));
        candidates.sort_unstable();

        let (seat, mut best_run, mut best) = (leaf.seat, [None; DEPTH], f32::NEG_INFINITY);
        Afterstates::new(rules, DEPTH).for_each_of(leaf.position_mut(), &candidates, |row| {
            let logit = self.network.sharpness * self.log_odds(rules, row.position, seat);
            match ratings.last_mut() {
                Some((action, rating)) if *action == row.actions[0] => *rating = rating.max(logit),
                _ => ratings.push((row.actions[0], logit)),
            }
            if logit > best {
                (best, best_run) = (logit, std::array::from_fn(|it| row.actions.get(it).copied()));
            }
        });
        ratings.retain(|&(_, logit)| logit >= best - MARGIN);
        for action in best_run.into_iter().flatten() {
            rules.apply(leaf.position_mut(), action, &mut ());
        }
        self.candidates = candidates;
    }

    fn log_odds<R: Strategy>(&mut self, rules: &R, position: &R::Position, seat: Seat) -> f32 {
        if rules.actor(position) == Actor::Nobody {
            // The margin decides between moves that end alike.
            let (outcome, players) = (rules.outcome(position), rules.bounds().players);
            let rivals =
                SeatSet::all(players).without(seat).iter().map(|it| outcome.scores[it.index()]);
            let margin = outcome.scores[seat.index()] as f32 - rivals.max().unwrap_or(0) as f32;
            return CERTAIN * final_returns(rules, position)[seat.index()] + margin / 100.0;
        }
        self.heuristics.clear();
        rules.heuristics(position, SeatSet::of(seat), &mut self.heuristics);
        bounded(self.network.perceptron.run(&self.heuristics, &mut self.room))
    }

    /// Each seat's own chance to win, scaled so that they add up to 1.
    fn returns<R: Strategy>(&mut self, rules: &R, position: &R::Position) -> Returns {
        if rules.actor(position) == Actor::Nobody {
            return final_returns(rules, position);
        }
        let (players, mut chances) = (rules.bounds().players, [0.0; MAX_PLAYERS]);
        self.heuristics.clear();
        rules.heuristics(position, SeatSet::all(players), &mut self.heuristics);
        for (chance, row) in
            chances.iter_mut().zip(self.heuristics.chunks(self.heuristics.len() / players))
        {
            let log_odds = bounded(self.network.perceptron.run(row, &mut self.room));
            *chance = 1.0 / (1.0 + libm::expf(-log_odds));
        }
        returns_at(chances, players)
    }
}

/// Short of certainty, even if the sums have overflowed.
#[inline]
fn bounded(log_odds: f32) -> f32 {
    if log_odds.is_nan() { 0.0 } else { log_odds.clamp(1.0 - CERTAIN, CERTAIN - 1.0) }
}
