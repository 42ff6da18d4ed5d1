//! The position as a front end or an evaluator asks about it. Nothing in this game is hidden.

use serde::{Deserialize, Serialize};

use super::battle::dice;
use super::meeples::{Meeples, Stand};
use super::scoring::Standing;
use super::{Carcassonne, Faction, FeatureKind, Phase, Position, Size};
use crate::games::tabletop::{Cell, Pile, Rotation, Side};
use crate::{Kind, NothingHidden, Seat, SeatSet};

/// The whole table. `python/astroludo/carcassonne/view.py` describes the fields.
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
struct PlacedTile {
    tile: Kind,
    cell: Cell,
    rotation: Rotation,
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

#[derive(Debug, PartialEq, Serialize)]
struct Supply {
    small: u32,
    large: u32,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct TileCount {
    pub tile: Kind,
    pub count: u32,
}

impl NothingHidden for Carcassonne {
    type View = View;

    fn open_view(&self, position: &Position) -> View {
        let table = &position.table;
        let tiles = table.frontier.placed().map(|(tile, cell, rotation)| PlacedTile {
            tile,
            cell,
            rotation,
        });
        let supplies = Seat::all(self.players()).map(|seat| Supply {
            small: position.supply(seat, Size::Small).count(),
            large: position.supply(seat, Size::Large).count(),
        });
        let counts = |pile: Pile| {
            let counts = self.tiles.copies().counts(pile);
            counts.map(|(tile, count)| TileCount { tile, count }).collect()
        };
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
            tiles: tiles.collect(),
            cells: table.frontier.cells().collect(),
            features,
            meeples: position.meeples(position.deployed),
            supplies: supplies.collect(),
            remaining: counts(position.pile),
            discarded: counts(self.discarded(position)),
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
        let parts = rules.face(table, tile).parts.iter();
        let planet = rules.tiles.pieces()[laid.kind.index()].planet.iter();
        let parts = parts.map(|part| (Some(part.first_side), &part.factions));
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
            cells: standing.cells(&position.table),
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
        self.sorted(meeples).into_iter().map(describe).collect()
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
        let copies = self.tiles.copies();
        let mut gone = copies.all() & !position.pile;
        for kind in
            position.table.frontier.pieces().iter().map(|laid| laid.kind).chain(position.drawn)
        {
            copies.take(&mut gone, kind);
        }
        gone
    }
}
