//! Many games in step, for reinforcement learning.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Layout, Observe, Values};
use crate::ai::workers::Workers;
use crate::core::rules::take_chance_steps;
use crate::formats::input::check_version;
use crate::formats::record::versioned;
use crate::{Action, Actor, Fault, Illegal, Rng, Rules, Seat, State, ensure};

static FLOATS: Layout = Layout { version: 1, parts: Vec::new() };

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
#[derive(Clone)]
struct Slot<P> {
    position: P,
    dice: Rng,
    progress: Progress,
    /// The actions last shown. Checking a step against them leaves the position in its thread's cache.
    legal: Vec<Action>,
}

/// All that a slot must remember for its game to be played again.
///
/// It has no [`State`]: the checkpoints of every game's history would crowd the cache.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Progress {
    /// How many games came before this one in the slot.
    earlier_games: u64,
    decisions: Vec<Action>,
}

/// The version of a batch's pickle.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pickle {
    format: u32,
    rules: u32,
    seed: u64,
    threads: usize,
    games: Vec<Progress>,
}

/// What all the slots of a batch share.
struct Dealer<R: Rules> {
    rules: Arc<R>,
    start: R::Position,
    seed: u64,
}

/// Games that are stepped together, and start again when they end.
pub struct Batch<R: Observe> {
    dealer: Arc<Dealer<R>>,
    slots: Vec<Slot<R::Position>>,
    /// By slot: the game as someone last asked for it, and how many decisions it had then.
    states: FxHashMap<usize, (State<R>, usize)>,
    workers: Workers,
}

impl<R: Observe> Batch<R> {
    /// Starts `size` games.
    pub fn new(rules: Arc<R>, size: usize, seed: u64, workers: Workers) -> Result<Self, Fault> {
        Batch::resume(rules, vec![Progress::default(); size], seed, workers)
    }

    fn resume(
        rules: Arc<R>,
        games: Vec<Progress>,
        seed: u64,
        workers: Workers,
    ) -> Result<Self, Fault> {
        ensure!((1..=MAX_BATCH).contains(&games.len()), "size must be from 1 to {MAX_BATCH}");
        let dealer = Arc::new(Dealer { start: rules.start(), rules, seed });
        let mut slots = Vec::with_capacity(games.len());
        for (index, game) in games.into_iter().enumerate() {
            slots.push(dealer.replay(index, game)?);
        }
        Ok(Batch { dealer, slots, states: FxHashMap::default(), workers })
    }

    /// An independent batch with the same games, now and to come.
    pub fn copy(&self) -> Result<Self, Fault> {
        let (dealer, workers) = (Arc::clone(&self.dealer), Workers::new(self.workers.threads())?);
        Ok(Batch { dealer, slots: self.slots.clone(), states: FxHashMap::default(), workers })
    }

    /// The text that [`Batch::unpickle`] turns into a copy.
    pub fn pickle(&self) -> String {
        let games = self.slots.iter().map(|slot| slot.progress.clone()).collect();
        let (seed, threads) = (self.dealer.seed, self.workers.threads());
        let pickle = Pickle { format: FORMAT, rules: R::REVISION, seed, threads, games };
        serde_json::to_string(&pickle).expect("the engine's own types are valid JSON")
    }

    /// Rebuilds a batch by playing its games in progress again.
    pub fn unpickle(rules: Arc<R>, text: &str) -> Result<Self, Fault> {
        let pickle: Pickle = versioned(text, "a pickle", FORMAT)?;
        check_version("rules", pickle.rules, R::REVISION)?;
        Batch::resume(rules, pickle.games, pickle.seed, Workers::new(pickle.threads)?)
    }

    /// How many games there are.
    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// The game at `index`, with its history.
    pub fn state(&mut self, index: usize) -> &State<R> {
        let Progress { earlier_games, decisions } = &self.slots[index].progress;
        let seed = self.dealer.game_seed(index, *earlier_games);
        if self.states.get(&index).is_none_or(|(state, _)| state.seed() != seed) {
            self.states.insert(index, (State::new(Arc::clone(&self.dealer.rules), seed, false), 0));
        }
        let (state, played) = self.states.get_mut(&index).expect("it was just put there");
        decisions[*played..].iter().for_each(|&action| state.advance(action, &mut ()));
        *played = decisions.len();
        state
    }

    /// Replaces every game with a new one.
    pub fn reset(&mut self, rows: &mut [Row]) {
        self.advance(rows, |dealer, index, slot, _| dealer.next_game(index, slot));
    }

