//! Moves, and the action ids that stand for them.

use serde::Serialize;

use super::{Carcassonne, Phase, Position};
use crate::games::tabletop::tiles::{Size, Target};
use crate::games::tabletop::{Cell, Placement, Rotation, Side};
use crate::{Action, Kind};

/// A decision or a chance outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[allow(missing_docs, reason = "the fields are those of the notation")]
pub enum Move {
    /// Chance: the tile that is drawn.
    Draw { tile: Kind },
    /// Lay the drawn tile on `cell`, turned clockwise by `rotation`.
    Place { cell: Cell, rotation: Rotation },
    /// Put a meeple on the route or field that touches this `side` of the new tile.
    Deploy { size: Size, side: Side },
    /// Put a meeple on the planet at `cell`: the new tile's, or one of the eight around it.
    DeployOnPlanet { size: Size, cell: Cell },
    /// Deploy no meeple.
    Pass,
    /// Chance: the highest die that one player or team rolls in a battle.
    Roll { value: u8 },
}

pub const PASS: Action = 0;
const FIRST_DEPLOY: usize = 1;
pub const FIRST_PLACE: usize = FIRST_DEPLOY + 2 * Target::COUNT;

/// Chance ids are the die's faces from 0, then the kinds of tile.
pub const DIE_FACES: u8 = 6;
pub const FIRST_DRAW: usize = DIE_FACES as usize;

/// The target and size that a deploying action stands for.
#[inline]
pub fn deployment_of(action: Action) -> (Target, Size) {
    let index = usize::from(action) - FIRST_DEPLOY;
    (Target(index / 2), [Size::Small, Size::Large][index % 2])
}

#[inline]
pub fn deploy_action(target: Target, size: Size) -> Action {
    (FIRST_DEPLOY + 2 * target.0 + size.index()) as Action
}

#[inline]
pub fn place_action(placement: Placement) -> Action {
    (FIRST_PLACE + placement.index()) as Action
}

#[inline]
pub fn draw_action(tile: Kind) -> Action {
    (FIRST_DRAW + tile.index()) as Action
}

#[inline]
pub fn roll_action(value: u8) -> Action {
    Action::from(value - 1)
}

impl Carcassonne {
    #[inline]
    pub(super) fn move_of(&self, position: &Position, action: Action) -> Option<Move> {
        let (id, table) = (usize::from(action), &position.table);
        Some(match position.phase {
            Phase::Over => return None,
            Phase::Draw | Phase::Battle => match id.checked_sub(FIRST_DRAW) {
                Some(kind) => Move::Draw { tile: self.tiles.kind_at(kind)? },
                None => Move::Roll { value: action as u8 + 1 },
            },
            Phase::Place | Phase::Deploy if id >= FIRST_PLACE => {
                let Placement { cell, rotation } = Placement::at(id - FIRST_PLACE);
                Move::Place { cell: table.frontier.numbered_cell(cell)?, rotation }
            }
            Phase::Place | Phase::Deploy if action == PASS => Move::Pass,
            Phase::Place | Phase::Deploy => {
                let (Target(target), size) = deployment_of(action);
                match target.checked_sub(4) {
                    None => Move::Deploy { size, side: Side::at(target) },
                    Some(place) => Move::DeployOnPlanet { size, cell: table.block_cell(place) },
                }
            }
        })
    }
}
