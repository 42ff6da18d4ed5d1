//! The position as one viewer may know it.

use serde::Serialize;

use super::group::Group;
use super::table::{CardTable, Planet};
use super::{Color, Constellations, Corner, Phase, Position};
use crate::games::tabletop::{Cell, Rotation};
use crate::{Kind, Seat, SeatSet, Viewer};

/// What one viewer knows, to be serialized, with the fields of Python's `constellations.View`.
#[derive(Debug, PartialEq, Serialize)]
pub struct View {
    phase: Phase,
    active: Seat,
    scores: Vec<i32>,
    winners: SeatSet,
    cards: Vec<PlacedCard>,
    cells: Vec<Cell>,
    constellations: Vec<Constellation>,
    ships: Vec<Ship>,
    hands: Vec<Hand>,
    deck_size: u32,
    unseen: Vec<CardCount>,
}

#[derive(Debug, PartialEq, Serialize)]
struct PlacedCard {
    card: Kind,
    cell: Cell,
    rotation: Rotation,
    planets: [Color; 4],
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Spot {
    cell: Cell,
    corner: Corner,
}

#[derive(Debug, PartialEq, Serialize)]
struct Ship {
    seat: Seat,
    color: Color,
    cell: Cell,
    corner: Corner,
}

#[derive(Debug, PartialEq, Serialize)]
struct Constellation {
    color: Color,
    planets: Vec<Spot>,
    owners: SeatSet,
    open_ends: u16,
    worth: u16,
}

#[derive(Debug, PartialEq, Serialize)]
struct Hand {
    size: usize,
    cards: Option<Vec<Kind>>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct CardCount {
    pub card: Kind,
    pub count: u32,
}

impl View {
    pub(super) fn of(rules: &Constellations, position: &Position, viewer: Viewer) -> View {
        let (table, frontier) = (&position.table, &position.table.frontier);
        let cards = frontier.placed().map(|(card, cell, rotation)| {
            let planets = rules.shape(card).faces[rotation.index()].colors;
            PlacedCard { card, cell, rotation, planets }
        });
        let ships = position.landed_ships().map(|(seat, planet)| {
            let Spot { cell, corner } = spot(table, planet);
            Ship { seat, color: table.color(planet), cell, corner }
        });
        let hands = Seat::all(rules.players).map(|seat| {
            let cards = position.hands[seat.index()].cards();
            Hand { size: cards.len(), cards: viewer.sees_hand_of(seat).then(|| cards.to_vec()) }
        });
        let unseen = rules.cards.copies().counts(rules.unseen(position, viewer));
        View {
            phase: position.phase,
            active: position.active,
            scores: position.scores()[..rules.players].to_vec(),
            winners: rules.winners(position),
            cards: cards.collect(),
            cells: frontier.cells().collect(),
            constellations: constellations(table),
            ships: ships.collect(),
            hands: hands.collect(),
            deck_size: position.deck.len(),
            unseen: unseen.map(|(card, count)| CardCount { card, count }).collect(),
        }
    }
}

pub fn spot(table: &CardTable, planet: Planet) -> Spot {
    Spot { cell: table.frontier.cell_of(planet.card.into()), corner: planet.corner }
}

/// Every constellation, in the order in which their first planets were laid.
fn constellations(table: &CardTable) -> Vec<Constellation> {
    let mut found: Vec<Constellation> = Vec::new();
    let mut index_of_root = std::collections::HashMap::new();
    for planet in table.planets() {
        let index = *index_of_root.entry(table.root(planet)).or_insert(found.len());
        if index == found.len() {
            let (color, group) = (table.color(planet), table.group(planet));
            let Group { owners, open_ends, planets: worth } = group;
            found.push(Constellation { color, planets: Vec::new(), owners, open_ends, worth });
        }
        found[index].planets.push(spot(table, planet));
    }
    found
}

impl Position {
    /// The ships on the table, by seat and then by color.
    pub(super) fn landed_ships(&self) -> impl Iterator<Item = (Seat, Planet)> {
        let by_seat = Seat::all(self.ships.len()).zip(self.ships);
        by_seat
            .flat_map(|(seat, ships)| ships.into_iter().flatten().map(move |planet| (seat, planet)))
    }
}