    /// Plays one action in each game. If any is illegal none is played, and its index is returned.
    pub fn step(&mut self, actions: &[i64], rows: &mut [Row]) -> Result<(), (usize, Illegal)> {
        for (index, &action) in actions.iter().enumerate() {
            let legal = &self.slots[index].legal;
            if !Action::try_from(action).is_ok_and(|action| legal.binary_search(&action).is_ok()) {
                self.state(index).decode(action).map_err(|illegal| (index, illegal))?;
            }
        }
        self.advance(rows, |dealer, index, slot, row| {
            let rules = &*dealer.rules;
            slot.play(rules, actions[index] as Action);
            if rules.actor(&slot.position) == Actor::Nobody {
                slot.report_ending(rules, row);
                dealer.next_game(index, slot);
            }
        });
        Ok(())
    }

    fn advance(
        &mut self,
        rows: &mut [Row],
        change: impl Fn(&Dealer<R>, usize, &mut Slot<R::Position>, &mut Row) + Sync,
    ) {
        let mut pairs: Vec<_> = self.slots.iter_mut().zip(rows).collect();
        self.workers.for_each(&mut pairs, |index, (slot, row)| {
            row.clear_ending();
            change(&self.dealer, index, slot, row);
            slot.show(&*self.dealer.rules, row);
        });
    }
}

impl<R: Rules> Dealer<R> {
    /// Each slot has its own stream of seeds, so that none depends on how fast the others go.
    fn game_seed(&self, index: usize, earlier_games: u64) -> u64 {
        Rng::number_of_branch(self.seed, index as u64, earlier_games)
    }

    fn start_game(&self, index: usize, slot: &mut Slot<R::Position>) {
        slot.position = self.start;
        slot.dice = Rng::at(self.game_seed(index, slot.progress.earlier_games), 0);
        slot.progress.decisions.clear();
        take_chance_steps(&*self.rules, &mut slot.position, &mut slot.dice, &mut (), |_, _| {});
    }

    fn next_game(&self, index: usize, slot: &mut Slot<R::Position>) {
        slot.progress.earlier_games = slot.progress.earlier_games.wrapping_add(1);
        self.start_game(index, slot);
    }

    fn replay(&self, index: usize, game: Progress) -> Result<Slot<R::Position>, Fault> {
        let (rules, Progress { earlier_games, decisions }) = (&*self.rules, game);
        let progress = Progress { earlier_games, decisions: Vec::new() };
        let mut slot =
            Slot { position: self.start, dice: Rng::at(0, 0), progress, legal: Vec::new() };
        self.start_game(index, &mut slot);
        for action in decisions {
            slot.list_legal(rules);
            ensure!(slot.legal.contains(&action), "game {index}: action {action} is illegal");
            slot.play(rules, action);
        }
        slot.list_legal(rules);
        ensure!(!slot.legal.is_empty(), "this game ends before anyone has a move");
        Ok(slot)
    }
}

impl<P> Slot<P> {
    fn play(&mut self, rules: &impl Rules<Position = P>, action: Action) {
        self.progress.decisions.push(action);
        rules.apply(&mut self.position, action, &mut ());
        take_chance_steps(rules, &mut self.position, &mut self.dice, &mut (), |_, _| {});
    }

    fn list_legal(&mut self, rules: &impl Rules<Position = P>) {
        self.legal.clear();
        rules.list_actions(&self.position, &mut self.legal);
    }

    fn show(&mut self, rules: &impl Observe<Position = P>, row: &mut Row) {
        let Actor::Player(seat) = rules.actor(&self.position) else {
            unreachable!("a batch rests at decisions");
        };
        *row.player = seat.0.into();
        FLOATS.observe(rules, &self.position, seat, Values::Floats(row.observation));
        let mask = &mut *row.mask;
        mask.fill(false);
        self.list_legal(rules);
        self.legal.iter().for_each(|&action| mask[usize::from(action)] = true);
    }

    fn report_ending(&self, rules: &impl Observe<Position = P>, row: &mut Row) {
        let position = &self.position;
        let (outcome, players) = (rules.outcome(position), row.rewards.len());
        (*row.terminated, *row.truncated) = (!outcome.truncated, outcome.truncated);
        row.rewards.copy_from_slice(&outcome.returns(players).map(|it| it as f32)[..players]);
        row.final_scores.copy_from_slice(&outcome.scores[..players]);
        if outcome.truncated {
            let size = row.observation.len();
            row.final_observations.resize(players * size, 0.0);
            for (seat, out) in Seat::all(players).zip(row.final_observations.chunks_mut(size)) {
                FLOATS.observe(rules, position, seat, Values::Floats(out));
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
