//! Rules engines for three space board games, behind one trait.
//!
//! A game implements [`Rules`]. Everything else here ([`State`], records, playouts) is written
//! once against that trait.

pub mod bits;
pub mod error;
pub mod generator;
mod history;
pub mod input;
pub mod keyword;
pub mod notation;
pub mod pickle;
pub mod playouts;
pub mod record;
pub mod rules;
pub mod seat;
pub mod snapshot;
pub mod state;
mod transcript;
pub mod workers;

pub use error::{Error, Fault, Illegal, Reason};
pub use generator::Generator;
pub use rules::{Action, Actor, Bounds, Kind, Outcome, Rules, Secret, Sink};
pub use seat::{MAX_PLAYERS, Seat, SeatSet, Viewer};
pub use state::State;
