//! Working out the summary of the board: open lanes, free sites and income (S6, S7, S18, S22).

use super::referee::Referee;
use crate::{Seat, Sink};
use crate::collections::bits::ones;
use crate::games::starfarers::board::{Region, SLOTS};
use crate::games::starfarers::components::{Cards, Disc, Tile};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::moves::Event;
use crate::games::starfarers::position::{BoardSummary, Position, SEATS, Threat};

impl Starfarers {
    /// Works out the summary of a position from scratch.
    pub(super) fn summarize(&self, position: &Position) -> BoardSummary {
        let map = &self.map;
        let settled = position.players.iter().fold(0, |sites, player| sites | player.colonies);
        let closed_sites = self.closed_sites(position, settled);
        let mut summary =
            BoardSummary { open: map.lanes.all, closed_sites, ..BoardSummary::default() };
        let mut barred: Region = ones(settled | closed_sites).map(|i| map.site(i).bit()).collect();
        for (index, (sector, area)) in position.sectors.iter().zip(&map.areas).enumerate() {
            match sector.tile {
                None => {
                    summary.open.remove(area.center.bit());
                    area.corners.iter().for_each(|corner| barred.insert(corner.bit()));
                    summary.unexplored = summary.unexplored | area.touching;
                }
                Some(Tile::System(system)) => {
                    self.summarize_system(position, index, system, settled, &mut summary)
                }
                Some(Tile::Outpost(people)) => summary.docks[people.index()] = Some(area.center),
                Some(Tile::Empty) => {}
            }
        }
        for (seat, player) in Seat::all(self.players).zip(&position.players) {
            ones(player.spaceports).for_each(|site| summary.add_ports(seat, map.ports_of(site)));
        }
        summary.docking_points = summary.docks.iter().flatten().map(|dock| dock.bit()).collect();
        summary.vacant = summary.open & !barred;
        summary.foundable = summary.foundable & !barred;
        summary.eventful = summary.eventful | summary.unexplored;
        summary
    }

    /// Adds what the planets of the system in area `index` pay, bar and hide.
    fn summarize_system(
        &self,
        position: &Position,
        index: usize,
        system: u8,
        settled: u64,
        summary: &mut BoardSummary,
    ) {
        let (sector, area) = (&position.sectors[index], &self.map.areas[index]);
        summary.open.remove(area.center.bit());
        let (mut produces, is_explored) = ([false; 3], sector.is_explored());
        for (planet, kind) in self.map.planets[usize::from(system)].iter().enumerate() {
            let hex = sector.hex_of(planet);
            match sector.discs[planet].filter(|_| is_explored) {
                None => summary.unexplored = summary.unexplored | area.touching,
                Some(Disc::Obstacle { hazard, strength }) => {
                    summary.eventful = summary.eventful | area.around[hex];
                    let (area, planet, hex) = (index as u8, planet as u8, hex as u8);
                    summary.threats.push(Threat { area, planet, hex, hazard, strength });
                }
                Some(Disc::Numbers { numbers }) => {
                    produces[hex] = true;
                    // A hex lies between the corner of its own number and the one before.
                    let sites: u64 = (1 << hex | 1 << ((hex + 2) % 3)) << (3 * index);
                    if settled & sites == 0 {
                        continue;
                    }
                    let colonies = |seat: usize| position.players[seat].colonies & sites;
                    let paid: [Cards; SEATS] = std::array::from_fn(|seat| {
                        Cards::of(colonies(seat).count_ones() as u8, kind.resource)
                    });
                    for roll in numbers.iter() {
                        let income = &mut summary.income[usize::from(roll) - 2];
                        income.iter_mut().zip(paid).for_each(|(due, paid)| *due += paid);
                    }
                }
            }
        }
        for (hex, corner) in area.corners.iter().enumerate() {
            summary.colony_sites.insert(corner.bit());
            if produces[hex] && produces[(hex + 1) % 3] {
                summary.foundable.insert(corner.bit());
            }
        }
    }

    /// S6: the free sites that three players may not take.
    fn closed_sites(&self, position: &Position, settled: u64) -> u64 {
        if self.players > 3 {
            return 0;
        }
        let homes_are_closed = self.next_founder(position).is_none();
        let is_closed = |&area: &usize| match area < SLOTS {
            true => (settled >> (3 * area) & 0b111).count_ones() >= 2,
            false => homes_are_closed,
        };
        let closed = (0..position.sectors.len()).filter(is_closed);
        closed.fold(0, |sites, area| sites | 0b111 << (3 * area)) & !settled
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    /// To be called after a change of sectors, discs or colonies.
    pub fn update_summary(&mut self) {
        self.summary = self.rules.summarize(self.position);
    }
}
