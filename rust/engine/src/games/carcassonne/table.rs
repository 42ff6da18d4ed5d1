//! The tiles on the table, and the features that they form, kept up as each one lands.

use super::faces::{Shape, Symbols};
use super::meeples::{Meeples, Stand};
use crate::Kind;
use crate::collections::bits::BitSet;
use crate::collections::union_find::{Absorb, Node, UnionFind};
use crate::games::tabletop::{
    Cell, CellNumber, Frontier, Laid, MAX_PIECES, Marks, Placement, Placements, Side,
};

/// Only a part that joins nothing needs a node. A tile with four parts has no side of open
/// space, so one of them joins its neighbor, unless it is the first tile.
const MAX_NODES: usize = 3 * MAX_PIECES + 1;
const NO_NODE: Node = Node::MAX;

/// The three by three cells around a tile, row by row from the north-west. The tile is number 4.
pub const BLOCK: [(i16, i16); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const CENTER: usize = 4;
/// The places of a [`BLOCK`] across the north, east, south and west sides.
const BESIDE: [usize; 4] = [1, 5, 7, 3];
/// The places that touch the center only at a corner.
const DIAGONAL: [usize; 4] = [0, 2, 6, 8];

/// A set of laid tiles, by the order they were laid in.
pub type Tiles = BitSet<{ MAX_PIECES / 64 }>;

/// A whole route or field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Network {
    /// C10: a set, since a tile counts once even with two parts of the feature.
    pub tiles: Tiles,
    pub meeples: Meeples,
    pub open_ends: u16,
    pub symbols: Symbols,
}

impl Absorb for Network {
    #[inline]
    fn absorb(&mut self, other: &Network) {
        self.tiles = self.tiles | other.tiles;
        self.meeples = self.meeples.plus(other.meeples);
        self.open_ends += other.open_ends;
        self.symbols = self.symbols.plus(other.symbols);
    }
}

#[derive(Clone, Copy)]
pub struct TileTable {
    pub frontier: Frontier,
    /// The cells where each edge would not match.
    pub barred: Marks,
    /// By tile and side: a node of the route or field there.
    nodes: [[Node; 4]; MAX_PIECES],
    pub networks: UnionFind<Network, MAX_NODES>,
    pub planets: Tiles,
    /// By planet's tile: how many of the eight cells around it are filled.
    pub planet_neighbors: [u8; MAX_PIECES],
    pub planet_meeples: [Meeples; MAX_PIECES],
    /// Which cells of the last tile's [`BLOCK`] hold a planet.
    pub planets_in_reach: u16,
    /// False only if no feature on the last tile, and no planet in its reach, holds a meeple.
    pub may_touch_meeples: bool,
}

impl TileTable {
    pub fn empty() -> TileTable {
        TileTable {
            frontier: Frontier::default(),
            barred: Marks::default(),
            nodes: [[NO_NODE; 4]; MAX_PIECES],
            networks: UnionFind::default(),
            planets: Tiles::EMPTY,
            planet_neighbors: [0; MAX_PIECES],
            planet_meeples: [Meeples::default(); MAX_PIECES],
            planets_in_reach: 0,
            may_touch_meeples: false,
        }
    }

    /// The root of the route or field at one side of a tile.
    #[inline]
    pub fn network_at(&self, tile: usize, side: Side) -> Option<Node> {
        let node = self.nodes[tile][side.index()];
        (node != NO_NODE).then(|| self.networks.root(node))
    }

    /// The route or field that ends at one side of an open cell. There must be one.
    #[inline]
    pub fn network_facing(&self, cell: CellNumber, side: Side) -> &Network {
        let tile = self.frontier.piece_at(self.frontier.cell(cell).beyond(side));
        let node = self.nodes[tile.expect("a feature ends here")][side.opposite().index()];
        &self.networks[self.networks.root_unrolled(node)]
    }

    /// The cell at one place of the last tile's [`BLOCK`].
    #[inline]
    pub fn block_cell(&self, place: usize) -> Cell {
        self.frontier.cell_of(self.frontier.last()).shifted(BLOCK[place].0, BLOCK[place].1)
    }

