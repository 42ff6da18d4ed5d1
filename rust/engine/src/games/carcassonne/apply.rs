//! The turn: draw, place, maybe deploy, battle, score (C2).

use super::moves::{FIRST_DRAW, FIRST_PLACE, PASS, deployment_of};
use super::{Carcassonne, Event, Phase, Position, Unplaceable};
use crate::games::tabletop::{Pile, Placement};
use crate::{Action, Kind, Sink};

impl Carcassonne {
    #[inline(always)]
    pub(super) fn take_step(
        &self,
        position: &mut Position,
        action: Action,
        sink: &mut impl Sink<Event>,
    ) {
        let id = usize::from(action);
        match position.phase {
            Phase::Draw => self.draw(position, Kind((id - FIRST_DRAW) as u8), sink),
            Phase::Place => self.place(position, Placement::at(id - FIRST_PLACE), sink),
            Phase::Deploy => {
                if action != PASS {
                    self.deploy(position, action, sink);
                }
                self.battle_or_finish_turn(position, sink);
            }
            Phase::Battle => self.roll(position, action as u8 + 1, sink),
            Phase::Over => unreachable!("a finished game has no step"),
        }
    }

    /// C4: a tile that fits nowhere is discarded, and the same player draws again.
    #[inline(always)]
    fn draw(&self, position: &mut Position, tile: Kind, sink: &mut impl Sink<Event>) {
        let seat = position.active;
        self.tiles.copies().take(&mut position.pile, tile);
        sink.emit(|| Event::TileDrawn { seat, tile });
        if position.table.fits_anywhere(self.tiles.shape(tile)) {
            position.drawn = Some(tile);
            position.phase = Phase::Place;
        } else {
            sink.emit(|| Event::TileDiscarded { seat, tile });
            self.await_draw(position, sink);
        }
    }

    #[inline]
    fn place(&self, position: &mut Position, placement: Placement, sink: &mut impl Sink<Event>) {
        let tile = position.drawn.take().unwrap_or_default();
        position.table.lay(tile, self.tiles.shape(tile), placement);
        position.phase = Phase::Deploy;
        sink.emit(|| Event::TilePlaced {
            seat: position.active,
            tile,
            cell: position.table.frontier.cell(placement.cell),
            rotation: placement.rotation,
        });
    }

    fn deploy(&self, position: &mut Position, action: Action, sink: &mut impl Sink<Event>) {
        let ((target, size), seat) = (deployment_of(action), position.active);
        let stand = target.stand(&position.table);
        let meeple = position.supply(seat, size).first().expect("a legal move has its meeple");
        position.put(meeple, stand);
        sink.emit(|| Event::MeepleDeployed {
            seat,
            size,
            kind: self.standing(&position.table, stand).kind,
            cell: position.table.frontier.cell_of(stand.tile.into()),
            side: stand.side,
        });
    }

    /// C7: every battle is fought before anything is scored.
    #[inline]
    pub(super) fn battle_or_finish_turn(
        &self,
        position: &mut Position,
        sink: &mut impl Sink<Event>,
    ) {
        if position.table.may_touch_meeples {
            let occupied = position.table.occupied_targets();
            if let Some(stand) = self.first_contested(&position.table, occupied) {
                return self.start_battle(position, stand, sink);
            }
            self.score_completed(position, occupied, sink);
        }
        position.active = position.active.next(self.players());
        self.await_draw(position, sink);
    }

    /// C14: the game ends when no tile is left to draw.
    #[inline]
    pub(super) fn await_draw(&self, position: &mut Position, sink: &mut impl Sink<Event>) {
        position.drawable = self.drawable(position);
        position.phase = Phase::Draw;
        if position.drawable.is_empty() {
            self.end_game(position, sink);
        }
    }

    /// C4: if a tile that fits nowhere goes back, the draw is among those that fit.
    #[inline]
    pub(super) fn drawable(&self, position: &Position) -> Pile {
        match self.unplaceable {
            Unplaceable::Discard => position.pile,
            Unplaceable::Reshuffle => self.tiles.fitting(&position.table, position.pile),
        }
    }
}
