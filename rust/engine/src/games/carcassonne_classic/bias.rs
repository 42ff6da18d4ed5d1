//! A taste for crowds. Uniform play sprawls, so its features seldom close and seldom meet.

use super::{CarcassonneClassic, FeatureKind, Move, Position};
use crate::fuzzing::Bias;
use crate::games::tabletop::tiles::BLOCK;

impl Bias for CarcassonneClassic {
    /// Favors cells with many tiles around them, joins of occupied features, and meeples that return.
    fn move_weight(&self, position: &Position, mv: Move) -> u32 {
        let table = &position.table;
        match mv {
            Move::Place { cell, rotation } => {
                let shape = self.tiles.shape(position.drawn.unwrap_or_default());
                let joins = shape.faces[rotation.index()].parts.iter().any(|part| {
                    let occupied =
                        part.sides.iter().filter(|&&it| !table.meeples_beyond(cell, it).is_empty());
                    occupied.count() > 1
                });
                let around = BLOCK
                    .iter()
                    .filter_map(|&(dx, dy)| table.frontier.piece_at(cell.shifted(dx, dy)));
                if joins { 2000 } else { (around.count() as u32).pow(3) }
            }
            Move::Deploy { kind: FeatureKind::Farm, .. } | Move::Draw { .. } => 1,
            Move::Deploy { .. } => 4,
            // The last meeples are kept for later.
            Move::Pass => 1 + 16 / (1 + self.in_hand(position, position.active).count()),
        }
    }
}
