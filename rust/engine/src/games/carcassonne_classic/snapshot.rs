//! The position as users read and edit it.

use serde::{Deserialize, Serialize};

use super::moves::size;
use super::view::Meeple;
use super::{CarcassonneClassic, Phase, Position};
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
}

impl Storable for CarcassonneClassic {
    type Snapshot = Snapshot;

    fn snapshot(&self, position: &Position) -> Snapshot {
        let Position { ref table, pile, drawn, phase, active, scores, .. } = *position;
        Snapshot {
            phase,
            active,
            scores: scores.map(i32::cast_unsigned)[..self.players].to_vec(),
            tiles: self.tiles.store_table(table),
            meeples: self.meeples_among(position, position.crew.deployed),
            drawn: drawn.map(|kind| self.tiles.name_of(kind).into()),
            discarded: self.tiles.named(self.tiles.discarded(table, pile, drawn)),
        }
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Position, Fault> {
        let Snapshot { phase, active, scores, tiles, meeples, drawn, discarded } = snapshot;
        let active = active.within(self.players).map_err(at("active"))?;
        let scores = restore_scores(&scores, self.players)?;
        let mut position = Position { phase, active, scores, ..self.opening() };
        for (kind, placement) in self.tiles.restore_table(&tiles, &mut position.pile)? {
            self.lay(&mut position, kind, placement);
        }
        for (index, meeple) in meeples.iter().enumerate() {
            self.restore_meeple(&mut position, meeple).map_err(at(format!("meeples[{index}]")))?;
        }
        position.drawn =
            self.tiles.restore_drawn(drawn.as_deref(), &discarded, &mut position.pile)?;
        Ok(position)
    }
}

impl CarcassonneClassic {
    fn restore_meeple(&self, position: &mut Position, meeple: &Meeple) -> Result<(), Fault> {
        let &Meeple { seat, kind, cell, edge, large } = meeple;
        kind.check_name(edge)?;
        let part = self.part_at(position, cell, edge)?;
        let there = self.kind_of(position, part);
        ensure!(there == kind, "that part of the tile at {cell} is a {there}, not a {kind}");
        let spare = self.in_hand(position, seat.within(self.players)?).sized(size(large)).first();
        position.put(
            spare.ok_or_else(|| format!("seat {seat} has no {} meeple left", size(large)))?,
            part,
        );
        Ok(())
    }
}
