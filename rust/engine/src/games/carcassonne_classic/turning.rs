//! The table turned about its first piece, which changes nothing that matters to play.

use super::edges::{HALVES, INNER};
use super::{CarcassonneClassic, Edge, Move, Position};
use crate::games::tabletop::tiles::TileTable;
use crate::games::tabletop::{Features, Rotation};

impl CarcassonneClassic {
    pub(super) fn turn_table(&self, position: &Position, by: Rotation) -> Position {
        let mut turned =
            Position { table: TileTable::empty(), farms: Features::default(), ..*position };
        let distinct = |kind| self.tiles.shape(kind).patterns.distinct();
        for (kind, placement) in position.table.frontier.turned(by, distinct) {
            self.lay(&mut turned, kind, placement);
        }
        for meeple in position.crew.deployed.iter() {
            let (cell, edge) = self.locate(position, position.crew.stands[meeple.0]);
            let part = self.part_at(&turned, cell.turned(by), edge.map(|it| it.turned(by)));
            turned.put(meeple, part.expect("it turned too"));
        }
        turned
    }
}

impl Move {
    pub(super) fn turned(self, by: Rotation) -> Move {
        match self {
            Move::Place { cell, rotation } => {
                Move::Place { cell: cell.turned(by), rotation: rotation.turned(by) }
            }
            Move::Deploy { kind, edge, large } => {
                Move::Deploy { kind, edge: edge.map(|it| it.turned(by)), large }
            }
            Move::Draw { .. } | Move::Pass => self,
        }
    }
}

impl Edge {
    fn turned(self, by: Rotation) -> Edge {
        match self.split() {
            Ok(side) => Edge::of_side(side.turned(by)),
            Err(INNER) => self,
            Err(half) => Edge::of_half((half + 2 * by.index()) % HALVES),
        }
    }
}
