//! The observation. `docs/ai.md` describes its parts.

use super::faces::Edge;
use super::meeples::{MeepleId, Meeples, PER_SEAT, Party, Stand};
use super::moves::Target;
use super::scoring::Standing;
use super::table::Table;
use super::{Carcassonne, FeatureKind, Phase, Position, Size};
use crate::Seat;
use crate::ai::{Layout, Observe, Part, Sheet};
use crate::bits::ones;
use crate::keyword::Keyword;
use crate::tabletop::observe::{CELL_COLUMNS, PER_16, PER_64, grouped};
use crate::tabletop::{Side, cell_bound};

const FEATURE: [&str; 5] = ["route", "field", "worth", "open_ends", "balance"];
/// A feature that ends at a cell. Its kind is left out: the side of a legal tile shows the same.
const END: [&str; 3] = ["worth", "open_ends", "balance"];
const SIDES_AT: usize = CELL_COLUMNS.len();
const CELL_WIDTH: usize = SIDES_AT + 4 * END.len();
const PLAYER: [&str; 6] = ["active", "score", "small", "large", "faction", "roll"];
const MEEPLE: [&str; 6] = ["deployed", "x", "y", "side", "worth", "open_ends"];

impl Observe for Carcassonne {
    fn layout(&self) -> Layout {
        let cell_columns = CELL_COLUMNS.map(String::from).into_iter();
        let parts = vec![
            Part::vector("phase", Phase::ALL),
            Part::table("players", self.players(), PLAYER),
            Part::table("meeples", self.players() * PER_SEAT, MEEPLE),
            Part::vector("remaining", self.tiles.names()),
            Part::vector("drawn", self.tiles.names()),
            Part::table("drawn_sides", 4, ["route", "field", "symbols"]),
            Part::vector("new_tile", ["x", "y"]),
            Part::table("targets", Target::COUNT, FEATURE),
            Part::table(
                "cells",
                cell_bound(self.tiles.total()),
                cell_columns.chain(grouped(Side::ALL, &END)),
            ),
        ];
        Layout { version: 1, parts }
    }

    fn observe(&self, position: &Position, observer: Seat, sheet: &mut Sheet) {
        sheet.vector(Phase::ALL.len())[position.phase.index()] = 1.0;
        self.observe_players(position, observer, sheet);
        self.observe_pile(position, sheet);

        let (table, party) = (&position.table, &self.parties[observer.index()]);
        let newest = table.frontier.last();
        let cell = table.frontier.cell_of(newest);
        sheet.vector(2).copy_from_slice(&[cell.0, cell.1].map(|it| f32::from(it) * PER_16));

        let targets = sheet.table(Target::COUNT);
        if matches!(position.phase, Phase::Deploy | Phase::Battle) {
            let sides =
                Side::CLOCKWISE.into_iter().filter(|&it| table.network_at(newest, it).is_some());
            let planets = ones(table.planets_in_reach.into()).map(Target::planet);
            for target in sides.map(Target::side).chain(planets) {
                targets[target.0] = describe(&self.standing(table, target.stand(table)), party);
            }
        }

        let cells = sheet.table(cell_bound(self.tiles.total()));
        table.frontier.observe(cells);
        if position.phase == Phase::Place {
            observe_ends(table, party, cells);
        }
    }
}

/// An open cell shows the features that end at it: those that a tile there would join.
fn observe_ends(table: &Table, party: &Party, cells: &mut [[f32; CELL_WIDTH]]) {
    for side in Side::CLOCKWISE {
        let column = SIDES_AT + side.index() * END.len();
        table.barred.for_each_open(&table.frontier, side.index(), Edge::Space as u8, |number| {
            let network = table.network_facing(number, side);
            // An unfinished field is worth the same as a route.
            let [_, _, end @ ..] =
                describe(&Standing::of_network(network, false, Stand::default()), party);
            cells[number][column..][..END.len()].copy_from_slice(&end);
        });
    }
}

