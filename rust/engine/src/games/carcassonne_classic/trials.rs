//! Trying each decision and taking it back, which for afterstates is far quicker than a copy each.

use std::ops::ControlFlow::{self, Continue};

use super::farms::MAX_FARMS;
use super::moves::{PASS, Site};
use super::{CarcassonneClassic, Position};
use crate::collections::bits::ones;
use crate::games::tabletop::tiles::{FeatureId, Meeples, Terrain, reprojected};
use crate::games::tabletop::{Side, Spot};
use crate::{Action, Scores, Trial};

impl CarcassonneClassic {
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
                let touched =
                    after.table.touched_meeples().plus(self.touched_farmers(position, &after));
                let worth = |position| self.with_worth_of(position, touched, Scores::default());
                reprojected(projected, touched, || worth(position), || worth(&after))
            });
            visit(action, &mut after, projected)?;
            after.rewind_tile(position);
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
        let Position { phase, active, scores, .. } = *position;
        let deployed = position.crew.deployed;
        let occupants = position.table.save_occupants(actions != [PASS]);
        for &action in actions {
            // K5: the meeple is alone on its feature. Paying one out only settles its points.
            let projected = projected.map(|mut projected| {
                if action != PASS {
                    let part = self.part_for(position, Site::of(action).0);
                    let own = &mut projected[active.index()];
                    *own = own.saturating_add(self.standing(position, part).worth());
                }
                projected
            });
            self.deploy_or_pass(position, action, &mut ());
            visit(action, position, projected)?;
            (position.phase, position.active) = (phase, active);
            (position.scores, position.crew.deployed) = (scores, deployed);
            position.table.restore_occupants(&occupants);
        }
        Continue(())
    }

    /// K10: a farm pays otherwise only if the last tile joined it to another, or closed a city of it.
    #[inline]
    fn touched_farmers(&self, before: &Position, after: &Position) -> Meeples {
        let (table, tile) = (&after.table, after.table.frontier.last());
        let farmers = |root: Spot| table.occupants.of(FeatureId::layered(root));
        let (face, mut touched) = (self.tiles.face(table, tile), Meeples::default());
        let roots =
            || (0..face.detail.farms.len()).map(|it| after.farms.root(MAX_FARMS * tile + it));
        for root in roots().filter(|&root| table.occupants.hold(FeatureId::layered(root))) {
            let new_parts = roots().filter(|&other| other == root).count() as u16;
            if after.farms.summary(root).parts > before.farms.summary(root).parts + new_parts {
                touched = touched.plus(farmers(root));
            }
        }
        for part in face.parts.iter().filter(|part| part.terrain == Terrain::Area) {
            let city = table.networks.root(4 * tile + part.first_side.index());
            if table.networks.summary(city).open_ends > 0 {
                continue;
            }
            for tile in table.networks.pieces(city, tile) {
                for (index, farm) in self.farms_on(after, tile).farms.iter().enumerate() {
                    let is_city = |side| table.network_at(tile, Side::at(side)) == Some(city);
                    if ones(farm.cities.into()).any(is_city) {
                        touched = touched.plus(farmers(after.farms.root(MAX_FARMS * tile + index)));
                    }
                }
            }
        }
        touched
    }
}
