//! Intersections as bits, and flight along lanes as shifts of a bit set.
//!
//! Between two columns of hexes runs a zigzag *strip* with one intersection at each `y`. Numbered
//! strip by strip, 33 to a strip, an odd intersection `n` has lanes to `n - 1`, `n + 1` and
//! `n + 33`. So every lane joins an even number to an odd one. A region keeps the two sorts in
//! separate halves, and one step of a flight only has to fill one half from the other.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::collections::bits::BitSet;

/// A corner of the hexes, as `(x, y)`. It need not be on the board.
pub type Intersection = (i16, i16);
/// A hex, as `(column, y)`.
pub type Hex = (i16, i16);

const STRIP: i16 = 33;
/// The first strip exists only beside the home systems, and the numbers above them are skipped.
const SKIPPED: i16 = 24;
/// Every [`Spot`] is below this.
pub const SPOTS: usize = 384;
const HALF: usize = SPOTS / 2;
/// The lane to the next strip, as a shift from the odd half to the even.
const ACROSS: u32 = (STRIP as u32).div_ceil(2);

/// A set of intersections.
pub type Region = BitSet<{ SPOTS / 64 }>;
type Half = [u64; HALF / 64];

/// An intersection by its number. It is stored and shown as `(x, y)`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(into = "Intersection", try_from = "Intersection")]
pub struct Spot(u16);

impl Spot {
    /// The spot of a region's member.
    #[inline]
    pub fn from_bit(bit: usize) -> Spot {
        Spot(if bit < HALF { 2 * bit } else { 2 * (bit - HALF) + 1 } as u16)
    }

    /// The member that stands for this spot in a region.
    #[inline]
    pub fn bit(self) -> usize {
        usize::from(self.0 / 2) + HALF * usize::from(self.0 % 2)
    }

    /// The number, which is below [`SPOTS`].
    #[inline]
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// The spot at `(x, y)`, if hexes can have a corner there.
    #[inline]
    pub fn at(at @ (x, y): Intersection) -> Option<Spot> {
        let is_near = (-3..36).contains(&x) && (-1..STRIP - 1).contains(&y);
        let spot = is_near.then(|| Spot::near(at))?;
        (usize::from(spot.0) < SPOTS && spot.xy() == at).then_some(spot)
    }

    /// The spot of coordinates that are known to be on the board.
    #[inline]
    pub(crate) fn near((x, y): Intersection) -> Spot {
        Spot((STRIP * ((x + 3) / 3) + y + 1 - SKIPPED) as u16)
    }

    /// The coordinates.
    #[inline]
    pub fn xy(self) -> Intersection {
        let (number, strip) = (self.0 + SKIPPED as u16, STRIP as u16);
        ((3 * (number / strip) + number % 2) as i16 - 2, (number % strip) as i16 - 1)
    }

    /// The region of this spot alone.
    #[inline]
    pub fn region(self) -> Region {
        let (word, bit) = (self.bit() / 64, 1 << (self.bit() % 64));
        BitSet(std::array::from_fn(|index| if index == word { bit } else { 0 }))
    }

    /// Whether `region` holds this spot.
    #[inline]
    pub fn is_in(self, region: &Region) -> bool {
        region.contains(self.bit())
    }

    /// Adds this spot to `region` if it is missing, and otherwise takes it out.
    #[inline]
    pub fn toggle_in(self, region: &mut Region) {
        region.0[self.bit() / 64] ^= 1 << (self.bit() % 64);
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
#[inline]
pub fn spots(region: Region) -> impl Iterator<Item = Spot> {
    by_number(region).iter().map(|number| Spot(number as u16))
}

/// The same in a tighter loop.
#[inline]
pub fn for_each_spot(region: Region, mut visit: impl FnMut(Spot)) {
    by_number(region).for_each(|number| visit(Spot(number as u16)));
}

/// The two halves of a region, interleaved.
#[inline]
fn by_number(region: Region) -> BitSet<{ SPOTS / 64 }> {
    /// Moves bit `i` of the lower 32 to bit `2 * i`.
    fn spread(word: u64) -> u64 {
        let steps = [16, 8, 4, 2, 1].map(|shift| (shift, u64::MAX / ((1 << shift) + 1)));
        steps.iter().fold(word & 0xffff_ffff, |bits, (shift, mask)| (bits | bits << shift) & mask)
    }
    let (even, odd) = halves(region);
    BitSet(std::array::from_fn(|index| {
        let (word, shift) = (index / 2, 32 * (index % 2));
        spread(even[word] >> shift) | spread(odd[word] >> shift) << 1
    }))
}

/// The corners of a hex, clockwise.
pub fn corners((column, y): Hex) -> [Intersection; 6] {
    [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)].map(|(dx, dy)| (3 * column + dx, y + dy))
}

#[inline(always)]
fn halves(BitSet([a, b, c, d, e, f]): Region) -> (Half, Half) {
    ([a, b, c], [d, e, f])
}

#[inline(always)]
fn whole([a, b, c]: Half, [d, e, f]: Half) -> Region {
    BitSet([a, b, c, d, e, f])
}

/// The even neighbors of some odd spots, on the board or off it.
#[inline(always)]
fn step_to_even([a, b, c]: Half) -> Half {
    let up = |word: u64, below: u64, by: u32| word << by | below >> (64 - by);
    [(a, 0), (b, a), (c, b)]
        .map(|(word, below)| word | up(word, below, 1) | up(word, below, ACROSS))
}

/// The odd neighbors of some even spots, on the board or off it.
#[inline(always)]
fn step_to_odd([a, b, c]: Half) -> Half {
    let down = |word: u64, above: u64, by: u32| word >> by | above << (64 - by);
    [(a, b), (b, c), (c, 0)]
        .map(|(word, above)| word | down(word, above, 1) | down(word, above, ACROSS))
}

#[inline(always)]
fn both([a, b, c]: Half, [d, e, f]: Half) -> Half {
    [a & d, b & e, c & f]
}

/// The spots that a flight has reached. Each step overwrites one half and still loses nothing,
/// since a ship can use up two steps by flying back and forth.
struct Flood {
    even: Half,
    odd: Half,
    passable: (Half, Half),
}

impl Flood {
    #[inline(always)]
    fn new(start: Spot, passable: Region) -> Flood {
        let (even, odd) = halves(start.region());
        Flood { even, odd, passable: halves(passable | start.region()) }
    }

