//! A board as its file holds it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::description::System;
use super::geometry::{Hex, Spot};
use crate::Fault;
use crate::games::starfarers::components::{Disc, Hazard, People, Resource, Symbol};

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
