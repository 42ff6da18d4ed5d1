//! How far every place is from some goals.

use super::geometry::{Region, SPOTS, Spot, spots};
use super::lanes::Lanes;
use super::map::PLACES;

/// Distances stop here.
pub const FAR: u8 = 31;

/// For each place, the lanes to the nearest of some goals, around every sector's center.
#[derive(Clone, Debug)]
#[repr(align(16))]
pub struct Distances(pub [u8; PLACES]);

impl Distances {
    pub(super) fn to(goals: Region, lanes: &Lanes, passable: Region) -> Distances {
        let mut by_spot = [FAR; SPOTS];
        for (distance, ring) in (0..FAR).zip(lanes.rings(goals, passable)) {
            ring.for_each(|bit| by_spot[bit] = distance);
        }
        let mut places = spots(lanes.all).map(Spot::bit);
        Distances(std::array::from_fn(|_| places.next().map_or(FAR, |bit| by_spot[bit])))
    }

    /// The distances to the nearest of several goals.
    #[inline(always)]
    pub fn least<'a>(goals: impl Iterator<Item = &'a Distances> + Clone) -> Distances {
        /// So many bytes stay in vector registers while the goals go by.
        const HALF: usize = PLACES / 2;
        let mut both = Distances([0; PLACES]);
        for (half, out) in both.0.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
            let mut least = [[FAR; 16]; HALF / 16];
            for goal in goals.clone() {
                let lanes = goal.0[half * HALF..][..HALF].as_chunks::<16>().0;
                for (least, lanes) in least.iter_mut().zip(lanes) {
                    *least = std::array::from_fn(|index| least[index].min(lanes[index]));
                }
            }
            out.copy_from_slice(least.as_flattened());
        }
        both
    }
}
