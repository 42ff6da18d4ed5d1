//! Many games that advance together, one decision each, for reinforcement learning.

mod dealer;
mod opponent;
mod options;
mod slot;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use opponent::Opponent;
pub use options::Options;
pub use slot::{Order, Row};

use super::workers::{MayGoOn, Workers};
use super::{Layout, Observe, Strategy, Values};
use crate::formats::input::check_version;
use crate::formats::record::versioned;
use crate::{Error, Fault, Illegal, Seat, State, ensure};
use dealer::Dealer;
use slot::{Progress, Slot};

/// The most games in a batch.
pub const MAX_BATCH: usize = 1 << 16;

/// The version of a batch's pickle.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pickle {
    format: u32,
    rules: u32,
    seed: u64,
    threads: usize,
    #[serde(default, skip_serializing_if = "Options::is_default")]
    options: Options,
    games: Vec<Progress>,
}

/// Games that are stepped together. Each has a *slot*, in which a new game starts when one ends.
pub struct Batch<R: Observe> {
    dealer: Arc<Dealer<R>>,
    slots: Vec<Slot<R::Position>>,
    /// By slot: the game as someone last asked for it, and how many decisions it had then.
    states: FxHashMap<usize, (State<R>, usize)>,
    workers: Workers,
}

impl<R: Observe + Strategy> Batch<R> {
    /// Starts `size` games, and plays each up to the caller's first decision.
    pub fn new(
        rules: Arc<R>,
        size: usize,
        seed: u64,
        options: Options,
        workers: Workers,
        may_go_on: MayGoOn,
    ) -> Result<Self, Fault> {
        let dealer = Dealer::new(rules, seed, options)?;
        let mut batch = Batch::resume(dealer, vec![Progress::default(); size], workers)?;
        batch.try_each(may_go_on, |dealer, _, slot, may_go_on| {
            dealer.play_to_caller(slot, false, may_go_on)?;
            slot.list_legal(&*dealer.rules);
            Ok(())
        })?;
        Ok(batch)
    }

    fn resume(dealer: Dealer<R>, games: Vec<Progress>, workers: Workers) -> Result<Self, Fault> {
        ensure!((1..=MAX_BATCH).contains(&games.len()), "size must be from 1 to {MAX_BATCH}");
        let mut slots = Vec::with_capacity(games.len());
        for (index, game) in games.into_iter().enumerate() {
            slots.push(dealer.replay(index, game)?);
        }
        Ok(Batch { dealer: Arc::new(dealer), slots, states: FxHashMap::default(), workers })
    }

    /// An independent batch with the same games, now and to come.
    pub fn copy(&self) -> Result<Self, Fault> {
        let (dealer, workers) = (Arc::clone(&self.dealer), Workers::new(self.workers.threads())?);
        Ok(Batch { dealer, slots: self.slots.clone(), states: FxHashMap::default(), workers })
    }

    /// The text that [`Batch::unpickle`] turns into a copy.
    pub fn pickle(&self) -> String {
        let pickle = Pickle {
            format: FORMAT,
            rules: R::REVISION,
            seed: self.dealer.seed,
            threads: self.workers.threads(),
            options: self.dealer.options.clone(),
            games: self.progress(),
        };
        serde_json::to_string(&pickle).expect("the engine's own types are valid JSON")
    }

    /// Rebuilds a batch by playing its games in progress again.
    pub fn unpickle(rules: Arc<R>, text: &str) -> Result<Self, Fault> {
        let pickle: Pickle = versioned(text, "a pickle", FORMAT)?;
        check_version("rules", pickle.rules, R::REVISION)?;
        let dealer = Dealer::new(rules, pickle.seed, pickle.options)?;
        let batch = Batch::resume(dealer, pickle.games, Workers::new(pickle.threads)?)?;
        for (index, slot) in batch.slots.iter().enumerate() {
            ensure!(batch.dealer.can_rest(slot), "game {index} is not at the caller's turn");
        }
        Ok(batch)
    }

    /// How many games there are.
    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// The layout of its observations.
    pub fn layout(&self) -> &Layout {
        &self.dealer.layout
    }

