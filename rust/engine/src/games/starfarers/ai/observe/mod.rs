//! Observation layout 2.

mod board;
mod cards;
mod goals;
mod players;
mod summary;
mod turn;

use self::goals::Goals;
use crate::Seat;
use crate::ai::sheet::{Row, Sheet};
use crate::ai::{FloatSheet, Observe, Part};
use crate::games::starfarers::board::{Chart, Distances};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::Position;

/// S1, S27: six upgrades, three Scientists' cards that add one, and one that adds two.
const MOST_BONUS: i32 = 6 + 3 + 2;

impl Observe for Starfarers {
    fn observe(&self, position: &Position, seat: Seat, sheet: &mut impl Sheet) {
        let observer = Observer { rules: self, chart: &self.chart, position, seat };
        let (free_sites, mut goals) = (observer.free_sites(), Goals::default());
        observer.list_goals(free_sites, &mut goals);
        let to_site = Distances::least(goals.for_colony_ships());
        let fleets = observer.fleets(&goals, &to_site);

        observer.summary(sheet, free_sites, &fleets);
        observer.turn(sheet);
        observer.pending(sheet);
        observer.encounter(sheet);
        observer.resources(sheet);
        observer.players(sheet);
        observer.bids(sheet);
        observer.ships(sheet, &fleets);
        observer.friendship_cards(sheet);
        observer.outposts(sheet);
        observer.sectors(sheet);
        observer.discs(sheet);
        observer.cleared(sheet);
        observer.places(sheet, free_sites);
        observer.distances(sheet, &goals, &to_site);
    }

    fn float_parts(&self) -> Option<Vec<Part>> {
        Some(self.layout_1())
    }

    fn observe_floats(&self, position: &Position, seat: Seat, sheet: &mut FloatSheet) {
        self.write_layout_1(position, seat, sheet);
    }
}

/// One seat's look at a position. Its methods write the parts that they are named for.
#[derive(Clone, Copy)]
struct Observer<'a> {
    rules: &'a Starfarers,
    chart: &'a Chart,
    position: &'a Position,
    seat: Seat,
}

impl Observer<'_> {
    /// Everyone, leftward from the observer, each with its row.
    #[inline(always)]
    fn seats(&self) -> impl Iterator<Item = (usize, Seat)> {
        (0..self.rules.players).map(|row| (row, self.rules.left_of(self.seat, row)))
    }

    #[inline(always)]
    fn row_of(&self, seat: Seat) -> usize {
        seat.counted_from(self.seat, self.rules.players)
    }

    /// A category for a seat or nobody.
    #[inline(always)]
    fn someone(&self, row: &mut impl Row, name: &str, about: &str, seat: Option<Seat>) {
        one_of(row, name, about, self.rules.players, seat.map(|seat| self.row_of(seat)));
    }
}

/// A category that is 0 for none, and counts `count` things from 1.
#[inline(always)]
fn one_of(row: &mut impl Row, name: &str, about: &str, count: usize, index: Option<usize>) {
    row.category(name, about, 1 + count, index.map_or(0, |index| 1 + index));
}

/// The items of a table in which every row is in use, and is told its index.
#[inline(always)]
fn every_row(rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).map(|index| (index, index))
}