impl Carcassonne {
    fn observe_players(&self, position: &Position, observer: Seat, sheet: &mut Sheet) {
        let players = self.players();
        let (rows, meeples) = (sheet.table(players), sheet.table(players * PER_SEAT));
        for seat in Seat::all(players) {
            let (party, row) = (&self.parties[seat.index()], seat.counted_from(observer, players));
            self.observe_meeples(position, seat, &mut meeples[row * PER_SEAT..]);
            rows[row] = [
                f32::from(seat == position.active),
                position.scores[seat.index()] as f32 * PER_64,
                position.supply(seat, Size::Small).count() as f32 / 4.0,
                position.supply(seat, Size::Large).count() as f32,
                party.faction.index() as f32 / 2.0,
                f32::from(position.rolls[party.leader.index()]) / 8.0,
            ];
        }
    }

    fn observe_meeples(&self, position: &Position, seat: Seat, out: &mut [[f32; MEEPLE.len()]]) {
        let (table, rows) = (&position.table, meeple_rows(position, seat));
        let own = Meeples::of(seat, Size::Small).plus(Meeples::of(seat, Size::Large));
        for MeepleId(id) in position.deployed.among(own).iter() {
            let stand = position.stands[id];
            let (cell, feature) =
                (table.frontier.cell_of(stand.tile.into()), self.standing(table, stand));
            out[rows[id - seat.index() * PER_SEAT]] = [
                1.0,
                f32::from(cell.0) * PER_16,
                f32::from(cell.1) * PER_16,
                f32::from(stand.side.map_or(4, |side| side as u8)) / 4.0,
                feature.worth() as f32 * PER_16,
                f32::from(feature.open_ends) / 4.0,
            ];
        }
    }

    fn observe_pile(&self, position: &Position, sheet: &mut Sheet) {
        self.tiles.copies().observe(position.pile, 0.25, sheet.vector(self.shapes.len()));
        let (drawn, sides) = (sheet.vector(self.shapes.len()), sheet.table(4));
        let Some(kind) = position.drawn else { return };
        drawn[kind.index()] = 1.0;
        for part in &self.shape(kind).faces[0].parts {
            let is_field = f32::from(part.kind == FeatureKind::Field);
            for side in &part.sides {
                sides[side.index()] = [1.0 - is_field, is_field, part.symbols.count().into()];
            }
        }
    }
}

/// The row of each of a seat's meeples. Small ones are alike, so they go by where they stand.
#[inline]
fn meeple_rows(position: &Position, seat: Seat) -> [usize; PER_SEAT] {
    let orders: [usize; PER_SEAT - 1] = std::array::from_fn(|index| {
        let id = seat.index() * PER_SEAT + index;
        let Stand { tile, side } = position.stands[id];
        let place = usize::from(tile) * 5 + side.map_or(0, |side| side.index() + 1);
        let is_in_hand = position.deployed.among(Meeples::only(MeepleId(id))).is_empty();
        if is_in_hand { usize::MAX } else { place * PER_SEAT + index }
    });
    let earlier = |order| orders.iter().filter(|&other| other < order).count();
    std::array::from_fn(|index| orders.get(index).map_or(index, earlier))
}

/// The [`FEATURE`] columns. The balance is the observer's party's strength less all others'.
#[inline]
fn describe(feature: &Standing, party: &Party) -> [f32; FEATURE.len()] {
    let ours = feature.meeples.among(party.meeples).strength() as i32;
    [
        [0.0, 1.0][usize::from(feature.kind == FeatureKind::Route)],
        [0.0, 1.0][usize::from(feature.kind == FeatureKind::Field)],
        feature.worth() as f32 * PER_16,
        f32::from(feature.open_ends) / 4.0,
        (2 * ours - feature.meeples.strength() as i32) as f32 / 2.0,
    ]
}
