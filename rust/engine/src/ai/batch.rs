//! Many games in step, for reinforcement learning.

use std::sync::Arc;

use super::Observe;
use crate::workers::Workers;
use crate::{Action, Actor, Fault, Generator, Illegal, Seat, State, ensure};

/// The most games in a batch.
pub const MAX_BATCH: usize = 1 << 16;

/// One game's part of the arrays that a step fills.
pub struct Row<'a> {
    /// For the seat that is to decide.
    pub observation: &'a mut [f32],
    /// By action id.
    pub mask: &'a mut [bool],
    /// The seat that is to decide.
    pub player: &'a mut i64,
    /// By seat: the returns of a game that has just ended, else 0.
    pub rewards: &'a mut [f32],
    /// Whether a game has just ended by its rules.
    pub terminated: &'a mut bool,
    /// Whether a game has just reached its turn limit.
    pub truncated: &'a mut bool,
    /// By seat: the scores of a game that has just ended, else 0.
    pub final_scores: &'a mut [i32],
    /// Every seat's last observation of a truncated game, one after another. Otherwise left empty.
    pub final_observations: Vec<f32>,
}

/// One place in a batch, where game follows game.
struct Slot<R: Observe> {
    state: State<R>,
    /// Gives each game its seed, so that no slot depends on how fast the others go.
    seeds: Generator,
    /// The actions last shown. Checking a step against them leaves the position in its thread's cache.
    legal: Vec<Action>,
}

/// Games that are stepped together, and start again when they end.
pub struct Batch<R: Observe> {
    rules: Arc<R>,
    slots: Vec<Slot<R>>,
    workers: Workers,
}

impl<R: Observe> Batch<R> {
    /// Starts `size` games.
    pub fn new(rules: Arc<R>, size: usize, seed: u64, workers: Workers) -> Result<Self, Fault> {
        let slots = (0..size as u64).map(|index| {
            let mut seeds = Generator::branch(seed, index);
            let state = State::new(Arc::clone(&rules), seeds.next_u64(), false);
            ensure!(state.actor() != Actor::Nobody, "this game ends before anyone has a move");
            Ok(Slot { state, seeds, legal: Vec::new() })
        });
        Ok(Batch { slots: slots.collect::<Result<_, _>>()?, rules, workers })
    }

    /// The game at `index`.
    pub fn state(&self, index: usize) -> &State<R> {
        &self.slots[index].state
    }

    /// Replaces every game with a new one.
    pub fn reset(&mut self, rows: &mut [Row]) {
        self.advance(rows, |rules, _, slot, _| slot.restart(rules));
    }

    /// Plays one action in each game. If any is illegal none is played, and its index is returned.
    pub fn step(&mut self, actions: &[i64], rows: &mut [Row]) -> Result<(), (usize, Illegal)> {
        for (index, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            if !Action::try_from(action)
                .is_ok_and(|action| slot.legal.binary_search(&action).is_ok())
            {
                slot.state.decode(action).map_err(|illegal| (index, illegal))?;
            }
        }
        self.advance(rows, |rules, index, slot, row| {
            slot.state.advance(actions[index] as Action, &mut ());
            if slot.state.actor() == Actor::Nobody {
                slot.report_ending(row);
                slot.restart(rules);
            }
        });
        Ok(())
    }

    fn advance(
        &mut self,
        rows: &mut [Row],
        change: impl Fn(&Arc<R>, usize, &mut Slot<R>, &mut Row) + Sync,
    ) {
        let mut pairs: Vec<_> = self.slots.iter_mut().zip(rows).collect();
        self.workers.for_each(&mut pairs, |index, (slot, row)| {
            row.clear_ending();
            change(&self.rules, index, slot, row);
            slot.show(row);
        });
    }
}

impl<R: Observe> Slot<R> {
    fn restart(&mut self, rules: &Arc<R>) {
        self.state = State::new(Arc::clone(rules), self.seeds.next_u64(), false);
    }

    fn show(&mut self, row: &mut Row) {
        let (rules, position) = (self.state.rules(), self.state.position());
        let Actor::Player(seat) = rules.actor(position) else {
            unreachable!("a batch rests at decisions");
        };
        *row.player = seat.0.into();
        rules.observe_into(position, seat, row.observation);
        row.mask.fill(false);
        self.legal.clear();
        rules.for_each_action(position, |action, _| self.legal.push(action));
        self.legal.iter().for_each(|&action| row.mask[usize::from(action)] = true);
    }

    fn report_ending(&self, row: &mut Row) {
        let (rules, position) = (self.state.rules(), self.state.position());
        let (outcome, players) = (rules.outcome(position), row.rewards.len());
        (*row.terminated, *row.truncated) = (!outcome.truncated, outcome.truncated);
        row.rewards.copy_from_slice(&outcome.returns(players).map(|it| it as f32)[..players]);
        row.final_scores.copy_from_slice(&outcome.scores[..players]);
        if outcome.truncated {
            let size = row.observation.len();
            row.final_observations.resize(players * size, 0.0);
            for (seat, out) in Seat::all(players).zip(row.final_observations.chunks_mut(size)) {
                rules.observe_into(position, seat, out);
            }
        }
    }
}

impl Row<'_> {
    fn clear_ending(&mut self) {
        (*self.terminated, *self.truncated) = (false, false);
        self.rewards.fill(0.0);
        self.final_scores.fill(0);
    }
}
