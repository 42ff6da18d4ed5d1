//! Which steps are legal: the lister, the picker, and the checker that says why not.

use super::battle::ways_at_most;
use super::moves::{DIE_FACES, PASS, deploy_action, draw_action, place_action, roll_action};
use super::party::IN_THE_BOX;
use super::{Carcassonne, Move, Phase, Position};
use crate::collections::bits::{nth_one, ones};
use crate::core::reasons::{GAME_OVER, IMPOSSIBLE_OUTCOME, NO_FEATURE, NO_MEEPLE, WRONG_PHASE};
use crate::games::tabletop::tiles::{BLOCK, Size, Target, TileTable};
use crate::games::tabletop::{Cell, Placements};
use crate::{Action, Illegal, Kind, Rules, refuse};

crate::reasons!(PLANET_OUT_OF_REACH);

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
        position.table.placements(self.tiles.shape(position.drawn.unwrap_or_default()))
    }

    /// C5, C6: a bit for each legal action id, `pass` included.
    #[inline]
    pub(super) fn deployments(&self, position: &Position) -> u64 {
        let hand = IN_THE_BOX.of(position.active).minus(position.crew.deployed);
        let mut actions = 1 << PASS;
        if hand.is_empty() {
            return actions;
        }
        let sizes = hand.sizes();
        let table = &position.table;
        let mut allow = |target: Target| actions |= sizes << deploy_action(target, Size::Small);
        table
            .free_sides(&self.tiles.face(table, table.frontier.last()).parts)
            .map(Target::side)
            .for_each(&mut allow);
        ones(table.centers_in_reach.into()).map(Target::center).for_each(allow);
        actions
    }

    #[inline]
    pub(super) fn action_of(&self, position: &Position, mv: Move) -> Result<Action, Illegal> {
        match (position.phase, mv) {
            (Phase::Draw, Move::Draw { tile }) => self.check_draw(position, tile),
            (Phase::Place, Move::Place { cell, rotation }) => {
                let tile = position.drawn.unwrap_or_default();
                self.tiles.check_place(&position.table, tile, cell, rotation).map(place_action)
            }
            (Phase::Deploy, Move::Pass) => Ok(PASS),
            (Phase::Deploy, Move::Deploy { size, side }) => {
                check_supply(position, size)?;
                Ok(deploy_action(Target::side(self.tiles.check_free(&position.table, side)?), size))
            }
            (Phase::Deploy, Move::DeployOnPlanet { size, cell }) => {
                check_supply(position, size)?;
                Ok(deploy_action(check_planet(&position.table, cell)?, size))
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
        self.tiles.check_draw(position.pile, tile)?;
        if copies.among(position.drawable, tile).is_empty() {
            refuse!(IMPOSSIBLE_OUTCOME, "{name} fits nowhere, so it would go back into the pile");
        }
        Ok(draw_action(tile))
    }
}

fn check_supply(position: &Position, size: Size) -> Result<(), Illegal> {
    if position.supply(position.active, size).is_empty() {
        refuse!(NO_MEEPLE, "seat {} has no {size} meeple left", position.active);
    }
    Ok(())
}

/// C6: any planet on or around the new tile, occupied or not.
fn check_planet(table: &TileTable, cell: Cell) -> Result<Target, Illegal> {
    if !table.frontier.piece_at(cell).is_some_and(|tile| table.has_center(tile)) {
        refuse!(NO_FEATURE, "there is no planet at {cell}");
    }
    let Some(place) = (0..BLOCK.len()).find(|&place| table.block_cell(place) == cell) else {
        let new = table.frontier.cell_of(table.frontier.last());
        refuse!(PLANET_OUT_OF_REACH, "the planet at {cell} is not beside the new tile at {new}");
    };
    Ok(Target::center(place))
}
