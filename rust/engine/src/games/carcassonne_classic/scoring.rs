//! What features are worth, and paying them out (K6, K7, K9 to K14).

use arrayvec::ArrayVec;

use super::components::LANDMARK;
use super::position::Part;
use super::view::Meeple;
use super::{CarcassonneClassic, Cause, Event, FeatureKind, Phase, Position, Tile};
use crate::collections::bits::ones;
use crate::games::tabletop::Cell;
use crate::games::tabletop::tiles::{ALL_MEEPLES, BLOCK, Meeples, Network, Target, TileBox};
use crate::{Scores, Seat, SeatSet, Sink};

/// K10: what a farm earns for each complete city.
pub const FARM_POINTS: i32 = 3;
/// K14: the most that a tile or a pennant earns in a road or city.
const BEST_RATE: i32 = 3;

/// A feature as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// Any part of it.
    pub part: Part,
    pub kind: FeatureKind,
    /// For a cloister: its own tile and each neighbor. For a farm: its parts.
    pub tiles: u16,
    pub open_ends: u16,
    pub pennants: u16,
    /// An inn on a road, or a cathedral in a city.
    pub has_landmark: bool,
    /// The cities that a farm borders.
    pub complete_cities: u16,
    pub open_cities: u16,
    pub meeples: Meeples,
}

impl Default for Standing {
    fn default() -> Standing {
        let (part, tiles, open_ends, pennants, has_landmark, complete_cities, open_cities, meeples) =
            Default::default();
        let kind = FeatureKind::Road;
        Standing {
            part,
            kind,
            tiles,
            open_ends,
            pennants,
            has_landmark,
            complete_cities,
            open_cities,
            meeples,
        }
    }
}

impl Standing {
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.open_ends == 0 && self.kind != FeatureKind::Farm
    }

    /// K6, K13, K14: what each tile and each pennant pays once the feature is complete.
    #[inline]
    pub fn complete_rate(&self) -> i32 {
        1 + i32::from(self.kind == FeatureKind::City) + i32::from(self.has_landmark)
    }

    /// What it pays: in full if it is complete, and else as at the end (K9, K10).
    #[inline]
    pub fn worth(&self) -> i32 {
        if self.kind == FeatureKind::Farm {
            return FARM_POINTS * i32::from(self.complete_cities);
        }
        let rate =
            if self.is_complete() { self.complete_rate() } else { i32::from(!self.has_landmark) };
        rate * i32::from(self.tiles + self.pennants)
    }

    /// What completing it as it is would add to its worth. For a farm: completing its cities.
    #[inline]
    pub fn gain(&self) -> i32 {
        match self.kind {
            FeatureKind::Farm => FARM_POINTS * i32::from(self.open_cities),
            FeatureKind::Cloister => self.open_ends.into(),
            _ => Standing { open_ends: 0, ..*self }.worth() - self.worth(),
        }
    }

    /// K7, K12: the seats with the most meeples here.
    #[inline]
    pub fn owners(&self) -> SeatSet {
        let (mut owners, mut most, mut rest) = (SeatSet::EMPTY, 0, self.meeples);
        while let Some(seat) = rest.first().map(|meeple| meeple.seat()) {
            let strength = rest.of(seat).strength();
            if strength > most {
                (owners, most) = (SeatSet::EMPTY, strength);
            }
            if strength == most {
                owners = owners.with(seat);
            }
            rest = rest.minus(rest.of(seat));
        }
        owners
    }

    /// K7: each owner gets it all.
    #[inline]
    pub fn pay(&self, scores: &mut Scores) {
        for Seat(seat) in self.owners().iter() {
            let score = &mut scores[usize::from(seat)];
            // Only a loaded position comes near the limit, and it must stay one that loads.
            *score = score.saturating_add(self.worth());
        }
    }

    pub fn has_inn(&self) -> bool {
        self.has_landmark && self.kind == FeatureKind::Road
    }

    pub fn has_cathedral(&self) -> bool {
        self.has_landmark && self.kind == FeatureKind::City
    }

    /// Where its tiles lie.
    pub fn cells(&self, Position { table, farms, .. }: &Position) -> Vec<Cell> {
        match self.part {
            Part::Built(stand) => table.cells_of(stand),
            Part::Farm(spot) => {
                let tiles = farms.pieces(farms.root(spot.into()), table.frontier.last());
                tiles.map(|tile| table.frontier.cell_of(tile)).collect()
            }
        }
    }

    /// What paying it out causes.
    pub fn payment(&self, position: &Position) -> Event {
        Event::PointsScored {
            seats: self.owners(),
            points: self.worth(),
            cause: if self.is_complete() { Cause::Completed } else { Cause::GameEnd },
            kind: self.kind,
            cells: self.cells(position),
            pennants: self.pennants,
            inn: self.has_inn(),
            cathedral: self.has_cathedral(),
            cities: self.complete_cities,
        }
    }
}

