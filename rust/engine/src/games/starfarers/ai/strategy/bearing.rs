//! A quick estimate of the lanes between two intersections.

use crate::games::starfarers::board::Spot;

/// An intersection, by how many lanes of each of the three directions lead to it.
#[derive(Clone, Copy)]
pub struct Bearing([i16; 3]);

impl Bearing {
    pub fn of(spot: Spot) -> Bearing {
        let (x, y) = spot.xy();
        let (strip, row) = ((x + 3) / 3, y + 1);
        Bearing([strip, (row + strip + 1) >> 1, (row - strip) >> 1])
    }

    /// The length of a flight, were no system in the way.
    pub fn lanes_to(self, other: Bearing) -> u8 {
        self.0.iter().zip(other.0).map(|(&a, b)| a.abs_diff(b) as u8).sum()
    }
}
