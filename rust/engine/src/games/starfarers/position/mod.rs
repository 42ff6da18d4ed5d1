//! A game at one step, as plain data. The rules that change it are in `rules`.

mod knowledge;
mod player;
#[expect(clippy::module_inception, reason = "it holds the type of that name")]
mod position;
mod sector;
mod summary;
mod task;
mod turn;

pub use self::knowledge::{Knowledge, OBSERVERS, PUBLIC};
pub use self::player::{Player, SEATS, Ship, ShipStatus};
pub use self::position::{MAX_PENDING, Position, Range};
pub use self::sector::{Cleared, Sector};
pub use self::summary::{BoardSummary, Threat};
pub use self::task::{Task, TaskKind};
pub use self::turn::{Bid, Encounter, Flight, Moving, Phase, Stance};
