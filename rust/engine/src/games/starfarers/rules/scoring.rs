//! Points and the end of the game (S35, S36).

use super::referee::Referee;
use crate::collections::bits::ones;
use crate::games::starfarers::components::People;
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::moves::{Event, PointCause};
use crate::games::starfarers::position::{Cleared, Position};
use crate::{Fault, Seat, Sink, ensure};

/// The worth of a friendship marker.
pub const MARKER_POINTS: i16 = 2;

/// Something that a player owns and that counts toward victory.
#[derive(Clone, Copy)]
pub enum Asset {
    Colony { site: usize },
    Spaceport { site: usize },
    Marker(People),
    Cleared { area: usize, cleared: Cleared },
    Fame { pieces: u16 },
}

impl Asset {
    /// S35.
    pub fn points(self) -> u16 {
        match self {
            Asset::Colony { .. } | Asset::Cleared { .. } => 1,
            Asset::Spaceport { .. } => 2,
            Asset::Marker(_) => MARKER_POINTS as u16,
            Asset::Fame { pieces } => pieces / 2,
        }
    }
}

impl Position {
    /// All that a player's points come from.
    pub(crate) fn assets(&self, seat: Seat) -> impl Iterator<Item = Asset> {
        let player = &self[seat];
        let cleared = self.sectors.iter().enumerate().filter_map(move |(area, sector)| {
            let cleared = sector.cleared.filter(|it| it.seat == seat)?;
            Some(Asset::Cleared { area, cleared })
        });
        (ones(player.colonies & !player.spaceports).map(|site| Asset::Colony { site }))
            .chain(ones(player.spaceports).map(|site| Asset::Spaceport { site }))
            .chain(self.markers_of(seat).into_iter().map(Asset::Marker))
            .chain(cleared)
            .chain((player.fame > 0).then_some(Asset::Fame { pieces: player.fame }))
    }

    /// A player's points, counted from what they own.
    pub(super) fn count_points(&self, seat: Seat) -> u16 {
        self.assets(seat).map(Asset::points).sum()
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
