//! What the bots know of good play.

use super::Starfarers;
use super::state::{Position, SEATS};
use crate::ai::{Strategy, win_chances};
use crate::{Action, Generator, MAX_PLAYERS, Rules};

/// The lead in points that makes one seat about e times as likely to win as another.
const SPREAD: f32 = 2.0;

impl Strategy for Starfarers {
    const SIMULATIONS: u32 = 32;

    fn rate_moves(&self, position: &Position, mut visit: impl FnMut(Action, f32)) {
        self.for_each_action(position, |action, _| {
            let mv = self.move_of(position, action).expect("a legal id has a move");
            visit(action, libm::logf(self.weight(position, mv) as f32));
        });
    }

    fn rollout_move(&self, position: &Position, _: &mut Generator) -> Action {
        let mut best = (f32::NEG_INFINITY, 0);
        self.rate_moves(position, |action, rating| {
            if rating > best.0 {
                best = (rating, action);
            }
        });
        best.1
    }

    fn horizon(&self) -> u32 {
        self.players as u32
    }

    fn evaluate(&self, position: &Position) -> [f32; MAX_PLAYERS] {
        let points: [f32; SEATS] = position.players.map(|player| player.points.into());
        win_chances(&points[..self.players], SPREAD)
    }
}
