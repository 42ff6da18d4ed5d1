//! The invariants, recomputed from the tiles and meeples alone.

use super::{Carcassonne, FeatureKind, Phase, Position, Unplaceable};
use crate::collections::bits::ones;
use crate::games::tabletop::tiles::{Meeples, Occupants, Target};
use crate::{Fault, ensure};

impl Carcassonne {
    pub(super) fn check_invariants(&self, position: &Position) -> Result<(), Fault> {
        self.tiles.check_table(&position.table)?;
        self.check_pile(position)?;
        self.check_meeples(position)?;
        self.check_battle(position)?;
        for (party, &score) in self.parties.iter().zip(&position.scores) {
            ensure!(score >= 0, "a score is negative");
            ensure!(score == position.scores[party.leader.index()], "teammates' scores differ");
        }
        Ok(())
    }

    /// Every tile is in one place, and the phase suits the tiles that are left.
    fn check_pile(&self, position: &Position) -> Result<(), Fault> {
        let (table, phase) = (&position.table, position.phase);
        self.tiles.check_pile(table, position.pile, position.drawn, phase == Phase::Place)?;
        let discarded = self.discarded(position).len();
        let may_discard = self.unplaceable == Unplaceable::Discard;
        ensure!(
            may_discard || discarded == 0,
            "no tile is discarded when unplaceable is reshuffle"
        );
        let drawable = self.drawable(position);
        match phase {
            Phase::Draw => {
                ensure!(!drawable.is_empty(), "no tile is left to draw, so the phase must be over");
                ensure!(
                    drawable == position.drawable,
                    "the tiles to draw from differ from a recount"
                );
            }
            Phase::Over => ensure!(drawable.is_empty(), "the game is over with tiles left to draw"),
            Phase::Deploy | Phase::Battle => {
                ensure!(
                    table.frontier.pieces().len() > 1,
                    "the phase is {phase}, but no tile has been placed"
                );
            }
            Phase::Place => {}
        }
        Ok(())
    }

    /// Only on the new tile's features, and only until its turn ends, is anything left to settle.
    fn check_meeples(&self, position: &Position) -> Result<(), Fault> {
        let table = &position.table;
        let mut occupants = Occupants::NONE;
        for meeple in position.crew.deployed.iter() {
            occupants.add(table.feature_at(position.crew.stands[meeple.0]), meeple);
        }
        ensure!(occupants == table.occupants, "the features' meeples differ from a recount");
        let is_mid_turn = matches!(position.phase, Phase::Deploy | Phase::Battle);
        let targets = if is_mid_turn { table.occupied_targets() } else { 0 };
        let on_targets = ones(targets).map(|target| table.meeples_at(Target(target).stand(table)));
        let unsettled = on_targets.fold(Meeples::default(), Meeples::plus);
        let mut contested_planets = 0;
        for feature in self.occupied_features(position) {
            let (kind, cell) = (feature.kind, table.frontier.cell_of(feature.stand.tile.into()));
            let is_contested = self.is_contested(feature.meeples);
            if feature.meeples.among(unsettled).is_empty() {
                ensure!(!feature.is_complete(), "the complete {kind} at {cell} holds a meeple");
                ensure!(!is_contested, "rivals share the {kind} at {cell} with no battle");
            }
            contested_planets += usize::from(is_contested && kind == FeatureKind::Planet);
        }
        ensure!(
            contested_planets <= usize::from(position.phase == Phase::Battle),
            "rivals share a planet that was not attacked this turn"
        );
        Ok(())
    }

    fn check_battle(&self, position: &Position) -> Result<(), Fault> {
        let rolled = position.rolls.iter().filter(|&&roll| roll != 0).count();
        if position.phase != Phase::Battle {
            ensure!(rolled == 0, "there are rolls but no battle");
            return Ok(());
        }
        let feature = self.battlefield(&position.table);
        let feature = feature.ok_or("the phase is battle, but no rivals share a feature")?;
        ensure!(rolled < self.contenders(&feature).count(), "every army has rolled already");
        Ok(())
    }
}
