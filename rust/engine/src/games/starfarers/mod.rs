//! CATAN Starfarers. The rule numbers S1 to S36 are those of `docs/starfarers.md`.
//!
//! Each part imports only from those before it. First the data: `components`, `board`, `position`,
//! `moves`, `options`, `game`. Then `rules`. Then what is built on them: `hidden`, `formats`, `ai`,
//! `questions`, `score_sheet`.

mod ai;
mod board;
mod components;
mod formats;
mod game;
mod hidden;
mod moves;
mod options;
mod position;
mod questions;
mod rules;
mod score_sheet;
#[cfg(test)]
mod tests;

pub use self::board::{Hex, Intersection, Spot};
pub use self::components::{
    Branch, Cards, Contest, Disc, FriendshipCard, Hazard, People, Question, Resource, Rolls,
    ShipKind, Upgrade,
};
pub use self::formats::Snapshot;
pub use self::game::Starfarers;
pub use self::hidden::View;
pub use self::moves::{CardCause, Event, Move, PointCause};
pub use self::options::{Options, Setup};
pub use self::position::{Position, Task, TaskKind};
