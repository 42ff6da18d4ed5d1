//! Moves, and the action ids that stand for them.

use serde::Serialize;

use super::meeples::{Size, Stand};
use super::occupants::FeatureId;
use super::table::{BLOCK, TileTable};
use super::{Carcassonne, Phase, Position};
use crate::collections::bits::ones;
use crate::games::tabletop::{Cell, Placement, Rotation, Side};
use crate::{Action, Kind};

/// A decision or a chance outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[allow(missing_docs, reason = "the fields are those of the notation")]
pub enum Move {
    /// Chance: the tile that is drawn.
    Draw { tile: Kind },
    /// Lay the drawn tile.
    Place { cell: Cell, rotation: Rotation },
    /// Put a meeple on a route or field of the new tile.
    Deploy { size: Size, side: Side },
    /// Put a meeple on a planet on or around the new tile.
    DeployOnPlanet { size: Size, cell: Cell },
    /// Deploy no meeple.
    Pass,
    /// Chance: one party's highest die.
    Roll { value: u8 },
}

pub const PASS: Action = 0;
const FIRST_DEPLOY: usize = 1;
pub const FIRST_PLACE: usize = FIRST_DEPLOY + 2 * Target::COUNT;

/// Chance ids are the die's faces from 0, then the kinds of tile.
pub const DIE_FACES: u8 = 6;
pub const FIRST_DRAW: usize = DIE_FACES as usize;

/// Where a meeple may go: the new tile's four sides, then the nine cells of its [`BLOCK`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub usize);

impl Target {
    pub const COUNT: usize = 4 + BLOCK.len();

    pub fn side(side: Side) -> Target {
        Target(side.index())
    }

    pub fn planet(place: usize) -> Target {
        Target(4 + place)
    }

    /// The target and size that a deploying action stands for.
    #[inline]
    pub fn of(action: Action) -> (Target, Size) {
        let index = usize::from(action) - FIRST_DEPLOY;
        (Target(index / 2), [Size::Small, Size::Large][index % 2])
    }

    #[inline]
    pub fn action(self, size: Size) -> Action {
        (FIRST_DEPLOY + 2 * self.0 + size.index()) as Action
    }

    /// Where a meeple sent to this target stands. The target must exist.
    #[inline]
    pub fn stand(self, table: &TileTable) -> Stand {
        match self.0.checked_sub(4) {
            None => Stand { tile: table.frontier.last() as u8, side: Some(Side::at(self.0)) },
            Some(place) => {
                let tile = table
                    .frontier
                    .piece_near(table.frontier.piece(table.frontier.last()).number(), BLOCK[place]);
                Stand { tile: tile.expect("a planet in reach is on a tile") as u8, side: None }
            }
        }
    }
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
                let (Target(target), size) = Target::of(action);
                match target.checked_sub(4) {
                    None => Move::Deploy { size, side: Side::at(target) },
                    Some(place) => Move::DeployOnPlanet { size, cell: table.block_cell(place) },
                }
            }
        })
    }
}

impl TileTable {
    /// A bit for each [`Target`] that has a feature.
    #[inline]
    pub fn targets(&self) -> u64 {
        let has_feature = |&side: &Side| self.network_at(self.frontier.last(), side).is_some();
        let sides = Side::CLOCKWISE.into_iter().filter(has_feature);
        let planets = u64::from(self.planets_in_reach) << Target::planet(0).0;
        sides.fold(planets, |targets, side| targets | 1 << Target::side(side).0)
    }

    /// A bit for each [`Target`] whose feature holds a meeple: all that the new tile can have
    /// brought to battle or completed for someone. Ascending bits are the order of battles.
    #[inline]
    pub fn occupied_targets(&self) -> u64 {
        let mut targets = 0;
        for side in Side::CLOCKWISE {
            // A side of open space is its own root, and never occupied.
            let root = self.networks.root(4 * self.frontier.last() + side.index());
            let is_occupied = self.occupants.hold(FeatureId::network(root));
            targets |= u64::from(is_occupied) << Target::side(side).0;
        }
        for target in ones(self.planets_in_reach.into()).map(Target::planet) {
            targets |=
                u64::from(self.occupants.hold(self.feature_at(target.stand(self)))) << target.0;
        }
        targets
    }
}
