//! What users type and store: moves as text, records, positions and pickles.

pub mod input;
pub mod options;
pub mod pickle;
pub mod record;
pub mod snapshot;
pub mod words;

pub use options::FromOptions;
pub use snapshot::Storable;
