//! A position as one seat knows it, in a flat array of floats.

use std::ops::RangeInclusive;

use crate::{Rules, Seat};

/// What one place on a part's last axis holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Unique within its part.
    pub name: String,
    /// Every value lies in it, and it is never a single point.
    pub range: RangeInclusive<f32>,
}

impl Column {
    /// Values from 0 to `high`.
    pub fn up_to(name: impl ToString, high: f32) -> Column {
        Column { name: name.to_string(), range: 0.0..=high }
    }

    /// Values from `-reach` to `reach`.
    pub fn around_zero(name: impl ToString, reach: f32) -> Column {
        Column { name: name.to_string(), range: -reach..=reach }
    }

    /// A column for each of `names`, all with values from 0 to `high`.
    pub fn each(names: impl IntoIterator<Item = impl ToString>, high: f32) -> Vec<Column> {
        names.into_iter().map(|name| Column::up_to(name, high)).collect()
    }

    /// Columns from 0 up, each given as its name and its highest value.
    pub fn list(columns: &[(&str, f32)]) -> Vec<Column> {
        columns.iter().map(|&(name, high)| Column::up_to(name, high)).collect()
    }
}

/// One named block of an observation: a table with named columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What the block describes.
    pub name: &'static str,
    /// How many rows it has, or `None` for a plain vector.
    pub rows: Option<usize>,
    /// What each column holds.
    pub columns: Vec<Column>,
}

impl Part {
    /// A table of `rows` rows.
    pub fn table(name: &'static str, rows: usize, columns: impl Into<Vec<Column>>) -> Part {
        Part { name, rows: Some(rows), columns: columns.into() }
    }

    /// One value for each of `columns`.
    pub fn vector(name: &'static str, columns: impl Into<Vec<Column>>) -> Part {
        Part { name, rows: None, columns: columns.into() }
    }
}

/// The parts of an observation, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Rises if the meaning of any value changes.
    pub version: u32,
    /// The blocks, one after another with no gap.
    pub parts: Vec<Part>,
}

impl Layout {
    /// The number of floats in an observation.
    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.rows.unwrap_or(1) * part.columns.len()).sum()
    }
}

/// A game that can be shown to a network.
pub trait Observe: Rules {
    /// The names and shapes of what [`Observe::observe`] writes.
    fn layout(&self) -> Layout;

    /// Writes all that `seat` may know, and nothing else, with seats counted from it.
    ///
    /// `sheet` is all zeros, and every part of the layout must be taken from it, in order.
    fn observe(&self, position: &Self::Position, seat: Seat, sheet: &mut Sheet);

    /// Overwrites `out`, which has the layout's size, with an observation.
    fn observe_into(&self, position: &Self::Position, seat: Seat, out: &mut [f32]) {
        out.fill(0.0);
        let mut sheet = Sheet(out);
        self.observe(position, seat, &mut sheet);
        assert!(sheet.0.is_empty(), "an observation has the size of its layout");
    }
}

/// The part of an observation that is still to be written.
pub struct Sheet<'a>(&'a mut [f32]);

impl<'a> Sheet<'a> {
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
