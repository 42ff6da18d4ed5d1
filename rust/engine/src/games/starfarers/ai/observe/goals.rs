//! Where ships could be headed, and how far they have to go.

use arrayvec::ArrayVec;

use super::Observer;
use crate::core::keyword::Keyword;
use crate::games::starfarers::board::{Distances, FAR, SLOTS};
use crate::games::starfarers::components::{People, SYSTEMS, ShipKind, TRANSPORTS, Tile, Upgrade};
use crate::games::starfarers::position::{Player, SEATS};

/// A slot holds one goal at most.
type BySlot<T> = ArrayVec<T, SLOTS>;

/// The goals of ships.
#[derive(Default)]
pub struct Goals<'a> {
    /// The free sites outside the home systems, and whatever may hide some.
    sites: BySlot<&'a Distances>,
    /// The outposts, and whatever may hide one, each with the stations that it has.
    outposts: BySlot<(&'a Distances, u8)>,
}

impl Goals<'_> {
    #[inline(always)]
    pub fn for_colony_ships(&self) -> impl Iterator<Item = &Distances> + Clone {
        self.sites.iter().copied()
    }

    /// Those at which `player` could dock with one more freight pod.
    #[inline(always)]
    pub fn for_trade_ships(&self, player: &Player) -> impl Iterator<Item = &Distances> + Clone {
        let most = player.count(Upgrade::Pod).min(Upgrade::Pod.limit() - 1);
        self.outposts.iter().filter(move |&&(_, stations)| stations <= most).map(|&(to, _)| to)
    }
}

/// Where one player's ships stand.
#[derive(Clone, Copy, Default)]
pub struct Fleet {
    /// By ship: the lanes to its nearest goal.
    pub lanes: [u8; TRANSPORTS],
    /// By kind: how many there are.
    pub count: [u8; 2],
    /// By kind: the sum of what each one's lanes are short of [`NEAR`].
    pub nearness: [u8; 2],
}

/// A ship is near its goal with fewer lanes to go than this.
pub const NEAR: u8 = 15;

impl<'a> Observer<'a> {
    /// A bit for each numbered site where a colony can be founded.
    #[inline(always)]
    pub(super) fn free_sites(&self) -> u64 {
        let mut sites = 0;
        self.position.summary.foundable.for_each(|bit| sites |= self.chart.site_bits[bit]);
        sites
    }

    #[inline(always)]
    pub(super) fn list_goals(&self, free_sites: u64, goals: &mut Goals<'a>) {
        let (position, slots, mut systems) = (self.position, &self.chart.slots, 0);
        for (slot, approach) in slots.iter().enumerate() {
            let sector = &position.sectors[slot];
            match sector.tile {
                Some(Tile::System(_)) => {
                    systems += 1;
                    match (free_sites >> (3 * slot)) as usize & 0b111 {
                        0 if sector.is_explored() => {}
                        0 => goals.sites.push(&approach.to_rim),
                        corners => goals.sites.push(&approach.to_corners[corners]),
                    }
                }
                Some(Tile::Outpost(people)) => {
                    goals.outposts.push((&approach.to_center, position.stations_at(people)));
                }
                Some(Tile::Empty) | None => {}
            }
        }
        let face_down = (0..SLOTS).filter(|&slot| position.sectors[slot].tile.is_none());
        let rims = face_down.map(|slot| &slots[slot].to_rim);
        if systems < SYSTEMS {
            goals.sites.extend(rims.clone());
        }
        if goals.outposts.len() < People::ALL.len() {
            goals.outposts.extend(rims.map(|rim| (rim, 0)));
        }
    }

    /// By seat.
    #[inline(always)]
    pub(super) fn fleets(&self, goals: &Goals, to_site: &Distances) -> [Fleet; SEATS] {
        let mut fleets = [Fleet::default(); SEATS];
        for (fleet, player) in fleets.iter_mut().zip(&self.position.players) {
            for (index, ship) in player.ships.iter().enumerate() {
                let place = usize::from(self.chart.points[ship.at.bit()].place);
                let lanes = match ship.kind {
                    ShipKind::ColonyShip => to_site.0[place],
                    ShipKind::TradeShip => {
                        goals.for_trade_ships(player).fold(FAR, |least, to| to.0[place].min(least))
                    }
                };
                fleet.lanes[index] = lanes;
                fleet.count[ship.kind.index()] += 1;
                fleet.nearness[ship.kind.index()] += NEAR.saturating_sub(lanes);
            }
        }
        fleets
    }
}
