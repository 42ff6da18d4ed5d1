//! Training rows from their games' seeds and decisions, for any game.

use astroludo_engine::ai::replay::{Moment, Replay};
use astroludo_engine::ai::workers::MayGoOn;
use astroludo_engine::ai::{Layout, Values};
use astroludo_engine::games::Game;
use astroludo_engine::{Action, Fault, ensure};

use super::game::TypedGame;

/// Reading the clock costs as much as a row, so Ctrl-C is not looked for after each.
const ROWS_PER_LOOK: usize = 64;

/// Some decisions, each with the symmetry in which it is to be shown.
pub struct Rows<'a> {
    pub rows: &'a [(Moment<'a>, usize)],
    pub may_go_on: MayGoOn<'a>,
}

impl<'a> Rows<'a> {
    fn try_each<R: Game>(
        &self,
        mut work: impl FnMut(Moment<'a>, usize) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for rows in self.rows.chunks(ROWS_PER_LOOK).take_while(|_| (self.may_go_on)()) {
            for &(moment, turns) in rows {
                ensure!(turns < R::SYMMETRIES, "{} has no symmetry {turns}", R::NAME);
                work(moment, turns)?;
            }
        }
        Ok(())
    }
}

/// Each row's legal actions end to end, how many it has, and the one that was played.
pub type Listing = (Vec<Action>, Vec<i64>, Vec<i64>);

pub trait AnyReplay {
    fn symmetries(&self) -> usize;
    fn heuristic_names(&self) -> Vec<String>;
    fn observe_rows(&self, rows: Rows, layout: &Layout, out: Values) -> Result<(), Fault>;
    fn list_rows(&self, rows: Rows) -> Result<Listing, Fault>;
    fn heuristics_of_rows(&self, rows: Rows) -> Result<Vec<f32>, Fault>;
}

impl<R: Game> AnyReplay for TypedGame<R> {
    fn symmetries(&self) -> usize {
        R::SYMMETRIES
    }

    fn heuristic_names(&self) -> Vec<String> {
        self.rules.heuristic_names()
    }

    fn observe_rows(&self, rows: Rows, layout: &Layout, mut out: Values) -> Result<(), Fault> {
        let (mut replay, size) = (Replay::new(&*self.rules), layout.size());
        rows.try_each::<R>(|moment, turns| {
            replay.observe(moment, turns, layout, out.take(size).expect("there is room for each"))
        })
    }

    fn list_rows(&self, rows: Rows) -> Result<Listing, Fault> {
        let mut replay = Replay::new(&*self.rules);
        let (mut legal, mut counts, mut played) = Listing::default();
        rows.try_each::<R>(|moment, turns| {
            let before = legal.len();
            played.push(replay.list(moment, turns, &mut legal)?.into());
            counts.push((legal.len() - before) as i64);
            Ok(())
        })?;
        Ok((legal, counts, played))
    }

    fn heuristics_of_rows(&self, rows: Rows) -> Result<Vec<f32>, Fault> {
        let (mut replay, mut values) = (Replay::new(&*self.rules), Vec::new());
        rows.try_each::<R>(|moment, _| replay.heuristics(moment, &mut values))?;
        Ok(values)
    }
}
