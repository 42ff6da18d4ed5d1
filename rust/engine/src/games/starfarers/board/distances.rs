//! How far every place is from the points of a slot, worked out once for a board.

use super::geometry::{Region, Spot, spots};
use super::lanes::Lanes;
use super::{PLACES, SLOTS};

/// Distances stop here.
pub const FAR: u8 = 31;

/// For each place, the lanes to the nearest of some goals, around every sector's center.
#[derive(Clone, Debug)]
#[repr(align(16))]
pub struct Distances(pub [u8; PLACES]);

/// The distances to one slot.
#[derive(Debug)]
pub struct SlotDistances {
    /// To the spots from which a ship turns it up.
    pub rim: Distances,
    pub center: Distances,
    /// To each set of its inner corners, with a bit for each.
    pub corners: [Distances; 8],
}

/// The goals in some slots, of which each has one at most.
pub type Goals<'a> = arrayvec::ArrayVec<&'a Distances, SLOTS>;

impl Distances {
    pub(super) fn to(goals: Region, lanes: &Lanes, passable: Region) -> Distances {
        let mut by_spot = [FAR; super::SPOTS];
        for (distance, ring) in (0..FAR).zip(lanes.rings(goals, passable)) {
            ring.for_each(|bit| by_spot[bit] = distance);
        }
        let mut places = spots(lanes.all).map(Spot::bit);
        Distances(std::array::from_fn(|_| places.next().map_or(FAR, |bit| by_spot[bit])))
    }

    /// The distances to the nearest of several goals.
    #[inline(always)]
    pub fn least(goals: &Goals) -> Distances {
        let mut least = Distances([FAR; PLACES]);
        for goal in goals {
            least.0.iter_mut().zip(&goal.0).for_each(|(least, &lanes)| *least = lanes.min(*least));
        }
        least
    }
}
