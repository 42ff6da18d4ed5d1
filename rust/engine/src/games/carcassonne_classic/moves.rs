//! Moves, and the action ids that stand for them. A draw's id is its kind of tile.

use serde::Serialize;

use super::edges::{Edge, HALVES, Half};
use super::position::Part;
use super::{CarcassonneClassic, FeatureKind, Phase, Position};
use crate::games::tabletop::tiles::{Size, Stand};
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
    /// Put a meeple, `large` or not, on the new tile's feature of this `kind` that touches `edge`.
    /// Only a cloister has no edge.
    Deploy { kind: FeatureKind, edge: Option<Edge>, large: bool },
    /// Deploy no meeple.
    Pass,
}

pub const PASS: Action = 0;
const FIRST_DEPLOY: usize = 1;
pub const FIRST_PLACE: usize = FIRST_DEPLOY + 2 * Site::COUNT;

/// Where on the new tile a meeple may go: the four sides, the cloister, then each [`Half`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site(pub usize);

impl Site {
    pub const CLOISTER: Site = Site(4);
    const FIRST_FARM: usize = 5;
    pub const COUNT: usize = Site::FIRST_FARM + HALVES + 1;

    pub fn side(side: Side) -> Site {
        Site(side.index())
    }

    pub fn farm(half: Half) -> Site {
        Site(Site::FIRST_FARM + half)
    }

    pub fn named(edge: Option<Edge>) -> Site {
        edge.map_or(Site::CLOISTER, |edge| edge.split().map_or_else(Site::farm, Site::side))
    }

    /// The site and size that a deploying action stands for.
    #[inline]
    pub fn of(action: Action) -> (Site, Size) {
        let index = usize::from(action) - FIRST_DEPLOY;
        (Site(index / 2), size(index % 2 == 1))
    }

    #[inline]
    pub fn action(self, size: Size) -> Action {
        (FIRST_DEPLOY + 2 * self.0 + size.index()) as Action
    }

    fn half(self) -> Option<Half> {
        self.0.checked_sub(Site::FIRST_FARM)
    }
}

#[inline]
pub fn size(large: bool) -> Size {
    if large { Size::Large } else { Size::Small }
}

#[inline]
pub fn place_action(placement: Placement) -> Action {
    (FIRST_PLACE + placement.index()) as Action
}

impl CarcassonneClassic {
    /// The part that a site names. A farm must be there.
    #[inline]
    pub(super) fn part_for(&self, position: &Position, site: Site) -> Part {
        let tile = position.table.frontier.last();
        let Some(half) = site.half() else {
            let side = (site != Site::CLOISTER).then(|| Side::at(site.0));
            return Part::Built(Stand { tile: tile as u8, side });
        };
        Part::Farm(self.farms_on(position, tile).spot(tile, half).expect("the farm is there") as u16)
    }

    #[inline]
    pub(super) fn move_of(&self, position: &Position, action: Action) -> Option<Move> {
        let id = usize::from(action);
        Some(match position.phase {
            Phase::Over => return None,
            Phase::Draw => Move::Draw { tile: self.tiles.kind_at(id)? },
            Phase::Place | Phase::Deploy if action == PASS => Move::Pass,
            Phase::Place | Phase::Deploy if id < FIRST_PLACE => {
                let (site, size) = Site::of(action);
                let (kind, edge) = match site.half() {
                    Some(half) => (FeatureKind::Farm, Some(Edge::of_half(half))),
                    None => {
                        let part = self.part_for(position, site);
                        (self.kind_of(position, part), self.locate(position, part).1)
                    }
                };
                Move::Deploy { kind, edge, large: size == Size::Large }
            }
            Phase::Place | Phase::Deploy => {
                let Placement { cell, rotation } = Placement::at(id - FIRST_PLACE);
                Move::Place { cell: position.table.frontier.numbered_cell(cell)?, rotation }
            }
        })
    }
}
