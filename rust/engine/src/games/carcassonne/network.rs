//! What is kept of a whole route or field, small enough to lie in one of its spots.

use super::Faction;
use super::components::MAX_SYMBOLS;
use crate::games::tabletop::{MAX_PIECES, Summary};

/// How many symbols a feature bears, and of which factions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    count: u16,
    /// A bit for each.
    factions: u8,
}

impl Symbols {
    pub const NONE: Symbols = Symbols { count: 0, factions: 0 };

    pub fn of(factions: &[Faction]) -> Symbols {
        let bits = factions.iter().fold(0, |bits, faction| bits | 1 << faction.index());
        Symbols { count: factions.len() as u16, factions: bits }
    }

    pub fn plus(self, other: Symbols) -> Symbols {
        Symbols { count: self.count + other.count, factions: self.factions | other.factions }
    }

    #[inline]
    pub fn count(self) -> u16 {
        self.count
    }

    #[inline]
    pub fn include(self, faction: Faction) -> bool {
        self.factions >> faction.index() & 1 == 1
    }
}

/// A whole route or field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Network {
    /// C10: a tile counts once, even with two parts of the feature.
    pub tiles: u8,
    pub open_ends: u16,
    pub symbols: Symbols,
}

// Where each field begins. The factions take the lowest three bits.
const SYMBOLS: u32 = 3;
const OPEN_ENDS: u32 = SYMBOLS + 12;
const TILES: u32 = OPEN_ENDS + 9;

// It takes two sides to join two parts, so a feature has at most half as many parts as sides.
const _: () = assert!((2 * MAX_PIECES + 1) * MAX_SYMBOLS < 1 << (OPEN_ENDS - SYMBOLS));
const _: () = assert!(2 * MAX_PIECES + 4 < 1 << (TILES - OPEN_ENDS));

impl Summary for Network {
    const SETS: u32 = (1 << SYMBOLS) - 1;

    #[inline]
    fn to_bits(self) -> u32 {
        u32::from(self.tiles) << TILES
            | u32::from(self.open_ends) << OPEN_ENDS
            | u32::from(self.symbols.count) << SYMBOLS
            | u32::from(self.symbols.factions)
    }

    #[inline]
    fn from_bits(bits: u32) -> Network {
        let between = |start: u32, end: u32| ((bits & ((1 << end) - 1)) >> start) as u16;
        let (count, factions) = (between(SYMBOLS, OPEN_ENDS), between(0, SYMBOLS) as u8);
        let (tiles, open_ends) = ((bits >> TILES) as u8, between(OPEN_ENDS, TILES));
        Network { tiles, open_ends, symbols: Symbols { count, factions } }
    }
}
