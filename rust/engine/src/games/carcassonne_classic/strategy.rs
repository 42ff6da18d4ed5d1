//! What makes a good move: points now, and features that will pay for the meeples that they tie up.

use super::moves::{FIRST_PLACE, PASS, Site};
use super::scoring::{FARM_POINTS, Standing};
use super::{CarcassonneClassic, FeatureKind, Phase, Position};
use crate::ai::{Notes, Strategy, win_chances};
use crate::collections::bits::ones;
use crate::games::tabletop::Placement;
use crate::games::tabletop::tiles::Meeples;
use crate::{Action, MAX_PLAYERS, Rng, Rules, Seat, SeatSet};

/// With this many turns left to each player, features have all the time that they need.
const AMPLE_TURNS: f32 = 12.0;
/// The points that a meeple could earn elsewhere, if it never comes home.
const MEEPLE_WORTH: f32 = 5.0;
/// The same for each of a farmer's remaining turns beyond the ample ones.
const FARMER_RENT: f32 = 0.12;
/// The rating of a move that is one point better.
const RATING_PER_POINT: f32 = 0.7;

/// Expected points by seat.
type Points = [f32; MAX_PLAYERS];

/// How much of the game is left.
#[derive(Clone, Copy)]
struct Clock {
    /// To each player.
    turns: f32,
    /// From 1 while there is ample time, to 0 at the last tile.
    time: f32,
}

impl Strategy for CarcassonneClassic {
    const SIMULATIONS: u32 = 2000;

    fn rate_moves(&self, position: &Position, mut visit: impl FnMut(Action, f32)) {
        let mut rate = |action, points| visit(action, RATING_PER_POINT * points);
        let Some(tile) = position.drawn else { return self.rate_deployments(position, rate) };
        let mut after = *position;
        self.for_each_action(position, |action, _| {
            self.lay(&mut after, tile, Placement::at(usize::from(action) - FIRST_PLACE));
            let lead = self.lead(&self.expected_points(&after), position.active);
            rate(action, lead + self.best_deployment(&after).1);
            after.rewind_tile(position);
        });
    }

    #[inline]
    fn rollout_move(&self, position: &Position, rng: &mut Rng) -> Action {
        if position.phase == Phase::Deploy {
            return self.best_deployment(position).0;
        }
        self.pick(position, |total| rng.below(total))
    }

    fn horizon(&self) -> u32 {
        8
    }

    fn evaluate(&self, position: &Position) -> [f32; MAX_PLAYERS] {
        let spread = 3.0 + position.pile.len() as f32 / 6.0;
        win_chances(&self.expected_points(position)[..self.players], spread)
    }

    fn heuristics(&self, position: &Position, seats: SeatSet, notes: &mut impl Notes) {
        self.note_heuristics(position, seats, notes);
    }
}

impl CarcassonneClassic {
    #[inline]
    fn clock(&self, position: &Position) -> Clock {
        let turns = position.pile.len() as f32 / self.players as f32;
        Clock { turns, time: (turns / AMPLE_TURNS).min(1.0) }
    }

    fn expected_points(&self, position: &Position) -> Points {
        let (mut points, clock) = (position.scores.map(|it| it as f32), self.clock(position));
        self.occupied_features(position).for_each(|it| add_prospects(&mut points, &it, clock));
        points
    }

    /// A seat's points less the mean of its rivals'.
    #[inline]
    fn lead(&self, points: &Points, seat: Seat) -> f32 {
        let own = points[seat.index()];
        own - (points.iter().sum::<f32>() - own) / (self.players - 1) as f32
    }

    /// Visits each legal deployment with the points that it gains over passing.
    #[inline]
    fn rate_deployments(&self, position: &Position, mut visit: impl FnMut(Action, f32)) {
        let (seat, clock) = (position.active, self.clock(position));
        let hand = self.in_hand(position, seat);
        // The last meeples in hand are worth keeping for features that pay at once.
        let scarcity = clock.time * 2.0 / hand.count().max(1) as f32;
        visit(PASS, 0.0);
        for action in ones(self.deployments(position) & !(1 << PASS)).map(|id| id as Action) {
            let (site, size) = Site::of(action);
            let meeples = hand.sized(size).first().map_or_else(Meeples::default, Meeples::only);
            let feature =
                Standing { meeples, ..self.standing(position, self.part_for(position, site)) };
            let mut points = Points::default();
            add_prospects(&mut points, &feature, clock);
            let thrift = scarcity + 0.1 * meeples.strength() as f32 * clock.time;
            visit(action, points[seat.index()] - if feature.is_complete() { 0.0 } else { thrift });
        }
    }

    #[inline]
    fn best_deployment(&self, position: &Position) -> (Action, f32) {
        let mut best = (PASS, 0.0);
        self.rate_deployments(position, |it, gain| {
            best = if gain > best.1 { (it, gain) } else { best }
        });
        best
    }
}

/// Adds what the owners can expect of `feature`, and takes the cost of each meeple's time.
#[inline]
fn add_prospects(points: &mut Points, feature: &Standing, clock: Clock) {
    let (worth, completion) = outlook(feature, clock.time);
    let mut cost = MEEPLE_WORTH * clock.time * (1.0 - completion);
    if feature.kind == FeatureKind::Farm {
        cost += FARMER_RENT * (clock.turns - AMPLE_TURNS).max(0.0);
    }
    feature.owners().iter().for_each(|seat| points[seat.index()] += worth);
    feature.meeples.iter().for_each(|meeple| points[meeple.seat().index()] -= cost);
}

/// What a feature is likely to pay in the end, and the chance that it gets completed.
#[inline]
fn outlook(feature: &Standing, time: f32) -> (f32, f32) {
    let (worth, open) = (feature.worth() as f32, f32::from(feature.open_ends));
    let (completion, growth) = match feature.kind {
        _ if feature.is_complete() => return (worth, 1.0),
        FeatureKind::Cloister => return (worth + time * 0.5 * open, time * (0.8 - 0.08 * open)),
        FeatureKind::Farm => {
            // About half of its open cities will close, and more come while it has room to grow.
            let cities = 0.5 * f32::from(feature.open_cities) + 0.08 * open.min(10.0);
            return (worth + FARM_POINTS as f32 * time * cities, 0.0);
        }
        FeatureKind::Road => (time * (0.9 - 0.25 * open).max(0.0), time * 1.5),
        FeatureKind::City => (time * 1.6 / (1.0 + open), time * 1.4),
    };
    let size = f32::from(feature.tiles + feature.pennants) + growth;
    let unfinished_rate = f32::from(!feature.has_landmark);
    (
        size * (completion * feature.complete_rate() as f32 + (1.0 - completion) * unfinished_rate),
        completion,
    )
}
