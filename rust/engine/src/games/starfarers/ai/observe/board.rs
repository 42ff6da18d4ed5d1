//! The parts that show the board.

use super::prospects::Prospects;
use super::{Observer, every_row, one_of};
use crate::ai::sheet::{Row, Sheet};
use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::starfarers::board::{AREAS, Distances, FAR, PLACES, SLOTS};
use crate::games::starfarers::components::{Disc, Hazard, People, Resource, Tile, Upgrade, ways};
use crate::games::starfarers::position::SEATS;

// The values of a place's `content`. Each run starts where the one before it ends.
const CLOSED_SITE: usize = 1;
const CLEARING: usize = 2;
const DOCKS: usize = 3;
const COLONIES: usize = DOCKS + People::ALL.len();
const SPACEPORTS: usize = COLONIES + SEATS;
const FREE_SITES: usize = SPACEPORTS + SEATS;
const CONTENTS: usize = FREE_SITES + Resource::ALL.len().pow(2);

const ABOUT_CONTENT: &str = "1 a closed site, 2 where the observer would clear a planet, \
    3 + people a docking point, 7 + row a colony, 11 + row a spaceport, \
    15 + 5 * a + b a free site between the resources a <= b, or else 0";

impl Observer<'_> {
    #[inline(always)]
    pub(super) fn sectors(&self, sheet: &mut impl Sheet) {
        let sectors = &self.position.sectors;
        let about = "The slots. One whose tile lies face down is all 0";
        sheet.fixed_table::<2, _>("sectors", about, SLOTS, every_row(SLOTS), |row, slot| {
            let tile = sectors[slot].tile.map(|tile| tile.kind().index());
            one_of(row, "tile", "The systems, the outposts, then empty", Tile::KINDS.into(), tile);
            row.category("rotation", "A system's rotation", 3, sectors[slot].rotation.into());
        });

        let standing = (self.position.summary.threats.iter())
            .map(|it| (it.area.into(), (Some(it.hazard), it.strength, None)));
        let cleared = sectors.iter().enumerate().filter_map(|(slot, sector)| {
            let cleared = sector.cleared.as_ref()?;
            let Disc::Obstacle { hazard, strength } = cleared.disc else { return None };
            Some((slot, (Some(hazard), strength, Some(cleared.seat))))
        });
        let about = "For each slot, the pirate base or ice that has been found there";
        sheet.fixed_table::<3, _>("hazards", about, SLOTS, standing.chain(cleared), |row, item| {
            let (found, strength, cleared_by) = item;
            for (hazard, upgrade) in
                [(Hazard::Pirate, Upgrade::Cannon), (Hazard::Ice, Upgrade::Pod)]
            {
                let strength = if found == Some(hazard) { strength } else { 0 };
                row.number(hazard, "Its strength", 0..=upgrade.limit().into(), strength);
            }
            self.someone(row, "cleared_by", "Who has cleared it", cleared_by);
        });
    }

    #[inline(always)]
    pub(super) fn planets(&self, sheet: &mut impl Sheet) {
        let systems = self.position.sectors.iter().enumerate().filter_map(|(area, sector)| {
            let Some(Tile::System(system)) = sector.tile else { return None };
            Some((area, Some((sector, &self.rules.map.planets[usize::from(system)]))))
        });
        let about = "The slots, then the home systems. A column's number is that of the hex";
        sheet.fixed_table::<6, _>("planets", about, AREAS, systems, |row, system| {
            const NAMES: [[&str; 2]; 3] =
                [["resource_0", "disc_0"], ["resource_1", "disc_1"], ["resource_2", "disc_2"]];
            let planets = system.map(|(sector, kinds)| (sector.planets_by_hex(), sector, kinds));
            for (hex, [resource_name, disc_name]) in NAMES.into_iter().enumerate() {
                let resource = planets.map(|(order, _, kinds)| kinds[order[hex]].resource.index());
                one_of(row, resource_name, "What it produces", Resource::ALL.len(), resource);
                let disc = match planets.and_then(|(order, sector, _)| sector.discs[order[hex]]) {
                    None => 0,
                    Some(Disc::Obstacle { hazard, .. }) => 13 + hazard.index(),
                    Some(Disc::Numbers { numbers }) => numbers.two().0,
                };
                let about = "0 if face down, its lowest number, 13 a pirate base, or 14 ice";
                row.category(disc_name, about, 15, disc);
            }
        });
    }

    #[inline(always)]
    pub(super) fn places(&self, sheet: &mut impl Sheet, prospects: &Prospects) {
        let (position, map, summary) = (self.position, &self.rules.map, &self.position.summary);
        let place = |site| usize::from(map.place(map.site(site)));
        let threats = summary.threats.iter().filter(|it| position[self.seat].overcomes(it));
        let clearings = (threats.flat_map(|it| (*self.rules.around(it) & summary.open).iter()))
            .map(|bit| (map.place_of_bit(bit).into(), (CLEARING, 0)));
        let closed = ones(summary.closed_sites).map(|site| (place(site), (CLOSED_SITE, 0)));
        let docks = (DOCKS..).zip(&summary.docks);
        let docks = docks.filter_map(|(kind, &dock)| Some((map.place(dock?).into(), (kind, 0))));
        let settled = self.seats().flat_map(|(row, seat)| {
            let player = &position[seat];
            ones(player.colonies).map(move |site| {
                let first = if player.spaceports >> site & 1 == 1 { SPACEPORTS } else { COLONIES };
                (place(site), (first + row, 0))
            })
        });
        let free = ones(prospects.free_sites).map(|site| (place(site), self.free_site(site)));
        let items = clearings.chain(closed).chain(docks).chain(settled).chain(free);
        let about = "The intersections, as action ids number them";
        sheet.fixed_table::<2, _>("places", about, PLACES, items, |row, (content, odds)| {
            row.category("content", ABOUT_CONTENT, CONTENTS, content);
            let about = "On a free site, the cards that 36 rolls would pay";
            row.number("odds", about, 0..=(2 * ways(6)).into(), odds);
        });
    }

    /// Its `content` and its `odds`.
    #[inline(always)]
    fn free_site(&self, site: usize) -> (usize, u8) {
        let sector = &self.position.sectors[site / 3];
        let Some(Tile::System(system)) = sector.tile else { unreachable!("a site is in a system") };
        let (order, kinds) =
            (sector.planets_by_hex(), &self.rules.map.planets[usize::from(system)]);
        let beside = [order[site % 3], order[(site + 1) % 3]];
        let odds = beside.map(|planet| match sector.discs[planet] {
            Some(Disc::Numbers { numbers }) => numbers.ways(),
            _ => 0,
        });
        let [a, b] = beside.map(|planet| kinds[planet].resource.index());
        (FREE_SITES + Resource::ALL.len() * a.min(b) + a.max(b), odds[0] + odds[1])
    }

    #[inline(always)]
    pub(super) fn distances(&self, sheet: &mut impl Sheet, prospects: &Prospects) {
        let to_dock = Distances::least(&self.trade_goals(self.seat));
        let about = "For each row of `places`, the lanes to the nearest goal, capped";
        sheet.fixed_table::<2, _>("distances", about, PLACES, every_row(PLACES), |row, place| {
            let lanes = || 0..=FAR.into();
            row.number("colony_ship", "For a colony ship", lanes(), prospects.to_site.0[place]);
            row.number("trade_ship", "For the observer's trade ships", lanes(), to_dock.0[place]);
        });
    }
}
