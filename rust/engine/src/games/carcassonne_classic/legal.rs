//! Which steps are legal: the lister, the picker, and the checker that says why not.

use super::edges::{Edge, Half};
use super::farms::MAX_FARMS;
use super::moves::{PASS, Site, place_action, size};
use super::{CarcassonneClassic, FeatureKind, Move, Phase, Position};
use crate::collections::bits::{nth_one, ones};
use crate::core::reasons::{FEATURE_OCCUPIED, GAME_OVER, NO_FEATURE, NO_MEEPLE, WRONG_PHASE};
use crate::games::tabletop::Placements;
use crate::games::tabletop::tiles::{FeatureId, Size};
use crate::{Action, Illegal, Rules, refuse};

crate::reasons!(NO_FARMERS);

impl CarcassonneClassic {
    #[inline]
    pub(super) fn list_legal(&self, position: &Position, mut visit: impl FnMut(Action, u32)) {
        match position.phase {
            Phase::Draw => {
                let counts = self.tiles.copies().counts(position.pile);
                counts.for_each(|(tile, count)| visit(tile.0.into(), count));
            }
            Phase::Deploy => ones(self.deployments(position)).for_each(|id| visit(id as Action, 1)),
            Phase::Place => {
                let mut ids = Vec::new();
                self.list_actions(position, &mut ids);
                ids.into_iter().for_each(|id| visit(id, 1));
            }
            Phase::Over => {}
        }
    }

    #[inline]
    pub(super) fn pick_legal(
        &self,
        position: &Position,
        choose: impl FnOnce(u32) -> u32,
    ) -> Action {
        match position.phase {
            Phase::Draw => {
                self.tiles.copies().nth(position.pile, choose(position.pile.len())).0.into()
            }
            Phase::Deploy => {
                let actions = self.deployments(position);
                nth_one(actions, choose(actions.count_ones())) as Action
            }
            Phase::Place => {
                let placements = self.placements(position);
                place_action(placements.nth(choose(placements.count())))
            }
            Phase::Over => unreachable!("a finished game has no step"),
        }
    }

    /// K3.
    #[inline(always)]
    pub(super) fn placements(&self, position: &Position) -> Placements {
        position.table.placements(self.tiles.shape(position.drawn.unwrap_or_default()))
    }

    /// K5: a bit for each legal action id, `pass` included.
    #[inline]
    pub(super) fn deployments(&self, position: &Position) -> u64 {
        let (table, hand) = (&position.table, self.in_hand(position, position.active));
        let mut actions = 1 << PASS;
        if hand.is_empty() {
            return actions;
        }
        let sizes = hand.sizes();
        let mut allow = |site: Site| actions |= sizes << site.action(Size::Small);
        let tile = table.frontier.last();
        let face = self.tiles.face(table, tile);
        table.free_sides(&face.parts).map(Site::side).for_each(&mut allow);
        if table.has_center(tile) {
            allow(Site::CLOISTER);
        }
        let root = |index| position.farms.root(MAX_FARMS * tile + index);
        for (index, farm) in face.detail.farms.iter().enumerate().filter(|_| self.farmers) {
            let is_free = !table.occupants.hold(FeatureId::layered(root(index)));
            if is_free && (0..index).all(|earlier| root(earlier) != root(index)) {
                allow(Site::farm(farm.first_half()));
            }
        }
        actions
    }

    #[inline]
    pub(super) fn action_of(&self, position: &Position, mv: Move) -> Result<Action, Illegal> {
        let seat = position.active;
        match (position.phase, mv) {
            (Phase::Draw, Move::Draw { tile }) => {
                self.tiles.check_draw(position.pile, tile).map(|()| tile.0.into())
            }
            (Phase::Place, Move::Place { cell, rotation }) => {
                let tile = position.drawn.unwrap_or_default();
                self.tiles.check_place(&position.table, tile, cell, rotation).map(place_action)
            }
            (Phase::Deploy, Move::Pass) => Ok(PASS),
            (Phase::Deploy, Move::Deploy { kind, edge, large }) => {
                self.check_supply(position, size(large))?;
                Ok(self.check_site(position, kind, edge)?.action(size(large)))
            }
            (Phase::Draw, _) => refuse!(WRONG_PHASE, "a tile must be drawn for seat {seat} now"),
            (Phase::Place, _) => refuse!(WRONG_PHASE, "seat {seat} must place the drawn tile now"),
            (Phase::Deploy, _) => refuse!(WRONG_PHASE, "seat {seat} must deploy or pass now"),
            (Phase::Over, _) => refuse!(GAME_OVER, "the game is over"),
        }
    }

    /// K1, K12.
    fn check_supply(&self, position: &Position, size: Size) -> Result<(), Illegal> {
        if self.meeples.sized(size).is_empty() {
            refuse!(NO_MEEPLE, "only Inns & Cathedrals has large meeples");
        }
        if self.in_hand(position, position.active).sized(size).is_empty() {
            refuse!(NO_MEEPLE, "seat {} has no {size} meeple left", position.active);
        }
        Ok(())
    }

    /// K5: the site that names a feature of the new tile, all of which must be free.
    fn check_site(
        &self,
        position: &Position,
        kind: FeatureKind,
        edge: Option<Edge>,
    ) -> Result<Site, Illegal> {
        let (table, tile) = (&position.table, position.table.frontier.last());
        match (kind, edge.map(Edge::split)) {
            (FeatureKind::Cloister, None) if table.has_center(tile) => Ok(Site::CLOISTER),
            (FeatureKind::Farm, Some(Err(half))) => self.check_farm(position, half),
            (_, Some(Ok(side))) => {
                let there = self.kind_of(position, self.part_for(position, Site::side(side)));
                if there != kind && table.network_at(tile, side).is_some() {
                    let compass = side.compass();
                    refuse!(
                        NO_FEATURE,
                        "the {compass} edge of the new tile is a {there}, not a {kind}"
                    );
                }
                self.tiles.check_free(table, side).map(Site::side)
            }
            _ => refuse!(NO_FEATURE, "the new tile has no {kind}"),
        }
    }

    fn check_farm(&self, position: &Position, half: Half) -> Result<Site, Illegal> {
        if !self.farmers {
            refuse!(NO_FARMERS, "this game is played without farmers");
        }
        let (tile, edge) = (position.table.frontier.last(), Edge::of_half(half));
        let face = self.farms_on(position, tile);
        let Some(root) = face.spot(tile, half).map(|spot| position.farms.root(spot)) else {
            refuse!(NO_FEATURE, "the new tile has no farm {edge}");
        };
        if let Some(farmer) = position.table.occupants.of(FeatureId::layered(root)).first() {
            refuse!(FEATURE_OCCUPIED, "seat {} already has a farmer on farm {edge}", farmer.seat());
        }
        let first =
            (0..MAX_FARMS).position(|it| position.farms.root(MAX_FARMS * tile + it) == root);
        Ok(Site::farm(face.farms[first.expect("it is on the tile")].first_half()))
    }
}
