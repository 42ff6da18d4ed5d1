//! Each game's types behind trait objects, so that one Python class serves every game.

pub mod afterstates;
pub mod batch;
pub mod bots;
pub mod fuzzing;
pub mod game;
pub mod guided;
pub mod replay;
pub mod rules;
pub mod scoring;
pub mod state;
