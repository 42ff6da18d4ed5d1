//! What the two tile games' observations share.

use super::Frontier;

/// Counts are divided by a power of two, which brings them near 1 and loses nothing.
pub const PER_16: f32 = 1.0 / 16.0;
/// See [`PER_16`].
pub const PER_64: f32 = 1.0 / 64.0;

/// The columns with which each row of the `cells` part begins.
pub const CELL_COLUMNS: [&str; 5] = ["x", "y", "open", "piece", "rotation"];

impl Frontier {
    /// Fills the [`CELL_COLUMNS`] of each numbered cell's row.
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
pub fn grouped(
    groups: &[impl std::fmt::Display],
    columns: &[impl std::fmt::Display],
) -> Vec<String> {
    groups.iter().flat_map(|group| columns.iter().map(move |it| format!("{group}_{it}"))).collect()
}
