//! Observation layout 1. It is released, and never changes.

use super::party::{PER_SEAT, Party};
use super::scoring::Standing;
use super::{Carcassonne, FeatureKind, Phase, Position};
use crate::Seat;
use crate::ai::{Column, FloatSheet, Part};
use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::tabletop::observe_floats::{CELL_COLUMNS, PER_16, PER_64, grouped};
use crate::games::tabletop::tiles::{
    MAX_SYMBOLS, MeepleId, Size, Stand, Target, Terrain, TileTable,
};
use crate::games::tabletop::{Side, cell_bound};

const FEATURE_WIDTH: usize = 5;
/// A feature that ends at a cell. Its kind is left out: the side of a legal tile shows the same.
const END_WIDTH: usize = 3;
const CELL_WIDTH: usize = CELL_COLUMNS + 4 * END_WIDTH;
const MEEPLE_WIDTH: usize = 6;

impl Carcassonne {
    pub(super) fn layout_1(&self) -> Vec<Part> {
        let (tiles, players) = (&self.tiles, self.players());
        let worth = Column::up_to("worth", self.most_worth() as f32 * PER_16);
        let open_ends = Column::up_to("open_ends", tiles.most_open_sides().max(8.0) / 4.0);
        let balance = Column::around_zero("balance", ((PER_SEAT + 1) * players) as f32 / 2.0);
        let end = vec![worth.clone(), open_ends.clone(), balance];
        let kind = || Column::each(["route", "field"], 1.0);
        let player = Column::list(&[
            ("active", 1.0),
            ("score", self.most_points as f32 * PER_64),
            ("small", 1.0),
            ("large", 1.0),
            ("faction", 1.0),
            ("roll", 0.75),
        ]);
        let meeple = [
            Column::each(["deployed"], 1.0),
            tiles.coordinate_columns(),
            vec![Column::up_to("side", 1.0), worth, open_ends],
        ];
        let drawn_side = [kind(), Column::each(["symbols"], MAX_SYMBOLS as f32)];
        let cell = [tiles.cell_columns(), grouped(Side::ALL, &end)];
        vec![
            Part::vector("phase", Column::each(Phase::ALL, 1.0)),
            Part::table("players", players, player),
            Part::table("meeples", players * PER_SEAT, meeple.concat()),
            Part::vector("remaining", tiles.count_columns(0.25)),
            Part::vector("drawn", Column::each(tiles.names(), 1.0)),
            Part::table("drawn_sides", 4, drawn_side.concat()),
            Part::vector("new_tile", tiles.coordinate_columns()),
            Part::table("targets", Target::COUNT, [kind(), end].concat()),
            Part::table("cells", cell_bound(tiles.total()), cell.concat()),
        ]
    }

    pub(super) fn write_layout_1(
        &self,
        position: &Position,
        observer: Seat,
        sheet: &mut FloatSheet,
    ) {
        sheet.vector(Phase::ALL.len())[position.phase.index()] = 1.0;
        self.observe_players(position, observer, sheet);
        self.observe_pile(position, sheet);

        let (table, party) = (&position.table, &self.parties[observer.index()]);
        let newest = table.frontier.last();
        let cell = table.frontier.cell_of(newest);
        sheet.vector(2).copy_from_slice(&[cell.0, cell.1].map(|it| f32::from(it) * PER_16));

        let targets = sheet.table(Target::COUNT);
        if matches!(position.phase, Phase::Deploy | Phase::Battle) {
            for target in ones(table.targets()).map(Target) {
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
fn observe_ends(table: &TileTable, party: &Party, cells: &mut [[f32; CELL_WIDTH]]) {
    for side in Side::CLOCKWISE {
        let column = CELL_COLUMNS + side.index() * END_WIDTH;
        table.barred.for_each_open(&table.frontier, side.index(), Terrain::Open as u8, |number| {
            let root = table.network_facing(number, side);
            // An unfinished field is worth the same as a route.
            let [_, _, end @ ..] =
                describe(&Standing::of_network(table, root, false, Stand::default()), party);
            cells[number][column..][..END_WIDTH].copy_from_slice(&end);
        });
    }
}

impl Carcassonne {
    fn observe_players(&self, position: &Position, observer: Seat, sheet: &mut FloatSheet) {
        let players = self.players();
        let rows = sheet.table(players);
        self.observe_meeples(position, observer, sheet.table(players * PER_SEAT));
        for seat in Seat::all(players) {
            let (party, row) = (&self.parties[seat.index()], seat.counted_from(observer, players));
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

    fn observe_meeples(
        &self,
        position: &Position,
        observer: Seat,
        out: &mut [[f32; MEEPLE_WIDTH]],
    ) {
        let table = &position.table;
        for (row, MeepleId(id)) in position.crew.rows(observer, self.players(), PER_SEAT) {
            let stand = position.crew.stands[id];
            let (cell, feature) =
                (table.frontier.cell_of(stand.tile.into()), self.standing(table, stand));
            out[row] = [
                1.0,
                f32::from(cell.0) * PER_16,
                f32::from(cell.1) * PER_16,
                f32::from(stand.side.map_or(4, |side| side as u8)) / 4.0,
                feature.worth() as f32 * PER_16,
                f32::from(feature.open_ends) / 4.0,
            ];
        }
    }

    fn observe_pile(&self, position: &Position, sheet: &mut FloatSheet) {
        self.tiles.copies().observe(position.pile, 0.25, sheet.vector(self.tiles.pieces().len()));
        let (drawn, sides) = (sheet.vector(self.tiles.pieces().len()), sheet.table(4));
        let Some(kind) = position.drawn else { return };
        drawn[kind.index()] = 1.0;
        for part in &self.tiles.shape(kind).faces[0].parts {
            let is_field = f32::from(part.terrain == Terrain::Area);
            for side in &part.sides {
                sides[side.index()] = [1.0 - is_field, is_field, part.symbols.count().into()];
            }
        }
    }
}

/// A row of `targets`. The balance is the observer's party's strength less all others'.
#[inline]
fn describe(feature: &Standing, party: &Party) -> [f32; FEATURE_WIDTH] {
    let ours = feature.meeples.among(party.meeples).strength() as i32;
    [
        f32::from(feature.kind == FeatureKind::Route),
        f32::from(feature.kind == FeatureKind::Field),
        feature.worth() as f32 * PER_16,
        f32::from(feature.open_ends) / 4.0,
        (2 * ours - feature.meeples.strength() as i32) as f32 / 2.0,
    ]
}
