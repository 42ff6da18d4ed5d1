//! The position as users read and edit it.

use serde::{Deserialize, Serialize};

use super::moves::DIE_FACES;
use super::view::Meeple;
use super::{Carcassonne, Phase, Position};
use crate::formats::Storable;
use crate::games::tabletop::{Cell, Rotation};
use crate::{Fault, Seat, at, ensure};

/// Scores stop rising here, so that a position which loads never leads to one that does not.
const MAX_SCORE: u32 = i32::MAX as u32;

/// A position that has not been validated. The pile is every tile that it does not name.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    phase: Phase,
    active: Seat,
    scores: Vec<u32>,
    tiles: Vec<PlacedTile>,
    #[serde(default)]
    meeples: Vec<Meeple>,
    #[serde(default)]
    drawn: Option<String>,
    #[serde(default)]
    discarded: Vec<String>,
    /// This round of the battle so far, in the order rolled.
    #[serde(default)]
    rolls: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlacedTile {
    tile: String,
    cell: Cell,
    rotation: Rotation,
}

impl Storable for Carcassonne {
    type Snapshot = Snapshot;

    fn snapshot(&self, position: &Position) -> Snapshot {
        let name = |kind| self.tiles.name_of(kind).to_owned();
        let tiles = position.table.frontier.placed().map(|(tile, cell, rotation)| PlacedTile {
            tile: name(tile),
            cell,
            rotation,
        });
        Snapshot {
            phase: position.phase,
            active: position.active,
            scores: position.scores[..self.players()].iter().map(|&score| score as u32).collect(),
            tiles: tiles.collect(),
            meeples: position.meeples(position.deployed),
            drawn: position.drawn.map(name),
            discarded: self.tiles.copies().kinds(self.discarded(position)).map(name).collect(),
            rolls: position.rolls.into_iter().filter(|&roll| roll != 0).collect(),
        }
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Position, Fault> {
        let mut position = self.opening();
        position.phase = snapshot.phase;
        position.active = snapshot.active.within(self.players()).map_err(at("active"))?;
        snapshot.restore_scores(self, &mut position)?;
        snapshot.restore_tiles(self, &mut position)?;
        for (index, meeple) in snapshot.meeples.iter().enumerate() {
            restore_meeple(self, &mut position, meeple).map_err(at(format!("meeples[{index}]")))?;
        }
        let mut take = |key, name| self.tiles.take_named(&mut position.pile, name).map_err(at(key));
        position.drawn = snapshot.drawn.as_deref().map(|name| take("drawn", name)).transpose()?;
        for name in &snapshot.discarded {
            take("discarded", name)?;
        }
        position.drawable = self.drawable(&position);
        snapshot.restore_rolls(self, &mut position)?;
        Ok(position)
    }
}

impl Snapshot {
    fn restore_scores(&self, rules: &Carcassonne, position: &mut Position) -> Result<(), Fault> {
        let players = rules.players();
        ensure!(self.scores.len() == players, "scores: give one for each of {players} players");
        for (&score, kept) in self.scores.iter().zip(&mut position.scores) {
            ensure!(score <= MAX_SCORE, "scores: {score} is above the limit of {MAX_SCORE}");
            *kept = score as i32;
        }
        Ok(())
    }

    fn restore_tiles(&self, rules: &Carcassonne, position: &mut Position) -> Result<(), Fault> {
        let first = self.tiles.first().map(|it| (it.tile.as_str(), it.cell, it.rotation));
        let distinct = rules.shape(rules.tiles.start()).patterns.distinct();
        rules.tiles.check_start(first, distinct).map_err(at("tiles[0]"))?;
        for (index, placed) in self.tiles.iter().enumerate().skip(1) {
            let located = at(format!("tiles[{index}]"));
            let kind =
                rules.tiles.take_named(&mut position.pile, &placed.tile).map_err(&located)?;
            let placement = rules.check_place(&position.table, kind, placed.cell, placed.rotation);
            let placement = placement.map_err(|illegal| located(illegal.message))?;
            position.table.lay(kind, rules.shape(kind), placement);
        }
        Ok(())
    }

    fn restore_rolls(&self, rules: &Carcassonne, position: &mut Position) -> Result<(), Fault> {
        let feature = rules.battlefield(&position.table);
        let mut parties = feature.iter().flat_map(|feature| rules.contenders(feature));
        for &roll in &self.rolls {
            ensure!((1..=DIE_FACES).contains(&roll), "rolls: a die cannot show {roll}");
            let party =
                parties.next().ok_or("rolls: there are more rolls than armies in battle")?;
            position.rolls[party.leader.index()] = roll;
        }
        Ok(())
    }
}

fn restore_meeple(
    rules: &Carcassonne,
    position: &mut Position,
    meeple: &Meeple,
) -> Result<(), Fault> {
    let &Meeple { seat, size, cell, side } = meeple;
    let stand = rules.stand_at(&position.table, cell, side)?;
    let spare = position.supply(seat.within(rules.players())?, size).first();
    let spare = spare.ok_or_else(|| format!("seat {seat} has no {size} meeple left"))?;
    position.put(spare, stand);
    Ok(())
}
