//! Which steps are legal: the lister, the picker, and the checker that says why not.

use super::battle::ways_at_most;
use super::meeples::Size;
use super::moves::{DIE_FACES, PASS, Target, draw_action, place_action, roll_action};
use super::occupants::FeatureId;
use super::table::{BLOCK, TileTable};
use super::{Carcassonne, Move, Phase, Position};
use crate::collections::bits::{nth_one, ones};
use crate::core::reasons::{GAME_OVER, IMPOSSIBLE_OUTCOME, WRONG_PHASE};
use crate::games::tabletop::{Cell, Placement, Placements, Rotation, Side};
use crate::{Action, Illegal, Kind, Rules, refuse};

crate::reasons!(EDGE_MISMATCH, NO_MEEPLE, NO_FEATURE, FEATURE_OCCUPIED, PLANET_OUT_OF_REACH);

impl Carcassonne {
    #[inline]
    pub(super) fn list_legal(&self, position: &Position, mut visit: impl FnMut(Action, u32)) {
        match position.phase {
            Phase::Draw => {
                let counts = self.tiles.copies().counts(position.drawable);
                counts.for_each(|(tile, count)| visit(draw_action(tile), count));
            }
            Phase::Place => {
                let mut ids = Vec::new();
                self.list_actions(position, &mut ids);
                ids.into_iter().for_each(|id| visit(id, 1));
            }
            Phase::Deploy => ones(self.deployments(position)).for_each(|id| visit(id as Action, 1)),
            Phase::Battle => {
                let dice = self.dice_to_roll(position);
                for value in 1..=DIE_FACES {
                    let ways = ways_at_most(value, dice) - ways_at_most(value - 1, dice);
                    visit(roll_action(value), ways);
                }
            }
            Phase::Over => {}
        }
    }

    #[inline]
    pub(super) fn pick_legal(
        &self,
        position: &Position,
        choose: impl FnOnce(u32) -> u32,
    ) -> Action {
        match position.phase {
            Phase::Draw => {
                let pile = position.drawable;
                draw_action(self.tiles.copies().nth(pile, choose(pile.len())))
            }
            Phase::Place => {
                let placements = self.placements(position);
                place_action(placements.nth(choose(placements.count())))
            }
            Phase::Deploy => {
                let actions = self.deployments(position);
                let n = choose(actions.count_ones());
                if n == 0 { PASS } else { nth_one(actions, n) as Action }
            }
            Phase::Battle => {
                let dice = self.dice_to_roll(position);
                let way = choose(ways_at_most(DIE_FACES, dice));
                let value = (1..DIE_FACES).find(|&value| way < ways_at_most(value, dice));
                roll_action(value.unwrap_or(DIE_FACES))
            }
            Phase::Over => unreachable!("a finished game has no step"),
        }
    }

    #[inline(always)]
    pub(super) fn placements(&self, position: &Position) -> Placements {
        position.table.placements(self.shape(position.drawn.unwrap_or_default()))
    }

    /// C5, C6: a bit for each legal action id, `pass` included.
    #[inline]
    pub(super) fn deployments(&self, position: &Position) -> u64 {
        let in_hand = |size| u64::from(!position.supply(position.active, size).is_empty());
        let sizes = in_hand(Size::Small) | in_hand(Size::Large) << 1;
        let mut actions = 1 << PASS;
        if sizes == 0 {
            return actions;
        }
        let table = &position.table;
        let mut allow = |target: Target| actions |= sizes << target.action(Size::Small);
        for part in &self.face(table, table.frontier.last()).parts {
            let side = part.first_side;
            let root = table.networks.root(4 * table.frontier.last() + side.index());
            if !table.occupants.hold(FeatureId::network(root)) && naming_side(table, side) == side {
                allow(Target::side(side));
            }
        }
        ones(table.planets_in_reach.into()).map(Target::planet).for_each(allow);
        actions
    }

