//! Farms (K8): a layer of features beside the roads and cities, joined by half-edges.

use arrayvec::ArrayVec;

use super::edges::{HALVES, Half, INNER, across};
use super::{CarcassonneClassic, Position};
use crate::collections::bits::{BitSet, ones};
use crate::games::tabletop::tiles::{FeatureId, Terrain};
use crate::games::tabletop::{CellNumber, SPOTS, Side, Spot, Summary};

/// On one tile. Its farms are its four spots.
pub const MAX_FARMS: usize = 4;

/// What is kept of a whole farm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Farmland {
    /// A tile may have several.
    pub parts: u16,
    /// The half-edges that lead to an empty cell.
    pub open_ends: u16,
}

/// Where two half-edges meet, an end of each is closed.
const JOINT: Farmland = Farmland { parts: 0, open_ends: 2 };

impl Summary for Farmland {
    const SETS: u32 = 0;

    #[inline]
    fn to_bits(self) -> u32 {
        u32::from(self.parts) << 16 | u32::from(self.open_ends)
    }

    #[inline]
    fn from_bits(bits: u32) -> Farmland {
        Farmland { parts: (bits >> 16) as u16, open_ends: bits as u16 }
    }
}

/// A farm on a turned tile.
#[derive(Debug, PartialEq)]
pub struct TurnedFarm {
    /// A bit for each half-edge that it touches.
    pub halves: u8,
    /// A bit for the first side of each city that it borders.
    pub cities: u8,
}

impl TurnedFarm {
    /// What names it. With no bit set this is [`INNER`].
    #[inline]
    pub fn first_half(&self) -> Half {
        self.halves.trailing_zeros() as Half
    }
}

/// The farms of a turned tile.
#[derive(Debug, PartialEq)]
pub struct FarmFace {
    /// In the order of their first half-edges.
    pub farms: ArrayVec<TurnedFarm, MAX_FARMS>,
    /// By [`Half`]: an index into `farms`.
    at: [Option<u8>; HALVES + 1],
}

impl FarmFace {
    /// From each farm's `halves` and `cities`.
    pub fn of(farms: impl Iterator<Item = (u8, u8)>) -> FarmFace {
        let mut farms: ArrayVec<_, MAX_FARMS> =
            farms.map(|(halves, cities)| TurnedFarm { halves, cities }).collect();
        farms.sort_by_key(TurnedFarm::first_half);
        let at = std::array::from_fn(|half| {
            let is_there = |it: &TurnedFarm| {
                if half == INNER { it.halves == 0 } else { it.halves >> half & 1 == 1 }
            };
            farms.iter().position(is_there).map(|index| index as u8)
        });
        FarmFace { farms, at }
    }

    /// The spot of the farm at `half`, if there is one, on the laid `tile` that has this face.
    #[inline]
    pub fn spot(&self, tile: usize, half: Half) -> Option<Spot> {
        self.at[half].map(|index| MAX_FARMS * tile + usize::from(index))
    }
}

impl CarcassonneClassic {
    #[inline]
    pub(super) fn farms_on(&self, position: &Position, tile: usize) -> &FarmFace {
        &self.tiles.face(&position.table, tile).detail
    }

    /// Joins the farms of the tile just laid to those on the cells that are its `neighbors`.
    #[inline]
    pub(super) fn join_farms(&self, position: &mut Position, neighbors: [CellNumber; 4]) {
        let tile = position.table.frontier.last();
        let face = self.tiles.face(&position.table, tile);
        let (mut met, mut met_halves) = ([0; HALVES], 0);
        for side in Side::CLOCKWISE.into_iter().filter(|it| face.edges[it.index()] != Terrain::Area)
        {
            let Some(other) = position.table.frontier.piece_on(neighbors[side.index()]) else {
                continue;
            };
            for half in [2 * side.index(), 2 * side.index() + 1] {
                met[half] = self.farms_on(position, other).spot(other, across(half)).unwrap_or(0);
                met_halves |= 1 << half;
            }
        }
        let Position { farms, table, .. } = position;
        for (index, farm) in face.detail.farms.iter().enumerate() {
            let mut ours = MAX_FARMS * tile + index;
            farms.set(
                ours,
                Farmland { parts: 1, open_ends: farm.halves.count_ones() as u16 }.packed(),
            );
            for half in ones((farm.halves & met_halves).into()) {
                let theirs = farms.root(met[half % HALVES]);
                let (root, gone) = (ours.min(theirs), ours.max(theirs));
                if root != gone {
                    farms.merge(root, gone, tile);
                    table.occupants.merge(FeatureId::layered(root), FeatureId::layered(gone));
                }
                farms.subtract(root, JOINT.packed());
                ours = root;
            }
        }
    }

    /// K10: visits the root of each city that a farm borders, once.
    #[inline]
    pub(super) fn for_each_city_of(
        &self,
        position: &Position,
        farm: Spot,
        mut visit: impl FnMut(Spot),
    ) {
        let (table, mut seen) = (&position.table, BitSet::<{ SPOTS / 64 }>::EMPTY);
        for tile in position.farms.pieces(farm, table.frontier.last()) {
            let mut sides = 0;
            for (index, part) in self.farms_on(position, tile).farms.iter().enumerate() {
                sides |=
                    part.cities * u8::from(position.farms.root(MAX_FARMS * tile + index) == farm);
            }
            for city in ones(sides.into()).map(|side| table.networks.root(4 * tile + side)) {
                if !seen.contains(city) {
                    seen.insert(city);
                    visit(city);
                }
            }
        }
    }
}
