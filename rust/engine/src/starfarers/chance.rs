//! The outcomes of chance steps, with their exact weights.

use super::Starfarers;
use super::actions::{DISC, DRAW, ENCOUNTER, ROLL, SHAKE, STEAL, sector_id};
use super::cards::Cards;
use super::components::Tile;
use super::exploration::Discovery;
use super::state::Position;
use super::task::{Task, TaskKind};
use crate::bits::{nth_one, ones};
use crate::{Action, Kind};

/// S7: the ways to roll 2 to 12.
const DICE: [u32; 11] = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];

impl Starfarers {
    /// Visits the possible outcomes in ascending order, each with its weight.
    #[inline]
    pub(super) fn list_outcomes(
        &self,
        position: &Position,
        task: Task,
        mut visit: impl FnMut(Action, u32),
    ) {
        let mut visit = |id, weight| {
            if weight > 0 {
                visit(id, weight);
            }
        };
        match task.kind {
            TaskKind::Roll => (ROLL..).zip(DICE).for_each(|(id, ways)| visit(id, ways)),
            TaskKind::Draw | TaskKind::Steal => {
                let (first, cards) = pile(position, task);
                cards.iter().for_each(|(kind, count)| visit(first + kind as Action, count.into()));
            }
            TaskKind::Shake => self.list_shakes(position, visit),
            TaskKind::Encounter => {
                let unused = ones((!position.used_encounters).into());
                unused.for_each(|card| visit(ENCOUNTER + card as Action, 1));
            }
            _ => self.list_discoveries(position, &mut visit),
        }
    }

    /// S16, S30: black is an outcome of its own only at the start of a flight.
    fn list_shakes(&self, position: &Position, mut visit: impl FnMut(Action, u32)) {
        let (pairs, in_encounter) = (self.atlas.shakes, position.encounter.is_some());
        if !in_encounter {
            visit(SHAKE, pairs.iter().map(|(all, colored)| all - colored).sum());
        }
        for (id, (all, colored)) in (SHAKE..).zip(pairs) {
            visit(id, if in_encounter { all } else { colored });
        }
    }

    #[cold]
    fn list_discoveries(&self, position: &Position, visit: &mut dyn FnMut(Action, u32)) {
        match self.discovery(position) {
            Some(Discovery::Sector { area }) => {
                for kind in (0..Tile::KINDS).map(Kind) {
                    let left = self.tiles_left(position, area, Tile::of(kind)).max(0) as u32;
                    match Tile::of(kind) {
                        Tile::System(_) => {
                            (0..3).for_each(|turn| visit(sector_id(kind, turn), left))
                        }
                        _ => visit(sector_id(kind, 0), 3 * left),
                    }
                }
            }
            Some(Discovery::Disc { pool, .. }) => {
                for (id, &disc) in (DISC..).zip(&self.atlas.discs) {
                    if self.atlas.pools[pool].contains(&disc) {
                        visit(id, self.discs_left(position, pool, disc).max(0) as u32);
                    }
                }
            }
            Some(Discovery::Threat(_)) | None => {}
        }
    }

    /// Picks an outcome with the probability of its weight.
    #[inline]
    pub(super) fn pick_outcome(
        &self,
        position: &Position,
        task: Task,
        choose: impl FnOnce(u32) -> u32,
    ) -> Action {
        match task.kind {
            TaskKind::Roll => {
                let dice = choose(36) as Action;
                ROLL + dice / 6 + dice % 6
            }
            TaskKind::Draw | TaskKind::Steal => {
                let (first, cards) = pile(position, task);
                first + cards.nth(choose(cards.total().into())) as Action
            }
            TaskKind::Encounter => {
                let unused = u64::from(!position.used_encounters);
                ENCOUNTER + nth_one(unused, choose(unused.count_ones())) as Action
            }
            _ => {
                let mut total = 0;
                self.list_outcomes(position, task, |_, weight| total += weight);
                let (number, mut passed, mut picked) = (choose(total), 0, 0);
                self.list_outcomes(position, task, |id, weight| {
                    picked = if passed <= number { id } else { picked };
                    passed += weight;
                });
                picked
            }
        }
    }
}

/// The first id of a draw or a theft, and the cards that it picks from.
fn pile(position: &Position, task: Task) -> (Action, Cards) {
    match task.kind {
        TaskKind::Draw => (DRAW, position.reserve),
        _ => (STEAL, position[task.seat].hand),
    }
}
