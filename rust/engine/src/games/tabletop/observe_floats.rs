//! What the two tile games' observations share in layout 1.

use super::{Frontier, Piece, PieceSet};
use crate::ai::Column;

/// Counts are divided by a power of two, which brings them near 1 and loses nothing.
pub const PER_16: f32 = 1.0 / 16.0;
/// See [`PER_16`].
pub const PER_64: f32 = 1.0 / 64.0;

/// How many columns [`PieceSet::cell_columns`] gives.
pub const CELL_COLUMNS: usize = 5;

impl<P: Piece> PieceSet<P> {
    /// `x` and `y`. A straight row of every piece reaches farthest.
    pub fn coordinate_columns(&self) -> Vec<Column> {
        ["x", "y"].map(|axis| Column::around_zero(axis, self.total() as f32 * PER_16)).into()
    }

    /// A piece's kind, counted from 1.
    pub fn kind_column(&self, name: &str) -> Column {
        Column::up_to(name, self.pieces().len() as f32 * PER_64)
    }

    /// A column for each kind, for a number of its copies times `scale`.
    pub fn count_columns(&self, scale: f32) -> Vec<Column> {
        self.pieces().iter().map(|it| Column::up_to(it.name(), it.count() as f32 * scale)).collect()
    }

    /// The columns with which each row of the `cells` part begins.
    pub fn cell_columns(&self) -> Vec<Column> {
        let (open, rotation) = (Column::up_to("open", 1.0), Column::up_to("rotation", 0.75));
        [self.coordinate_columns(), vec![open, self.kind_column("piece"), rotation]].concat()
    }

    /// The most sides that face an empty cell, as in a straight row.
    pub fn most_open_sides(&self) -> f32 {
        2.0 * self.total() as f32 + 2.0
    }
}

impl Frontier {
    /// Fills the columns with which each numbered cell's row begins, in layout 1.
    #[inline]
    pub fn observe<const COLUMNS: usize>(&self, rows: &mut [[f32; COLUMNS]]) {
        for (row, cell) in rows.iter_mut().zip(self.cells()) {
            row[..3].copy_from_slice(&[
                f32::from(cell.0) * PER_16,
                f32::from(cell.1) * PER_16,
                1.0,
            ]);
        }
        for laid in self.pieces() {
            let piece = f32::from(laid.kind.0 + 1) * PER_64;
            let turns = [0.0, 0.25, 0.5, 0.75][laid.rotation.index()];
            rows[laid.number()][2..5].copy_from_slice(&[0.0, piece, turns]);
        }
    }
}

/// `"a_x"`, `"a_y"`, `"b_x"` and so on, for columns that repeat in groups.
pub fn grouped(groups: &[impl std::fmt::Display], columns: &[Column]) -> Vec<Column> {
    let renamed =
        |group, it: &Column| Column { name: format!("{group}_{}", it.name), ..it.clone() };
    groups.iter().flat_map(|group| columns.iter().map(move |it| renamed(group, it))).collect()
}
