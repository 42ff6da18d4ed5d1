//! The position as users read and edit it.

use serde::{Deserialize, Serialize};

use super::moves::DIE_FACES;
use super::view::Meeple;
use super::{Carcassonne, Phase, Position};
use crate::formats::Storable;
use crate::games::tabletop::tiles::{StoredTile, restore_scores};
use crate::{Fault, Seat, at, ensure};

/// A position in its stored form, not yet validated. The pile is every tile that it does not name.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    phase: Phase,
    active: Seat,
    scores: Vec<u32>,
    tiles: Vec<StoredTile>,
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

impl Storable for Carcassonne {
    type Snapshot = Snapshot;

    fn snapshot(&self, position: &Position) -> Snapshot {
        Snapshot {
            phase: position.phase,
            active: position.active,
            scores: position.scores[..self.players()].iter().map(|&score| score as u32).collect(),
            tiles: self.tiles.store_table(&position.table),
            meeples: position.meeples(position.crew.deployed),
            drawn: position.drawn.map(|kind| self.tiles.name_of(kind).into()),
            discarded: self.tiles.named(self.discarded(position)),
            rolls: position.rolls.into_iter().filter(|&roll| roll != 0).collect(),
        }
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Position, Fault> {
        let mut position = self.opening();
        position.phase = snapshot.phase;
        position.active = snapshot.active.within(self.players()).map_err(at("active"))?;
        position.scores = restore_scores(&snapshot.scores, self.players())?;
        for (kind, placement) in self.tiles.restore_table(&snapshot.tiles, &mut position.pile)? {
            position.table.lay(kind, self.tiles.shape(kind), placement);
        }
        for (index, meeple) in snapshot.meeples.iter().enumerate() {
            restore_meeple(self, &mut position, meeple).map_err(at(format!("meeples[{index}]")))?;
        }
        position.drawn = self.tiles.restore_drawn(
            snapshot.drawn.as_deref(),
            &snapshot.discarded,
            &mut position.pile,
        )?;
        position.drawable = self.drawable(&position);
        snapshot.restore_rolls(self, &mut position)?;
        Ok(position)
    }
}

impl Snapshot {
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
    let stand = rules.tiles.stand_at(&position.table, cell, side)?;
    let spare = position.supply(seat.within(rules.players())?, size).first();
    let spare = spare.ok_or_else(|| format!("seat {seat} has no {size} meeple left"))?;
    position.put(spare, stand);
    Ok(())
}
