//! Projected scores and the score sheet.

use std::ops::ControlFlow;

use serde::Serialize;

use super::{Carcassonne, Cause, Event, FeatureKind, Phase, Position};
use crate::games::tabletop::Cell;
use crate::{Action, Scores, Scoring, SeatSet, Trial};

/// Points that were scored, or that a feature would pay at the end.
#[derive(Debug, Serialize)]
pub struct ScoreLine {
    seats: SeatSet,
    points: i32,
    cause: Cause,
    is_settled: bool,
    kind: Option<FeatureKind>,
    cells: Vec<Cell>,
    symbols: u16,
}

impl Scoring for Carcassonne {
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
        let scored: Vec<_> = events().into_iter().filter_map(ScoreLine::of_event).collect();
        let carried = self.each_party().filter_map(|party| {
            let own = scored.iter().filter(|line| line.seats == party.seats);
            let score = position.scores[party.leader.index()];
            let points = own.fold(score, |rest, line| rest.saturating_sub(line.points));
            (points != 0).then(|| ScoreLine::carried_over(party.seats, points))
        });
        let mut lines: Vec<_> = carried.collect();
        lines.extend(scored);
        if position.phase != Phase::Over {
            for feature in self.occupied_features_in_order(position) {
                lines.extend(self.holder(feature.meeples).map(|party| ScoreLine {
                    seats: party.seats,
                    points: feature.worth(),
                    cause: if feature.is_complete() { Cause::Completed } else { Cause::GameEnd },
                    is_settled: false,
                    kind: Some(feature.kind),
                    cells: position.table.cells_of(feature.stand),
                    symbols: feature.symbols.count(),
                }));
            }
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
    fn of_event(event: Event) -> Option<ScoreLine> {
        let Event::PointsScored { seats, points, cause, kind, cells, symbols } = event else {
            return None;
        };
        Some(ScoreLine { seats, points, cause, is_settled: true, kind: Some(kind), cells, symbols })
    }

    fn carried_over(seats: SeatSet, points: i32) -> ScoreLine {
        let (cause, cells) = (Cause::CarriedOver, Vec::new());
        ScoreLine { seats, points, cause, is_settled: true, kind: None, cells, symbols: 0 }
    }
}
