//! The part `cells` of observation layout 2: what is at stake on each open cell.

use std::hint::select_unpredictable;

use super::faces::{Terrain, Tile};
use super::meeples::Meeples;
use super::network::Network;
use super::table::{BLOCK, Stand, TileTable};
use super::tile_box::TileBox;
use crate::ai::sheet::{Row, Sheet};
use crate::games::tabletop::{SPOTS, Side};

/// Hints stop here. Few features are worth more, and a low cap keeps the usual values apart.
pub const WORTH_CAP: i32 = 63;

/// What the features beside an open cell are worth. One that ends on two of its sides counts twice.
///
/// Its fields share a word, so that adding a feature is one addition.
#[derive(Clone, Copy, Default)]
pub struct Stakes(i64);

impl Stakes {
    // Where each field of 16 bits begins. Only the highest can be negative.
    const FREE: u32 = 0;
    const OWN: u32 = 16;
    const RIVAL: u32 = 32;
    const CLOSING: u32 = 48;

    /// Those of one occupied feature, to an observer whose meeples are `own`.
    #[inline(always)]
    pub fn of(worth: i32, open_ends: u16, meeples: Meeples, own: Meeples) -> Stakes {
        let worth = i64::from(worth.min(WORTH_CAP));
        let rival = worth * i64::from(!meeples.minus(own).is_empty());
        let own = worth * i64::from(!meeples.among(own).is_empty());
        let closing = (own - rival) * i64::from(open_ends == 1);
        Stakes(own << Stakes::OWN | rival << Stakes::RIVAL | closing << Stakes::CLOSING)
    }

    #[inline(always)]
    fn add(&mut self, occupied: Stakes) {
        self.0 += occupied.0;
    }

    /// Keeps the best of the free features.
    #[inline(always)]
    fn offer(&mut self, free_worth: u16) {
        self.0 = self.0.max(self.0 & !i64::from(u16::MAX) | i64::from(free_worth));
    }

    #[inline(always)]
    fn field(self, start: u32) -> u16 {
        (self.0 >> start) as u16
    }
}

/// The stakes of fewer than `N` occupied features, by a number from 1. A free feature has 0.
pub struct Claims<const N: usize> {
    by_root: [u8; SPOTS],
    stakes: [Stakes; N],
}

impl<const N: usize> Claims<N> {
    #[inline(always)]
    pub fn none() -> Self {
        Claims { by_root: [0; SPOTS], stakes: [Stakes(0); N] }
    }

    /// Notes the feature at `stand`. A center's stakes go to the `cells` around it at once.
    #[inline(always)]
    pub fn note(
        &mut self,
        claim: u8,
        stakes: Stakes,
        table: &TileTable,
        stand: Stand,
        cells: &mut [Stakes],
    ) {
        self.stakes[usize::from(claim)] = stakes;
        if let Some(root) = table.network_of(stand) {
            self.by_root[root] = claim;
            return;
        }
        let center = table.frontier.piece(stand.tile.into()).number();
        let around = BLOCK.into_iter().filter_map(|step| table.frontier.number_near(center, step));
        around.for_each(|number| cells[number].add(stakes));
    }

    /// Adds the paths and areas that end at one side of each open cell to its stakes.
    #[inline(always)]
    fn survey(
        &self,
        table: &TileTable,
        side: Side,
        worth: impl Fn(Network) -> i32,
        cells: &mut [Stakes],
    ) {
        // An open side is barred exactly where a path or an area ends.
        table.barred.for_each_open(
            &table.frontier,
            side.index(),
            Terrain::Open as u8,
            #[inline(always)]
            |number| {
                let (root, cell) = (table.network_facing(number, side), &mut cells[number]);
                let claim = usize::from(self.by_root[root % SPOTS]) % N;
                let worth = worth(table.networks.summary(root)).min(WORTH_CAP);
                cell.add(self.stakes[claim]);
                // No branch on the claim, which would be a coin toss for the processor.
                cell.offer(select_unpredictable(claim == 0, worth as u16, 0));
            },
        );
    }
}

impl<T: Tile> TileBox<T> {
    /// Writes the part. `worth` is that of an unfinished path or area.
    #[inline(always)]
    pub fn observe_stakes<const N: usize>(
        &self,
        sheet: &mut impl Sheet,
        table: &TileTable,
        claims: &Claims<N>,
        cells: &mut [Stakes],
        worth: impl Fn(Network) -> i32 + Copy,
    ) {
        // Written out, so that each loop is compiled for its own side.
        claims.survey(table, Side::North, worth, cells);
        claims.survey(table, Side::East, worth, cells);
        claims.survey(table, Side::South, worth, cells);
        claims.survey(table, Side::West, worth, cells);
        self.observe_open_cells(sheet, &table.frontier, |row, number| {
            let (field, worth) = (|start| cells[number].field(start), || 0..=WORTH_CAP);
            let about = "The observer's features that a tile here adds to";
            row.capped("own_worth", about, worth(), field(Stakes::OWN));
            row.capped("rival_worth", "The same for all rivals", worth(), field(Stakes::RIVAL));
            let about = "The best feature that ends here and has no meeple, capped";
            row.number("free_worth", about, worth(), field(Stakes::FREE));
            let about = "The observer's features with no other open end, less the rivals'";
            row.capped(
                "closing_worth",
                about,
                -WORTH_CAP..=WORTH_CAP,
                field(Stakes::CLOSING) as i16,
            );
        });
    }
}
