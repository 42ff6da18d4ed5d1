//! The steps that can be due.

use serde::{Deserialize, Serialize};

use crate::{Seat, keywords};

keywords! {
    /// A kind of step. The first seven are chance steps.
    pub enum TaskKind("task") {
        Sector = "sector",
        Disc = "disc",
        Draw = "draw",
        Roll = "roll",
        Steal = "steal",
        Shake = "shake",
        Encounter = "encounter",
        Colony = "colony",
        Spaceport = "spaceport",
        Ship = "ship",
        Upgrade = "upgrade",
        Discard = "discard",
        Rob = "rob",
        Take = "take",
        Trade = "trade",
        Draft = "draft",
        Respond = "respond",
        Close = "close",
        TradeShip = "trade-ship",
        Gift = "gift",
        Answer = "answer",
        Pay = "pay",
        Donate = "donate",
        Scrap = "scrap",
        Ground = "ground",
        Befriend = "befriend",
        Fly = "fly",
    }
}

impl TaskKind {
    /// Whether chance takes this step.
    pub fn is_chance(self) -> bool {
        self <= TaskKind::Encounter
    }

    /// One step of this kind for `seat`.
    pub(crate) fn by(self, seat: Seat) -> Task {
        Task { kind: self, seat, count: 1 }
    }
}

/// A step, or a run of like steps, that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// What is to be done.
    pub kind: TaskKind,
    /// Who decides, draws, shakes or is stolen from.
    pub seat: Seat,
    /// How many steps are left.
    #[serde(default = "once")]
    pub count: u8,
}

fn once() -> u8 {
    1
}

impl Task {
    pub(crate) fn times(self, count: u8) -> Task {
        Task { count, ..self }
    }
}

impl Default for Task {
    fn default() -> Task {
        TaskKind::Roll.by(Seat(0))
    }
}
