//! Moves as text. One table of spellings writes them, in Rust and in Python.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use crate::core::keyword::Keyword;
use crate::{Fault, Rules, Seat, SeatSet};

/// A kind of tile or card, as an index into [`Notation::kind_name`].
///
/// It keeps moves small and `Copy`. The bindings show it as its name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Kind(pub u8);

impl Kind {
    /// The place in the component set's list.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// How a game's moves are read and written.
pub trait Notation: Rules {
    /// How each move is written. [`spellings!`](crate::spellings) declares it.
    const SPELLINGS: &'static [Spelling];

    /// A move in the game's notation. [`spellings!`](crate::spellings) declares it too.
    fn write_move(&self, mv: Self::Move) -> String;
    /// Reads a move, in any letter case and with any extra spaces. It need not be legal.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Fault>;
    /// The name of a tile or card, if the game has that [`Kind`]. They count from 0 with no gap.
    fn kind_name(&self, _kind: Kind) -> Option<&str> {
        None
    }
    /// A number below a million that no other move has, for moves that come in long lists.
    ///
    /// The bindings find such a move's Python object by it, far faster than by a hash.
    fn move_number(&self, _mv: Self::Move) -> Option<usize> {
        None
    }
}

/// One way to write one variant of a game's moves. The first that fits a move is used.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// The variant's name.
    pub variant: &'static str,
    /// The fields that must hold `None`, `true` or `false` for it to fit.
    pub conditions: &'static [(&'static str, &'static str)],
    /// The text, with `{field}` for a field. `{field:#}` parts a list with spaces, not commas.
    pub template: &'static str,
}

/// Inside `impl Notation`: declares `SPELLINGS` and `write_move` from one table.
///
/// A row is `Variant { field, other: None } => "text {field}"`.
#[macro_export]
macro_rules! spellings {
    ($($variant:ident $({ $($field:ident $(: $value:tt)?),+ })? => $template:literal,)+) => {
        const SPELLINGS: &'static [$crate::core::notation::Spelling] = &[$(
            $crate::core::notation::Spelling {
                variant: stringify!($variant),
                conditions: &[$($($((stringify!($field), stringify!($value)),)?)+)?],
                template: $template,
            }
        ),+];

        #[allow(unused_variables, reason = "a field with a condition may not be written")]
        #[allow(clippy::redundant_pattern, reason = "one pattern serves fields with and without")]
        fn write_move(&self, mv: Self::Move) -> String {
            match mv {$(
                Self::Move::$variant $({ $($field: $field @ $crate::spellings!(@or_any $($value)?)),+ })? => {
                    $($(let $field = $crate::core::notation::Spelled(self, $field);)+)?
                    std::fmt::format(format_args!($template))
                }
            )+}
        }
    };
    (@or_any) => { _ };
    (@or_any $value:tt) => { $value };
}

/// What can be a field of a move.
pub trait Spell: Copy {
    /// Writes it as the notation does.
    fn spell(self, rules: &impl Notation, f: &mut Formatter) -> fmt::Result;
}

/// A move's field with its game's rules, so that `Display` can write a tile's or card's name.
pub struct Spelled<'a, R, T>(pub &'a R, pub T);

impl<R: Notation, T: Spell> Display for Spelled<'_, R, T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.1.spell(self.0, f)
    }
}

/// Implements [`Spell`] for types that the notation writes as `Display` does.
#[macro_export]
macro_rules! spelled_as_displayed {
    ($($type:ty),+) => {$(
        impl $crate::core::notation::Spell for $type {
            fn spell(self, _: &impl $crate::Notation, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(f, "{self}")
            }
        }
    )+};
}

spelled_as_displayed!(bool, u8, u16, Seat);

impl<K: Keyword> Spell for K {
    fn spell(self, _: &impl Notation, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl Spell for Kind {
    fn spell(self, rules: &impl Notation, f: &mut Formatter) -> fmt::Result {
        f.write_str(rules.kind_name(self).expect("a move names a kind of its own game"))
    }
}

impl Spell for (i16, i16) {
    fn spell(self, _: &impl Notation, f: &mut Formatter) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl Spell for SeatSet {
    fn spell(self, _: &impl Notation, f: &mut Formatter) -> fmt::Result {
        let seats: Vec<_> = self.iter().map(|seat| seat.to_string()).collect();
        f.write_str(&seats.join(if f.alternate() { " " } else { "," }))
    }
}

impl<T: Spell> Spell for Option<T> {
    fn spell(self, rules: &impl Notation, f: &mut Formatter) -> fmt::Result {
        self.map_or(Ok(()), |it| it.spell(rules, f))
    }
}
