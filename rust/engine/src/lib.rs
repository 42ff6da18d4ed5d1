//! Rules engines for three space board games, behind a few small traits.
//!
//! A game implements [`Rules`] and the other parts of [`games::Game`]. All else here ([`State`],
//! records, playouts, search) is written once against them. Each room imports only from those
//! before it: [`collections`], [`core`], [`formats`], [`ai`], [`fuzzing`], [`games`].

pub mod ai;
pub mod collections;
pub mod core;
pub mod formats;
pub mod fuzzing;
pub mod games;

pub use self::core::error::{Error, Fault, Illegal, Reason, at, quoted};
pub use self::core::notation::{Kind, Notation};
pub use self::core::questions::Questions;
pub use self::core::rng::Rng;
pub use self::core::rules::{Action, Actor, Bounds, Outcome, Rules, Sink};
pub use self::core::scoring::{Scores, Scoring, Trial};
pub use self::core::seat::{MAX_PLAYERS, Seat, SeatSet, Viewer};
pub use self::core::secrets::{NothingHidden, Secret, Secrets};
pub use self::core::state::State;
