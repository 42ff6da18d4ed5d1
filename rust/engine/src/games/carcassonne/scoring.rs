//! What features are worth, and paying them out (C10 to C14).

use arrayvec::ArrayVec;

use super::battle::{MAX_DICE, TIE_POINTS};
use super::party::Party;
use super::{Carcassonne, Cause, Event, FeatureKind, Phase, Position, Tile};
use crate::collections::bits::ones;
use crate::games::tabletop::Spot;
use crate::games::tabletop::tiles::{
    ALL_MEEPLES, FeatureId, Meeples, Network, Shape, Stand, Symbols, Target, Terrain, TileBox,
    TileTable,
};
use crate::{Scores, SeatSet, Sink};

const SYMBOL_POINTS: i32 = 2;
const COMPLETE_FIELD_POINTS: i32 = 2;
const PLANET_NEIGHBORS: u8 = 8;
const PLANET_POINTS: i32 = 1 + PLANET_NEIGHBORS as i32;
/// Ties pay without limit, so a bound on scores must allow for some number of them. Fair dice
/// give a few in a game.
const TIES_ALLOWED_FOR: i32 = 1000;

/// A route, field or planet as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// Any part of it.
    pub stand: Stand,
    pub kind: FeatureKind,
    /// For a planet: its own tile and each neighbor.
    pub tiles: u32,
    pub open_ends: u16,
    pub symbols: Symbols,
    pub meeples: Meeples,
}

impl Default for Standing {
    fn default() -> Standing {
        let (stand, symbols, meeples) = Default::default();
        Standing { stand, kind: FeatureKind::Route, tiles: 0, open_ends: 0, symbols, meeples }
    }
}

impl Standing {
    #[inline]
    pub fn of_network(table: &TileTable, root: Spot, is_field: bool, stand: Stand) -> Standing {
        let network = table.networks.summary(root);
        Standing {
            stand,
            kind: if is_field { FeatureKind::Field } else { FeatureKind::Route },
            tiles: network.tiles.into(),
            open_ends: network.open_ends,
            symbols: network.symbols,
            meeples: table.occupants.of(FeatureId::network(root)),
        }
    }

    #[inline]
    pub fn is_complete(&self) -> bool {
        self.open_ends == 0
    }

    /// A point a tile, but two in a complete field; and two a symbol.
    #[inline]
    pub fn worth(&self) -> i32 {
        // `&` and not `&&`: a branch here would be a coin toss for the processor.
        let doubles = (self.kind == FeatureKind::Field) & self.is_complete();
        let per_tile = if doubles { COMPLETE_FIELD_POINTS } else { 1 };
        per_tile * self.tiles as i32 + SYMBOL_POINTS * i32::from(self.symbols.count())
    }
}

/// What an unfinished route or field is worth, which is the same for both.
#[inline]
pub fn unfinished_worth(network: Network) -> i32 {
    i32::from(network.tiles) + SYMBOL_POINTS * i32::from(network.symbols.count())
}

impl Carcassonne {
    /// The feature that `stand` is part of.
    #[inline(always)]
    pub(super) fn standing(&self, table: &TileTable, stand: Stand) -> Standing {
        let tile = usize::from(stand.tile);
        if let (Some(side), Some(root)) = (stand.side, table.network_of(stand)) {
            let is_field = self.tiles.face(table, tile).edges[side.index()] == Terrain::Area;
            return Standing::of_network(table, root, is_field, stand);
        }
        let neighbors = table.center_tiles[tile] - 1;
        Standing {
            stand,
            kind: FeatureKind::Planet,
            tiles: 1 + u32::from(neighbors),
            open_ends: (PLANET_NEIGHBORS - neighbors).into(),
            symbols: self.tiles.shape(table.frontier.piece(tile).kind).center.unwrap_or_default(),
            meeples: table.occupants.of(FeatureId::center(tile)),
        }
    }

    /// A bound on one feature's worth: every tile and every symbol of the set.
    pub(super) fn most_worth(&self) -> i32 {
        let tiles = (COMPLETE_FIELD_POINTS * self.tiles.total() as i32).max(PLANET_POINTS);
        let symbols = |shape: &Shape<Tile>| SYMBOL_POINTS * shape.symbol_count();
        tiles + self.tiles.sum(symbols)
    }

    /// C13: a complete feature pays its party once, and the meeples go home.
    #[inline]
    pub(super) fn score_completed(
        &self,
        position: &mut Position,
        targets: u64,
        sink: &mut impl Sink<Event>,
    ) {
        for target in ones(targets) {
            let feature = self.standing(&position.table, Target(target).stand(&position.table));
            if feature.is_complete() {
                self.pay(position, &feature, Cause::Completed, sink);
                position.send_home(feature.stand, feature.meeples, sink);
            }
        }
    }

