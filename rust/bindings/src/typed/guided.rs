//! Searches that an evaluator guides, alone and in self-play, for any game.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;

use astroludo_engine::ai::search::{Answers, Findings, Guided, Leaf, LeafRow, Settings};
use astroludo_engine::ai::self_play::{Episode, SelfPlay};
use astroludo_engine::ai::workers::{MayGoOn, Workers};
use astroludo_engine::ai::{Judge, Layout, Network};
use astroludo_engine::games::Game;
use astroludo_engine::{Action, Fault, Seat, State};

use super::game::{TypedGame, TypedState};
use super::state::AnyState;

/// A [`Guided`] or a [`SelfPlay`], with its game.
struct Typed<R: Game, T> {
    game: Arc<TypedGame<R>>,
    inner: T,
}

impl<R: Game, T> Typed<R, T> {
    fn state_at(&self, leaf: &Leaf<R::Position>) -> Box<dyn AnyState> {
        let (rules, position) = (Arc::clone(&self.game.rules), Box::new(*leaf.position()));
        Arc::clone(&self.game).adopt(State::starting_at(rules, position, leaf.seed(), false))
    }
}

/// What shows leaves to an evaluator.
pub trait AnyAsker: Send + Sync {
    /// Fills the first of `rows`, and says how many.
    fn ask(&mut self, layout: &Layout, rows: &mut [LeafRow], may_go_on: MayGoOn) -> usize;
    /// Takes a row for each leaf that was shown. If one is faulty, it takes none.
    fn answer(&mut self, answers: Answers) -> Result<(), Fault>;
    fn state(&self, index: usize) -> Option<Box<dyn AnyState>>;
}

pub trait AnyGuided: AnyAsker {
    fn run(&mut self, network: &Network, may_go_on: MayGoOn) -> Result<(), Fault>;
    fn best(&self) -> Action;
    fn findings(&self) -> Findings;
}

pub trait AnySelfPlay: AnyAsker {
    fn play_out(
        &mut self,
        network: &Network,
        games: usize,
        may_go_on: MayGoOn,
    ) -> Result<(), Fault>;
    fn finished(&mut self) -> &mut VecDeque<Episode>;
}

/// What can start them.
pub trait AnyGuides {
    /// `state` must be of this game.
    fn guided(
        &self,
        state: &dyn AnyState,
        seat: Seat,
        seed: u64,
        settings: Settings,
    ) -> Box<dyn AnyGuided>;
    fn self_play(
        self: Arc<Self>,
        size: usize,
        seed: u64,
        settings: Settings,
        workers: Workers,
    ) -> Result<Box<dyn AnySelfPlay>, Fault>;
}

impl<R: Game> AnyGuides for TypedGame<R> {
    fn guided(
        &self,
        state: &dyn AnyState,
        seat: Seat,
        seed: u64,
        settings: Settings,
    ) -> Box<dyn AnyGuided> {
        let TypedState::<R> { game, state } =
            (state as &dyn Any).downcast_ref().expect("it is of this game");
        let inner = Guided::new(Arc::clone(&game.rules), state.position(), seat, seed, settings);
        Box::new(Typed { game: Arc::clone(game), inner })
    }

    fn self_play(
        self: Arc<Self>,
        size: usize,
        seed: u64,
        settings: Settings,
        workers: Workers,
    ) -> Result<Box<dyn AnySelfPlay>, Fault> {
        let inner = SelfPlay::new(Arc::clone(&self.rules), size, seed, settings, workers)?;
        Ok(Box::new(Typed { game: self, inner }))
    }
}

impl<R: Game> AnyAsker for Typed<R, Guided<R>> {
    fn ask(&mut self, layout: &Layout, rows: &mut [LeafRow], may_go_on: MayGoOn) -> usize {
        let count = self.inner.gather(rows.len(), may_go_on);
        self.inner
            .leaves()
            .zip(rows)
            .for_each(|(leaf, row)| leaf.show(&*self.game.rules, layout, row));
        count
    }

    fn answer(&mut self, answers: Answers) -> Result<(), Fault> {
        answers.check(&*self.game.rules, self.inner.leaves())?;
        self.inner.answer(answers, 0);
        Ok(())
    }

    fn state(&self, index: usize) -> Option<Box<dyn AnyState>> {
        self.inner.leaves().nth(index).map(|leaf| self.state_at(leaf))
    }
}

impl<R: Game> AnyGuided for Typed<R, Guided<R>> {
    fn run(&mut self, network: &Network, may_go_on: MayGoOn) -> Result<(), Fault> {
        network.require_game::<R>()?;
        Judge::new(network).run(&mut self.inner, may_go_on);
        Ok(())
    }

    fn best(&self) -> Action {
        self.inner.best()
    }

    fn findings(&self) -> Findings {
        self.inner.findings()
    }
}

impl<R: Game> AnyAsker for Typed<R, SelfPlay<R>> {
    fn ask(&mut self, layout: &Layout, rows: &mut [LeafRow], may_go_on: MayGoOn) -> usize {
        self.inner.ask(layout, rows, may_go_on);
        rows.len()
    }

    fn answer(&mut self, answers: Answers) -> Result<(), Fault> {
        answers.check(&*self.game.rules, self.inner.leaves())?;
        self.inner.answer(answers);
        Ok(())
    }

    fn state(&self, index: usize) -> Option<Box<dyn AnyState>> {
        self.inner.leaves().nth(index).map(|leaf| self.state_at(leaf))
    }
}

impl<R: Game> AnySelfPlay for Typed<R, SelfPlay<R>> {
    fn play_out(
        &mut self,
        network: &Network,
        games: usize,
        may_go_on: MayGoOn,
    ) -> Result<(), Fault> {
        network.require_game::<R>()?;
        self.inner.play_out(network, games, may_go_on);
        Ok(())
    }

    fn finished(&mut self) -> &mut VecDeque<Episode> {
        self.inner.finished()
    }
}
