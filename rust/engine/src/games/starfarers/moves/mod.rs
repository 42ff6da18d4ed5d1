//! Moves, their ids, and the events that they cause.

mod action_set;
mod block;
mod events;
pub mod ids;
mod kinds;

pub use self::action_set::{ActionSet, PlacedList, bits_where};
pub use self::block::IdBlock;
pub use self::events::{CardCause, Event, PointCause};
pub use self::kinds::Move;
