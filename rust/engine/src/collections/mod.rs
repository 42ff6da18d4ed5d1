//! Data structures that know nothing about games.

pub mod bits;
