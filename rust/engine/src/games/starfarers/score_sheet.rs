//! Projected scores and the score sheet.

use serde::Serialize;

use super::board::{Hex, Spot};
use super::components::{Disc, People};
use super::game::Starfarers;
use super::moves::{Event, PointCause};
use super::position::Position;
use super::rules::Asset;
use crate::{Rules, Scores, Scoring, Seat, SeatSet};

/// The points for one thing that a player owns. The fields of other causes are `None`.
#[derive(Debug, Serialize)]
pub struct ScoreLine {
    seats: SeatSet,
    points: i32,
    cause: PointCause,
    is_settled: bool,
    at: Option<Spot>,
    people: Option<People>,
    hex: Option<Hex>,
    disc: Option<Disc>,
    fame: Option<u16>,
}

impl Scoring for Starfarers {
    type Line = ScoreLine;

    /// The end of the game adds no points.
    fn projected_scores(&self, position: &Position) -> Scores {
        self.outcome(position).scores
    }

    fn score_lines(&self, position: &Position, _: impl FnOnce() -> Vec<Event>) -> Vec<ScoreLine> {
        let lines = |seat| position.assets(seat).map(move |it| self.score_line(position, seat, it));
        Seat::all(self.players).flat_map(lines).collect()
    }
}

impl Starfarers {
    fn score_line(&self, position: &Position, seat: Seat, asset: Asset) -> ScoreLine {
        let line = |cause| ScoreLine {
            seats: SeatSet::of(seat),
            points: asset.points().into(),
            cause,
            is_settled: true,
            at: None,
            people: None,
            hex: None,
            disc: None,
            fame: None,
        };
        let on_site = |site, cause| ScoreLine { at: Some(self.map.site(site)), ..line(cause) };
        match asset {
            Asset::Colony { site } => on_site(site, PointCause::Colony),
            Asset::Spaceport { site } => on_site(site, PointCause::Spaceport),
            Asset::Marker(people) => ScoreLine { people: Some(people), ..line(PointCause::Marker) },
            Asset::Cleared { area, cleared } => ScoreLine {
                hex: Some(self.planet_hex(position, area, cleared.planet.into())),
                disc: Some(cleared.disc),
                ..line(PointCause::Hazard)
            },
            Asset::Fame { pieces } => ScoreLine { fame: Some(pieces), ..line(PointCause::Fame) },
        }
    }
}
