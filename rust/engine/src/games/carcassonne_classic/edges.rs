//! The names of a tile's parts: sides for roads and cities, and half-edges for farms.

use crate::core::keyword::Keyword;
use crate::games::tabletop::Side;

crate::keywords! {
    /// The four sides, the eight half-edges clockwise from the north-west corner, and neither.
    pub enum Edge("edge") {
        N = "N",
        E = "E",
        S = "S",
        W = "W",
        Nnw = "NNW",
        Nne = "NNE",
        Ene = "ENE",
        Ese = "ESE",
        Sse = "SSE",
        Ssw = "SSW",
        Wsw = "WSW",
        Wnw = "WNW",
        /// A farm that touches no edge.
        Inner = "inner",
    }
}

/// A half-edge from 0, so that side s has 2s and 2s + 1; or [`INNER`].
pub type Half = usize;

pub const HALVES: usize = 8;
pub const INNER: Half = HALVES;

impl Edge {
    pub(super) fn of_side(side: Side) -> Edge {
        Edge::ALL[side.index()]
    }

    pub(super) fn of_half(half: Half) -> Edge {
        Edge::ALL[Edge::Nnw.index() + half]
    }

    /// The side, or else the half.
    pub(super) fn split(self) -> Result<Side, Half> {
        self.index().checked_sub(Edge::Nnw.index()).map_or(Ok(Side::at(self.index())), Err)
    }
}

/// The half-edge of a neighbor that touches this one. Across a border, clockwise runs backward.
#[inline]
pub fn across(half: Half) -> Half {
    ((half + HALVES / 2) % HALVES) ^ 1
}
