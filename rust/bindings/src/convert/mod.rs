//! Values on their way between Python and the engine.

pub mod arguments;
pub mod classes;
pub mod errors;
pub mod moves;
pub mod objects;
pub mod watch;
