//! What a game is: its rules, seats and chance, and a game in progress with its history.

pub mod error;
pub(crate) mod history;
pub mod key;
pub mod keyword;
pub mod notation;
pub(crate) mod past;
pub mod questions;
pub mod reasons;
pub(crate) mod recap;
pub mod rng;
pub mod rules;
pub mod scoring;
pub mod seat;
pub mod secrets;
pub mod state;
pub(crate) mod transcript;