    #[inline]
    pub(super) fn action_of(&self, position: &Position, mv: Move) -> Result<Action, Illegal> {
        match (position.phase, mv) {
            (Phase::Draw, Move::Draw { tile }) => self.check_draw(position, tile),
            (Phase::Place, Move::Place { cell, rotation }) => {
                let tile = position.drawn.unwrap_or_default();
                self.check_place(&position.table, tile, cell, rotation).map(place_action)
            }
            (Phase::Deploy, Move::Pass) => Ok(PASS),
            (Phase::Deploy, Move::Deploy { size, side }) => {
                check_supply(position, size)?;
                Ok(self.check_part(&position.table, side)?.action(size))
            }
            (Phase::Deploy, Move::DeployOnPlanet { size, cell }) => {
                check_supply(position, size)?;
                Ok(check_planet(&position.table, cell)?.action(size))
            }
            (Phase::Battle, Move::Roll { value: value @ 1..=DIE_FACES }) => Ok(roll_action(value)),
            (Phase::Battle, Move::Roll { value }) => {
                refuse!(IMPOSSIBLE_OUTCOME, "a die shows 1 to {DIE_FACES}, not {value}")
            }
            (phase, _) => {
                let seat = position.active;
                match phase {
                    Phase::Draw => refuse!(WRONG_PHASE, "a tile must be drawn for seat {seat} now"),
                    Phase::Place => {
                        refuse!(WRONG_PHASE, "seat {seat} must place the drawn tile now")
                    }
                    Phase::Deploy => refuse!(WRONG_PHASE, "seat {seat} must deploy or pass now"),
                    Phase::Battle => {
                        refuse!(WRONG_PHASE, "the dice of a battle must be rolled now")
                    }
                    Phase::Over => refuse!(GAME_OVER, "the game is over"),
                }
            }
        }
    }

    fn check_draw(&self, position: &Position, tile: Kind) -> Result<Action, Illegal> {
        let (copies, name) = (self.tiles.copies(), self.tiles.name_of(tile));
        if copies.among(position.pile, tile).is_empty() {
            refuse!(IMPOSSIBLE_OUTCOME, "no {name} is left to draw");
        }
        if copies.among(position.drawable, tile).is_empty() {
            refuse!(IMPOSSIBLE_OUTCOME, "{name} fits nowhere, so it would go back into the pile");
        }
        Ok(draw_action(tile))
    }

    /// C3, from the neighbors themselves and not from the lister's marks.
    #[inline]
    pub(super) fn check_place(
        &self,
        table: &TileTable,
        tile: Kind,
        cell: Cell,
        rotation: Rotation,
    ) -> Result<Placement, Illegal> {
        let number = table.frontier.open_number(cell, "tile")?;
        let shape = self.shape(tile);
        for side in Side::CLOCKWISE {
            let Some(neighbor) = table.frontier.piece_at(cell.beyond(side)) else { continue };
            let ours = shape.faces[rotation.index()].edges[side.index()];
            let theirs = self.face(table, neighbor).edges[side.opposite().index()];
            if ours != theirs {
                refuse!(
                    EDGE_MISMATCH,
                    "the {} edge is {}, but the tile at {} has {} there",
                    side.compass(),
                    ours.described(),
                    cell.beyond(side),
                    theirs.described()
                );
            }
        }
        Ok(Placement { cell: number, rotation: rotation.smallest(shape.patterns.distinct()) })
    }

    /// C5: the whole feature, with the new tile in place, must hold no meeple.
    fn check_part(&self, table: &TileTable, side: Side) -> Result<Target, Illegal> {
        let Some(root) = table.network_at(table.frontier.last(), side) else {
            refuse!(NO_FEATURE, "the {} edge of the new tile is open space", side.compass());
        };
        if let Some(meeple) = table.occupants.of(FeatureId::network(root)).first() {
            let edge = self.face(table, table.frontier.last()).edges[side.index()].described();
            let (compass, seat) = (side.compass(), meeple.seat());
            refuse!(
                FEATURE_OCCUPIED,
                "the {compass} edge is {edge} that seat {seat} already holds"
            );
        }
        Ok(Target::side(naming_side(table, side)))
    }
}

/// The first side of the new tile that touches the same feature as `side`.
#[inline]
fn naming_side(table: &TileTable, side: Side) -> Side {
    let root = |side: Side| table.networks.root(4 * table.frontier.last() + side.index());
    let mut earlier = Side::CLOCKWISE.into_iter().take(side.index());
    earlier.find(|&other| root(other) == root(side)).unwrap_or(side)
}

fn check_supply(position: &Position, size: Size) -> Result<(), Illegal> {
    if position.supply(position.active, size).is_empty() {
        refuse!(NO_MEEPLE, "seat {} has no {size} meeple left", position.active);
    }
    Ok(())
}

/// C6: any planet on or around the new tile, occupied or not.
fn check_planet(table: &TileTable, cell: Cell) -> Result<Target, Illegal> {
    if !table.frontier.piece_at(cell).is_some_and(|tile| table.has_planet(tile)) {
        refuse!(NO_FEATURE, "there is no planet at {cell}");
    }
    let Some(place) = (0..BLOCK.len()).find(|&place| table.block_cell(place) == cell) else {
        let new = table.frontier.cell_of(table.frontier.last());
        refuse!(PLANET_OUT_OF_REACH, "the planet at {cell} is not beside the new tile at {new}");
    };
    Ok(Target::planet(place))
}
