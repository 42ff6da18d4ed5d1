//! The features that the last tile can have changed.

use super::meeples::Meeples;
use super::occupants::FeatureId;
use super::table::{BLOCK, Stand, TileTable};
use crate::Scores;
use crate::collections::bits::ones;
use crate::games::tabletop::Side;

/// One of the last tile's four sides, or then of the nine cells of its [`BLOCK`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub usize);

impl Target {
    pub const COUNT: usize = 4 + BLOCK.len();

    pub fn side(side: Side) -> Target {
        Target(side.index())
    }

    pub fn center(place: usize) -> Target {
        Target(4 + place)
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
                Stand { tile: tile.expect("a center in reach is on a tile") as u8, side: None }
            }
        }
    }
}

impl TileTable {
    /// A bit for each [`Target`] that has a feature.
    #[inline]
    pub fn targets(&self) -> u64 {
        let has_feature = |&side: &Side| self.network_at(self.frontier.last(), side).is_some();
        let sides = Side::CLOCKWISE.into_iter().filter(has_feature);
        let centers = u64::from(self.centers_in_reach) << Target::center(0).0;
        sides.fold(centers, |targets, side| targets | 1 << Target::side(side).0)
    }

    /// A bit for each [`Target`] whose feature holds a meeple: all that the last tile can have
    /// joined or completed for someone.
    #[inline]
    pub fn occupied_targets(&self) -> u64 {
        let mut targets = 0;
        for side in Side::CLOCKWISE {
            // An open side is its own root, and never occupied.
            let root = self.networks.root(4 * self.frontier.last() + side.index());
            let is_occupied = self.occupants.hold(FeatureId::network(root));
            targets |= u64::from(is_occupied) << Target::side(side).0;
        }
        for target in ones(self.centers_in_reach.into()).map(Target::center) {
            targets |=
                u64::from(self.occupants.hold(self.feature_at(target.stand(self)))) << target.0;
        }
        targets
    }

    /// The meeples on those features.
    #[inline]
    pub fn touched_meeples(&self) -> Meeples {
        let targets = ones(if self.may_touch_meeples { self.occupied_targets() } else { 0 });
        let each = targets.map(|target| self.meeples_at(Target(target).stand(self)));
        each.fold(Meeples::default(), Meeples::plus)
    }
}

/// A projection after a tile, which changes only what the features of the `touched` meeples pay.
///
/// `old` and `new` give that for the positions before the tile and after it.
#[inline]
pub fn reprojected(
    projected: Scores,
    touched: Meeples,
    old: impl FnOnce() -> Scores,
    new: impl FnOnce() -> Scores,
) -> Scores {
    if touched.is_empty() {
        return projected;
    }
    let (old, new) = (old(), new());
    std::array::from_fn(|seat| projected[seat].saturating_add(new[seat] - old[seat]))
}
