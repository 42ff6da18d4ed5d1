//! A table of where ships can fly on the usual map, which spares most floods.

use super::geometry::{Region, SPOTS, Spot};
use super::lanes::Lanes;

/// S17: the highest shake, all boosters and all the Scientists' cards.
const MAX_SPEED: usize = 16;

/// [`Lanes::reach`] from every spot and at every speed, for one set of passable spots.
#[derive(Debug, Default)]
pub struct Reaches {
    passable: Region,
    /// By the start's bit, and then by speed.
    table: Vec<[Region; MAX_SPEED + 1]>,
}

impl Reaches {
    pub fn new(lanes: &Lanes, passable: Region) -> Reaches {
        let mut table = vec![[Region::EMPTY; MAX_SPEED + 1]; SPOTS];
        for bit in lanes.all.iter() {
            let mut rings = lanes.rings(Spot::from_bit(bit).region(), passable);
            let mut reached = Region::EMPTY;
            for entry in &mut table[bit] {
                reached = reached | rings.next().unwrap_or_default();
                *entry = reached;
            }
        }
        Reaches { passable, table }
    }

    /// The reach through `passable`, if that differs from the table's only where a ship at this
    /// speed cannot fly through anyway.
    #[inline(always)]
    pub fn get(&self, start: Spot, speed: u8, passable: Region) -> Option<Region> {
        let speed = usize::from(speed);
        let by_speed = &self.table[start.bit()];
        let (&inner, &reached) = (by_speed.get(speed.checked_sub(1)?)?, by_speed.get(speed)?);
        (inner & (passable ^ self.passable)).is_empty().then_some(reached)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::games::starfarers::board::{BOARDS, spots};

    #[test]
    fn the_table_agrees_with_a_flood() {
        let map = BOARDS[0].1.as_ref().unwrap();
        let (lanes, mut rng, mut answers) = (&map.lanes, Rng::at(1, 0), 0);
        let reaches = Reaches::new(lanes, lanes.all);
        for start in spots(lanes.all) {
            for closed in [0, 3, 300] {
                let mut passable = lanes.all;
                (0..closed).for_each(|_| passable.remove(rng.below(SPOTS as u32) as usize));
                for speed in 0..=MAX_SPEED as u8 + 1 {
                    if let Some(found) = reaches.get(start, speed, passable) {
                        assert_eq!(found, lanes.reach(start, speed, passable));
                        answers += 1;
                    }
                }
            }
        }
        assert!(answers > lanes.all.len() as usize * MAX_SPEED, "it answers beyond its own map");
    }
}
