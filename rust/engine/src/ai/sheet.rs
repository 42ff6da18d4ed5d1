//! How a game writes an observation in layout 2: one call for each column.
//!
//! The call gives the column's name, meaning, bounds and value. A game's `observe` runs against
//! either of two [`Sheet`]s. One keeps the declarations, and so yields the layout and its docs. The
//! other keeps only the values, and there the declarations compile away.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::layout::{Column, ColumnKind, Part};
use crate::core::keyword::Keyword;

/// The largest value of a column.
pub const BYTE: i32 = i8::MAX as i32;
/// A value in two columns is this many times the first, plus the second.
const RADIX: i32 = BYTE + 1;

/// Where the parts of an observation go.
pub trait Sheet {
    /// Where the columns of one row go.
    type Row<'a>: Row;

    /// A part of one row.
    fn vector(
        &mut self,
        name: &'static str,
        about: &'static str,
        columns: impl FnOnce(&mut Self::Row<'_>),
    );

    /// A part of `rows` rows. Each item comes with its row's index, and the other rows are 0.
    ///
    /// To learn the layout, `columns` is given `Item::default()` in the starting position.
    fn table<Item: Default>(
        &mut self,
        name: &'static str,
        about: &'static str,
        rows: usize,
        items: impl Iterator<Item = (usize, Item)>,
        columns: impl Fn(&mut Self::Row<'_>, Item),
    );

    /// A table that has `WIDTH` columns under all options. Its rows are cheaper to write.
    fn fixed_table<const WIDTH: usize, Item: Default>(
        &mut self,
        name: &'static str,
        about: &'static str,
        rows: usize,
        items: impl Iterator<Item = (usize, Item)>,
        columns: impl Fn(&mut Self::Row<'_>, Item),
    ) {
        self.table(name, about, rows, items, columns);
    }
}

/// A row that is being written. Each method adds one or more columns to it.
pub trait Row {
    /// Adds one column. The other methods are shorthands for it.
    fn put(&mut self, value: i32, column: impl FnOnce() -> Column);

    /// A column for each of `values`, which `column` declares by its index.
    #[inline(always)]
    fn put_each(
        &mut self,
        values: impl ExactSizeIterator<Item = i32>,
        column: impl Fn(usize) -> Column,
    ) {
        values.enumerate().for_each(|(index, value)| self.put(value, || column(index)));
    }

    /// A long run of amounts. `each` gives the name and the range of the one at an index.
    #[inline(always)]
    fn numbers<Name: Display>(
        &mut self,
        about: &str,
        each: impl Fn(usize) -> (Name, RangeInclusive<i32>),
        values: impl ExactSizeIterator<Item = impl Whole>,
    ) {
        self.put_each(values.map(Whole::get), |index| {
            let (name, range) = each(index);
            column(name, ColumnKind::Number, about, range)
        });
    }

    /// A column that is 1 for true and 0 for false.
    #[inline(always)]
    fn flag(&mut self, name: impl Display, about: &str, value: bool) {
        self.put(value.into(), || column(name, ColumnKind::Flag, about, 0..=1));
    }

    /// A flag for each word of a set, of which the one for `value` is 1.
    #[inline(always)]
    fn one_hot<K: Keyword + PartialEq>(&mut self, name: &str, about: &str, value: Option<K>) {
        for &it in K::ALL {
            self.flag(Joined(name, it.word()), about, value == Some(it));
        }
    }

    /// A number below `count` that identifies something, such as a kind of tile.
    #[inline(always)]
    fn category(&mut self, name: impl Display, about: &str, count: usize, value: usize) {
        debug_assert!(value < count, "{name} is {value}");
        self.put(value as i32, || column(name, ColumnKind::Category, about, 0..=count as i32 - 1));
    }

    /// An amount that always lies in `range`.
    #[inline(always)]
    fn number(
        &mut self,
        name: impl Display,
        about: &str,
        range: RangeInclusive<i32>,
        value: impl Whole,
    ) {
        debug_assert!(range.contains(&value.get()), "{name} is {}", value.get());
        self.put(value.get(), || column(name, ColumnKind::Number, about, range));
    }

    /// An amount that is clamped to `range`. Other columns must make up for what is cut off.
    #[inline(always)]
    fn capped(
        &mut self,
        name: impl Display,
        about: &str,
        range: RangeInclusive<i32>,
        value: impl Whole,
    ) {
        let value = value.get().max(*range.start()).min(*range.end());
        self.put(value, || {
            column(name, ColumnKind::Number, format_args!("{about}, capped"), range)
        });
    }

    /// An amount from 0 to `most` that may not fit a byte, in two columns.
    #[inline(always)]
    fn wide(&mut self, name: &str, about: &str, most: i32, value: impl Whole) {
        let most = (most | BYTE).min(RADIX * RADIX - 1);
        let (value, number) = (value.get().min(most), ColumnKind::Number);
        self.put(value / RADIX, || {
            let about = format_args!("{about}: the multiples of {RADIX}");
            column(Joined(name, "high"), number, about, 0..=most / RADIX)
        });
        self.put(value % RADIX, || {
            column(Joined(name, "low"), number, format_args!("{about}: the rest"), 0..=BYTE)
        });
    }
}

/// Two names that are displayed as `a_b`, for a column that repeats in groups.
#[derive(Clone, Copy)]
pub struct Joined<A, B>(pub A, pub B);

impl<A: Display, B: Display> Display for Joined<A, B> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}_{}", self.0, self.1)
    }
}

