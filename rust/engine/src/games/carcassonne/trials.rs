//! Trying each decision and taking it back, which for afterstates is far quicker than a copy each.

use std::ops::ControlFlow::{self, Continue};

use super::moves::{PASS, deployment_of};
use super::{Carcassonne, Position};
use crate::games::tabletop::tiles::reprojected;
use crate::{Action, Scores, Trial};

impl Carcassonne {
    pub(super) fn try_placements(
        &self,
        position: &Position,
        projected: Option<Scores>,
        actions: &[Action],
        mut visit: impl Trial<Position>,
    ) -> ControlFlow<()> {
        let mut after = *position;
        for &action in actions {
            self.place(&mut after, action, &mut ());
            let projected = projected.map(|projected| {
                let touched = after.table.touched_meeples();
                let worth = |position| self.with_worth_of(position, touched, Scores::default());
                reprojected(projected, touched, || worth(position), || worth(&after))
            });
            visit(action, &mut after, projected)?;
            after.table.rewind(&position.table);
            after.drawn = position.drawn;
        }
        Continue(())
    }

    #[inline(always)]
    pub(super) fn try_deployments(
        &self,
        position: &mut Position,
        projected: Option<Scores>,
        actions: &[Action],
        mut visit: impl Trial<Position>,
    ) -> ControlFlow<()> {
        let Position { drawable, phase, active, scores, .. } = *position;
        let deployed = position.crew.deployed;
        let occupants = position.table.save_occupants(actions != [PASS]);
        for &action in actions {
            let projected = projected.and_then(|it| self.projected_after(position, action, it));
            self.deploy_or_pass(position, action, &mut ());
            visit(action, position, projected)?;
            (position.drawable, position.phase, position.active) = (drawable, phase, active);
            (position.scores, position.crew.deployed) = (scores, deployed);
            position.table.restore_occupants(&occupants);
        }
        Continue(())
    }

    /// Paying a feature out only settles its points. Joining others on a planet is left to a recount.
    #[inline(always)]
    fn projected_after(
        &self,
        position: &Position,
        deploy: Action,
        mut scores: Scores,
    ) -> Option<Scores> {
        if deploy != PASS {
            let table = &position.table;
            let feature = self.standing(table, deployment_of(deploy).0.stand(table));
            feature.meeples.is_empty().then_some(())?;
            self.parties[position.active.index()].gain(&mut scores, feature.worth());
        }
        Some(scores)
    }
}
