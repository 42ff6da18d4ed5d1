//! What an observation is made of: parts, their columns, and the columns' bounds.

use std::ops::RangeInclusive;

crate::keywords! {
    /// How a column's values are to be read.
    pub enum ColumnKind("kind of column") {
        /// An amount.
        Number = "number",
        /// 0 or 1.
        Flag = "flag",
        /// A number that identifies something, such as a kind of tile.
        Category = "category",
    }
}

/// One column of a [`Part`]: a name, and the bounds of its values.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its name, which is unique within its part.
    pub name: String,
    /// The bounds of its values. The lowest and the highest always differ.
    pub range: RangeInclusive<f32>,
    /// What it means and how to read it. Layout 1 does not say.
    pub meaning: Option<(ColumnKind, String)>,
}

impl Column {
    /// Values from 0 to `high`.
    pub fn up_to(name: impl ToString, high: f32) -> Column {
        Column { name: name.to_string(), range: 0.0..=high, meaning: None }
    }

    /// Values from `-reach` to `reach`.
    pub fn around_zero(name: impl ToString, reach: f32) -> Column {
        Column { name: name.to_string(), range: -reach..=reach, meaning: None }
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
    /// A longer description, which says what its rows are. Layout 1 has none.
    pub about: &'static str,
    /// How many rows it has, or `None` for a plain vector.
    pub rows: Option<usize>,
    /// What each column holds.
    pub columns: Vec<Column>,
}

impl Part {
    /// A table of `rows` rows.
    pub fn table(name: &'static str, rows: usize, columns: impl Into<Vec<Column>>) -> Part {
        Part { name, about: "", rows: Some(rows), columns: columns.into() }
    }

    /// One value for each of `columns`.
    pub fn vector(name: &'static str, columns: impl Into<Vec<Column>>) -> Part {
        Part { name, about: "", rows: None, columns: columns.into() }
    }
}

/// The parts of an observation, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The layout's number. Within one version, no value ever changes its meaning.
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
