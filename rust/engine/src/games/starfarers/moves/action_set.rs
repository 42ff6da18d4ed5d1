//! A set of decisions, as bits that can be counted and picked from without a list.

use arrayvec::ArrayVec;

use super::block::IdBlock;
use super::ids;
use crate::Action;
use crate::collections::bits::BitSet;
use crate::games::starfarers::board::{BoardMap, Region, for_each_spot};
use crate::games::starfarers::components::TRANSPORTS;

/// Decisions that differ only in their intersection.
struct Placed {
    first: Action,
    len: u32,
    places: Region,
}

/// A set of decisions.
#[derive(Default)]
pub struct ActionSet {
    /// A bit for each id that names no place.
    plain: u128,
    /// The others, by their first id. A flight has the most: founding, and each ship's legs and
    /// jumps.
    placed: ArrayVec<Placed, { 1 + 2 * TRANSPORTS }>,
    placed_len: u32,
}

impl ActionSet {
    /// Adds one id if it `is_legal`.
    #[inline]
    pub fn allow(&mut self, id: Action, is_legal: bool) {
        self.plain |= u128::from(is_legal) << id;
    }

    /// Adds the moves of `block` whose indices are the bits of `indices`.
    #[inline]
    pub fn allow_each(&mut self, block: IdBlock, indices: impl Into<u128>) {
        self.plain |= indices.into() << block.first;
    }

    /// Adds the ids of `places` in `block`, which lies above all blocks so far.
    #[inline(always)]
    pub fn allow_at(&mut self, block: IdBlock, places: Region) {
        let len = places.len();
        self.placed_len += len;
        self.placed.push(Placed { first: block.first, len, places });
    }

    fn plain(&self) -> BitSet<2> {
        BitSet([self.plain as u64, (self.plain >> 64) as u64])
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.plain.count_ones() + self.placed_len
    }

    /// The nth id, in the order that is quickest to count. There must be one.
    #[inline(always)]
    pub fn nth(&self, n: u32, map: &BoardMap) -> Action {
        let Some(mut n) = n.checked_sub(self.plain.count_ones()) else {
            return self.plain().nth(n) as Action;
        };
        for Placed { first, len, places } in &self.placed {
            match n.checked_sub(*len) {
                Some(rest) => n = rest,
                None => return first + map.place_of_bit(places.nth(n)),
            }
        }
        unreachable!("a set holds as many ids as it counts")
    }

    pub fn contains(&self, id: Action, map: &BoardMap) -> bool {
        if id < ids::FOUND.first {
            return self.plain >> id & 1 == 1;
        }
        self.placed.iter().any(|Placed { first, places, .. }| {
            let spot = |place| map.board.intersections.get(usize::from(place));
            id.checked_sub(*first).and_then(spot).is_some_and(|spot| spot.is_in(places))
        })
    }

    /// Visits the ids in ascending order.
    pub fn for_each(&self, map: &BoardMap, mut visit: impl FnMut(Action)) {
        self.plain().for_each(|id| visit(id as Action));
        for &Placed { first, places, .. } in &self.placed {
            for_each_spot(places, |spot| visit(first + map.place(spot)));
        }
    }
}

/// A bit for each item that passes `test`.
#[inline]
pub fn bits_where<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> u32 {
    items
        .into_iter()
        .enumerate()
        .fold(0, |bits, (index, item)| bits | u32::from(test(item)) << index)
}
