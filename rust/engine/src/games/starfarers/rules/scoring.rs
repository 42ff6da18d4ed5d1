//! Points and the end of the game (S35, S36).

use super::referee::Referee;
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::moves::{Event, PointCause};
use crate::games::starfarers::position::Position;
use crate::{Fault, Seat, Sink, ensure};

/// The worth of a friendship marker.
pub const MARKER_POINTS: i16 = 2;

impl Position {
    /// A player's points, counted from what they own.
    pub(super) fn count_points(&self, seat: Seat) -> u16 {
        let player = &self[seat];
        let markers = self.markers.iter().filter(|&&holder| holder == Some(seat)).count();
        let cleared = self.sectors.iter().filter_map(|sector| sector.cleared);
        (player.colonies.count_ones() + player.spaceports.count_ones()) as u16
            + MARKER_POINTS as u16 * markers as u16
            + cleared.filter(|cleared| cleared.seat == seat).count() as u16
            + player.fame / 2
    }
}

impl Starfarers {
    pub(super) fn is_truncated(&self, position: &Position) -> bool {
        position.turn >= self.options.max_turns
    }

    /// A player wins only on their own turn.
    pub(crate) fn winner(&self, position: &Position) -> Option<Seat> {
        let has_enough = position.player().points >= self.options.victory_points;
        (has_enough && !self.is_truncated(position)).then_some(position.active)
    }

    #[inline(always)]
    pub(super) fn is_over(&self, position: &Position) -> bool {
        self.is_truncated(position) || self.winner(position).is_some()
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    pub fn score(&mut self, seat: Seat, change: i16, cause: PointCause) {
        self[seat].points = self[seat].points.saturating_add_signed(change);
        self.emit(Event::PointsChanged { seat, change, cause });
    }

    /// Gives or takes fame pieces, as far as the player has them.
    pub fn change_fame(&mut self, seat: Seat, change: i16) {
        let before = self[seat].fame;
        let after = before.saturating_add_signed(change);
        self[seat].fame = after;
        if after != before {
            self.emit(Event::FameChanged { seat, change: after.wrapping_sub(before) as i16 });
        }
        if after / 2 != before / 2 {
            self.score(seat, (after / 2) as i16 - (before / 2) as i16, PointCause::Fame);
        }
    }
}

impl Starfarers {
    pub(super) fn check_points(&self, position: &Position) -> Result<(), Fault> {
        for seat in Seat::all(self.players) {
            let (kept, counted) = (position[seat].points, position.count_points(seat));
            ensure!(
                kept == counted,
                "seat {seat} has {kept} points, but a recount gives {counted}"
            );
        }
        Ok(())
    }
}
