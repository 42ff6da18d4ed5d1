//! The games.

pub mod carcassonne;
pub mod constellations;
pub mod starfarers;
pub mod tabletop;
