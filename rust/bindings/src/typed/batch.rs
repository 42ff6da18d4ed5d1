//! What Python asks of a batch.

use std::sync::Arc;

use astroludo_engine::ai::{Batch, Row};
use astroludo_engine::games::Game;
use astroludo_engine::{Fault, Illegal};

use super::game::TypedGame;
use super::state::AnyState;

pub struct TypedBatch<R: Game> {
    pub game: Arc<TypedGame<R>>,
    pub batch: Batch<R>,
}

pub trait AnyBatch: Send + Sync {
    /// Resets if there are no actions.
    fn advance(&mut self, actions: Option<&[i64]>, rows: &mut [Row]) -> Result<(), Illegal>;
    fn state(&mut self, index: usize) -> Box<dyn AnyState>;
    fn size(&self) -> usize;
    fn copy(&self) -> Result<Box<dyn AnyBatch>, Fault>;
    fn pickle(&self) -> String;
}

impl<R: Game> AnyBatch for TypedBatch<R> {
    fn advance(&mut self, actions: Option<&[i64]>, rows: &mut [Row]) -> Result<(), Illegal> {
        let Some(actions) = actions else {
            self.batch.reset(rows);
            return Ok(());
        };
        self.batch.step(actions, rows).map_err(|(index, Illegal { reason, message })| Illegal {
            reason,
            message: format!("game {index}: {message}"),
        })
    }

    fn state(&mut self, index: usize) -> Box<dyn AnyState> {
        self.game.clone().adopt(self.batch.state(index).clone())
    }

    fn size(&self) -> usize {
        self.batch.size()
    }

    fn copy(&self) -> Result<Box<dyn AnyBatch>, Fault> {
        Ok(Box::new(TypedBatch { game: self.game.clone(), batch: self.batch.copy()? }))
    }

    fn pickle(&self) -> String {
        self.batch.pickle()
    }
}
