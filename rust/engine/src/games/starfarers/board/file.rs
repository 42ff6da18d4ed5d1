//! A board as its file holds it, and as users see it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::games::starfarers::board::geometry::{Hex, Spot};
use crate::games::starfarers::components::pieces::{Disc, Hazard, People, Symbol};
use crate::games::starfarers::components::resources::Resource;

/// The keys of a board file.
#[derive(Deserialize)]
pub struct BoardFile {
    pub name: String,
    pub columns: Vec<Column>,
    pub slots: Vec<SlotEntry>,
    pub outposts: BTreeMap<People, u8>,
    pub empty_sectors: Vec<u8>,
    pub balls: Vec<u8>,
    pub systems: Vec<System>,
    pub home_systems: Vec<HomeEntry>,
    pub disc_pools: Vec<PoolEntry>,
    pub reserve_discs: DiscList,
    pub beginners: Vec<StartingPieces>,
}

#[derive(Deserialize)]
pub struct Column {
    pub top: i16,
    pub bottom: i16,
}

#[derive(Deserialize)]
pub struct SlotEntry {
    pub stars: u8,
    pub hexes: [Hex; 3],
    pub beginners: String,
}

#[derive(Deserialize)]
pub struct HomeEntry {
    pub name: String,
    pub hexes: [Hex; 3],
    pub resources: [Resource; 3],
    pub discs: [Vec<u8>; 3],
}

#[derive(Deserialize)]
pub struct PoolEntry {
    pub stars: u8,
    pub symbol: Symbol,
    #[serde(flatten)]
    pub discs: DiscList,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DiscList {
    numbers: Vec<u8>,
    pirate_bases: Vec<u8>,
    ice_planets: Vec<u8>,
}

impl DiscList {
    pub fn discs(&self) -> Result<Vec<Disc>, Fault> {
        let obstacle = |hazard| move |&strength: &u8| Ok(Disc::Obstacle { hazard, strength });
        (self.numbers.iter().map(|&number| Disc::numbered(vec![number])))
            .chain(self.pirate_bases.iter().map(obstacle(Hazard::Pirate)))
            .chain(self.ice_planets.iter().map(obstacle(Hazard::Ice)))
            .collect()
    }
}

/// One color's pieces in the beginners' set-up.
#[derive(Debug, Deserialize)]
pub struct StartingPieces {
    pub spaceport: Spot,
    pub colonies: [Spot; 2],
    pub colony_ship: Spot,
}

/// All that is the same in every game on one board.
#[derive(Clone, Debug, Serialize)]
pub struct Board {
    pub name: String,
    pub hexes: Vec<Hex>,
    /// In the order of the action ids.
    pub intersections: Vec<Spot>,
    pub lanes: Vec<(Spot, Spot)>,
    pub slots: Vec<Slot>,
    pub systems: Vec<System>,
    pub home_systems: Vec<HomeSystem>,
    pub disc_pools: Vec<DiscPool>,
    pub reserve_discs: Vec<Disc>,
    pub balls: Vec<u8>,
}

/// A place for a sector tile.
#[derive(Clone, Debug, Serialize)]
pub struct Slot {
    pub stars: u8,
    pub hexes: [Hex; 3],
    pub center: Spot,
    pub corners: [Spot; 3],
}

/// A sector tile with three planets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct System {
    pub name: String,
    pub stars: u8,
    pub resources: [Resource; 3],
    pub symbols: [Symbol; 3],
}

/// A system that is printed on the board.
#[derive(Clone, Debug, Serialize)]
pub struct HomeSystem {
    pub name: String,
    pub hexes: [Hex; 3],
    pub center: Spot,
    pub corners: [Spot; 3],
    pub resources: [Resource; 3],
    pub discs: Vec<Disc>,
}

/// The discs for planets with one symbol, in systems with so many stars.
#[derive(Clone, Debug, Serialize)]
pub struct DiscPool {
    pub stars: u8,
    pub symbol: Symbol,
    pub discs: Vec<Disc>,
}
