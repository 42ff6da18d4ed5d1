//! The table and the pile as views and stored positions list them.

use serde::{Deserialize, Serialize};

use super::faces::Tile;
use super::meeples::{Meeples, Size};
use super::table::TileTable;
use super::tile_box::TileBox;
use crate::games::tabletop::{Cell, Pile, Placement, Rotation};
use crate::{Fault, Kind, Scores, at, ensure};

/// Scores stop rising here, so that a position which loads never leads to one that does not.
const MAX_SCORE: u32 = i32::MAX as u32;

#[derive(Debug, PartialEq, Serialize)]
pub struct PlacedTile {
    tile: Kind,
    cell: Cell,
    rotation: Rotation,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct TileCount {
    pub tile: Kind,
    pub count: u32,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Supply {
    small: u32,
    large: u32,
}

/// A [`PlacedTile`] that has not been validated.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredTile {
    tile: String,
    cell: Cell,
    rotation: Rotation,
}

impl Supply {
    pub fn of(in_hand: Meeples) -> Supply {
        let [small, large] = [Size::Small, Size::Large].map(|size| in_hand.sized(size).count());
        Supply { small, large }
    }
}

impl TileTable {
    /// In the order laid.
    pub fn placed_tiles(&self) -> Vec<PlacedTile> {
        self.frontier
            .placed()
            .map(|(tile, cell, rotation)| PlacedTile { tile, cell, rotation })
            .collect()
    }
}

impl<T: Tile> TileBox<T> {
    pub fn counted(&self, pile: Pile) -> Vec<TileCount> {
        self.copies().counts(pile).map(|(tile, count)| TileCount { tile, count }).collect()
    }

    /// A name for each copy.
    pub fn named(&self, pile: Pile) -> Vec<String> {
        self.copies().kinds(pile).map(|kind| self.name_of(kind).into()).collect()
    }

    pub fn store_table(&self, table: &TileTable) -> Vec<StoredTile> {
        let store =
            |(kind, cell, rotation)| StoredTile { tile: self.name_of(kind).into(), cell, rotation };
        table.frontier.placed().map(store).collect()
    }

    /// Checks stored tiles, and takes them out of `pile`. It gives the placements after the start.
    pub fn restore_table(
        &self,
        stored: &[StoredTile],
        pile: &mut Pile,
    ) -> Result<Vec<(Kind, Placement)>, Fault> {
        let (start, mut table, mut laid) = (self.start(), TileTable::empty(), Vec::new());
        let first = stored.first().map(|it| (it.tile.as_str(), it.cell, it.rotation));
        self.check_start(first, self.shape(start).patterns.distinct()).map_err(at("tiles[0]"))?;
        table.lay(start, self.shape(start), Placement::at(0));
        for (index, placed) in stored.iter().enumerate().skip(1) {
            let located = at(format!("tiles[{index}]"));
            let kind = self.take_named(pile, &placed.tile).map_err(&located)?;
            let placement = self.check_place(&table, kind, placed.cell, placed.rotation);
            let placement = placement.map_err(|illegal| located(illegal.message))?;
            table.lay(kind, self.shape(kind), placement);
            laid.push((kind, placement));
        }
        Ok(laid)
    }

    /// Takes a stored position's `drawn` and `discarded` tiles out of `pile`, and gives the first.
    pub fn restore_drawn(
        &self,
        drawn: Option<&str>,
        discarded: &[String],
        pile: &mut Pile,
    ) -> Result<Option<Kind>, Fault> {
        let mut take = |key, name| self.take_named(pile, name).map_err(at(key));
        let drawn = drawn.map(|name| take("drawn", name)).transpose()?;
        for name in discarded {
            take("discarded", name)?;
        }
        Ok(drawn)
    }
}

pub fn restore_scores(stored: &[u32], players: usize) -> Result<Scores, Fault> {
    ensure!(stored.len() == players, "scores: give one for each of {players} players");
    let mut scores = Scores::default();
    for (&score, kept) in stored.iter().zip(&mut scores) {
        ensure!(score <= MAX_SCORE, "scores: {score} is above the limit of {MAX_SCORE}");
        *kept = score as i32;
    }
    Ok(scores)
}
