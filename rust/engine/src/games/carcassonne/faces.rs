//! Each kind of tile in each rotation, worked out once for the hot paths.

use arrayvec::ArrayVec;

use super::network::{Network, Symbols};
use super::{Faction, FeatureKind, Tile};
use crate::games::tabletop::{Packed, Patterns, Rotation, Side, Summary};

/// What a side of a tile shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Route,
    Field,
    Space,
}

impl Edge {
    pub const ALL: [Edge; 3] = [Edge::Route, Edge::Field, Edge::Space];

    /// C3: the edges that may not lie against this one.
    #[inline]
    pub fn mismatches(self) -> [Edge; 2] {
        use Edge::{Field, Route, Space};
        const OTHERS: [[Edge; 2]; 3] = [[Field, Space], [Route, Space], [Route, Field]];
        OTHERS[self as usize]
    }

    pub fn described(self) -> &'static str {
        ["a route", "a field", "open space"][self as usize]
    }
}

/// A route or field on a turned tile.
#[derive(Debug, PartialEq)]
pub struct TurnedPart {
    pub kind: FeatureKind,
    /// In the order N, E, S, W. The first names the part.
    pub sides: ArrayVec<Side, 4>,
    pub first_side: Side,
    /// A bit for each of `sides`.
    pub side_bits: u64,
    /// The part as a feature of its own.
    pub alone: Packed<Network>,
    pub symbols: Symbols,
    /// Sorted, so that rotations compare equal whatever the file's order.
    pub factions: Vec<Faction>,
}

/// A tile in one rotation.
#[derive(Debug, PartialEq)]
pub struct Face {
    pub edges: [Edge; 4],
    /// In the order of their first sides.
    pub parts: ArrayVec<TurnedPart, 4>,
}

impl Face {
    fn of(tile: &Tile, rotation: Rotation) -> Face {
        let mut face = Face { edges: [Edge::Space; 4], parts: ArrayVec::new() };
        let routes = tile.routes.iter().map(|part| (FeatureKind::Route, Edge::Route, part));
        let fields = tile.fields.iter().map(|part| (FeatureKind::Field, Edge::Field, part));
        for (kind, edge, part) in routes.chain(fields) {
            let mut sides: ArrayVec<_, 4> =
                part.sides.0.iter().map(|side| side.turned(rotation)).collect();
            sides.sort();
            sides.iter().for_each(|side| face.edges[side.index()] = edge);
            let mut factions = part.symbols.clone();
            factions.sort();
            let symbols = Symbols::of(&factions);
            let (first_side, open_ends) = (sides[0], sides.len() as u16);
            let side_bits = sides.iter().fold(0, |bits, side| bits | 1 << side.index());
            let alone = Network { tiles: 1, open_ends, symbols }.packed();
            face.parts.push(TurnedPart {
                kind,
                sides,
                first_side,
                side_bits,
                alone,
                symbols,
                factions,
            });
        }
        face.parts.sort_by_key(|part| part.first_side);
        face
    }

    pub fn part_at(&self, side: Side) -> Option<&TurnedPart> {
        self.parts.iter().find(|part| part.sides.contains(&side))
    }
}

/// A kind of tile.
#[derive(Debug)]
pub struct Shape {
    /// By rotation.
    pub faces: [Face; 4],
    pub patterns: Patterns,
    pub planet: Option<Symbols>,
}

impl Shape {
    pub fn of(tile: &Tile) -> Shape {
        let faces: [Face; 4] = std::array::from_fn(|turns| Face::of(tile, Rotation::at(turns)));
        let patterns = Patterns::of(&faces, |face| face.edges.map(|edge| edge as usize));
        let planet = tile.planet.as_ref().map(|planet| Symbols::of(&planet.symbols));
        Shape { faces, patterns, planet }
    }

    /// The symbols on its routes, fields and planet.
    pub fn symbol_count(&self) -> i32 {
        let bearers = self.faces[0].parts.iter().map(|part| part.symbols).chain(self.planet);
        bearers.map(|symbols| i32::from(symbols.count())).sum()
    }
}
