//! A taste for crowds. Uniform play sprawls, so its features seldom close and seldom meet.

use super::meeples::{Meeples, Stand};
use super::table::{BLOCK, Table};
use super::{Carcassonne, Move, Position};
use crate::tabletop::{Cell, Side};

const BATTLE: u32 = 5000;

impl Carcassonne {
    /// Favors cells with many tiles around them, and above all any move that starts a battle.
    pub(super) fn weight(&self, position: &Position, mv: Move) -> u32 {
        let table = &position.table;
        match mv {
            Move::Place { cell, rotation } => {
                let face = &self.shape(position.drawn.unwrap_or_default()).faces[rotation.index()];
                let starts_battle = face.parts.iter().any(|part| {
                    let met = part.sides.iter().map(|&side| meeples_beyond(table, cell, side));
                    self.is_contested(met.fold(Meeples::default(), Meeples::plus))
                });
                let block = BLOCK.iter().map(|&(dx, dy)| cell.shifted(dx, dy));
                let around = block.filter_map(|cell| table.frontier.piece_at(cell)).count() as u32;
                if starts_battle { BATTLE } else { around.pow(2).max(1) }
            }
            // Meeples that stay at home are there for the later, denser table.
            Move::Pass => 6,
            Move::Deploy { side, .. } => {
                let root = table.network_at(table.frontier.last(), side);
                let stays_open = root.is_some_and(|root| table.networks[root].open_ends > 1);
                if stays_open { 4 } else { 1 }
            }
            Move::DeployOnPlanet { cell, .. } => {
                let held = table.frontier.piece_at(cell).map(|tile| table.planet_meeples[tile]);
                let own = self.parties[position.active.index()].meeples;
                if held.unwrap_or_default().minus(own).is_empty() { 1 } else { 4 }
            }
            Move::Draw { .. } | Move::Roll { .. } => 1,
        }
    }
}

/// The meeples on the route or field that a tile at `cell` would join on `side`.
fn meeples_beyond(table: &Table, cell: Cell, side: Side) -> Meeples {
    let neighbor = table.frontier.piece_at(cell.beyond(side));
    let stand = neighbor.map(|tile| Stand { tile: tile as u8, side: Some(side.opposite()) });
    stand.map(|stand| table.meeples_at(stand)).unwrap_or_default()
}