    /// The game at `index`, with its history.
    pub fn state(&mut self, index: usize) -> &State<R> {
        let slot = &self.slots[index];
        let (seed, decisions) = (self.dealer.game_seed(slot), &slot.progress.decisions);
        if self.states.get(&index).is_none_or(|(state, _)| state.seed() != seed) {
            self.states.insert(index, (State::new(Arc::clone(&self.dealer.rules), seed, false), 0));
        }
        let (state, played) = self.states.get_mut(&index).expect("it was just put there");
        decisions[*played..].iter().for_each(|&action| state.advance(action, &mut ()));
        *played = decisions.len();
        state
    }

    /// Carries out one [`Order`] in each game, and writes where that leads to the game's [`Row`].
    ///
    /// If an action is illegal, or `may_go_on` stops the opponents, no game and no row changes.
    pub fn advance(
        &mut self,
        orders: &[Order],
        rows: &mut [Row],
        may_go_on: MayGoOn,
    ) -> Result<(), Error> {
        self.check(orders)?;
        if self.dealer.options.opponents.is_empty() {
            // One pass, so that a position is shown while it is in the cache.
            return self.show(orders, rows, |dealer, index, slot| {
                dealer.obey(slot, orders[index], &|| true)
            });
        }
        let before = self.progress();
        let played = self.try_each(may_go_on, |dealer, index, slot, may_go_on| {
            dealer.obey(slot, orders[index], may_go_on)
        });
        if let Err(fault) = played {
            self.return_to(before);
            return Err(Error::Setup(fault));
        }
        self.show(orders, rows, |_, _, _| Ok(()))
    }

    /// Writes every seat's last observation of the game that has just ended at `index`.
    pub fn observe_ending(&self, index: usize, mut out: Values) {
        let Dealer { rules, layout, players, .. } = &*self.dealer;
        let last = self.slots[index].ending.as_ref().expect("a game has just ended there");
        for seat in Seat::all(*players) {
            let out = out.take(layout.size()).expect("there is room for every seat");
            layout.observe(&**rules, last, seat, out);
        }
    }

    fn check(&mut self, orders: &[Order]) -> Result<(), Illegal> {
        for (index, &order) in orders.iter().enumerate() {
            match order {
                Order::Play(action) if !self.slots[index].lists(action) => {
                    self.state(index).decode(action).map_err(|Illegal { reason, message }| {
                        Illegal { reason, message: format!("game {index}: {message}") }
                    })?;
                }
                // It may deal the same game again, which its seed would not tell.
                Order::Reseed(_) => drop(self.states.remove(&index)),
                _ => {}
            }
        }
        Ok(())
    }

    fn progress(&self) -> Vec<Progress> {
        self.slots.iter().map(|slot| slot.progress.clone()).collect()
    }

    fn return_to(&mut self, before: Vec<Progress>) {
        for (index, (slot, before)) in self.slots.iter_mut().zip(before).enumerate() {
            if slot.progress != before {
                *slot = self.dealer.replay(index, before).expect("it was played before");
            }
        }
    }

    /// Runs slow work on every slot, until it fails on one.
    fn try_each(
        &mut self,
        may_go_on: MayGoOn,
        work: impl Fn(&Dealer<R>, usize, &mut Slot<R::Position>, MayGoOn) -> Result<(), Fault> + Sync,
    ) -> Result<(), Fault> {
        let failure = OnceLock::new();
        self.workers.for_each_watched(&mut self.slots, may_go_on, |index, slot, may_go_on| {
            if failure.get().is_none() {
                work(&self.dealer, index, slot, may_go_on)
                    .unwrap_or_else(|it| drop(failure.set(it)));
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// Makes a quick change to each slot that is not to stay, and fills its row.
    fn show(
        &mut self,
        orders: &[Order],
        rows: &mut [Row],
        change: impl Fn(&Dealer<R>, usize, &mut Slot<R::Position>) -> Result<(), Fault> + Sync,
    ) -> Result<(), Error> {
        let failure = OnceLock::new();
        let mut pairs: Vec<_> = self.slots.iter_mut().zip(rows).collect();
        self.workers.for_each(&mut pairs, |index, (slot, row)| {
            if matches!(orders[index], Order::Stay) {
                return;
            }
            change(&self.dealer, index, slot).unwrap_or_else(|it| drop(failure.set(it)));
            self.dealer.show(slot, row);
        });
        failure.into_inner().map_or(Ok(()), |fault| Err(Error::Setup(fault)))
    }
}
