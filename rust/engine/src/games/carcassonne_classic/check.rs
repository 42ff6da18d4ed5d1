//! The invariants, recomputed from the tiles and meeples alone.

use std::collections::HashSet;

use super::edges::across;
use super::farms::{Farmland, MAX_FARMS};
use super::position::Part;
use super::{CarcassonneClassic, FeatureKind, Phase, Position};
use crate::collections::bits::ones;
use crate::games::tabletop::tiles::{Meeples, Occupants, Target};
use crate::games::tabletop::{Side, Spot};
use crate::{Fault, ensure};

impl CarcassonneClassic {
    pub(super) fn check_invariants(&self, position: &Position) -> Result<(), Fault> {
        let Position { ref table, pile, drawn, phase, .. } = *position;
        self.tiles.check_table(table)?;
        self.tiles.check_pile(table, pile, drawn, phase == Phase::Place)?;
        match phase {
            Phase::Draw => {
                ensure!(!pile.is_empty(), "no tile is left to draw, so the phase must be over")
            }
            Phase::Over => ensure!(pile.is_empty(), "the game is over with tiles left to draw"),
            Phase::Deploy => ensure!(
                table.frontier.laid() > 1,
                "the phase is deploy, but no tile has been placed"
            ),
            Phase::Place => {}
        }
        ensure!(position.scores.iter().all(|&score| score >= 0), "a score is negative");
        self.check_farms(position)?;
        self.check_meeples(position)
    }

    /// Each farm is what a flood fill finds.
    fn check_farms(&self, position: &Position) -> Result<(), Fault> {
        let (mut seen, mut count) = (HashSet::new(), 0);
        for part in
            (0..position.table.frontier.laid()).flat_map(|tile| self.parts_of(position, tile))
        {
            let Part::Farm(first) = part else { continue };
            let first = Spot::from(first);
            if seen.contains(&first) {
                continue;
            }
            let (farmland, spots) = self.flood_farm(position, first);
            let is_whole = spots.iter().all(|&spot| position.farms.root(spot) == first);
            let cell = position.table.frontier.cell_of(part.tile());
            ensure!(
                is_whole && position.farms.summary(first) == farmland,
                "a farm at {cell} differs from a flood fill"
            );
            seen.extend(spots);
            count += 1;
        }
        ensure!(position.farms.roots().count() == count, "a farm has no tile");
        Ok(())
    }

    fn flood_farm(&self, position: &Position, first: Spot) -> (Farmland, HashSet<Spot>) {
        let frontier = &position.table.frontier;
        let (mut spots, mut pending, mut open_ends) = (HashSet::from([first]), vec![first], 0);
        while let Some(spot) = pending.pop() {
            let (tile, index) = (spot / MAX_FARMS, spot % MAX_FARMS);
            for half in ones(self.farms_on(position, tile).farms[index].halves.into()) {
                let Some(other) =
                    frontier.piece_at(frontier.cell_of(tile).beyond(Side::at(half / 2)))
                else {
                    open_ends += 1;
                    continue;
                };
                let beyond = self.farms_on(position, other).spot(other, across(half));
                pending.extend(beyond.filter(|&beyond| spots.insert(beyond)));
            }
        }
        (Farmland { parts: spots.len() as u16, open_ends }, spots)
    }

    /// K5, K7: a tile takes one meeple, and a complete feature keeps any only until the turn ends.
    fn check_meeples(&self, position: &Position) -> Result<(), Fault> {
        let (table, mut occupants, mut tiles) = (&position.table, Occupants::NONE, HashSet::new());
        let is_deploying = position.phase == Phase::Deploy;
        for meeple in position.crew.deployed.iter() {
            let part = position.crew.stands[meeple.0];
            occupants.add(position.feature_at(part), meeple);
            let cell = table.frontier.cell_of(part.tile());
            ensure!(tiles.insert(part.tile()), "the tile at {cell} holds more than one meeple");
            let is_due = is_deploying && part.tile() == table.frontier.last();
            ensure!(!is_due, "the new tile at {cell} holds a meeple before one is deployed");
        }
        ensure!(occupants == table.occupants, "the features' meeples differ from a recount");
        let targets = ones(if is_deploying { table.occupied_targets() } else { 0 });
        let unsettled = targets.map(|target| table.meeples_at(Target(target).stand(table)));
        let unsettled = unsettled.fold(Meeples::default(), Meeples::plus);
        for feature in self.occupied_features(position) {
            let (kind, cell) = (feature.kind, table.frontier.cell_of(feature.part.tile()));
            let is_overdue = feature.is_complete() && feature.meeples.among(unsettled).is_empty();
            ensure!(!is_overdue, "the complete {kind} at {cell} holds a meeple");
            ensure!(
                self.farmers || kind != FeatureKind::Farm,
                "a farmer lies at {cell} in a game without farmers"
            );
        }
        Ok(())
    }
}
