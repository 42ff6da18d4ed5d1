//! What makes a good move: points now, and features that will pay for the meeples that they tie up.

use super::battle::dice;
use super::moves::{FIRST_PLACE, PASS, deployment_of};
use super::party::Party;
use super::scoring::Standing;
use super::{Carcassonne, FeatureKind, Phase, Position};
use crate::ai::{Notes, Strategy, win_chances};
use crate::collections::bits::ones;
use crate::games::tabletop::Placement;
use crate::games::tabletop::tiles::Meeples;
use crate::{Action, MAX_PLAYERS, Rng, Rules, Seat, SeatSet};

/// With this many turns left to each player, features have all the time that they need.
const AMPLE_TURNS: f32 = 10.0;
/// The points that a meeple could earn elsewhere, if it never comes home.
const MEEPLE_WORTH: f32 = 5.0;
/// The rating of a move that is one point better.
const RATING_PER_POINT: f32 = 0.7;

/// Expected points by seat.
type Points = [f32; MAX_PLAYERS];

impl Strategy for Carcassonne {
    const SIMULATIONS: u32 = 2000;

    fn rate_moves(&self, position: &Position, mut visit: impl FnMut(Action, f32)) {
        if position.phase == Phase::Deploy {
            return self.rate_deployments(position, |id, gain| visit(id, RATING_PER_POINT * gain));
        }
        let tile = position.drawn.unwrap_or_default();
        let mut after = *position;
        self.for_each_action(position, |action, _| {
            let placement = Placement::at(usize::from(action) - FIRST_PLACE);
            after.table.lay(tile, self.tiles.shape(tile), placement);
            let lead = self.lead(&self.expected_points(&after), position.active);
            visit(action, RATING_PER_POINT * (lead + self.best_deployment(&after).1));
            after.table.rewind(&position.table);
        });
    }

    #[inline]
    fn rollout_move(&self, position: &Position, rng: &mut Rng) -> Action {
        match position.phase {
            Phase::Deploy => self.best_deployment(position).0,
            _ => self.pick(position, |total| rng.below(total)),
        }
    }

    fn horizon(&self) -> u32 {
        8
    }

    fn evaluate(&self, position: &Position) -> [f32; MAX_PLAYERS] {
        let spread = 3.0 + position.pile.len() as f32 / 6.0;
        let parties = if self.teams { 2 } else { self.players() };
        let chances = win_chances(&self.expected_points(position)[..parties], spread);
        let share = parties as f32 / self.players() as f32;
        std::array::from_fn(|seat| chances[seat % parties] * share)
    }

    fn heuristics(&self, position: &Position, seats: SeatSet, notes: &mut impl Notes) {
        self.note_heuristics(position, seats, notes);
    }
}

impl Carcassonne {
    /// From 1 while there is ample time, to 0 at the last tile.
    #[inline]
    fn time_left(&self, position: &Position) -> f32 {
        (position.pile.len() as f32 / (AMPLE_TURNS * self.players() as f32)).min(1.0)
    }

    fn expected_points(&self, position: &Position) -> Points {
        let (mut points, time) =
            (position.scores.map(|score| score as f32), self.time_left(position));
        for feature in self.occupied_features(position) {
            self.add_prospects(&mut points, &feature, time);
        }
        points
    }

    /// A seat's points less the mean of its rivals'.
    #[inline]
    fn lead(&self, points: &Points, seat: Seat) -> f32 {
        let allies = self.parties[seat.index()].seats.len() as f32;
        let (own, all) = (points[seat.index()], points.iter().sum::<f32>());
        own - (all - own * allies) / (self.players() as f32 - allies)
    }

    /// Adds what each party on `feature` can expect of it, less the cost of its meeples' time.
    #[inline]
    fn add_prospects(&self, points: &mut Points, feature: &Standing, time: f32) {
        let (worth, completion) = outlook(feature, time);
        let cost = |party: &Party| {
            feature.meeples.among(party.meeples).count() as f32
                * MEEPLE_WORTH
                * time
                * (1.0 - completion)
        };
        let mut add =
            |party: &Party, gain| party.seats.iter().for_each(|it| points[it.index()] += gain);
        if !self.is_contested(feature.meeples) {
            let holder = feature.meeples.first().map(|meeple| &self.parties[meeple.seat().index()]);
            return holder.into_iter().for_each(|party| add(party, worth - cost(party)));
        }
        // A party's chance in a battle is close to its share of the dice.
        let all_dice: u32 = self.contenders(feature).map(|party| dice(party, feature)).sum();
        for party in self.contenders(feature) {
            let dice = dice(party, feature) as f32;
            let chance = dice / all_dice as f32;
            add(party, chance * (worth - cost(party)) + (1.0 - chance) * dice);
        }
    }

    /// Visits each legal deployment with the lead that it gains over passing.
    #[inline]
    fn rate_deployments(&self, position: &Position, mut visit: impl FnMut(Action, f32)) {
        let (seat, time) = (position.active, self.time_left(position));
        let lead_from = |feature: &Standing| {
            let mut points = Points::default();
            self.add_prospects(&mut points, feature, time);
            self.lead(&points, seat)
        };
        // The last meeples in hand are worth keeping for features that pay at once.
        let in_hand = self.parties[seat.index()].meeples.minus(position.crew.deployed).count();
        let scarcity = time * 2.0 / in_hand.max(1) as f32;
        visit(PASS, 0.0);
        for action in ones(self.deployments(position) & !(1 << PASS)).map(|id| id as Action) {
            let (target, size) = deployment_of(action);
            let before = self.standing(&position.table, target.stand(&position.table));
            let meeple =
                position.supply(seat, size).first().map_or_else(Meeples::default, Meeples::only);
            let after = Standing { meeples: before.meeples.plus(meeple), ..before };
            let thrift = if before.is_complete() {
                0.0
            } else {
                scarcity + 0.1 * meeple.strength() as f32 * time
            };
            visit(action, lead_from(&after) - lead_from(&before) - thrift);
        }
    }

    #[inline]
    fn best_deployment(&self, position: &Position) -> (Action, f32) {
        let mut best = (PASS, 0.0);
        self.rate_deployments(position, |action, gain| {
            if gain > best.1 {
                best = (action, gain);
            }
        });
        best
    }
}

/// What a feature is likely to pay in the end, and the chance that it gets completed.
#[inline]
fn outlook(feature: &Standing, time: f32) -> (f32, f32) {
    let (worth, open) = (feature.worth() as f32, f32::from(feature.open_ends));
    match feature.kind {
        _ if feature.is_complete() => (worth, 1.0),
        FeatureKind::Route => (worth + time * 1.5, time * (0.9 - 0.25 * open).max(0.0)),
        FeatureKind::Field => {
            let completion = time * 1.6 / (1.0 + open);
            (worth + completion * feature.tiles as f32 + time * 2.5, completion)
        }
        FeatureKind::Planet => (worth + time * 0.5 * open, time * (0.8 - 0.08 * open)),
    }
}