/// Any integer that a game counts with.
pub trait Whole: Copy {
    /// Its value, which must fit.
    fn get(self) -> i32;
}

macro_rules! whole {
    ($($type:ty),+) => {$(
        impl Whole for $type {
            #[inline(always)]
            fn get(self) -> i32 {
                self as i32
            }
        }
    )+};
}

whole!(u8, u16, u32, usize, i8, i16, i32);

fn column(
    name: impl Display,
    kind: ColumnKind,
    about: impl Display,
    range: RangeInclusive<i32>,
) -> Column {
    // Rows that are not in use hold 0, and a range is never a single point.
    let (low, high) = ((*range.start()).min(0), (*range.end()).max(1));
    assert!(low >= -BYTE && high <= BYTE, "{name} does not fit a byte");
    let meaning = Some((kind, about.to_string()));
    Column { name: name.to_string(), range: low as f32..=high as f32, meaning }
}

/// The sheet that keeps the declarations.
#[derive(Default)]
pub(super) struct Describer(pub Vec<Part>);

impl Row for Vec<Column> {
    fn put(&mut self, _: i32, column: impl FnOnce() -> Column) {
        self.push(column());
    }
}

impl Sheet for Describer {
    type Row<'a> = Vec<Column>;

    fn vector(
        &mut self,
        name: &'static str,
        about: &'static str,
        columns: impl FnOnce(&mut Vec<Column>),
    ) {
        let mut part = Part { name, about, rows: None, columns: Vec::new() };
        columns(&mut part.columns);
        self.0.push(part);
    }

    fn table<Item: Default>(
        &mut self,
        name: &'static str,
        about: &'static str,
        rows: usize,
        _: impl Iterator<Item = (usize, Item)>,
        columns: impl Fn(&mut Vec<Column>, Item),
    ) {
        let mut part = Part { name, about, rows: Some(rows), columns: Vec::new() };
        columns(&mut part.columns, Item::default());
        self.0.push(part);
    }
}

/// The sheet that keeps the values.
pub(super) struct Writer<'a> {
    /// The parts that are still to be written, and the room for them.
    pub parts: &'a [Part],
    pub rest: &'a mut [i8],
}

/// The bytes of one row, and how many of them are written.
pub(super) struct Cursor<'a>(&'a mut [i8], usize);

impl Row for Cursor<'_> {
    #[inline(always)]
    fn put(&mut self, value: i32, _: impl FnOnce() -> Column) {
        self.0[self.1] = value as i8;
        self.1 += 1;
    }

    /// With one check of bounds, the loop can be unrolled.
    #[inline(always)]
    fn put_each(
        &mut self,
        values: impl ExactSizeIterator<Item = i32>,
        _: impl Fn(usize) -> Column,
    ) {
        let bytes = &mut self.0[self.1..][..values.len()];
        self.1 += bytes.len();
        bytes.iter_mut().zip(values).for_each(|(byte, value)| *byte = value as i8);
    }
}

impl<'a> Writer<'a> {
    /// The room for the next part, and its width.
    #[inline]
    fn next_part(&mut self, rows: usize) -> (&'a mut [i8], usize) {
        let width = self.parts.split_off_first().expect("the layout has this part").columns.len();
        (self.rest.split_off_mut(..rows * width).expect("the layout has this size"), width)
    }
}

#[inline(always)]
fn write_row(bytes: &mut [i8], columns: impl FnOnce(&mut Cursor)) {
    let mut row = Cursor(bytes, 0);
    columns(&mut row);
    assert!(row.1 == row.0.len(), "a row has the same columns in every position");
}

impl Sheet for Writer<'_> {
    type Row<'a> = Cursor<'a>;

    #[inline(always)]
    fn vector(&mut self, _: &'static str, _: &'static str, columns: impl FnOnce(&mut Cursor)) {
        write_row(self.next_part(1).0, columns);
    }

    #[inline(always)]
    fn table<Item: Default>(
        &mut self,
        _: &'static str,
        _: &'static str,
        rows: usize,
        items: impl Iterator<Item = (usize, Item)>,
        columns: impl Fn(&mut Cursor, Item),
    ) {
        let (bytes, width) = self.next_part(rows);
        items.for_each(
            #[inline(always)]
            |(index, item)| {
                write_row(&mut bytes[index * width..][..width], |row| columns(row, item))
            },
        );
    }

    #[inline(always)]
    fn fixed_table<const WIDTH: usize, Item: Default>(
        &mut self,
        _: &'static str,
        _: &'static str,
        rows: usize,
        items: impl Iterator<Item = (usize, Item)>,
        columns: impl Fn(&mut Cursor, Item),
    ) {
        let (bytes, width) = self.next_part(rows);
        assert!(width == WIDTH, "a fixed table has the width that it names");
        let rows = &mut bytes.as_chunks_mut::<WIDTH>().0[..rows];
        items.for_each(
            #[inline(always)]
            |(index, item)| write_row(&mut rows[index], |row| columns(row, item)),
        );
    }
}
