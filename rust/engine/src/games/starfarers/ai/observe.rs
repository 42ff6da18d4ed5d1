//! Observation layout 2.

use crate::Seat;
use crate::ai::sheet::{Row, Sheet};
use crate::ai::{FloatSheet, Observe, Part};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::Position;

impl Observe for Starfarers {
    fn observe(&self, position: &Position, _: Seat, sheet: &mut impl Sheet) {
        sheet.vector("summary", "TODO", |row| row.flag("over", "TODO", position.task.is_none()));
    }

    fn float_parts(&self) -> Option<Vec<Part>> {
        Some(self.layout_1())
    }

    fn observe_floats(&self, position: &Position, seat: Seat, sheet: &mut FloatSheet) {
        self.write_layout_1(position, seat, sheet);
    }
}
