//! The observation. `docs/ai.md` describes its parts.

use super::faces::Edge;
use super::meeples::{ALL_MEEPLES, MeepleId, Meeples, PER_SEAT, Party, Stand};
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
const SIDES_AT: usize = CELL_COLUMNS.len();
const CELL_WIDTH: usize = SIDES_AT + 4 * FEATURE.len();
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
                cell_columns.chain(grouped(Side::ALL, &FEATURE)),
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
        let column = SIDES_AT + side.index() * FEATURE.len();
        table.barred.for_each_open(&table.frontier, side.index(), Edge::Space as u8, |number| {
            let is_field = table.barred.is_marked(number, side.index(), Edge::Route as u8);
            let network = table.network_facing(number, side);
            let feature =
                describe(&Standing::of_network(network, is_field, Stand::default()), party);
            cells[number][column..][..FEATURE.len()].copy_from_slice(&feature);
        });
    }
}

impl Carcassonne {
    fn observe_players(&self, position: &Position, observer: Seat, sheet: &mut Sheet) {
        let players = self.players();
        let (rows, meeples) = (sheet.table(players), sheet.table(players * PER_SEAT));
        for seat in Seat::all(players) {
            let party = &self.parties[seat.index()];
            rows[seat.counted_from(observer, players)] = [
                f32::from(seat == position.active),
                position.scores[seat.index()] as f32 * PER_64,
                position.supply(seat, Size::Small).count() as f32 / 4.0,
                position.supply(seat, Size::Large).count() as f32,
                party.faction.index() as f32 / 2.0,
                f32::from(position.rolls[party.leader.index()]) / 8.0,
            ];
        }
        let (table, stands) = (&position.table, &position.stands);
        for meeple in position.deployed.iter() {
            let (seat, stand, slot) = (meeple.seat(), stands[meeple.0], row_of(position, meeple));
            let (cell, feature) =
                (table.frontier.cell_of(stand.tile.into()), self.standing(table, stand));
            meeples[seat.counted_from(observer, players) * PER_SEAT + slot] = [
                1.0,
                f32::from(cell.0) * PER_16,
                f32::from(cell.1) * PER_16,
                stand.side.map_or(4, Side::index) as f32 / 4.0,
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

/// A meeple's row among its seat's. Small ones are alike, so they go by where they stand.
#[inline]
fn row_of(position: &Position, meeple: MeepleId) -> usize {
    let order = |MeepleId(id)| {
        let Stand { tile, side } = position.stands[id];
        (usize::from(tile) * 5 + side.map_or(0, |side| side.index() + 1)) * ALL_MEEPLES + id
    };
    let is_earlier = |other| {
        let is_deployed = !position.deployed.among(Meeples::only(other)).is_empty();
        usize::from(is_deployed & (order(other) < order(meeple)))
    };
    let first = meeple.seat().index() * PER_SEAT;
    let earlier = (first..first + PER_SEAT - 1).map(MeepleId).map(is_earlier).sum();
    if meeple.size() == Size::Large { PER_SEAT - 1 } else { earlier }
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
