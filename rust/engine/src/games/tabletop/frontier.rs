//! The cells that hold or touch a piece, numbered as they first touch the table.

use std::collections::HashMap;

use super::{Cell, MAX_PIECES, Placement, Rotation, Side};
use crate::collections::bits::BitSet;
use crate::core::reasons::{CELL_DETACHED, CELL_TAKEN};
use crate::{Fault, Illegal, Kind, ensure, refuse};

/// The place of a cell in the order in which cells first touched the table.
pub type CellNumber = usize;

/// The most cells that `pieces` pieces hold or touch: five for the first, three for each other.
pub const fn cell_bound(pieces: usize) -> usize {
    3 * pieces + 2
}

const MAX_CELLS: usize = cell_bound(MAX_PIECES);
pub(super) const CELL_WORDS: usize = MAX_CELLS.div_ceil(64);

/// The hash table from cells to numbers is at most three quarters full, and mostly one quarter.
const SLOTS: usize = 512;
/// Tables up to this wide and about as high hash with no collision.
const ROW_STRIDE: usize = 23;
/// Odd, so that probing visits every slot; long, so that it leaves a crowded row at once.
const PROBE_STRIDE: usize = 199;

const VACANT_SLOT: u16 = u16::MAX;
const NO_PIECE: u8 = u8::MAX;

/// A piece on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Laid {
    number: u16,
    /// Which tile or card it is.
    pub kind: Kind,
    /// How it is turned.
    pub rotation: Rotation,
}

impl Laid {
    /// A piece of `kind` at `placement`.
    #[inline]
    pub fn new(kind: Kind, Placement { cell, rotation }: Placement) -> Laid {
        Laid { number: cell as u16, kind, rotation }
    }

    /// The number of its cell.
    #[inline]
    pub fn number(self) -> CellNumber {
        self.number.into()
    }
}

/// Where the pieces lie and where the next may go. A piece is known by the order it was laid in.
#[derive(Clone, Copy)]
pub struct Frontier {
    slots: [u16; SLOTS],
    cells: [Cell; MAX_CELLS],
    occupants: [u8; MAX_CELLS],
    pieces: [Laid; MAX_PIECES],
    pub(super) open: BitSet<CELL_WORDS>,
    numbered: u16,
    laid: u8,
}

impl Default for Frontier {
    /// An empty table, with the origin open as cell 0.
    fn default() -> Frontier {
        let mut frontier = Frontier {
            slots: [VACANT_SLOT; SLOTS],
            cells: [Cell::ORIGIN; MAX_CELLS],
            occupants: [NO_PIECE; MAX_CELLS],
            pieces: [Laid::default(); MAX_PIECES],
            open: BitSet::EMPTY,
            numbered: 0,
            laid: 0,
        };
        frontier.touch(Cell::ORIGIN);
        frontier
    }
}

impl Frontier {
    /// How many pieces lie on the table.
    #[inline]
    pub fn laid(&self) -> usize {
        usize::from(self.laid)
    }

    /// The piece laid last.
    #[inline]
    pub fn last(&self) -> usize {
        self.laid().wrapping_sub(1) % MAX_PIECES
    }

    /// The pieces, in the order laid.
    #[inline]
    pub fn pieces(&self) -> &[Laid] {
        &self.pieces[..self.laid()]
    }

    /// One of the pieces on the table.
    #[inline]
    pub fn piece(&self, piece: usize) -> Laid {
        self.pieces[piece]
    }

    /// Where a piece lies.
    #[inline]
    pub fn cell_of(&self, piece: usize) -> Cell {
        self.cells[usize::from(self.pieces[piece].number)]
    }

    /// Each piece's kind, cell and rotation, in the order laid.
    pub fn placed(&self) -> impl Iterator<Item = (Kind, Cell, Rotation)> {
        self.pieces().iter().map(|it| (it.kind, self.cells[usize::from(it.number)], it.rotation))
    }

