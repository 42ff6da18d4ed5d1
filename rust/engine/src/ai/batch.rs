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
    position: R::Position,
    dice: Generator,
    replay: Replay<R>,
    /// Gives each game its seed, so that no slot depends on how fast the others go.
    seeds: Generator,
    /// The actions last shown. Checking a step against them leaves the position in its thread's cache.
    legal: Vec<Action>,
}

/// A slot's game as a [`State`], which is brought up to date only when someone asks for it.
///
/// The checkpoints of every game's history would crowd the observations out of the cache.
struct Replay<R: Observe> {
    seed: u64,
    state: Option<Box<State<R>>>,
    unplayed: Vec<Action>,
}

/// Games that are stepped together, and start again when they end.
pub struct Batch<R: Observe> {
    rules: Arc<R>,
    start: Box<R::Position>,
    slots: Vec<Slot<R>>,
    workers: Workers,
}

impl<R: Observe> Batch<R> {
    /// Starts `size` games.
    pub fn new(rules: Arc<R>, size: usize, seed: u64, workers: Workers) -> Result<Self, Fault> {
        let (start, mut slots) = (Box::new(rules.start()), Vec::with_capacity(size));
        for index in 0..size as u64 {
            let mut slot = Slot {
                position: *start,
                dice: Generator::at(0, 0),
                replay: Replay { seed: 0, state: None, unplayed: Vec::new() },
                seeds: Generator::branch(seed, index),
                legal: Vec::new(),
            };
            slot.restart(&*rules, &start);
            let has_move = rules.actor(&slot.position) != Actor::Nobody;
            ensure!(has_move, "this game ends before anyone has a move");
            slots.push(slot);
        }
        Ok(Batch { rules, start, slots, workers })
    }

    /// The game at `index`, with its history.
    pub fn state(&mut self, index: usize) -> &State<R> {
        let Replay { seed, state, unplayed } = &mut self.slots[index].replay;
        let new = || Box::new(State::new(Arc::clone(&self.rules), *seed, false));
        let state = state.get_or_insert_with(new);
        unplayed.drain(..).for_each(|action| state.advance(action, &mut ()));
        state
    }

    /// Replaces every game with a new one.
    pub fn reset(&mut self, rows: &mut [Row]) {
        self.advance(rows, |rules, start, _, slot, _| slot.restart(rules, start));
    }

    /// Plays one action in each game. If any is illegal none is played, and its index is returned.
    pub fn step(&mut self, actions: &[i64], rows: &mut [Row]) -> Result<(), (usize, Illegal)> {
        for (index, &action) in actions.iter().enumerate() {
            let legal = &self.slots[index].legal;
            if !Action::try_from(action).is_ok_and(|action| legal.binary_search(&action).is_ok()) {
                self.state(index).decode(action).map_err(|illegal| (index, illegal))?;
            }
        }
        self.advance(rows, |rules, start, index, slot, row| {
            slot.play(rules, actions[index] as Action);
            if rules.actor(&slot.position) == Actor::Nobody {
                slot.report_ending(rules, row);
                slot.restart(rules, start);
            }
        });
        Ok(())
    }

    fn advance(
        &mut self,
        rows: &mut [Row],
        change: impl Fn(&R, &R::Position, usize, &mut Slot<R>, &mut Row) + Sync,
    ) {
        let mut pairs: Vec<_> = self.slots.iter_mut().zip(rows).collect();
        self.workers.for_each(&mut pairs, |index, (slot, row)| {
            row.clear_ending();
            change(&self.rules, &self.start, index, slot, row);
            slot.show(&self.rules, row);
        });
    }
}

impl<R: Observe> Slot<R> {
    fn restart(&mut self, rules: &R, start: &R::Position) {
        let seed = self.seeds.next_u64();
        (self.replay.seed, self.replay.state) = (seed, None);
        self.replay.unplayed.clear();
        self.position = *start;
        self.dice = Generator::at(seed, 0);
        self.settle(rules);
    }

    fn play(&mut self, rules: &R, action: Action) {
        self.replay.unplayed.push(action);
        rules.apply(&mut self.position, action, &mut ());
        self.settle(rules);
    }

    /// Takes the chance steps that a [`State`] of the same seed would.
    fn settle(&mut self, rules: &R) {
        while rules.actor(&self.position) == Actor::Chance {
            let outcome = rules.pick(&self.position, |total| self.dice.below(total));
            rules.apply(&mut self.position, outcome, &mut ());
        }
    }

    fn show(&mut self, rules: &R, row: &mut Row) {
        let Actor::Player(seat) = rules.actor(&self.position) else {
            unreachable!("a batch rests at decisions");
        };
        *row.player = seat.0.into();
        rules.observe_into(&self.position, seat, row.observation);
        let mask = &mut *row.mask;
        mask.fill(false);
        self.legal.clear();
        rules.list_actions(&self.position, &mut self.legal);
        self.legal.iter().for_each(|&action| mask[usize::from(action)] = true);
    }

    fn report_ending(&self, rules: &R, row: &mut Row) {
        let position = &self.position;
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
