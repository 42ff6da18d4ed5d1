//! The classes and functions that Python sees.

pub mod afterstates;
pub mod batch;
pub mod bots;
pub mod files;
pub mod fuzzing;
pub mod games;
pub mod guided;
pub mod network;
pub mod plain;
pub mod playouts;
pub mod replay;
pub mod rules;
pub mod state;
