//! A taste for crowds, where constellations grow large and run into each other.

use super::{Constellations, Move, Position};
use crate::fuzzing::Bias;
use crate::games::tabletop::Side;

impl Bias for Constellations {
    /// Favors cells that touch several cards, and landing over passing.
    fn move_weight(&self, position: &Position, mv: Move) -> u32 {
        match mv {
            Move::Place { cell, .. } => {
                let frontier = &position.table.frontier;
                let neighbors = Side::CLOCKWISE.map(|side| frontier.piece_at(cell.beyond(side)));
                4u32.pow(neighbors.iter().flatten().count() as u32)
            }
            Move::Land { .. } => 2,
            Move::Pass | Move::Draw { .. } => 1,
        }
    }
}
