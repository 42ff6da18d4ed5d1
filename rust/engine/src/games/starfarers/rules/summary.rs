//! What follows from the sectors and colonies. It changes seldom and is read at every step.

use crate::Seat;
use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Region, Spot};
use crate::games::starfarers::board::map::SLOTS;
use crate::games::starfarers::components::pieces::{Disc, Hazard, People, Tile};
use crate::games::starfarers::components::resources::Cards;
use crate::games::starfarers::position::list::List;
use crate::games::starfarers::position::position::{Position, SEATS};

/// A pirate base or ice that lies face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Threat {
    pub area: u8,
    pub planet: u8,
    pub hex: u8,
    pub hazard: Hazard,
    pub strength: u8,
}

impl Default for Threat {
    fn default() -> Threat {
        Threat { area: 0, planet: 0, hex: 0, hazard: Hazard::Pirate, strength: 0 }
    }
}

/// The board as flight and production need it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chart {
    /// S18: all but the centers of systems and of face-down sectors.
    pub open: Region,
    /// The open spots without a colony, a closed site or an inner corner of a face-down sector.
    pub vacant: Region,
    /// S19: what touches a face-down sector or disc.
    pub unexplored: Region,
    /// The unexplored spots, and those that touch a threat.
    pub eventful: Region,
    pub colony_sites: Region,
    /// S22: the vacant colony sites between two numbered planets.
    pub foundable: Region,
    /// The docking point of each people that has been found.
    pub docks: [Option<Spot>; 4],
    /// All those docking points.
    pub docking_points: Region,
    /// S6: a bit for each numbered site that is closed.
    pub closed_sites: u64,
    /// The sites of each player's spaceports.
    pub ports: [Region; SEATS],
    pub all_ports: Region,
    /// The board has five, and `check` refuses a sixth before a chart is drawn.
    pub threats: List<Threat, 5>,
    /// What each player is due on a roll, counted from 2.
    pub income: [[Cards; SEATS]; 11],
}

impl Chart {
    /// The people whose docking point is `spot`.
    #[inline]
    pub fn outpost_at(&self, spot: Spot) -> Option<People> {
        if !spot.is_in(&self.docking_points) {
            return None;
        }
        People::ALL.iter().copied().find(|people| self.docks[people.index()] == Some(spot))
    }

    /// The sites of the spaceports of everyone but `seat`.
    pub fn foreign_ports(&self, seat: Seat) -> Region {
        self.all_ports & !self.ports[seat.index()]
    }
}

impl Starfarers {
    /// Draws the chart of a position from scratch.
    pub(crate) fn chart(&self, position: &Position) -> Chart {
        let atlas = &self.atlas;
        let settled = position.players.iter().fold(0, |sites, player| sites | player.colonies);
        let closed_sites = self.closed_sites(position, settled);
        let mut chart = Chart { open: atlas.lanes.all, closed_sites, ..Chart::default() };
        let mut barred: Region =
            ones(settled | closed_sites).map(|i| atlas.site(i).bit()).collect();
        for (index, (sector, area)) in position.sectors.iter().zip(&atlas.areas).enumerate() {
            match sector.tile {
                None => {
                    chart.open.remove(area.center.bit());
                    area.corners.iter().for_each(|corner| barred.insert(corner.bit()));
                    chart.unexplored = chart.unexplored | area.touching;
                }
                Some(Tile::System(system)) => {
                    self.chart_system(position, index, system, settled, &mut chart)
                }
                Some(Tile::Outpost(people)) => chart.docks[people.index()] = Some(area.center),
                Some(Tile::Empty) => {}
            }
        }
        for (ports, player) in chart.ports.iter_mut().zip(&position.players) {
            for site in ones(player.spaceports) {
                *ports = *ports | atlas.areas[site / 3].ports[site % 3];
            }
        }
        chart.all_ports = chart.ports.iter().fold(Region::EMPTY, |all, &ports| all | ports);
        chart.docking_points = chart.docks.iter().flatten().map(|dock| dock.bit()).collect();
        chart.vacant = chart.open & !barred;
        chart.foundable = chart.foundable & !barred;
        chart.eventful = chart.eventful | chart.unexplored;
        chart
    }

    fn chart_system(
        &self,
        position: &Position,
        index: usize,
        system: u8,
        settled: u64,
        chart: &mut Chart,
    ) {
        let (sector, area) = (&position.sectors[index], &self.atlas.areas[index]);
        chart.open.remove(area.center.bit());
        let mut produces = [false; 3];
        for (planet, kind) in self.atlas.planets[usize::from(system)].iter().enumerate() {
            let hex = sector.hex_of(planet);
            match sector.discs[planet].filter(|_| sector.is_charted()) {
                None => chart.unexplored = chart.unexplored | area.touching,
                Some(Disc::Obstacle { hazard, strength }) => {
                    chart.eventful = chart.eventful | area.around[hex];
                    let (area, planet, hex) = (index as u8, planet as u8, hex as u8);
                    chart.threats.push(Threat { area, planet, hex, hazard, strength });
                }
                Some(Disc::Numbers { numbers }) => {
                    produces[hex] = true;
                    let sites: u64 = (1 << hex | 1 << ((hex + 2) % 3)) << (3 * index);
                    for roll in numbers.iter().filter(|_| settled & sites != 0) {
                        let income = &mut chart.income[usize::from(roll) - 2];
                        for (due, player) in income.iter_mut().zip(&position.players) {
                            let colonies = (player.colonies & sites).count_ones() as u8;
                            *due += Cards::of(colonies, kind.resource);
                        }
                    }
                }
            }
        }
        for (hex, corner) in area.corners.iter().enumerate() {
            chart.colony_sites.insert(corner.bit());
            if produces[hex] && produces[(hex + 1) % 3] {
                chart.foundable.insert(corner.bit());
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
