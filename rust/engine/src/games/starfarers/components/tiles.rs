//! The sector tiles.

use super::friendship_cards::People;
use crate::Kind;
use crate::core::keyword::Keyword;

/// The planetary systems that are tiles.
pub const SYSTEMS: usize = 8;

/// What a sector is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// A planetary system. The home systems are numbered after the movable ones.
    System(u8),
    /// A people's outpost.
    Outpost(People),
    /// Empty space.
    Empty,
}

impl Tile {
    /// The number of different tiles.
    pub(crate) const KINDS: u8 = SYSTEMS as u8 + 5;

    /// The tile of this kind.
    pub(crate) fn of(kind: Kind) -> Tile {
        match kind.index().checked_sub(SYSTEMS) {
            None => Tile::System(kind.0),
            Some(index) => People::ALL.get(index).map_or(Tile::Empty, |&it| Tile::Outpost(it)),
        }
    }

    /// The kind of a tile that is no home system.
    pub(crate) fn kind(self) -> Kind {
        Kind(match self {
            Tile::System(index) => index,
            Tile::Outpost(people) => (SYSTEMS + people.index()) as u8,
            Tile::Empty => Tile::KINDS - 1,
        })
    }
}
