//! Projected scores and the score sheet.

use std::ops::ControlFlow;

use serde::Serialize;

use super::{CarcassonneClassic, Cause, Event, FeatureKind, Phase, Position};
use crate::games::tabletop::Cell;
use crate::{Action, Scores, Scoring, Seat, SeatSet, Trial};

/// What a feature has paid, or would pay at the end.
#[derive(Debug, Serialize)]
pub struct ScoreLine {
    seats: SeatSet,
    points: i32,
    cause: Cause,
    is_settled: bool,
    kind: Option<FeatureKind>,
    cells: Vec<Cell>,
    pennants: u16,
    inn: bool,
    cathedral: bool,
    cities: u16,
}

impl Scoring for CarcassonneClassic {
    type Line = ScoreLine;

    #[inline]
    fn projected_scores(&self, position: &Position) -> Scores {
        match position.phase {
            Phase::Over => position.scores,
            _ => self.with_worth_of(position, position.crew.deployed, position.scores),
        }
    }

    fn score_lines(
        &self,
        position: &Position,
        events: impl FnOnce() -> Vec<Event>,
    ) -> Vec<ScoreLine> {
        let paid: Vec<_> = events().into_iter().filter_map(|it| ScoreLine::of(it, true)).collect();
        let mut lines = Vec::new();
        for seat in Seat::all(self.players) {
            let own = paid.iter().filter(|line| line.seats.contains(seat));
            let rest =
                own.fold(position.scores[seat.index()], |rest, it| rest.saturating_sub(it.points));
            lines.extend((rest != 0).then(|| ScoreLine::carried_over(seat, rest)));
        }
        lines.extend(paid);
        if position.phase != Phase::Over {
            let due = self.occupied_features_in_order(position);
            lines.extend(due.iter().filter_map(|it| ScoreLine::of(it.payment(position), false)));
        }
        lines
    }

    #[inline]
    fn try_each(
        &self,
        position: &mut Position,
        projected: Option<Scores>,
        actions: &[Action],
        visit: impl Trial<Position>,
    ) -> ControlFlow<()> {
        match position.phase {
            Phase::Place => self.try_placements(position, projected, actions, visit),
            _ => self.try_deployments(position, projected, actions, visit),
        }
    }
}

impl ScoreLine {
    fn of(event: Event, is_settled: bool) -> Option<ScoreLine> {
        let Event::PointsScored {
            seats,
            points,
            cause,
            kind,
            cells,
            pennants,
            inn,
            cathedral,
            cities,
        } = event
        else {
            return None;
        };
        let kind = Some(kind);
        Some(ScoreLine {
            seats,
            points,
            cause,
            is_settled,
            kind,
            cells,
            pennants,
            inn,
            cathedral,
            cities,
        })
    }

    fn carried_over(seat: Seat, points: i32) -> ScoreLine {
        let (seats, cause, is_settled) = (SeatSet::of(seat), Cause::CarriedOver, true);
        let (kind, cells, pennants, inn, cathedral, cities) = Default::default();
        ScoreLine {
            seats,
            points,
            cause,
            is_settled,
            kind,
            cells,
            pennants,
            inn,
            cathedral,
            cities,
        }
    }
}
