//! The outcomes of chance steps, with their exact weights.

use arrayvec::ArrayVec;

use crate::collections::bits::{nth_one, ones};
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::components::pieces::Tile;
use crate::games::starfarers::components::resources::Cards;
use crate::games::starfarers::moves::ids::{
    DISC, DRAW, ENCOUNTER, ROLL, SECTOR, SHAKE, STEAL, sector_id,
};
use crate::games::starfarers::position::position::Position;
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::exploration::Discovery;
use crate::{Action, Kind};

/// S7: the ways to roll 2 to 12.
const DICE: [u32; 11] = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];

impl Starfarers {
    /// Visits the possible outcomes in ascending order, each with its weight.
    #[inline]
    pub(crate) fn list_outcomes(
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
            TaskKind::Shake => {
                let ids = self.atlas.shakes.iter().map(|&pair| shake_id(position, pair));
                (SHAKE..DRAW)
                    .for_each(|id| visit(id, ids.clone().filter(|&it| it == id).count() as u32));
            }
            TaskKind::Encounter => {
                let unused = ones((!position.used_encounters).into());
                unused.for_each(|card| visit(ENCOUNTER + card as Action, 1));
            }
            _ => self.list_discoveries(position, &mut visit),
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
                let left = self.discs_left(position, pool);
                for (id, disc) in (DISC..).zip(&self.atlas.discs) {
                    visit(id, left.iter().filter(|&other| other == disc).count() as u32);
                }
            }
            Some(Discovery::Threat(_)) | None => {}
        }
    }

    /// Picks an outcome with the probability of its weight.
    #[inline]
    pub(crate) fn pick_outcome(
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
            TaskKind::Shake => {
                let pair = choose(self.atlas.shakes.len() as u32);
                shake_id(position, self.atlas.shakes[pair as usize])
            }
            _ => {
                let mut outcomes = ArrayVec::<_, { (DISC - SECTOR) as usize }>::new();
                let mut total = 0;
                self.list_outcomes(position, task, |id, weight| {
                    total += weight;
                    outcomes.push((id, total));
                });
                let number = choose(total);
                outcomes[outcomes.partition_point(|&(_, end)| end <= number)].0
            }
        }
    }
}

/// S16, S30: the outcome of two balls. Black is one of its own only at the start of a flight.
fn shake_id(position: &Position, (first, second): (u8, u8)) -> Action {
    let is_black = position.encounter.is_none() && first.min(second) == 0;
    SHAKE + if is_black { 0 } else { Action::from(first + second) }
}

/// The first id of a draw or a theft, and the cards that it picks from.
fn pile(position: &Position, task: Task) -> (Action, Cards) {
    match task.kind {
        TaskKind::Draw => (DRAW, position.reserve),
        _ => (STEAL, position[task.seat].hand),
    }
}
