//! Many games in which one evaluator's search plays every seat, for training.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;

use super::bots::final_returns;
use super::network::{Judge, Network};
use super::playing::Playing;
use super::search::{Answers, Guided, Leaf, LeafRow, Settings};
use super::workers::{MayGoOn, Workers};
use super::{Layout, Observe, Returns, Strategy};
use crate::{Action, Actor, Fault, Rng, Scores, Seat, ensure};

/// The stream of a game's seed from which its searches take theirs. No game has so many dice.
const SEARCH_STREAM: u64 = u64::MAX;

/// One game's decisions, with what the search made of each.
#[derive(Default)]
pub struct Episode {
    /// The game's seed. With `actions`, it is enough to play the game again.
    pub seed: u64,
    /// The action that was played at each decision.
    pub actions: Vec<Action>,
    /// By decision: who made it, and what the search expected for each seat.
    pub verdicts: Vec<(Seat, Returns)>,
    /// Each decision's improved policy over its legal actions, end to end.
    pub policies: Vec<f32>,
    /// Each seat's final return.
    pub returns: Returns,
    /// Each seat's final score.
    pub scores: Scores,
}

/// One place, where game follows game.
struct Table<R: Strategy> {
    /// The seeds of its games, so that none depends on how fast the other tables go.
    seeds: Rng,
    game: Playing<R::Position>,
    search: Guided<R>,
    episode: Episode,
    finished: Vec<Episode>,
}

impl<R: Strategy> Table<R> {
    fn new(rules: &Arc<R>, mut seeds: Rng, settings: Settings) -> Result<Self, Fault> {
        let episode = Episode { seed: seeds.next_u64(), ..Episode::default() };
        let game = Playing::start(&**rules, &rules.start(), episode.seed);
        let Actor::Player(seat) = rules.actor(&game.position) else {
            return Err("this game ends before anyone has a move".into());
        };
        let seed = Rng::number_of_branch(episode.seed, SEARCH_STREAM, 0);
        let search = Guided::new(Arc::clone(rules), &game.position, seat, seed, settings);
        Ok(Table { seeds, game, search, episode, finished: Vec::new() })
    }

    /// Plays the move of a search that is over, and starts the next search.
    fn decide(&mut self, rules: &R) {
        let Table { game, search, episode, .. } = self;
        let Actor::Player(seat) = rules.actor(&game.position) else {
            unreachable!("it was searched")
        };
        episode.verdicts.push((seat, search.policy(&mut episode.policies)));
        episode.actions.push(search.best());
        game.play(rules, episode.actions[episode.actions.len() - 1]);
        loop {
            if let Actor::Player(seat) = rules.actor(&game.position) {
                let seed = Rng::number_of_branch(
                    episode.seed,
                    SEARCH_STREAM,
                    episode.actions.len() as u64,
                );
                return search.restart(&game.position, seat, seed);
            }
            episode.returns = final_returns(rules, &game.position);
            episode.scores = rules.outcome(&game.position).scores;
            let next = Episode { seed: self.seeds.next_u64(), ..Episode::default() };
            self.finished.push(std::mem::replace(episode, next));
            *game = Playing::start(rules, &rules.start(), episode.seed);
        }
    }
}

/// Games in which a [`Guided`] search plays every seat, with their leaves evaluated together.
///
/// Call [`SelfPlay::ask`] and [`SelfPlay::answer`] in turn, and collect [`SelfPlay::finished`].
pub struct SelfPlay<R: Strategy> {
    rules: Arc<R>,
    tables: Vec<Table<R>>,
    finished: VecDeque<Episode>,
    workers: Workers,
}

impl<R: Strategy + Observe> SelfPlay<R> {
    /// Starts `size` games.
    pub fn new(
        rules: Arc<R>,
        size: usize,
        seed: u64,
        settings: Settings,
        workers: Workers,
    ) -> Result<Self, Fault> {
        ensure!(size > 0, "size must be at least 1");
        let table = |index| Table::new(&rules, Rng::branch(seed, index), settings);
        let tables = (0..size as u64).map(table).collect::<Result<_, _>>()?;
        Ok(SelfPlay { rules, tables, finished: VecDeque::new(), workers })
    }

    /// Plays on until each game has a leaf to evaluate, and writes a row for each.
    ///
    /// Until they are answered, it writes the same leaves again. If `may_go_on` returns false, some
    /// rows may be left out, and the next call goes on from there.
    pub fn ask(&mut self, layout: &Layout, rows: &mut [LeafRow], may_go_on: MayGoOn) {
        let rules = &*self.rules;
        let mut pairs: Vec<_> = self.tables.iter_mut().zip(rows).collect();
        self.workers.for_each_watched(&mut pairs, may_go_on, |_, (table, row), may_go_on| {
            // Asking reads the clock. It takes many simulations that need no evaluator to be slow.
            let asked = Cell::new(0u32);
            let is_stopped = Cell::new(false);
            let seldom = || {
                asked.set(asked.get() + 1);
                is_stopped.set(is_stopped.get() || asked.get().is_multiple_of(256) && !may_go_on());
                !is_stopped.get()
            };
            while table.search.gather(1, &seldom) == 0 {
                if is_stopped.get() {
                    return;
                }
                table.decide(rules);
            }
            table.search.leaves().for_each(|leaf| leaf.show(rules, layout, row));
        });
        self.collect();
    }

    /// The leaves that wait to be judged. After [`SelfPlay::ask`] each game has one.
    pub fn leaves(&self) -> impl Iterator<Item = &Leaf<R::Position>> {
        self.tables.iter().flat_map(|table| table.search.leaves())
    }

    /// Takes the evaluator's answers, one row for each game. They must have passed
    /// [`Answers::check`].
    pub fn answer(&mut self, answers: Answers) {
        self.workers.for_each(&mut self.tables, |index, table| table.search.answer(answers, index));
    }

    /// Has a network play up to `games` of the games in progress to their ends.
    pub fn play_out(&mut self, network: &Network, games: usize, may_go_on: MayGoOn) {
        let (rules, games) = (&*self.rules, games.min(self.tables.len()));
        self.workers.for_each_watched(
            &mut self.tables[..games],
            may_go_on,
            |_, table, may_go_on| {
                let mut judge = Judge::new(network);
                while table.finished.is_empty() {
                    judge.run(&mut table.search, may_go_on);
                    if !may_go_on() {
                        return;
                    }
                    table.decide(rules);
                }
            },
        );
        self.collect();
    }

    fn collect(&mut self) {
        self.finished.extend(self.tables.iter_mut().flat_map(|table| table.finished.drain(..)));
    }

    /// The games that have ended and have not been taken, oldest first.
    pub fn finished(&mut self) -> &mut VecDeque<Episode> {
        &mut self.finished
    }
}