/// The tiles and pennants of a road or city.
#[inline]
pub fn network_size(network: Network) -> i32 {
    i32::from(network.tiles) + i32::from(network.symbols.count())
}

impl CarcassonneClassic {
    /// The feature that `part` is part of.
    #[inline(always)]
    pub(super) fn standing(&self, position: &Position, part: Part) -> Standing {
        let (table, kind) = (&position.table, self.kind_of(position, part));
        let meeples = table.occupants.of(position.feature_at(part));
        let mut it = Standing { part, kind, meeples, ..Standing::default() };
        match part {
            Part::Built(stand) => {
                it.open_ends = table.open_ends(stand);
                if let Some(root) = table.network_of(stand) {
                    let Network { tiles, symbols, .. } = table.networks.summary(root);
                    (it.tiles, it.pennants) = (tiles.into(), symbols.count());
                    it.has_landmark = symbols.have(LANDMARK);
                } else {
                    it.tiles = BLOCK.len() as u16 - it.open_ends;
                }
            }
            Part::Farm(spot) => {
                let root = position.farms.root(spot.into());
                let farm = position.farms.summary(root);
                (it.tiles, it.open_ends) = (farm.parts, farm.open_ends);
                self.for_each_city_of(position, root, |city| {
                    let is_complete = table.networks.summary(city).open_ends == 0;
                    it.complete_cities += u16::from(is_complete);
                    it.open_cities += u16::from(!is_complete);
                });
            }
        }
        it
    }

    /// K7: a complete road, city or cloister pays, and its meeples go home.
    #[inline]
    pub(super) fn score_completed(&self, position: &mut Position, sink: &mut impl Sink<Event>) {
        for target in ones(position.table.occupied_targets()) {
            let stand = Target(target).stand(&position.table);
            // A feature that touches the tile on several sides is empty after the first.
            if position.table.open_ends(stand) == 0 && !position.table.meeples_at(stand).is_empty()
            {
                let feature = self.standing(position, Part::Built(stand));
                feature.pay(&mut position.scores);
                sink.emit(|| feature.payment(position));
                self.send_home(position, &feature, sink);
            }
        }
    }

    fn send_home<S: Sink<Event>>(&self, position: &mut Position, feature: &Standing, sink: &mut S) {
        if S::LISTENS {
            for Meeple { seat, kind, cell, edge, large } in
                self.meeples_among(position, feature.meeples)
            {
                sink.emit(|| Event::MeepleReturned { seat, kind, cell, edge, large });
            }
        }
        position.table.occupants.remove(position.feature_at(feature.part), feature.meeples);
        position.crew.deployed = position.crew.deployed.minus(feature.meeples);
    }

    /// Each feature that holds a meeple, once.
    #[inline]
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
            feature.pay(&mut scores);
        }
        scores
    }

    #[inline]
    fn features_of(&self, position: &Position, meeples: Meeples) -> impl Iterator<Item = Standing> {
        let mut unseen = meeples;
        std::iter::from_fn(move || {
            let feature = self.standing(position, position.crew.stands[unseen.first()?.0]);
            unseen = unseen.minus(feature.meeples);
            Some(feature)
        })
    }

    /// The occupied features by their meeples' oldest parts, with the farms last. Equal positions agree on it.
    pub(super) fn occupied_features_in_order(
        &self,
        position: &Position,
    ) -> ArrayVec<Standing, ALL_MEEPLES> {
        let mut features: ArrayVec<_, ALL_MEEPLES> = self.occupied_features(position).collect();
        features.sort_unstable_by_key(|it| {
            it.meeples.iter().map(|it| position.crew.stands[it.0]).min()
        });
        features
    }

    /// K9, K10: occupied features pay. Their meeples stay, so that the final table shows them.
    #[cold]
    pub(super) fn end_game(&self, position: &mut Position, sink: &mut impl Sink<Event>) {
        position.phase = Phase::Over;
        for feature in self.occupied_features_in_order(position) {
            feature.pay(&mut position.scores);
            sink.emit(|| feature.payment(position));
        }
        let winners = self.winners(position);
        sink.emit(|| Event::GameEnded {
            scores: position.scores[..self.players].to_vec(),
            winners,
        });
    }

    /// K11: the most points wins, and a tie is shared.
    pub(super) fn winners(&self, position: &Position) -> SeatSet {
        let best = || SeatSet::best(self.players, |seat| position.scores[seat.index()]);
        if position.phase == Phase::Over { best() } else { SeatSet::EMPTY }
    }
}

/// A bound on a score: every part at its best rate, and every border of a farm and a city paid.
pub fn most_points(tiles: &TileBox<Tile>) -> i32 {
    tiles.sum(|shape| {
        let face = &shape.faces[0];
        let borders: u32 = face.detail.farms.iter().map(|farm| farm.cities.count_ones()).sum();
        BEST_RATE * (face.parts.len() as i32 + shape.symbol_count())
            + shape.center.map_or(0, |_| BLOCK.len() as i32)
            + FARM_POINTS * borders as i32
    })
}
