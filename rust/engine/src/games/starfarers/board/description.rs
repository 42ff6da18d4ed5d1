//! A board as users see it.

use serde::{Deserialize, Serialize};

use super::geometry::{Hex, Spot};
use crate::games::starfarers::components::{Disc, Resource, Symbol};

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
