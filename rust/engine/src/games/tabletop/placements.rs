//! Placement search: every cell for one rotation of a piece in four ORs and a mask.

use wide::u16x8;

use super::frontier::CELL_WORDS;
use super::{CellNumber, Frontier, Pattern, Patterns, Rotation};
use crate::Action;
use crate::collections::bits::{nth_one, ones};

/// For each place on a piece and each thing that it can show there, a set of cells.
///
/// Carcassonne marks the cells that bar an edge, Constellations those that match a color.
#[derive(Clone, Copy, Default)]
pub struct Marks([[[u64; 4]; 4]; CELL_WORDS]);

impl Marks {
    /// Marks `cell` for pieces that show `shown` at `place`.
    #[inline]
    pub fn mark(&mut self, cell: CellNumber, place: usize, shown: u8) {
        self.0[cell / 64][place][usize::from(shown & 3)] |= 1 << (cell % 64);
    }

    /// Forgets the marks that `earlier` does not have, among the cells that `frontier` has numbered.
    #[inline]
    pub fn rewind(&mut self, earlier: &Marks, frontier: &Frontier) {
        self.0[..frontier.words()].copy_from_slice(&earlier.0[..frontier.words()]);
    }

    /// Whether `cell` is marked for `shown` at `place`.
    pub fn is_marked(&self, cell: CellNumber, place: usize, shown: u8) -> bool {
        self.0[cell / 64][place][usize::from(shown & 3)] >> (cell % 64) & 1 == 1
    }

    /// Visits the open cells that are marked for `shown` at `place`.
    #[inline(always)]
    pub fn for_each_open(
        &self,
        frontier: &Frontier,
        place: usize,
        shown: u8,
        mut visit: impl FnMut(CellNumber),
    ) {
        for word in 0..frontier.words() {
            let cells = self.0[word][place][usize::from(shown & 3)] & frontier.open.0[word];
            for bit in ones(cells) {
                visit(64 * word + bit);
            }
        }
    }

    /// Of the 64 cells in `word`, those marked for any place of `pattern`.
    #[inline]
    pub fn any(&self, word: usize, pattern: &Pattern) -> u64 {
        let marks = &self.0[word];
        (0..4).fold(0, |cells, place| cells | marks[place][pattern[place] as usize])
    }
}

/// A numbered cell and a rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Where the piece goes.
    pub cell: CellNumber,
    /// How it is turned.
    pub rotation: Rotation,
}

impl Placement {
    /// Its place in a block of action ids: four to a cell.
    #[inline]
    pub fn index(self) -> usize {
        4 * self.cell + self.rotation.index()
    }

    /// The reverse of [`Placement::index`].
    #[inline]
    pub fn at(index: usize) -> Placement {
        Placement { cell: index / 4, rotation: Rotation::at(index) }
    }
}

/// Every legal placement of one piece.
#[derive(Clone, Copy, Default)]
pub struct Placements {
    /// By word of cells, then by rotation.
    cells: [[u64; 4]; CELL_WORDS],
    len: u32,
}

impl Placements {
    /// Keeps the open cells that `allowed` gives for each word and each rotation's pattern.
    #[inline(always)]
    pub fn find(
        frontier: &Frontier,
        patterns: &Patterns,
        allowed: impl Fn(usize, &Pattern) -> u64,
    ) -> Placements {
        let mut found = Placements::default();
        for word in 0..frontier.words() {
            let cells = patterns.map(|pattern| frontier.open.0[word] & allowed(word, pattern));
            found.cells[word] = cells;
            found.len += cells.iter().map(|cells| cells.count_ones()).sum::<u32>();
        }
        found
    }

    /// Whether [`Placements::find`] would find any, at the cost of finding the first.
    #[inline]
    pub fn exist(
        frontier: &Frontier,
        patterns: &Patterns,
        allowed: impl Fn(usize, &Pattern) -> u64,
    ) -> bool {
        (0..frontier.words())
            .any(|word| patterns.any(|pattern| frontier.open.0[word] & allowed(word, pattern) != 0))
    }

    /// The number of placements.
    #[inline]
    pub fn count(&self) -> u32 {
        self.len
    }

    /// The nth placement, for `n` below [`Placements::count`]. Their order is not that of the ids.
    #[inline(always)]
    pub fn nth(&self, mut n: u32) -> Placement {
        for (index, &cells) in self.cells.as_flattened().iter().enumerate() {
            if n < cells.count_ones() {
                let cell = index / 4 * 64 + nth_one(cells, n);
                return Placement { cell, rotation: Rotation::at(index) };
            }
            n -= cells.count_ones();
        }
        unreachable!("n is below the count")
    }

    /// Appends `first` plus each one's [`Placement::index`], ascending.
    ///
    /// A table gives the ids of two cells at a time, so no branch depends on which are legal. Each
    /// lookup writes eight ids, of which only the legal ones are kept.
    #[inline]
    pub fn append_ids(&self, first: Action, ids: &mut Vec<Action>) {
        const TWO_OF_EACH_BYTE: u64 = 0x0303_0303_0303_0303;
        let (mut len, end) = (ids.len(), ids.len() + self.len as usize);
        ids.resize(end + 32, 0);
        let room = ids.as_mut_slice();
        for (word, by_rotation) in self.cells.iter().enumerate() {
            let any = by_rotation.iter().fold(0, |any, cells| any | cells);
            if any == 0 {
                continue;
            }
            // Byte b of word k describes cells 8b + 2k and the next, in all four rotations.
            let mut pairs = [0, 2, 4, 6].map(|shift| {
                let of =
                    |turns: usize| (by_rotation[turns] >> shift & TWO_OF_EACH_BYTE) << (2 * turns);
                of(0) | of(1) | of(2) | of(3)
            });
            let mut base = u16x8::splat(first + 256 * word as Action);
            for _ in 0..any.ilog2() / 8 + 1 {
                // Room for all that eight cells can give, so that one check of bounds serves them.
                let (window, mut kept) = (&mut room[len..][..32], 0);
                for pair in &mut pairs {
                    let next = base + u16x8::new(INDICES_OF_A_PAIR[*pair as usize & 0xff]);
                    window[kept..kept + 8].copy_from_slice(&next.to_array());
                    kept += (*pair as u8).count_ones() as usize;
                    (*pair, base) = (*pair >> 8, base + u16x8::splat(8));
                }
                len += kept;
            }
        }
        ids.truncate(end);
    }
}

/// The [`Placement::index`]es in a byte whose bit `2 * rotation + cell` is for cell 0 or 1.
static INDICES_OF_A_PAIR: [[Action; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut index, mut len) = (0, 0);
        while index < 8 {
            if byte >> (2 * (index % 4) + index / 4) & 1 == 1 {
                table[byte][len] = index as Action;
                len += 1;
            }
            index += 1;
        }
        byte += 1;
    }
    table
};