    /// The meeples on the feature that `stand` is part of.
    #[inline]
    pub fn meeples_at(&self, stand: Stand) -> Meeples {
        match self.network_of(stand) {
            Some(root) => self.networks[root].meeples,
            None => self.planet_meeples[usize::from(stand.tile)],
        }
    }

    #[inline]
    pub fn meeples_at_mut(&mut self, stand: Stand) -> &mut Meeples {
        match self.network_of(stand) {
            Some(root) => &mut self.networks[root].meeples,
            None => &mut self.planet_meeples[usize::from(stand.tile)],
        }
    }

    /// The root of the route or field that `stand` is part of, or `None` on a planet.
    #[inline]
    pub fn network_of(&self, stand: Stand) -> Option<Node> {
        self.network_at(stand.tile.into(), stand.side?)
    }

    /// C3: where a tile matches on every side that it shares.
    #[inline(always)]
    pub fn placements(&self, shape: &Shape) -> Placements {
        Placements::find(&self.frontier, &shape.patterns, |word, edges| {
            !self.barred.any(word, edges)
        })
    }

    #[inline]
    pub fn fits_anywhere(&self, shape: &Shape) -> bool {
        Placements::exist(&self.frontier, &shape.patterns, |word, edges| {
            !self.barred.any(word, edges)
        })
    }

    /// Lays a tile where it fits.
    #[inline]
    pub fn lay(&mut self, kind: Kind, shape: &Shape, placement: Placement) {
        let face = &shape.faces[placement.rotation.index()];
        let neighbors = self.frontier.lay(Laid::new(kind, placement));
        let tile = self.frontier.last();

        let mut met = [NO_NODE; 4];
        let mut block = Block::default();
        for side in Side::CLOCKWISE {
            let (neighbor, facing) = (neighbors[side.index()], side.opposite().index());
            if let Some(other) = self.frontier.piece_on(neighbor) {
                met[side.index()] = self.nodes[other][facing];
                self.meet(BESIDE[side.index()], other, &mut block);
            } else {
                for edge in face.edges[side.index()].mismatches() {
                    self.barred.mark(neighbor, facing, edge as u8);
                }
            }
        }

        for part in &face.parts {
            let (mut root, mut joins) = (None, 0);
            for side in &part.sides {
                if met[side.index()] != NO_NODE {
                    root = Some(self.networks.join(root, met[side.index()]));
                    joins += 1;
                }
            }
            let root = root.unwrap_or_else(|| self.networks.add());
            let network = &mut self.networks[root];
            network.tiles.insert(tile);
            block.meeples = block.meeples.plus(network.meeples);
            network.symbols = network.symbols.plus(part.symbols);
            // Each join closes an end of this part and one of the neighbor's.
            network.open_ends = network.open_ends + part.sides.len() as u16 - 2 * joins;
            part.sides.iter().for_each(|side| self.nodes[tile][side.index()] = root);
        }

        let center = self.frontier.cell(placement.cell);
        for place in DIAGONAL {
            let corner = center.shifted(BLOCK[place].0, BLOCK[place].1);
            if let Some(other) = self.frontier.piece_at(corner) {
                self.meet(place, other, &mut block);
            }
        }
        if shape.planet.is_some() {
            self.planets.insert(tile);
            self.planet_neighbors[tile] = block.tiles;
            block.planets |= 1 << CENTER;
        }
        self.planets_in_reach = block.planets;
        self.may_touch_meeples = !block.meeples.is_empty();
    }

    /// Notes that `other` lies at `place` around the new tile.
    #[inline]
    fn meet(&mut self, place: usize, other: usize, block: &mut Block) {
        block.tiles += 1;
        if self.planets.contains(other) {
            self.planet_neighbors[other] += 1;
            block.planets |= 1 << place;
            block.meeples = block.meeples.plus(self.planet_meeples[other]);
        }
    }
}

/// What lies around a new tile.
#[derive(Default)]
struct Block {
    tiles: u8,
    planets: u16,
    /// On those planets, and on the routes and fields that the tile joins.
    meeples: Meeples,
}
