//! A game's options and positions as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use crate::formats::input::{Fields, check_version, quoted};
use crate::{Fault, Rules, ensure};

/// The version of the position format.
pub const FORMAT: u32 = 1;

/// Builds the rules from a table of options.
pub fn read_options<R: Rules>(options: Value) -> Result<R, Fault> {
    R::new(Fields::new(options, "the options")?.rest()?)
}

/// Every option of `rules`.
pub fn write_options<R: Rules>(rules: &R) -> Value {
    to_value(rules.options())
}

pub(crate) fn to_value(data: impl Serialize) -> Value {
    serde_json::to_value(data).expect("the engine's own types are valid JSON")
}

/// A position, under a header that says what it is.
pub fn write_position<R: Rules>(rules: &R, position: &R::Position) -> Value {
    let mut document = json!({
        "format": FORMAT,
        "game": R::NAME,
        "rules": R::REVISION,
        "options": write_options(rules),
    });
    if let (Value::Object(keys), Value::Object(body)) =
        (&mut document, to_value(rules.snapshot(position)))
    {
        keys.extend(body);
    }
    document
}

/// Validates and builds a position. Of the header, only `format` must be there.
pub fn read_position<R: Rules>(rules: &R, document: Value) -> Result<Box<R::Position>, Fault> {
    let mut table = Fields::new(document, "a position")?;
    let format = table.optional("format")?;
    format.map_or(Ok(()), |format| check_version("format", format, FORMAT))?;
    if let Some(game) = table.optional::<String>("game")? {
        let is_ours = game.trim().eq_ignore_ascii_case(R::NAME);
        ensure!(is_ours, "the position is one of {}, not of {}", quoted(&game), R::NAME);
    }
    if let Some(revision) = table.optional("rules")? {
        check_version("rules", revision, R::REVISION)?;
    }
    if let Some(options) = table.optional("options")? {
        let (theirs, ours) = (write_options(&read_options::<R>(options)?), write_options(rules));
        let mut keys = ours.as_object().into_iter().flat_map(|options| options.keys());
        if let Some(key) = keys.find(|&key| theirs[key] != ours[key]) {
            return Err(format!("the position's option `{key}` is not this game's"));
        }
    }
    // Read first, so that a misspelled `format` is named as the unknown key that it is.
    let snapshot = table.rest()?;
    ensure!(format.is_some(), "missing key `format`");
    let position = Box::new(rules.restore(snapshot)?);
    rules.check(&position)?;
    Ok(position)
}
