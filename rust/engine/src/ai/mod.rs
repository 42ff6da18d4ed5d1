//! What game AIs need beyond the rules: observations, batches, bots and search.

pub mod afterstates;
pub mod batch;
mod bots;
mod layout;
mod observation;
pub mod playouts;
mod search;
pub mod sheet;
pub mod workers;

pub use bots::{Strategy, greedy_action, random_action, win_chances};
pub use layout::{Column, ColumnKind, Layout, Part};
pub use observation::{FloatSheet, Observe, Values};
pub use search::{MoveReport, Search};
