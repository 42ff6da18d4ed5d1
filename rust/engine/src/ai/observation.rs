//! A position as one seat knows it, in a flat array.

use super::layout::{Layout, Part};
use super::sheet::{Describer, Sheet, Writer};
use crate::{Fault, Rules, Seat};

/// A game that can be shown to a network.
pub trait Observe: Rules {
    /// Writes an observation in layout 2: all that `seat` may know, and nothing else. Seats are
    /// counted from `seat`, which is 0.
    ///
    /// It declares each column where it gives its value. The parts and the columns must be the same
    /// in every position, and one part must be the `summary`.
    fn observe(&self, position: &Self::Position, seat: Seat, sheet: &mut impl Sheet);

    /// The parts of layout 1, which only the games of the first release have. It never changes.
    fn float_parts(&self) -> Option<Vec<Part>> {
        None
    }

    /// Writes layout 1. `sheet` is all zeros, and every part must be taken from it, in order.
    fn observe_floats(&self, _position: &Self::Position, _seat: Seat, _sheet: &mut FloatSheet) {}

    /// In how many ways the table can be turned without changing any seat's prospects.
    ///
    /// Way 0 leaves it as it is.
    const SYMMETRIES: usize = 1;

    /// A position turned in one of its [`Observe::SYMMETRIES`]. Play may be unable to reach it.
    fn turned(&self, position: &Self::Position, _turns: usize) -> Self::Position {
        *position
    }

    /// The decision that does in the turned position what `mv` does in the unturned one.
    fn turned_move(&self, mv: Self::Move, _turns: usize) -> Self::Move {
        mv
    }
}

/// A buffer for one observation, or for several end to end.
pub enum Values<'a> {
    /// For layout 1.
    Floats(&'a mut [f32]),
    /// For layout 2.
    Bytes(&'a mut [i8]),
}

impl<'a> Values<'a> {
    /// Splits off the first `len` values, if there are so many.
    #[inline]
    pub fn take(&mut self, len: usize) -> Option<Values<'a>> {
        match self {
            Values::Floats(rest) => rest.split_off_mut(..len).map(Values::Floats),
            Values::Bytes(rest) => rest.split_off_mut(..len).map(Values::Bytes),
        }
    }

    /// The same buffer, borrowed for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> Values<'_> {
        match self {
            Values::Floats(all) => Values::Floats(all),
            Values::Bytes(all) => Values::Bytes(all),
        }
    }
}

impl Layout {
    /// The layouts that a game has, oldest first.
    pub fn all_of(rules: &impl Observe) -> Vec<Layout> {
        let mut bytes = Describer::default();
        rules.observe(&rules.start(), Seat(0), &mut bytes);
        let floats = rules.float_parts().map(|parts| Layout { version: 1, parts });
        floats.into_iter().chain([Layout { version: 2, parts: bytes.0 }]).collect()
    }

    /// The one of a game's `layouts` that has this version, or its oldest.
    pub fn choose(layouts: &[Layout], version: Option<u32>) -> Result<&Layout, Fault> {
        layouts.iter().find(|it| version.is_none_or(|version| it.version == version)).ok_or_else(
            || {
                let versions: Vec<_> = layouts.iter().map(|it| it.version.to_string()).collect();
                format!("layout must be {} in this game", versions.join(" or "))
            },
        )
    }

    /// Whether its values are [`Values::Floats`].
    pub fn has_floats(&self) -> bool {
        self.version == 1
    }

    /// Overwrites `out`, which has this layout's size and type, with an observation.
    pub fn observe<R: Observe>(&self, rules: &R, position: &R::Position, seat: Seat, out: Values) {
        let unwritten = match out {
            Values::Floats(out) => {
                out.fill(0.0);
                let mut sheet = FloatSheet(out);
                rules.observe_floats(position, seat, &mut sheet);
                sheet.0.len()
            }
            Values::Bytes(out) => {
                out.fill(0);
                let mut sheet = Writer { parts: &self.parts, rest: out };
                rules.observe(position, seat, &mut sheet);
                sheet.rest.len()
            }
        };
        assert_eq!(unwritten, 0, "an observation has the size of its layout");
    }
}

/// The part of an observation in layout 1 that is still to be written.
pub struct FloatSheet<'a>(&'a mut [f32]);

impl<'a> FloatSheet<'a> {
    /// The next `len` values.
    #[inline]
    pub fn vector(&mut self, len: usize) -> &'a mut [f32] {
        self.0.split_off_mut(..len).expect("an observation has the size of its layout")
    }

    /// The next `rows` rows.
    #[inline]
    pub fn table<const COLUMNS: usize>(&mut self, rows: usize) -> &'a mut [[f32; COLUMNS]] {
        self.vector(rows * COLUMNS).as_chunks_mut().0
    }
}
