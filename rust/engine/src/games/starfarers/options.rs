//! The options of a game, and their limits.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Fault, ensure, keywords, quoted};

keywords! {
    /// How the board is laid out (S3, S4).
    pub enum Setup("set-up") {
        /// A fixed map, on which everyone's first pieces are already placed (S3).
        Beginners = "beginners",
        /// The sectors are dealt face up, each to a slot with its number of stars (S4).
        Strategic = "strategic",
        /// The sectors are dealt face down, each to a slot with its number of stars (S4).
        Explorer = "explorer",
        /// The sectors are dealt face down to any slot (S4).
        Wild = "wild",
    }
}

/// What is chosen before a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The number of seats, 3 or 4.
    pub players: u8,
    /// How the board is laid out.
    pub setup: Setup,
    /// How many offers the active player may open in a turn, up to 20.
    pub offers_per_turn: u8,
    /// The points that win, from 5 to 100.
    pub victory_points: u16,
    /// The turns after which the game is truncated, up to 10,000.
    pub max_turns: u16,
    /// The name of a built-in board.
    pub board: String,
    /// The name of a built-in encounter deck.
    pub encounters: String,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            players: 4,
            setup: Setup::Beginners,
            offers_per_turn: 2,
            victory_points: 15,
            max_turns: 1000,
            board: "2019".into(),
            encounters: "2019-1".into(),
        }
    }
}

impl Options {
    pub(crate) fn validate(&self) -> Result<(), Fault> {
        ensure!(matches!(self.players, 3 | 4), "players must be 3 or 4, not {}", self.players);
        within("offers_per_turn", self.offers_per_turn.into(), 0..=20)?;
        // Set-up alone is worth 4 points.
        within("victory_points", self.victory_points, 5..=100)?;
        within("max_turns", self.max_turns, 1..=10_000)
    }
}

fn within(name: &str, value: u16, range: RangeInclusive<u16>) -> Result<(), Fault> {
    let (least, most) = (range.start(), range.end());
    ensure!(range.contains(&value), "{name} must be from {least} to {most}, not {value}");
    Ok(())
}

/// The built-in set that an option names.
pub fn built_in<'a, T>(option: &str, name: &str, sets: &'a [(&str, T)]) -> Result<&'a T, Fault> {
    let found = sets.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(_, set)| set).ok_or_else(|| {
        let names: Vec<_> = sets.iter().map(|&(known, _)| known).collect();
        format!("unknown {option} {}: use one of {}", quoted(name), names.join(", "))
    })
}
