//! The position: all that decides how a game goes on, as plain data.

use std::hash::{Hash, Hasher};

use super::edges::Edge;
use super::farms::{Farmland, MAX_FARMS};
use super::{CarcassonneClassic, FeatureKind};
use crate::games::tabletop::tiles::{
    Crew, FeatureId, MeepleId, Meeples, Stand, Terrain, TileTable,
};
use crate::games::tabletop::{Cell, Features, Pile, Placement};
use crate::{Fault, Kind, Scores, Seat};

crate::keywords! {
    /// The kind of step that comes next (K2).
    pub enum Phase("phase") {
        /// Chance draws the active player's tile.
        Draw = "draw",
        /// The active player lays the drawn tile.
        Place = "place",
        /// The active player deploys a meeple, or passes.
        Deploy = "deploy",
        /// The game has ended.
        Over = "over",
    }
}

/// One tile's part of a feature, where a meeple can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    /// Of a road, city or cloister.
    Built(Stand),
    /// Its spot among the farms.
    Farm(u16),
}

impl Default for Part {
    fn default() -> Part {
        Part::Built(Stand::default())
    }
}

impl Part {
    #[inline]
    pub fn tile(self) -> usize {
        match self {
            Part::Built(stand) => stand.tile.into(),
            Part::Farm(spot) => usize::from(spot) / MAX_FARMS,
        }
    }
}

/// The whole game at one moment, as plain data. To read it, take a [`View`](super::View).
#[derive(Clone, Copy)]
pub struct Position {
    pub(super) table: TileTable,
    pub(super) farms: Features<Farmland>,
    pub(super) crew: Crew<Part>,
    pub(super) pile: Pile,
    pub(super) drawn: Option<Kind>,
    pub(super) phase: Phase,
    pub(super) active: Seat,
    pub(super) scores: Scores,
}

const _: () = assert!(size_of::<Position>() <= 8 * 1024);

impl Position {
    #[inline]
    pub(super) fn feature_at(&self, part: Part) -> FeatureId {
        match part {
            Part::Built(stand) => self.table.feature_at(stand),
            Part::Farm(spot) => FeatureId::layered(self.farms.root(spot.into())),
        }
    }

    #[inline]
    pub(super) fn put(&mut self, meeple: MeepleId, part: Part) {
        self.table.occupants.add(self.feature_at(part), meeple);
        self.table.may_touch_meeples = true;
        self.crew.put(meeple, part);
    }

    /// Takes the last tile back. `earlier` is the position as it was before that tile.
    #[inline]
    pub(super) fn rewind_tile(&mut self, earlier: &Position) {
        self.farms.rewind(&earlier.farms, earlier.table.frontier.last());
        self.table.rewind(&earlier.table);
    }

    /// The fields from which all the others follow.
    fn essence(&self) -> impl Eq + Hash {
        let (tiles, meeples) = (self.table.frontier.pieces(), self.crew.sorted(self.crew.deployed));
        (self.phase, self.active, self.drawn, self.scores, self.pile, tiles, meeples)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.essence() == other.essence()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essence().hash(hasher);
    }
}

impl CarcassonneClassic {
    /// K2: the start tile lies at 0,0, and seat 0 is to draw.
    pub(super) fn opening(&self) -> Position {
        let mut position = Position {
            table: TileTable::empty(),
            farms: Features::default(),
            crew: Crew::at_home(),
            pile: self.tiles.copies().all(),
            drawn: None,
            phase: Phase::Draw,
            active: Seat(0),
            scores: Scores::default(),
        };
        self.tiles.copies().take(&mut position.pile, self.tiles.start());
        self.lay(&mut position, self.tiles.start(), Placement::at(0));
        self.await_draw(&mut position, &mut ());
        position
    }

    #[inline]
    pub(super) fn lay(&self, position: &mut Position, tile: Kind, placement: Placement) {
        let neighbors = position.table.lay_beside(tile, self.tiles.shape(tile), placement);
        self.join_farms(position, neighbors);
    }

    #[inline]
    pub(super) fn in_hand(&self, position: &Position, seat: Seat) -> Meeples {
        self.meeples.of(seat).minus(position.crew.deployed)
    }

    #[inline]
    pub(super) fn kind_of(&self, position: &Position, part: Part) -> FeatureKind {
        match part {
            Part::Farm(_) => FeatureKind::Farm,
            Part::Built(Stand { side: None, .. }) => FeatureKind::Cloister,
            Part::Built(Stand { tile, side: Some(side) }) => {
                match self.tiles.face(&position.table, tile.into()).edges[side.index()] {
                    Terrain::Area => FeatureKind::City,
                    Terrain::Path | Terrain::Open => FeatureKind::Road,
                }
            }
        }
    }

    /// Where a part lies, and the edge that names it.
    #[inline]
    pub(super) fn locate(&self, position: &Position, part: Part) -> (Cell, Option<Edge>) {
        let edge = match part {
            Part::Built(stand) => stand.side.map(Edge::of_side),
            Part::Farm(spot) => {
                let farm =
                    &self.farms_on(position, part.tile()).farms[usize::from(spot) % MAX_FARMS];
                Some(Edge::of_half(farm.first_half()))
            }
        };
        (position.table.frontier.cell_of(part.tile()), edge)
    }

    /// The part at any of its edges, or with no edge the cloister.
    pub(super) fn part_at(
        &self,
        position: &Position,
        cell: Cell,
        edge: Option<Edge>,
    ) -> Result<Part, Fault> {
        match edge.map(Edge::split).transpose() {
            Ok(side) => self.tiles.stand_at(&position.table, cell, side).map(Part::Built),
            Err(half) => {
                let tile = position.table.frontier.piece_at(cell);
                let tile = tile.ok_or_else(|| format!("no tile lies at {cell}"))?;
                let spot = self.farms_on(position, tile).spot(tile, half);
                let missing = || format!("the tile at {cell} has no farm {}", Edge::of_half(half));
                Ok(Part::Farm(spot.ok_or_else(missing)? as u16))
            }
        }
    }

    /// A tile's roads and cities by side, its cloister, and then its farms.
    #[inline]
    pub(super) fn parts_of(
        &self,
        position: &Position,
        tile: usize,
    ) -> impl Iterator<Item = Part> + use<'_> {
        let face = self.tiles.face(&position.table, tile);
        let sides = face.parts.iter().map(|part| Some(part.first_side));
        let built = sides.chain(position.table.has_center(tile).then_some(None));
        let farms =
            (0..face.detail.farms.len()).map(move |it| Part::Farm((MAX_FARMS * tile + it) as u16));
        built.map(move |side| Part::Built(Stand { tile: tile as u8, side })).chain(farms)
    }
}