    /// The numbered cells, in order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..usize::from(self.numbered)]
    }

    /// The cell with this number.
    #[inline]
    pub fn cell(&self, number: CellNumber) -> Cell {
        self.cells[number]
    }

    /// How many words of a set of cells are in use.
    #[inline]
    pub(super) fn words(&self) -> usize {
        usize::from(self.numbered).div_ceil(64).min(CELL_WORDS)
    }

    /// The cell's number, or else the slot where it belongs.
    #[inline]
    fn find(&self, cell: Cell) -> Result<CellNumber, usize> {
        let mut slot = (cell.1 as usize).wrapping_mul(ROW_STRIDE).wrapping_add(cell.0 as usize);
        loop {
            slot %= SLOTS;
            let number = usize::from(self.slots[slot]);
            match self.cells.get(number) {
                None => return Err(slot),
                Some(&found) if found == cell => return Ok(number),
                Some(_) => slot += PROBE_STRIDE,
            }
        }
    }

    /// Numbers a cell, unless it has a number.
    #[inline]
    fn touch(&mut self, cell: Cell) -> CellNumber {
        self.find(cell).unwrap_or_else(|slot| {
            let number = usize::from(self.numbered);
            self.slots[slot] = self.numbered;
            self.cells[number] = cell;
            self.open.insert(number);
            self.numbered += 1;
            number
        })
    }

    /// The piece on the cell with this number.
    #[inline]
    pub fn piece_on(&self, number: CellNumber) -> Option<usize> {
        let piece = usize::from(self.occupants[number]);
        (piece < MAX_PIECES).then_some(piece)
    }

    /// The piece on any cell.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<usize> {
        self.piece_on(self.find(cell).ok()?)
    }

    /// The number of the cell across one side of a piece.
    #[inline]
    pub fn beside(&self, piece: usize, side: Side) -> CellNumber {
        self.find(self.cell_of(piece).beyond(side)).expect("a piece's neighbors are numbered")
    }

    /// The number of an empty cell beside the table, or why no `noun` can go there.
    #[inline]
    pub fn open_number(&self, cell: Cell, noun: &str) -> Result<CellNumber, Illegal> {
        match self.find(cell) {
            Err(_) => refuse!(CELL_DETACHED, "{cell} shares no side with a {noun} on the table"),
            Ok(number) if self.piece_on(number).is_some() => {
                refuse!(CELL_TAKEN, "a {noun} already lies at {cell}")
            }
            Ok(number) => Ok(number),
        }
    }

    /// Lays the next piece on an open cell, and returns its neighbors' numbers by side.
    #[inline(always)]
    pub fn lay(&mut self, piece: Laid) -> [CellNumber; 4] {
        let number = usize::from(piece.number);
        self.occupants[number] = self.laid;
        self.pieces[usize::from(self.laid) % MAX_PIECES] = piece;
        self.laid += 1;
        self.open.remove(number);
        let cell = self.cells[number];
        [
            self.touch(cell.beyond(Side::North)),
            self.touch(cell.beyond(Side::East)),
            self.touch(cell.beyond(Side::South)),
            self.touch(cell.beyond(Side::West)),
        ]
    }

    /// The empty cells beside the table.
    pub fn open_cells(&self) -> impl Iterator<Item = (CellNumber, Cell)> {
        self.open.iter().map(|number| (number, self.cells[number]))
    }

    /// Numbers the cells again from where the pieces lie, in order, and compares.
    pub fn check(&self) -> Result<(), Fault> {
        let mut order = vec![Cell::ORIGIN];
        let mut pieces = HashMap::from([(Cell::ORIGIN, None)]);
        for (piece, (_, cell, _)) in self.placed().enumerate() {
            let was_open = pieces.insert(cell, Some(piece)) == Some(None);
            ensure!(was_open, "the piece at {cell} was not laid on an open cell");
            for neighbor in Side::CLOCKWISE.map(|side| cell.beyond(side)) {
                pieces.entry(neighbor).or_insert_with(|| {
                    order.push(neighbor);
                    None
                });
            }
        }
        ensure!(order == self.cells(), "the cells are not numbered as they touched the table");
        for (number, cell) in order.iter().enumerate() {
            let piece = pieces[cell];
            let agrees =
                self.piece_at(*cell) == piece && self.open.contains(number) == piece.is_none();
            ensure!(agrees, "the frontier is wrong about {cell}");
        }
        Ok(())
    }
}
