//! How a batch shows its games, and who plays them.

use serde::{Deserialize, Serialize};

use super::opponent::Opponent;

/// How a batch is played and observed.
///
/// By default the caller plays every seat, and sees the game's oldest layout.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The version of the observations' layout.
    pub layout: Option<u32>,
    /// A bot for each other seat, in turn order after the caller. If empty, the caller plays all.
    pub opponents: Vec<Opponent>,
    /// The caller's seat when there are opponents. With `None` it moves on by one with each game.
    pub seat: Option<u8>,
    /// Whether a game that ends stays until it is restarted, and scores are shown at every step.
    pub waits_at_end: bool,
}

impl Options {
    pub(super) fn is_default(&self) -> bool {
        let Options { layout: None, opponents, seat: None, waits_at_end: false } = self else {
            return false;
        };
        opponents.is_empty()
    }
}
