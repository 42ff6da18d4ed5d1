//! Data structures that know nothing about games.

pub mod bits;
pub mod union_find;
