//! What game AIs need beyond the rules: observations, batches, bots, search and self-play.

pub mod afterstates;
pub mod batch;
mod bots;
mod heuristics;
mod layout;
mod network;
mod observation;
mod playing;
pub mod playouts;
pub mod replay;
pub mod search;
pub mod self_play;
pub mod sheet;
pub mod workers;

pub use bots::{Returns, Strategy, greedy_action, greedy_ratings, random_action, win_chances};
pub use heuristics::{Notes, ranked};
pub use layout::{Column, ColumnKind, Layout, Part};
pub use network::{Judge, Network};
pub use observation::{FloatSheet, Observe, Values};
