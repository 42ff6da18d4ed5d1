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
            Phase::Place => self.place(position, action, sink),
            Phase::Deploy => self.deploy_or_pass(position, action, sink),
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
    pub(super) fn place(
        &self,
        position: &mut Position,
        action: Action,
        sink: &mut impl Sink<Event>,
    ) {
        let placement = Placement::at(usize::from(action) - FIRST_PLACE);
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

    #[inline(always)]
    pub(super) fn deploy_or_pass(
        &self,
        position: &mut Position,
        action: Action,
        sink: &mut impl Sink<Event>,
    ) {
        if action != PASS {
            self.deploy(position, action, sink);
        }
        self.battle_or_finish_turn(position, sink);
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

    #[inline(always)]
    pub(super) fn battle_or_finish_turn(
        &self,
        position: &mut Position,
        sink: &mut impl Sink<Event>,
    ) {
        if position.table.may_touch_meeples && self.starts_battle_or_scores(position, sink) {
            return;
        }
        position.active = position.active.next(self.players());
        self.await_draw(position, sink);
    }

    /// C7: every battle is fought before anything is scored. It says whether one has started.
    ///
    /// Two turns in three touch no meeple, and out of line this costs them nothing.
    #[inline(never)]
    fn starts_battle_or_scores(
        &self,
        position: &mut Position,
        sink: &mut impl Sink<Event>,
    ) -> bool {
        let occupied = position.table.occupied_targets();
        let contested = self.first_contested(&position.table, occupied);
        match contested {
            Some(stand) => self.start_battle(position, stand, sink),
            None => self.score_completed(position, occupied, sink),
        }
        contested.is_some()
    }

    /// C14: the game ends when no tile is left to draw.
    #[inline(always)]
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
