//! The invariants, recomputed from the cards, hands and ships alone.

use std::collections::HashSet;

use super::group::Group;
use super::position::HAND_SIZE;
use super::table::{CardTable, Planet};
use super::{Color, Constellations, Corner, Phase, Position};
use crate::core::keyword::Keyword;
use crate::games::tabletop::Side;
use crate::{Fault, Seat, Viewer, ensure};

impl Constellations {
    pub(super) fn check_invariants(&self, position: &Position) -> Result<(), Fault> {
        let table = &position.table;
        table.frontier.check()?;
        for planet in table.planets() {
            let laid = table.frontier.pieces()[usize::from(planet.card)];
            let face = self.shape(laid.kind).faces[laid.rotation.index()];
            let is_as_printed = table.color(planet) == face.colors[planet.corner.index()];
            ensure!(is_as_printed, "a planet's color is not its card's");
        }
        for side in Side::CLOCKWISE {
            let beyond = |card| table.frontier.piece_at(table.frontier.cell_of(card).beyond(side));
            let exposed = (0..table.frontier.laid()).filter(|&card| beyond(card).is_none());
            ensure!(exposed.eq(table.exposed[side.index()].iter()), "the exposed sides are wrong");
        }
        check_matching(table)?;
        check_groups(position)?;
        check_ships(position)?;
        let is_whole = position.deck == self.unseen(position, Viewer::ALL);
        ensure!(is_whole, "the deck is not the set less the table and the hands");
        self.check_hands(position)
    }

    /// Each hand has the size that the deal and the turns since have left it.
    fn check_hands(&self, position: &Position) -> Result<(), Fault> {
        let (phase, active, players) = (position.phase, position.active, self.players);
        let played = position.table.frontier.laid() - 1;
        let unplayed = self.cards.total() - 1 - played;
        let has_played = matches!(phase, Phase::Land | Phase::Draw);
        ensure!(played > 0 || phase != Phase::Land, "the phase is land, but no card was played");
        ensure!(unplayed == 0 || phase != Phase::Over, "the game is over with cards left to play");
        ensure!(
            unplayed > 0 || phase != Phase::Place,
            "every card is played, so the phase must be over"
        );
        ensure!(phase != Phase::Draw || !position.deck.is_empty(), "no card is left to draw");

        for seat in Seat::all(players) {
            let size = position.hands[seat.index()].cards().len();
            let expected = if played == 0 && phase == Phase::Draw {
                match seat.cmp(&active) {
                    std::cmp::Ordering::Less => HAND_SIZE,
                    std::cmp::Ordering::Equal => size.min(HAND_SIZE - 1),
                    std::cmp::Ordering::Greater => 0,
                }
            } else {
                // A seat holds a card for each turn that it has left, up to a full hand.
                let next = active.index() + usize::from(has_played);
                let wait = (seat.index() + players - next) % players;
                let turns_left = unplayed.saturating_sub(wait).div_ceil(players);
                turns_left.min(HAND_SIZE - usize::from(has_played && seat == active))
            };
            ensure!(size == expected, "seat {seat} must hold {expected} cards here, not {size}");
        }
        Ok(())
    }
}

/// Each open cell is marked for exactly the colors that would touch their like.
fn check_matching(table: &CardTable) -> Result<(), Fault> {
    for (number, cell) in table.frontier.open_cells() {
        let mut touching = [[false; 4]; 4];
        for side in Side::CLOCKWISE {
            let Some(other) = table.frontier.piece_at(cell.beyond(side)) else { continue };
            for (ours, corner) in Corner::along(side) {
                touching[ours.index()][table.color(Planet { card: other as u8, corner }).index()] =
                    true;
            }
        }
        let marked = |corner| {
            std::array::from_fn(|color| table.matching.is_marked(number, corner, color as u8))
        };
        ensure!(
            touching == std::array::from_fn(marked),
            "the colors that match at {cell} are wrong"
        );
    }
    Ok(())
}

/// Each constellation is what a flood fill finds.
fn check_groups(position: &Position) -> Result<(), Fault> {
    let table = &position.table;
    let (mut seen, mut roots) = (HashSet::new(), HashSet::new());
    for first in table.planets() {
        if !seen.insert(first) {
            continue;
        }
        let mut planets = vec![first];
        let mut next = 0;
        while let Some(&planet) = planets.get(next) {
            let beside = [1, 3]
                .map(|step| Planet { corner: Corner::at(planet.corner.index() + step), ..planet });
            let touching = beside.into_iter().chain(table.across(planet).into_iter().flatten());
            planets.extend(
                touching.filter(|&it| table.color(it) == table.color(first) && seen.insert(it)),
            );
            next += 1;
        }
        let ships = position.landed_ships().filter(|(_, planet)| planets.contains(planet));
        let open_ends =
            planets.iter().flat_map(|&it| table.across(it)).filter(Option::is_none).count() as u16;
        let found = Group {
            open_ends,
            planets: planets.len() as u16,
            owners: ships.map(|(seat, _)| seat).collect(),
        };
        let root = table.root(first);
        let is_whole = planets.iter().all(|&planet| table.root(planet) == root);
        let (corner, cell) = (first.corner, table.frontier.cell_of(first.card.into()));
        ensure!(
            is_whole && table.groups.summary(root) == found && roots.insert(root),
            "the constellation at {corner} of {cell} differs from a flood fill"
        );
    }
    Ok(())
}

fn check_ships(position: &Position) -> Result<(), Fault> {
    let table = &position.table;
    for ships in position.ships {
        for (&color, ship) in Color::ALL.iter().zip(ships) {
            let suits = ship.is_none_or(|planet| table.color(planet) == color);
            ensure!(suits, "a player's {color} ship stands on another color");
        }
    }
    let mut taken = HashSet::new();
    for (_, planet) in position.landed_ships() {
        let (corner, cell) = (planet.corner, table.frontier.cell_of(planet.card.into()));
        ensure!(taken.insert(planet), "two ships stand on the planet at {corner} of {cell}");
    }
    Ok(())
}
