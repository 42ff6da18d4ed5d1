//! The moves to offer to someone who may not know which are legal.

use crate::games::starfarers::components::Cards;
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::moves::Move;
use crate::games::starfarers::position::{PUBLIC, Position, Task, TaskKind};

impl Starfarers {
    /// `None` if the legal moves are no secret, and else those that an onlooker cannot rule out.
    ///
    /// More cards never take a move away. So these are the moves of a hand or a pile that holds, of
    /// each resource, the most that it could by what everyone knows.
    pub(crate) fn candidates(&self, position: &Position) -> Option<Vec<Move>> {
        use TaskKind::*;
        let Task { kind, seat, .. } = position.task?;
        let (unplaced, mut richest) = (position.unplaced(PUBLIC), *position);
        match kind {
            Draw => richest.reserve = unplaced.min(position.knowledge.reserve[PUBLIC]),
            Steal | Discard | Pay | Donate | Trade | Draft | Respond | Close => {
                let shown = position.knowledge.hands[seat.index()][PUBLIC];
                let unknown = position[seat].hand.total() - shown.total();
                richest[seat].hand = shown + unplaced.min(Cards::each(unknown));
            }
            Sector | Disc | Roll | Shake | Encounter | Colony | Spaceport | Ship | Upgrade
            | Rob | Take | TradeShip | Gift | Answer | Scrap | Ground | Befriend | Fly => {
                return None;
            }
        }
        let mut moves = Vec::new();
        self.list_steps(&richest, |id, _| moves.extend(self.move_of(position, id)));
        Some(moves)
    }
}
