//! The table turned about its first piece, which changes nothing that matters to play.

use super::table::{CardTable, Planet};
use super::{Constellations, Corner, Move, Position};
use crate::games::tabletop::Rotation;

impl Constellations {
    pub(super) fn turn_table(&self, position: &Position, by: Rotation) -> Position {
        let mut turned = Position { table: CardTable::empty(), ..*position };
        let distinct = |kind| self.shape(kind).patterns.distinct();
        for (kind, placement) in position.table.frontier.turned(by, distinct) {
            turned.table.lay(kind, self.shape(kind), placement);
        }
        for (seat, Planet { card, corner }) in position.landed_ships() {
            turned.put_ship(seat, Planet { card, corner: corner.turned(by) });
        }
        turned
    }
}

impl Move {
    pub(super) fn turned(self, by: Rotation) -> Move {
        match self {
            Move::Place { card, cell, rotation } => {
                Move::Place { card, cell: cell.turned(by), rotation: rotation.turned(by) }
            }
            Move::Land { corner } => Move::Land { corner: corner.turned(by) },
            Move::Draw { .. } | Move::Pass => self,
        }
    }
}

impl Corner {
    fn turned(self, by: Rotation) -> Corner {
        Corner::at(self.index() + by.index())
    }
}
