//! Values on their way between Python and the engine.

pub mod arguments;
pub mod arrays;
pub mod classes;
pub mod errors;
pub mod moves;
pub mod objects;
pub mod shortcuts;
pub mod watch;
