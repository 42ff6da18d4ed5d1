//! The invariants, recomputed from the tiles and meeples alone.

use std::collections::HashSet;

use super::faces::Edge;
use super::meeples::Meeples;
use super::moves::Target;
use super::network::Network;
use super::occupants::Occupants;
use super::table::{BLOCK, TileTable};
use super::{Carcassonne, FeatureKind, Phase, Position, Unplaceable};
use crate::collections::bits::ones;
use crate::games::tabletop::Side;
use crate::{Fault, ensure};

impl Carcassonne {
    pub(super) fn check_invariants(&self, position: &Position) -> Result<(), Fault> {
        let table = &position.table;
        table.frontier.check()?;
        self.check_edges(table)?;
        self.check_networks(position)?;
        self.check_planets(position)?;
        self.check_pile(position)?;
        self.check_meeples(position)?;
        self.check_battle(position)?;
        let is_flagged = table.may_touch_meeples || table.occupied_targets() == 0;
        ensure!(is_flagged, "the meeples that the last tile touches are not noted");
        for (party, &score) in self.parties.iter().zip(&position.scores) {
            ensure!(score >= 0, "a score is negative");
            ensure!(score == position.scores[party.leader.index()], "teammates' scores differ");
        }
        Ok(())
    }

    /// Shared sides match, and each open cell bars exactly the edges that would not.
    fn check_edges(&self, table: &TileTable) -> Result<(), Fault> {
        for (number, cell) in table.frontier.cells().enumerate() {
            for side in Side::CLOCKWISE {
                let neighbor = table.frontier.piece_at(cell.beyond(side));
                let facing = neighbor.map(|it| self.face(table, it).edges[side.opposite().index()]);
                let clashes = |edge| facing.is_some_and(|facing| facing != edge);
                if let Some(tile) = table.frontier.piece_on(number) {
                    let edge = self.face(table, tile).edges[side.index()];
                    ensure!(!clashes(edge), "side {side} of {cell} does not match its neighbor");
                } else {
                    let is_barred = |edge| table.barred.is_marked(number, side.index(), edge as u8);
                    let agrees = Edge::ALL.into_iter().all(|edge| is_barred(edge) == clashes(edge));
                    ensure!(agrees, "the edges barred at side {side} of {cell} are wrong");
                }
            }
        }
        Ok(())
    }

    /// Each route and field is what a flood fill finds.
    fn check_networks(&self, position: &Position) -> Result<(), Fault> {
        let table = &position.table;
        let (mut seen, mut roots) = (HashSet::new(), HashSet::new());
        for tile in 0..table.frontier.pieces().len() {
            for part in &self.face(table, tile).parts {
                let (side, cell) = (part.first_side, table.frontier.cell_of(tile));
                if seen.contains(&(tile, side)) {
                    continue;
                }
                let (network, parts) = self.flood(position, tile, side);
                let root = table.network_at(tile, side);
                let is_whole =
                    parts.iter().all(|&(tile, side)| table.network_at(tile, side) == root);
                let agrees = root.is_some_and(|root| table.networks.summary(root) == network);
                ensure!(
                    is_whole && agrees && roots.insert(root),
                    "the {} at side {side} of {cell} differs from a flood fill",
                    part.kind
                );
                seen.extend(parts);
            }
        }
        ensure!(table.networks.roots().count() == roots.len(), "a feature has no tile");
        Ok(())
    }

    fn flood(&self, position: &Position, tile: usize, side: Side) -> (Network, Vec<(usize, Side)>) {
        let table = &position.table;
        let (mut network, mut parts, mut pending) =
            (Network::default(), Vec::new(), vec![(tile, side)]);
        while let Some((tile, side)) = pending.pop() {
            let Some(part) = self.face(table, tile).part_at(side) else { continue };
            if parts.contains(&(tile, side)) {
                continue;
            }
            network.tiles += u8::from(parts.iter().all(|&(seen, _)| seen != tile));
            network.symbols = network.symbols.plus(part.symbols);
            for &side in &part.sides {
                parts.push((tile, side));
                match table.frontier.piece_at(table.frontier.cell_of(tile).beyond(side)) {
                    Some(neighbor) => pending.push((neighbor, side.opposite())),
                    None => network.open_ends += 1,
                }
            }
        }
        (network, parts)
    }

    fn check_planets(&self, position: &Position) -> Result<(), Fault> {
        let table = &position.table;
        let has_planet = |tile| self.shape(table.frontier.piece(tile).kind).planet.is_some();
        for tile in 0..table.frontier.pieces().len() {
            let cell = table.frontier.cell_of(tile);
            let block = BLOCK.map(|(dx, dy)| table.frontier.piece_at(cell.shifted(dx, dy)));
            let tiles = if has_planet(tile) { block.iter().flatten().count() } else { 0 };
            let agrees = usize::from(table.planet_tiles[tile]) == tiles;
            ensure!(agrees, "the planet's neighbors at {cell} differ from a recount");
            if tile == table.frontier.last() {
                let in_reach =
                    (0..BLOCK.len()).filter(|&place| block[place].is_some_and(has_planet));
                let agrees = in_reach.eq(ones(table.planets_in_reach.into()));
                ensure!(agrees, "the planets in reach of {cell} differ from a recount");
            }
        }
        Ok(())
    }

    /// Every tile is in one place, and the phase suits the tiles that are left.
    fn check_pile(&self, position: &Position) -> Result<(), Fault> {
        let (table, phase) = (&position.table, position.phase);
        let discarded = self.discarded(position).len() as usize;
        let in_play = table.frontier.pieces().len() + position.drawn.iter().count();
        let total = position.pile.len() as usize + in_play + discarded;
        ensure!(total == self.tiles.total(), "a tile is both in the pile and in play");
        let may_discard = self.unplaceable == Unplaceable::Discard;
        ensure!(
            may_discard || discarded == 0,
            "no tile is discarded when unplaceable is reshuffle"
        );
        let holds_tile = position.drawn.is_some();
        ensure!(
            holds_tile == (phase == Phase::Place),
            "a tile is drawn in the place phase, and only then"
        );
        if let Some(tile) = position.drawn {
            ensure!(table.fits_anywhere(self.shape(tile)), "the drawn tile fits nowhere");
        }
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
        for meeple in position.deployed.iter() {
            occupants.add(table.feature_at(position.stands[meeple.0]), meeple);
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
