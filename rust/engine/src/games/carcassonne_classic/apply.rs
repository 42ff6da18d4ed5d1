//! The turn: draw, place, maybe deploy, score (K2).

use super::moves::{FIRST_PLACE, PASS, Site};
use super::view::Meeple;
use super::{CarcassonneClassic, Event, Phase, Position};
use crate::games::tabletop::Placement;
use crate::{Action, Kind, Sink};

impl CarcassonneClassic {
    #[inline(always)]
    pub(super) fn take_step(
        &self,
        position: &mut Position,
        action: Action,
        sink: &mut impl Sink<Event>,
    ) {
        match position.phase {
            Phase::Draw => self.draw(position, Kind(action as u8), sink),
            Phase::Place => self.place(position, action, sink),
            Phase::Deploy => self.deploy_or_pass(position, action, sink),
            Phase::Over => unreachable!("a finished game has no step"),
        }
    }

    /// K4: a tile that fits nowhere leaves the game, and the same player draws again.
    #[inline(always)]
    fn draw(&self, position: &mut Position, tile: Kind, sink: &mut impl Sink<Event>) {
        self.tiles.copies().take(&mut position.pile, tile);
        sink.emit(|| Event::TileDrawn { seat: position.active, tile });
        if !position.table.fits_anywhere(self.tiles.shape(tile)) {
            sink.emit(|| Event::TileDiscarded { seat: position.active, tile });
            return self.await_draw(position, sink);
        }
        (position.drawn, position.phase) = (Some(tile), Phase::Place);
    }

    #[inline(always)]
    pub(super) fn place(
        &self,
        position: &mut Position,
        action: Action,
        sink: &mut impl Sink<Event>,
    ) {
        let placement = Placement::at(usize::from(action) - FIRST_PLACE);
        let tile = position.drawn.take().unwrap_or_default();
        self.lay(position, tile, placement);
        position.phase = Phase::Deploy;
        sink.emit(|| {
            let (seat, cell) = (position.active, position.table.frontier.cell(placement.cell));
            Event::TilePlaced { seat, tile, cell, rotation: placement.rotation }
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
        if position.table.may_touch_meeples {
            self.score_completed(position, sink);
        }
        position.active = position.active.next(self.players);
        self.await_draw(position, sink);
    }

    fn deploy(&self, position: &mut Position, action: Action, sink: &mut impl Sink<Event>) {
        let ((site, size), seat) = (Site::of(action), position.active);
        let part = self.part_for(position, site);
        let meeple = self.in_hand(position, seat).sized(size).first();
        position.put(meeple.expect("a legal move has its meeple"), part);
        sink.emit(|| {
            let Meeple { seat, kind, cell, edge, large } =
                self.meeple(position, (seat, size, part));
            Event::MeepleDeployed { seat, kind, cell, edge, large }
        });
    }

    /// K9: the game ends when no tile is left to draw.
    #[inline]
    pub(super) fn await_draw(&self, position: &mut Position, sink: &mut impl Sink<Event>) {
        position.phase = Phase::Draw;
        if position.pile.is_empty() {
            self.end_game(position, sink);
        }
    }
}
