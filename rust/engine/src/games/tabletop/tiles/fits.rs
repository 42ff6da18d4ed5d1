//! Which tiles fit an open cell, looked up by the edges that face it.

use super::faces::{Face, Shape, Terrain, Tile};
use super::table::TileTable;
use crate::Kind;
use crate::games::tabletop::{CellNumber, Copies, Pile, Side};

/// What faces an open cell. Each side has two bits: whether it bars a path, and whether an area.
#[derive(Clone, Copy)]
pub struct Surroundings(u8);

impl Surroundings {
    #[inline]
    pub fn of(table: &TileTable, cell: CellNumber) -> Surroundings {
        let bars = |side, edge: Terrain| u8::from(table.barred.is_marked(cell, side, edge as u8));
        let bits =
            |side| (bars(side, Terrain::Path) | bars(side, Terrain::Area) << 1) << (2 * side);
        Surroundings(bits(0) | bits(1) | bits(2) | bits(3))
    }

    /// The edge of the neighbor on one side, if there is one.
    #[inline]
    pub fn facing(self, side: Side) -> Option<Terrain> {
        let by_bars = [None, Some(Terrain::Area), Some(Terrain::Path), Some(Terrain::Open)];
        by_bars[usize::from(self.0 >> (2 * side.index()) & 3)]
    }

    fn admit<T: Tile>(self, face: &Face<T>) -> bool {
        let matches =
            |side: Side| self.facing(side).is_none_or(|it| it == face.edges[side.index()]);
        Side::CLOCKWISE.into_iter().all(matches)
    }
}

/// The tiles of a set that can be laid in some [`Surroundings`].
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub all: Pile,
    /// By side: those that give the path or area from there no new open end.
    pub closing: [Pile; 4],
}

/// A [`Fit`] for all surroundings.
pub struct Fits(Box<[Fit; 256]>);

impl Fits {
    pub fn of<T: Tile>(shapes: &[Shape<T>], copies: &Copies) -> Fits {
        Fits(Box::new(std::array::from_fn(|bits| {
            let (around, mut fit) = (Surroundings(bits as u8), Fit::default());
            for (kind, shape) in shapes.iter().enumerate() {
                let tiles = copies.among(copies.all(), Kind(kind as u8));
                for face in shape.faces.iter().filter(|face| around.admit(face)) {
                    fit.all = fit.all | tiles;
                    let sides = face.parts.iter().map(|part| &part.sides);
                    let closed =
                        sides.filter(|all| all.iter().all(|&it| around.facing(it).is_some()));
                    for side in closed.flatten() {
                        fit.closing[side.index()] = fit.closing[side.index()] | tiles;
                    }
                }
            }
            fit
        })))
    }

    #[inline]
    pub fn for_cell(&self, around: Surroundings) -> &Fit {
        &self.0[usize::from(around.0)]
    }
}
