//! What several parts show: incomes, free sites, and how far ships have to go.

use super::Observer;
use crate::Seat;
use crate::core::keyword::Keyword;
use crate::games::starfarers::board::{Distances, FAR, Goals, SLOTS, Spot};
use crate::games::starfarers::components::{People, SYSTEMS, ShipKind, TRANSPORTS, Tile, Upgrade};
use crate::games::starfarers::position::SEATS;

pub struct Prospects {
    /// By seat and resource: the cards that 36 rolls pay.
    pub income: [[u8; 5]; SEATS],
    /// A bit for each numbered site where a colony can be founded.
    pub free_sites: u64,
    pub to_site: Distances,
    /// By seat and ship: the lanes to its nearest goal.
    pub lanes: [[u8; TRANSPORTS]; SEATS],
}

impl<'a> Observer<'a> {
    #[inline(always)]
    pub(super) fn survey(&self) -> Prospects {
        let (position, map) = (self.position, &self.rules.map);
        let mut free_sites = 0;
        position.summary.foundable.for_each(|bit| free_sites |= map.site_bit(Spot::from_bit(bit)));
        let to_site = Distances::least(&self.colony_goals(free_sites));
        let (mut income, mut lanes) = ([[0; 5]; SEATS], [[0; TRANSPORTS]; SEATS]);
        for seat in Seat::all(self.rules.players) {
            income[seat.index()] = position.income(seat);
            for (lanes, ship) in lanes[seat.index()].iter_mut().zip(&position[seat].ships) {
                let place = usize::from(map.place(ship.at));
                *lanes = match ship.kind {
                    ShipKind::ColonyShip => to_site.0[place],
                    ShipKind::TradeShip => {
                        self.trade_goals(seat).iter().fold(FAR, |least, it| it.0[place].min(least))
                    }
                };
            }
        }
        Prospects { income, free_sites, to_site, lanes }
    }

    /// The free sites outside the home systems, and whatever may hide some.
    #[inline(always)]
    fn colony_goals(&self, free_sites: u64) -> Goals<'a> {
        let (mut goals, mut found) = (Goals::new(), 0);
        let slots = self.position.sectors.iter().zip(self.rules.map.distances.iter());
        for (slot, (sector, to)) in slots.enumerate() {
            if let Some(Tile::System(_)) = sector.tile {
                found += 1;
                match (free_sites >> (3 * slot)) as usize & 0b111 {
                    0 if sector.is_explored() => {}
                    0 => goals.push(&to.rim),
                    corners => goals.push(&to.corners[corners]),
                }
            }
        }
        if found < SYSTEMS {
            self.add_face_down(&mut goals);
        }
        goals
    }

    /// The outposts at which `seat` could dock with one more freight pod, and whatever may hide one.
    #[inline(always)]
    pub(super) fn trade_goals(&self, seat: Seat) -> Goals<'a> {
        let (position, map, mut goals) = (self.position, &self.rules.map, Goals::new());
        let pods = Upgrade::Pod.limit().min(position[seat].count(Upgrade::Pod) + 1);
        for (&people, dock) in People::ALL.iter().zip(position.summary.docks) {
            if pods > position.stations_at(people)
                && let Some(slot) = dock.and_then(|dock| map.area_at(dock))
            {
                goals.push(&map.distances[slot].center);
            }
        }
        if position.summary.docks.contains(&None) {
            self.add_face_down(&mut goals);
        }
        goals
    }

    fn add_face_down(&self, goals: &mut Goals<'a>) {
        let face_down = (0..SLOTS).filter(|&slot| self.position.sectors[slot].tile.is_none());
        goals.extend(face_down.map(|slot| &self.rules.map.distances[slot].rim));
    }
}
