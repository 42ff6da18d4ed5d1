//! The table turned about its first piece, which changes nothing that matters to play.

use super::{Carcassonne, Move, Position};
use crate::games::tabletop::Rotation;
use crate::games::tabletop::tiles::{Stand, TileTable};

impl Carcassonne {
    pub(super) fn turn_table(&self, position: &Position, by: Rotation) -> Position {
        let (frontier, tiles) = (&position.table.frontier, &self.tiles);
        let mut turned = Position { table: TileTable::empty(), ..*position };
        for (kind, placement) in frontier.turned(by, |it| tiles.shape(it).patterns.distinct()) {
            turned.table.lay(kind, tiles.shape(kind), placement);
        }
        for meeple in position.crew.deployed.iter() {
            let Stand { tile, side } = position.crew.stands[meeple.0];
            let (cell, side) =
                (frontier.cell_of(tile.into()).turned(by), side.map(|it| it.turned(by)));
            turned.put(meeple, tiles.stand_at(&turned.table, cell, side).expect("it turned too"));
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
            Move::Deploy { size, side } => Move::Deploy { size, side: side.turned(by) },
            Move::DeployOnPlanet { size, cell } => {
                Move::DeployOnPlanet { size, cell: cell.turned(by) }
            }
            Move::Draw { .. } | Move::Pass | Move::Roll { .. } => self,
        }
    }
}
