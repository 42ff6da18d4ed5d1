//! Observation layout 2.

mod board;
mod cards;
mod players;
mod prospects;
mod summary;
mod turn;

use crate::Seat;
use crate::ai::sheet::{Row, Sheet};
use crate::ai::{FloatSheet, Observe, Part};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::Position;

/// S1, S27: six upgrades, three Scientists' cards that add one, and one that adds two.
const MOST_BONUS: i32 = 6 + 3 + 2;
/// The cards of one resource in 36 rolls. Few players get more.
const INCOME_CAP: i32 = 36;

impl Observe for Starfarers {
    fn observe(&self, position: &Position, seat: Seat, sheet: &mut impl Sheet) {
        let observer = Observer { rules: self, position, seat };
        let prospects = observer.survey();
        observer.summary(sheet, &prospects);
        observer.turn(sheet);
        observer.pending(sheet);
        observer.encounter(sheet);
        observer.resources(sheet, &prospects);
        observer.players(sheet, &prospects);
        observer.ships(sheet, &prospects);
        observer.friendship_cards(sheet);
        observer.outposts(sheet);
        observer.sectors(sheet);
        observer.planets(sheet);
        observer.places(sheet, &prospects);
        observer.distances(sheet, &prospects);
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
