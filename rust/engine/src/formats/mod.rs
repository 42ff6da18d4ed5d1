//! What users type and store: moves as text, records, positions and pickles.

pub mod input;
pub mod notation;
pub mod pickle;
pub mod record;
pub mod snapshot;
