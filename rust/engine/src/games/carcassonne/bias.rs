//! A taste for crowds. Uniform play sprawls, so its features seldom close and seldom meet.

use super::meeples::{Meeples, Size, Stand};
use super::table::{BLOCK, TileTable};
use super::{Carcassonne, Move, Position};
use crate::games::tabletop::{Cell, Side};

const BATTLE: u32 = 5000;

impl Carcassonne {
    /// Favors cells with many tiles around them, and any move that starts or invites a battle.
    pub(super) fn weight(&self, position: &Position, mv: Move) -> u32 {
        let table = &position.table;
        let own = self.parties[position.active.index()].meeples;
        let has_rival = |meeples: Meeples| !meeples.minus(own).is_empty();
        let in_hand = |size| position.supply(position.active, size).count();
        let spare = in_hand(Size::Small) + in_hand(Size::Large);
        match mv {
            Move::Place { cell, rotation } => {
                let face = &self.shape(position.drawn.unwrap_or_default()).faces[rotation.index()];
                let starts_battle = face.parts.iter().any(|part| {
                    let met = part.sides.iter().map(|&side| meeples_beyond(table, cell, side));
                    self.is_contested(met.fold(Meeples::default(), Meeples::plus))
                });
                let block = BLOCK.map(|(dx, dy)| table.frontier.piece_at(cell.shifted(dx, dy)));
                let around = || block.iter().flatten();
                let can_attack =
                    spare > 0 && around().any(|&tile| has_rival(table.planet_meeples[tile]));
                let crowding = (around().count() as u32).pow(2);
                if starts_battle { BATTLE } else { crowding * if can_attack { 3 } else { 1 } }
            }
            // The last meeples are kept for a fight.
            Move::Pass => 60 / (1 + spare * spare),
            Move::Deploy { side, .. } => {
                let tile = table.frontier.last();
                let part = self.face(table, tile).part_at(side);
                let ends = part.iter().flat_map(|part| &part.sides);
                let mut gaps = (ends.map(|&side| table.frontier.cell_of(tile).beyond(side)))
                    .filter(|&cell| table.frontier.piece_at(cell).is_none());
                let faces_rival = |gap| {
                    Side::CLOCKWISE.iter().any(|&it| has_rival(meeples_beyond(table, gap, it)))
                };
                if gaps.any(faces_rival) { 100 } else { 1 }
            }
            Move::DeployOnPlanet { cell, .. } => {
                let held = table.frontier.piece_at(cell).map(|tile| table.planet_meeples[tile]);
                if held.is_some_and(has_rival) { 20 } else { 1 }
            }
            Move::Draw { .. } | Move::Roll { .. } => 1,
        }
    }
}

/// The meeples on the route or field that a tile at `cell` would join on `side`.
fn meeples_beyond(table: &TileTable, cell: Cell, side: Side) -> Meeples {
    let neighbor = table.frontier.piece_at(cell.beyond(side));
    let stand = neighbor.map(|tile| Stand { tile: tile as u8, side: Some(side.opposite()) });
    stand.map(|stand| table.meeples_at(stand)).unwrap_or_default()
}
