//! The cards on the table, and the constellations that they form, kept up as each one lands.

use super::components::Shape;
use super::{Color, Corner};
use crate::collections::bits::BitSet;
use crate::collections::union_find::{Absorb, Node, UnionFind};
use crate::games::tabletop::{Frontier, Laid, MAX_PIECES, Marks, Placement, Placements, Side};
use crate::{Kind, SeatSet};

/// Under G4 a card may join nothing, and then each of its planets can need a node.
const MAX_NODES: usize = 4 * MAX_PIECES;

/// A whole constellation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group {
    pub planets: u16,
    /// Its planets' sides that face an empty cell.
    pub open_ends: u16,
    pub owners: SeatSet,
}

impl Absorb for Group {
    /// G8: constellations that grow together are shared.
    #[inline]
    fn absorb(&mut self, other: &Group) {
        self.planets += other.planets;
        self.open_ends += other.open_ends;
        self.owners = self.owners.union(other.owners);
    }
}

/// One planet: a laid card, and a corner of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Planet {
    pub card: u8,
    pub corner: Corner,
}

#[derive(Clone, Copy)]
pub struct CardTable {
    pub frontier: Frontier,
    /// The cells where a planet of each color, at each corner, would touch its like.
    pub matching: Marks,
    /// By card and corner.
    colors: [[Color; 4]; MAX_PIECES],
    nodes: [[Node; 4]; MAX_PIECES],
    pub groups: UnionFind<Group, MAX_NODES>,
    /// By side: the cards that have an empty cell there.
    pub exposed: [BitSet<{ MAX_PIECES / 64 }>; 4],
}

impl CardTable {
    pub fn empty() -> CardTable {
        CardTable {
            frontier: Frontier::default(),
            matching: Marks::default(),
            colors: [[Color::Blue; 4]; MAX_PIECES],
            nodes: [[0; 4]; MAX_PIECES],
            groups: UnionFind::default(),
            exposed: Default::default(),
        }
    }

    #[inline]
    pub fn color(&self, planet: Planet) -> Color {
        self.colors[usize::from(planet.card) % MAX_PIECES][planet.corner.index()]
    }

    /// The root of a planet's constellation.
    #[inline]
    pub fn root(&self, planet: Planet) -> Node {
        self.groups.root(self.nodes[usize::from(planet.card) % MAX_PIECES][planet.corner.index()])
    }

    #[inline]
    pub fn group(&self, planet: Planet) -> &Group {
        let node = self.nodes[usize::from(planet.card) % MAX_PIECES][planet.corner.index()];
        &self.groups[self.groups.root_unrolled(node)]
    }

    /// A planet of the card played last.
    #[inline]
    pub fn newest(&self, corner: Corner) -> Planet {
        Planet { card: self.frontier.last() as u8, corner }
    }

    /// Every planet, card by card.
    pub fn planets(&self) -> impl Iterator<Item = Planet> {
        let cards = 0..self.frontier.laid() as u8;
        cards.flat_map(|card| Corner::CLOCKWISE.map(|corner| Planet { card, corner }))
    }

    /// What lies beyond a planet's two outer sides: another card's planet, or an empty cell.
    pub fn across(&self, planet: Planet) -> [Option<Planet>; 2] {
        let (cell, corner) = (self.frontier.cell_of(planet.card.into()), planet.corner.index());
        [(Side::at(corner), 0), (Side::at(corner + 3), 1)].map(|(side, place)| {
            let card = self.frontier.piece_at(cell.beyond(side))? as u8;
            Some(Planet { card, corner: Corner::along(side)[place].1 })
        })
    }

    /// G3: where a planet of the card would touch one of its color. With `anywhere`, G4.
    #[inline(always)]
    pub fn placements(&self, shape: &Shape, anywhere: bool) -> Placements {
        let extra = if anywhere { u64::MAX } else { 0 };
        let allowed = |word, colors: &_| self.matching.any(word, colors) | extra;
        Placements::find(&self.frontier, &shape.patterns, allowed)
    }

    #[inline]
    pub fn matches_anywhere(&self, shape: &Shape) -> bool {
        let allowed = |word, colors: &_| self.matching.any(word, colors);
        Placements::exist(&self.frontier, &shape.patterns, allowed)
    }

    /// Lays a card on an open cell.
    #[inline]
    pub fn lay(&mut self, kind: Kind, shape: &Shape, placement: Placement) {
        let face = &shape.faces[placement.rotation.index()];
        let neighbors = self.frontier.lay(Laid::new(kind, placement));
        let card = self.frontier.last();
        self.colors[card] = face.colors;

        // By the leading corner of each group on the card. A node here may cease to be a root, when
        // two such groups of one color turn out to meet elsewhere.
        let mut joined = [None; 4];
        let mut open_ends = [0; 4];
        for side in Side::CLOCKWISE {
            let neighbor = neighbors[side.index()];
            let other = self.frontier.piece_on(neighbor);
            match other {
                Some(other) => self.exposed[side.opposite().index()].remove(other),
                None => self.exposed[side.index()].insert(card),
            }
            for (ours, theirs) in Corner::along(side) {
                let color = face.colors[ours.index()];
                let Some(other) = other else {
                    self.matching.mark(neighbor, theirs.index(), color as u8);
                    open_ends[ours.index()] += 1;
                    continue;
                };
                let touched = self.groups.root(self.nodes[other][theirs.index()]);
                self.groups[touched].open_ends -= 1;
                if self.colors[other][theirs.index()] == color {
                    let joined = &mut joined[face.leaders[ours.index()].index()];
                    let root = joined.map(|node| self.groups.root(node));
                    *joined = Some(self.groups.join(root, touched));
                }
            }
        }
        for (corner, open_ends) in open_ends.into_iter().enumerate() {
            let root = match &mut joined[face.leaders[corner].index()] {
                Some(node) => self.groups.root(*node),
                unjoined => *unjoined.insert(self.groups.add()),
            };
            self.groups[root].planets += 1;
            self.groups[root].open_ends += open_ends;
            self.nodes[card][corner] = root;
        }
    }
}
