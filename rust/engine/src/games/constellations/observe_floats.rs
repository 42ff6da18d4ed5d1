//! Observation layout 1. It is released, and never changes.

use super::position::HAND_SIZE;
use super::table::{CardTable, Planet};
use super::{Color, Constellations, Corner, Phase, Position};
use crate::Seat;
use crate::ai::{Column, FloatSheet, Part};
use crate::core::keyword::Keyword;
use crate::games::tabletop::observe_floats::{CELL_COLUMNS, PER_16, PER_64, grouped};
use crate::games::tabletop::{Side, cell_bound};

const PLANETS: usize = 4 * 4;
const PLANETS_AT: usize = CELL_COLUMNS;
const BALANCE_AT: usize = PLANETS_AT + PLANETS;
const CELL_WIDTH: usize = BALANCE_AT + 4;

impl Constellations {
    pub(super) fn layout_1(&self) -> Vec<Part> {
        let (cards, players) = (&self.cards, self.players);
        let all_planets = 4.0 * cards.total() as f32;
        let planets = |high| grouped(Corner::ALL, &Column::each(Color::ALL, high));
        let group = Column::list(&[
            ("size", all_planets * PER_16),
            ("open_ends", 2.0 * cards.most_open_sides() * PER_16),
        ]);
        let player = [("active", 1.0), ("score", all_planets * PER_64), ("cards", 0.75)];
        let ship = [
            Column::each(["landed"], 1.0),
            cards.coordinate_columns(),
            Column::each(["corner"], 0.75),
            group.clone(),
        ];
        let hand = [planets(1.0), vec![cards.kind_column("card")]];
        let gain = Column::around_zero("gain", all_planets * PER_16);
        let landing = [group, vec![Column::up_to("free", 1.0), gain]];
        // Eight planets touch a cell, and each counts a half for every ship in its constellation.
        let balance = |color| Column::around_zero(color, 4.0 * (players - 1) as f32);
        let balances: Vec<_> = Color::ALL.iter().map(balance).collect();
        let cell =
            [cards.cell_columns(), planets(all_planets * PER_16), grouped(&["balance"], &balances)];
        vec![
            Part::vector("phase", Column::each(Phase::ALL, 1.0)),
            Part::table("players", players, Column::list(&player)),
            Part::table("ships", players * 4, ship.concat()),
            Part::table("hand", HAND_SIZE, hand.concat()),
            Part::vector("unseen", cards.count_columns(1.0)),
            Part::vector("new_card", cards.coordinate_columns()),
            Part::table("landings", 4, landing.concat()),
            Part::table("cells", cell_bound(cards.total()), cell.concat()),
        ]
    }

    pub(super) fn write_layout_1(
        &self,
        position: &Position,
        observer: Seat,
        sheet: &mut FloatSheet,
    ) {
        sheet.vector(Phase::ALL.len())[position.phase.index()] = 1.0;
        let holdings = self.observe_players(position, observer, sheet);

        let hand = sheet.table::<{ PLANETS + 1 }>(HAND_SIZE);
        for (row, &card) in hand.iter_mut().zip(position.hands[observer.index()].cards()) {
            for (corner, color) in self.shape(card).faces[0].colors.into_iter().enumerate() {
                row[4 * corner + color.index()] = 1.0;
            }
            row[PLANETS] = f32::from(card.0 + 1) * PER_64;
        }
        let unseen = sheet.vector(self.shapes.len());
        self.cards.copies().observe(position.deck, 1.0, unseen);
        for other in Seat::all(self.players).filter(|&other| other != observer) {
            position.hands[other.index()].cards().iter().for_each(|it| unseen[it.index()] += 1.0);
        }

        let table = &position.table;
        let cell = table.frontier.cell_of(table.frontier.last());
        sheet.vector(2).copy_from_slice(&[cell.0, cell.1].map(|it| f32::from(it) * PER_16));
        let landings = sheet.table(4);
        for corner in Corner::CLOCKWISE.into_iter().filter(|_| position.phase == Phase::Land) {
            let planet = table.newest(corner);
            let (group, held) = (table.group(planet), holdings[table.color(planet).index()]);
            let (size, is_free) = (f32::from(group.planets), f32::from(group.owners.is_empty()));
            let gain = is_free * (size - held);
            landings[corner.index()] =
                [size * PER_16, f32::from(group.open_ends) * PER_16, is_free, gain * PER_16];
        }

        let cells = sheet.table(cell_bound(self.cards.total()));
        table.frontier.observe(cells);
        if position.phase == Phase::Place {
            // Written out, so that each loop is compiled for its own columns.
            observe_side(table, Side::North, observer, cells);
            observe_side(table, Side::East, observer, cells);
            observe_side(table, Side::South, observer, cells);
            observe_side(table, Side::West, observer, cells);
        }
    }
}

impl Constellations {
    /// Also returns the planets that the observer holds, by color.
    fn observe_players(
        &self,
        position: &Position,
        observer: Seat,
        sheet: &mut FloatSheet,
    ) -> [f32; 4] {
        let (table, mut own) = (&position.table, [0.0; 4]);
        let (rows, ships) = (sheet.table(self.players), sheet.table(self.players * 4));
        for seat in Seat::all(self.players) {
            let (row, mut held) = (seat.counted_from(observer, self.players), [0.0; 4]);
            for (color, ship) in position.ships[seat.index()].iter().enumerate() {
                let &Some(planet) = ship else { continue };
                let (cell, group) =
                    (table.frontier.cell_of(planet.card.into()), table.group(planet));
                held[color] = f32::from(group.planets);
                ships[4 * row + color] = [
                    1.0,
                    f32::from(cell.0) * PER_16,
                    f32::from(cell.1) * PER_16,
                    f32::from(planet.corner as u8) / 4.0,
                    held[color] * PER_16,
                    f32::from(group.open_ends) * PER_16,
                ];
            }
            rows[row] = [
                f32::from(seat == position.active),
                held.iter().sum::<f32>() * PER_64,
                f32::from(position.hands[seat.index()].cards().len() as u8) / 4.0,
            ];
            if seat == observer {
                own = held;
            }
        }
        own
    }
}

/// An open cell shows, by corner and color, the largest constellation that a planet would join.
#[inline(always)]
fn observe_side(table: &CardTable, side: Side, observer: Seat, cells: &mut [[f32; CELL_WIDTH]]) {
    table.exposed[side.index()].for_each(
        #[inline(always)]
        |card| {
            let row = &mut cells[table.frontier.beside(card, side)];
            for (corner, facing) in Corner::along(side) {
                let planet = Planet { card: card as u8, corner };
                let (group, color) = (table.group(planet), table.color(planet).index());
                let (largest, size) = (
                    &mut row[PLANETS_AT + 4 * facing.index() + color],
                    f32::from(group.planets) * PER_16,
                );
                *largest = if size > *largest { size } else { *largest };
                let is_ours = i32::from(group.owners.contains(observer));
                row[BALANCE_AT + color] += (2 * is_ours - group.owners.len() as i32) as f32 / 2.0;
            }
        },
    );
}
