//! Moves as text, and positions as documents.

mod notation;
mod restore;
mod snapshot;

pub use self::snapshot::Snapshot;