    #[inline(always)]
    fn fill_odd(&mut self) {
        self.odd = step_to_odd(both(self.even, self.passable.0));
    }

    #[inline(always)]
    fn fill_even(&mut self) {
        self.even = step_to_even(both(self.odd, self.passable.1));
    }
}

/// The lanes of a board: those between any two of its intersections that are neighbors.
#[derive(Clone, Debug)]
pub struct Lanes {
    /// Every intersection.
    pub all: Region,
}

impl Lanes {
    /// The two ends of every lane, ascending.
    pub fn ends(&self) -> impl Iterator<Item = (Spot, Spot)> {
        let from = |a: Spot| spots(self.neighbors(a.region())).map(move |b| (a, b));
        spots(self.all).flat_map(from).filter(|(a, b)| a < b)
    }

    /// The spots one lane away from any in `from`.
    #[inline]
    pub fn neighbors(&self, from: Region) -> Region {
        let (even, odd) = halves(from);
        whole(step_to_even(odd), step_to_odd(even)) & self.all
    }

    /// All within `speed` lanes of `start`, on ways whose inner spots are all `passable`.
    #[inline]
    pub fn reach(&self, start: Spot, speed: u8, passable: Region) -> Region {
        let mut flood = Flood::new(start, passable);
        let mut steps = speed;
        if steps > 0 && start.0 % 2 == 1 {
            flood.fill_even();
            steps -= 1;
        }
        for _ in 0..steps / 2 {
            flood.fill_odd();
            flood.fill_even();
        }
        if steps % 2 == 1 {
            flood.fill_odd();
        }
        let reached = whole(flood.even, flood.odd) & self.all;
        // A ship with no passable neighbor cannot fly back and forth, and its flood dries up.
        if start.is_in(&reached) {
            reached
        } else {
            self.neighbors(start.region()) | start.region()
        }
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
        let mut flood = Flood::new(start, passable);
        // A shortest way only skirts sectors, and so is far shorter than this.
        for lanes in 0..u8::MAX {
            if goal.is_in(&whole(flood.even, flood.odd)) {
                return Some(lanes);
            }
            if start.0 % 2 == u16::from(lanes % 2) { flood.fill_odd() } else { flood.fill_even() }
        }
        None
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::games::starfarers::board::map::{Atlas, BOARDS};

    #[test]
    fn a_flood_agrees_with_a_search_ring_by_ring() {
        let (lanes, mut rng) = (Atlas::read(BOARDS[0].1).unwrap().lanes, Rng::at(1, 0));
        for start in spots(lanes.all) {
            // Dense enough in obstacles to wall some starts in.
            let is_passable = |_: &usize| rng.below(3) > 0;
            let passable: Region = lanes.all.iter().filter(is_passable).collect();
            let rings: Vec<_> = lanes.rings(start.region(), passable).collect();
            for speed in 0..=16 {
                let near = rings.iter().take(speed + 1).fold(Region::EMPTY, |all, &it| all | it);
                assert_eq!(lanes.reach(start, speed as u8, passable), near, "{start} at {speed}");
            }
            for goal in spots(lanes.all).step_by(7) {
                let expected = rings.iter().position(|ring| goal.is_in(ring));
                assert_eq!(lanes.distance(start, goal, passable).map(usize::from), expected);
            }
        }
    }
}
