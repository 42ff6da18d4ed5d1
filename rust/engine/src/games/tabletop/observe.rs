//! What the tile games' observations share in layout 2.

use arrayvec::ArrayVec;

use super::{Cell, CellNumber, Frontier, Laid, MAX_CELLS, Piece, PieceSet, Pile, cell_bound};
use crate::Kind;
use crate::ai::sheet::{BYTE, Row, Sheet};

/// A value for each numbered cell, which a game works out while it writes an observation.
pub type ByCell<T> = ArrayVec<T, MAX_CELLS>;

impl Frontier {
    /// Fills an empty list with blank hints. Returning one would copy all its room.
    #[inline(always)]
    pub fn blank_hints<'a, T: Clone + Default>(&self, room: &'a mut ByCell<T>) -> &'a mut [T] {
        room.extend(std::iter::repeat_n(T::default(), self.numbered().min(MAX_CELLS)));
        room
    }
}

impl<P: Piece> PieceSet<P> {
    /// `x` and `y`. A straight row of every piece reaches farthest.
    #[inline(always)]
    pub fn observe_cell(&self, row: &mut impl Row, cell: Cell) {
        let reach = BYTE.min(self.total() as i32);
        row.number("x", "Cells east of the start", -reach..=reach, cell.0);
        row.number("y", "Cells south of the start", -reach..=reach, cell.1);
    }

    /// Which of the set's kinds a piece is.
    #[inline(always)]
    pub fn observe_kind(&self, row: &mut impl Row, kind: Kind) {
        row.category("kind", "Its place in the set's list", self.pieces().len(), kind.index());
    }

    /// A part with a column for each kind.
    #[inline(always)]
    pub fn observe_pile(
        &self,
        sheet: &mut impl Sheet,
        name: &'static str,
        about: &'static str,
        pile: Pile,
    ) {
        sheet.vector(name, about, |row| {
            let column = |kind: usize| {
                let kind = &self.pieces()[kind];
                // The start piece is in no pile, so even the largest count fits.
                (kind.name(), 0..=BYTE.min(kind.count() as i32))
            };
            row.numbers("Copies", column, self.copies().each_count(pile));
        });
    }

    /// A part with a row for each piece on the table.
    #[inline(always)]
    pub fn observe_table(&self, sheet: &mut impl Sheet, name: &'static str, frontier: &Frontier) {
        let (about, laid) = ("The table, in the order laid", frontier.pieces().iter().copied());
        sheet.table(name, about, self.total(), laid.enumerate(), |row, laid: Laid| {
            let turns = laid.rotation.index();
            row.category(
                "rotation",
                "0 if not laid yet, else 1 and its quarter turns",
                5,
                1 + turns,
            );
            self.observe_kind(row, laid.kind);
            self.observe_cell(row, frontier.near_cell(laid.number()));
        });
    }

    /// The part `cells`: `x`, `y` and the game's own `hints` for each open cell.
    #[inline(always)]
    pub fn observe_open_cells<S: Sheet>(
        &self,
        sheet: &mut S,
        frontier: &Frontier,
        hints: impl Fn(&mut S::Row<'_>, CellNumber),
    ) {
        let about = "Row i is the cell that action ids call i, while it is empty";
        let open = frontier.open_for_play().map(|number| (number, number));
        sheet.table("cells", about, cell_bound(self.total()), open, |row, number| {
            self.observe_cell(row, frontier.near_cell(number));
            hints(row, number);
        });
    }
}
