//! What game AIs need beyond the rules: observations, batches, bots and search.

mod batch;
mod bots;
mod observation;
pub mod playouts;
mod search;
pub mod workers;

pub use batch::{Batch, MAX_BATCH, Row};
pub use bots::{Strategy, greedy_action, random_action, win_chances};
pub use observation::{Column, Layout, Observe, Part, Sheet};
pub use search::{MoveReport, Search};
