//! What Python asks of a batch.

use std::sync::Arc;

use astroludo_engine::ai::batch::{Batch, Order, Row};
use astroludo_engine::ai::workers::MayGoOn;
use astroludo_engine::ai::{Layout, Values};
use astroludo_engine::games::Game;
use astroludo_engine::{Error, Fault};

use super::game::TypedGame;
use super::state::AnyState;

pub struct TypedBatch<R: Game> {
    pub game: Arc<TypedGame<R>>,
    pub batch: Batch<R>,
}

pub trait AnyBatch: Send + Sync {
    fn advance(
        &mut self,
        orders: &[Order],
        rows: &mut [Row],
        may_go_on: MayGoOn,
    ) -> Result<(), Error>;
    fn observe_ending(&self, index: usize, out: Values);
    fn state(&mut self, index: usize) -> Box<dyn AnyState>;
    fn size(&self) -> usize;
    fn layout(&self) -> &Layout;
    fn copy(&self) -> Result<Box<dyn AnyBatch>, Fault>;
    fn pickle(&self) -> String;
}

impl<R: Game> AnyBatch for TypedBatch<R> {
    fn advance(
        &mut self,
        orders: &[Order],
        rows: &mut [Row],
        may_go_on: MayGoOn,
    ) -> Result<(), Error> {
        self.batch.advance(orders, rows, may_go_on)
    }

    fn observe_ending(&self, index: usize, out: Values) {
        self.batch.observe_ending(index, out);
    }

    fn state(&mut self, index: usize) -> Box<dyn AnyState> {
        self.game.clone().adopt(self.batch.state(index).clone())
    }

    fn size(&self) -> usize {
        self.batch.size()
    }

    fn layout(&self) -> &Layout {
        self.batch.layout()
    }

    fn copy(&self) -> Result<Box<dyn AnyBatch>, Fault> {
        Ok(Box::new(TypedBatch { game: self.game.clone(), batch: self.batch.copy()? }))
    }

    fn pickle(&self) -> String {
        self.batch.pickle()
    }
}
