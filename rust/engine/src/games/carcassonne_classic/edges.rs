//! The names of a tile's parts: sides for roads and cities, and half-edges for farms.

use crate::core::keyword::Keyword;
use crate::games::tabletop::Side;

crate::keywords! {
    /// Names a part of a tile by where it meets the tile's border.
    ///
    /// A road or city is named by a side. A farm is named by one of the eight half-edges, which run
    /// clockwise from the north-west corner, or else is `Inner`.
    pub enum Edge("edge") {
        /// The north side.
        N = "N",
        /// The east side.
        E = "E",
        /// The south side.
        S = "S",
        /// The west side.
        W = "W",
        /// The west half of the north side.
        Nnw = "NNW",
        /// The east half of the north side.
        Nne = "NNE",
        /// The north half of the east side.
        Ene = "ENE",
        /// The south half of the east side.
        Ese = "ESE",
        /// The east half of the south side.
        Sse = "SSE",
        /// The west half of the south side.
        Ssw = "SSW",
        /// The south half of the west side.
        Wsw = "WSW",
        /// The north half of the west side.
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
