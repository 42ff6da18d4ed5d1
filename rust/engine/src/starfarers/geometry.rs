//! Intersections as bits, and flight along lanes as shifts of a bit set.
//!
//! Between two columns of hexes runs a zigzag *strip* with one intersection at each `y`. A strip
//! takes 32 bits, so a lane along it is a shift by 1 and a lane to the next strip a shift by 32.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::bits::BitSet;

/// A corner of the hexes, as `(x, y)`. It need not be on the board.
pub type Intersection = (i16, i16);
/// A hex, as `(column, y)`.
pub type Hex = (i16, i16);

/// Eleven columns have twelve strips, two to a word.
const WORDS: usize = 6;
const STRIP: i16 = 32;
/// Every [`Spot`] is below this.
pub const SPOTS: usize = 64 * WORDS;

/// A set of intersections.
pub type Region = BitSet<WORDS>;

/// An intersection as its bit in a [`Region`]. It is stored and shown as `(x, y)`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(into = "Intersection", try_from = "Intersection")]
pub struct Spot(u16);

impl Spot {
    /// The spot of a region's member.
    pub fn from_bit(bit: usize) -> Spot {
        Spot(bit as u16)
    }

    /// The member that stands for this spot in a region.
    pub fn bit(self) -> usize {
        usize::from(self.0)
    }

    /// The spot at `(x, y)`, if hexes can have a corner there.
    pub fn at((x, y): Intersection) -> Option<Spot> {
        let strip = x.div_euclid(3) + 1;
        let fits = (0..2 * WORDS as i16).contains(&strip) && (-1..STRIP - 1).contains(&y);
        fits.then(|| Spot((STRIP * strip + y + 1) as u16)).filter(|spot| spot.xy() == (x, y))
    }

    /// The coordinates.
    pub fn xy(self) -> Intersection {
        let (column, y) = (self.0 as i16 / STRIP - 1, self.0 as i16 % STRIP - 1);
        (3 * column + 1 + ((column + y) & 1), y)
    }

    /// The region of this spot alone.
    pub fn region(self) -> Region {
        let (word, bit) = (self.bit() / 64, 1 << (self.bit() % 64));
        BitSet(std::array::from_fn(|index| if index == word { bit } else { 0 }))
    }

    /// Whether `region` holds this spot.
    pub fn is_in(self, region: &Region) -> bool {
        region.contains(self.bit())
    }
}

impl From<Spot> for Intersection {
    fn from(spot: Spot) -> Intersection {
        spot.xy()
    }
}

impl TryFrom<Intersection> for Spot {
    type Error = Fault;

    fn try_from(at: Intersection) -> Result<Spot, Fault> {
        Spot::at(at).ok_or_else(|| off_board(at))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = self.xy();
        write!(f, "{x},{y}")
    }
}

/// The complaint about coordinates that name no intersection.
pub fn off_board((x, y): Intersection) -> Fault {
    format!("{x},{y} is not an intersection of the board")
}

/// The members of a region, ascending.
pub fn spots(region: Region) -> impl Iterator<Item = Spot> {
    region.iter().map(Spot::from_bit)
}

/// The corners of a hex, clockwise.
pub fn corners((column, y): Hex) -> [Intersection; 6] {
    [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)].map(|(dx, dy)| (3 * column + dx, y + dy))
}

/// The lanes of a board, each marked at its lower-numbered end.
#[derive(Clone, Debug, Default)]
pub struct Lanes {
    along: Region,
    across: Region,
}

impl Lanes {
    /// Adds the lane between two neighboring corners of a hex.
    pub fn add(&mut self, a: Spot, b: Spot) {
        let kind = if a.0.abs_diff(b.0) == 1 { &mut self.along } else { &mut self.across };
        kind.insert(a.min(b).bit());
    }

    /// The two ends of every lane.
    pub fn ends(&self) -> impl Iterator<Item = (Spot, Spot)> {
        let with_end = |starts, step| spots(starts).map(move |spot| (spot, Spot(spot.0 + step)));
        with_end(self.along, 1).chain(with_end(self.across, STRIP as u16))
    }

    /// The spots one lane away from any in `from`.
    #[inline(always)]
    pub fn neighbors(&self, BitSet(from): Region) -> Region {
        let (along, across) = (&self.along.0, &self.across.0);
        BitSet(std::array::from_fn(|word| {
            let before = if word > 0 { from[word - 1] & across[word - 1] } else { 0 };
            let after = if word + 1 < WORDS { from[word + 1] } else { 0 };
            let down = (from[word] & along[word]) << 1;
            let up = (from[word] >> 1) & along[word];
            let right = (from[word] & across[word]) << 32 | before >> 32;
            let left = (from[word] >> 32 | after << 32) & across[word];
            down | up | right | left
        }))
    }

    /// All within `speed` lanes of `start`, on ways whose inner spots are all `passable`.
    #[inline]
    pub fn reach(&self, start: Spot, speed: u8, passable: Region) -> Region {
        let start = start.region();
        let passable = passable | start;
        (0..speed).fold(start, |reached, _| reached | self.neighbors(reached & passable))
    }

    /// The spots at 0, 1, 2, ... lanes from `start`, on ways whose inner spots are all `passable`.
    pub fn rings(&self, start: Region, passable: Region) -> impl Iterator<Item = Region> {
        let (passable, mut seen) = (passable | start, start);
        std::iter::successors(Some(start), move |&ring| {
            let next = self.neighbors(ring & passable) & !seen;
            seen = seen | next;
            (!next.is_empty()).then_some(next)
        })
    }

    /// The lanes of the shortest such way from `start` to `goal`.
    pub fn distance(&self, start: Spot, goal: Spot, passable: Region) -> Option<u8> {
        let lanes = self.rings(start.region(), passable).position(|ring| goal.is_in(&ring))?;
        Some(lanes as u8)
    }

    /// One shortest such way, with both its ends.
    pub fn path(&self, start: Spot, goal: Spot, passable: Region) -> Option<Vec<Spot>> {
        let lanes = self.distance(goal, start, passable)?;
        let rings: Vec<_> = self.rings(goal.region(), passable).take(lanes.into()).collect();
        let (mut path, mut here) = (vec![start], start);
        for &ring in rings.iter().rev() {
            let onward = self.neighbors(here.region()) & ring & (passable | goal.region());
            here = spots(onward).next()?;
            path.push(here);
        }
        Some(path)
    }
}