    /// Each feature that holds a meeple, once.
    pub(super) fn occupied_features(&self, position: &Position) -> impl Iterator<Item = Standing> {
        self.features_of(position, position.crew.deployed)
    }

    /// `scores`, and what the features of some deployed meeples would pay now.
    #[inline]
    pub(super) fn with_worth_of(
        &self,
        position: &Position,
        meeples: Meeples,
        mut scores: Scores,
    ) -> Scores {
        for feature in self.features_of(position, meeples) {
            if let Some(party) = self.holder(feature.meeples) {
                party.gain(&mut scores, feature.worth());
            }
        }
        scores
    }

    #[inline]
    fn features_of(&self, position: &Position, meeples: Meeples) -> impl Iterator<Item = Standing> {
        let mut unseen = meeples;
        std::iter::from_fn(move || {
            let feature = self.standing(&position.table, position.crew.stands[unseen.first()?.0]);
            unseen = unseen.minus(feature.meeples);
            Some(feature)
        })
    }

    /// The occupied features in the order of the table, which is the same for equal positions.
    pub(super) fn occupied_features_in_order(
        &self,
        position: &Position,
    ) -> ArrayVec<Standing, ALL_MEEPLES> {
        let (mut features, mut unseen) = (ArrayVec::new(), position.crew.deployed);
        for (_, _, stand) in position.crew.sorted(position.crew.deployed) {
            let feature = self.standing(&position.table, stand);
            if !unseen.among(feature.meeples).is_empty() {
                features.push(feature);
                unseen = unseen.minus(feature.meeples);
            }
        }
        features
    }

    /// C14: occupied features pay. Their meeples stay, so that the final table shows them.
    #[cold]
    pub(super) fn end_game(&self, position: &mut Position, sink: &mut impl Sink<Event>) {
        position.phase = Phase::Over;
        for feature in self.occupied_features_in_order(position) {
            self.pay(position, &feature, Cause::GameEnd, sink);
        }
        sink.emit(|| Event::GameEnded {
            scores: position.scores[..self.players()].to_vec(),
            winners: self.winners(position),
        });
    }

    /// C14: the most points wins, and a tie is shared.
    pub(super) fn winners(&self, position: &Position) -> SeatSet {
        match position.phase {
            Phase::Over => SeatSet::best(self.players(), |seat| position.scores[seat.index()]),
            _ => SeatSet::EMPTY,
        }
    }

    /// Pays a feature's worth to the one party that is on it, if any is.
    fn pay(
        &self,
        position: &mut Position,
        feature: &Standing,
        cause: Cause,
        sink: &mut impl Sink<Event>,
    ) {
        if let Some(party) = self.holder(feature.meeples) {
            self.award(position, party, feature.worth(), cause, feature, sink);
        }
    }

    /// The party whose meeples these are, if there is one and no other.
    #[inline]
    pub(super) fn holder(&self, meeples: Meeples) -> Option<&Party> {
        let party = &self.parties[meeples.first()?.seat().index()];
        meeples.minus(party.meeples).is_empty().then_some(party)
    }

    pub(super) fn award(
        &self,
        position: &mut Position,
        party: &Party,
        points: i32,
        cause: Cause,
        feature: &Standing,
        sink: &mut impl Sink<Event>,
    ) {
        party.gain(&mut position.scores, points);
        sink.emit(|| Event::PointsScored {
            seats: party.seats,
            points,
            cause,
            kind: feature.kind,
            cells: position.table.cells_of(feature.stand),
            symbols: feature.symbols.count(),
        });
    }
}

/// A bound on a score: every feature complete, and a battle lost with each meeple deployed.
pub fn most_points(tiles: &TileBox<Tile>) -> i32 {
    let points = tiles.sum(|shape| {
        COMPLETE_FIELD_POINTS * shape.faces[0].parts.len() as i32
            + shape.center.map_or(0, |_| PLANET_POINTS)
            + SYMBOL_POINTS * shape.symbol_count()
            + MAX_DICE as i32
    });
    points + TIES_ALLOWED_FOR * TIE_POINTS
}

impl Position {
    /// Takes some meeples off the feature that `stand` is part of.
    pub(super) fn send_home(
        &mut self,
        stand: Stand,
        meeples: Meeples,
        sink: &mut impl Sink<Event>,
    ) {
        for index in 0..meeples.count() as usize {
            sink.emit(|| {
                let (seat, size, Stand { tile, side }) = self.crew.sorted(meeples)[index];
                Event::MeepleReturned {
                    seat,
                    size,
                    cell: self.table.frontier.cell_of(tile.into()),
                    side,
                }
            });
        }
        self.table.occupants.remove(self.table.feature_at(stand), meeples);
        self.crew.deployed = self.crew.deployed.minus(meeples);
    }
}
