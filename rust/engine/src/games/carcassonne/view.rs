//! The position as a front end or an evaluator asks about it. Nothing in this game is hidden.

use serde::{Deserialize, Serialize};

use super::battle::dice;
use super::party::IN_THE_BOX;
use super::scoring::Standing;
use super::{Carcassonne, Faction, FeatureKind, Phase, Position};
use crate::games::tabletop::tiles::{Meeples, PlacedTile, Size, Stand, Supply, TileCount};
use crate::games::tabletop::{Cell, Pile, Side};
use crate::{Kind, NothingHidden, Seat, SeatSet};

/// The whole table, to be serialized. It has the fields of Python's `astroludo.carcassonne.View`.
#[derive(Debug, PartialEq, Serialize)]
pub struct View {
    phase: Phase,
    active: Seat,
    scores: Vec<i32>,
    winners: SeatSet,
    drawn: Option<Kind>,
    tiles: Vec<PlacedTile>,
    cells: Vec<Cell>,
    features: Vec<Feature>,
    meeples: Vec<Meeple>,
    supplies: Vec<Supply>,
    remaining: Vec<TileCount>,
    discarded: Vec<TileCount>,
    battle: Option<Battle>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Spot {
    cell: Cell,
    side: Option<Side>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meeple {
    pub seat: Seat,
    pub size: Size,
    pub cell: Cell,
    pub side: Option<Side>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Feature {
    kind: FeatureKind,
    spots: Vec<Spot>,
    cells: Vec<Cell>,
    symbols: Vec<Faction>,
    meeples: Vec<Meeple>,
    owners: SeatSet,
    open_ends: u16,
    is_complete: bool,
    worth: i32,
}

/// A party in a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Army {
    seats: SeatSet,
    dice: u32,
    roll: Option<u8>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Battle {
    feature: usize,
    armies: Vec<Army>,
}

impl NothingHidden for Carcassonne {
    type View = View;

    fn open_view(&self, position: &Position) -> View {
        let table = &position.table;
        let supply = |seat| Supply::of(IN_THE_BOX.of(seat).minus(position.crew.deployed));
        let features = features(self, position);
        let battlefield = self.battlefield(table).filter(|_| position.phase == Phase::Battle);
        let battle = battlefield.and_then(|fought| {
            let meeples = position.meeples(fought.meeples);
            let feature = features.iter().position(|feature| feature.meeples == meeples)?;
            Some(Battle { feature, armies: self.armies(position, &fought) })
        });
        View {
            phase: position.phase,
            active: position.active,
            scores: position.scores[..self.players()].to_vec(),
            winners: self.winners(position),
            drawn: position.drawn,
            tiles: table.placed_tiles(),
            cells: table.frontier.cells().collect(),
            features,
            meeples: position.meeples(position.crew.deployed),
            supplies: Seat::all(self.players()).map(supply).collect(),
            remaining: self.tiles.counted(position.pile),
            discarded: self.tiles.counted(self.discarded(position)),
            battle,
        }
    }
}

/// Every feature, in the order in which their first parts were laid.
fn features(rules: &Carcassonne, position: &Position) -> Vec<Feature> {
    let table = &position.table;
    let mut features: Vec<Feature> = Vec::new();
    let mut index_of_root = std::collections::HashMap::new();
    for (tile, laid) in table.frontier.pieces().iter().enumerate() {
        let face = rules.tiles.face(table, tile);
        let planet = rules.tiles.pieces()[laid.kind.index()].planet.iter();
        let parts =
            face.parts.iter().map(|it| (Some(it.first_side), &face.detail[it.first_side.index()]));
        for (side, symbols) in parts.chain(planet.map(|planet| (None, &planet.symbols))) {
            let stand = Stand { tile: tile as u8, side };
            let index = table.network_of(stand).map_or(features.len(), |root| {
                *index_of_root.entry(root).or_insert(features.len())
            });
            if index == features.len() {
                features.push(Feature::without_parts(position, &rules.standing(table, stand)));
            }
            features[index].spots.push(Spot { cell: table.frontier.cell_of(tile), side });
            features[index].symbols.extend(symbols);
        }
    }
    features
}

impl Feature {
    fn without_parts(position: &Position, standing: &Standing) -> Feature {
        Feature {
            kind: standing.kind,
            spots: Vec::new(),
            cells: position.table.cells_of(standing.stand),
            symbols: Vec::new(),
            meeples: position.meeples(standing.meeples),
            owners: standing.meeples.iter().map(|meeple| meeple.seat()).collect(),
            open_ends: standing.open_ends,
            is_complete: standing.is_complete(),
            worth: standing.worth(),
        }
    }
}

impl Position {
    pub(super) fn meeples(&self, meeples: Meeples) -> Vec<Meeple> {
        let describe = |(seat, size, Stand { tile, side })| Meeple {
            seat,
            size,
            cell: self.table.frontier.cell_of(tile.into()),
            side,
        };
        self.crew.sorted(meeples).into_iter().map(describe).collect()
    }
}

impl Carcassonne {
    pub(super) fn armies(&self, position: &Position, feature: &Standing) -> Vec<Army> {
        let armies = self.contenders(feature).map(|party| Army {
            seats: party.seats,
            dice: dice(party, feature),
            roll: Some(position.rolls[party.leader.index()]).filter(|&roll| roll != 0),
        });
        armies.collect()
    }

    /// The tiles that are neither in the pile, nor drawn, nor on the table.
    pub(super) fn discarded(&self, position: &Position) -> Pile {
        self.tiles.discarded(&position.table, position.pile, position.drawn)
    }
}
