//! What players of this game ask.

use serde::{Deserialize, Serialize};

use super::{Carcassonne, Faction, Position};
use crate::{Fault, Questions};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// C1: whom each seat fights for.
    Factions {},
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Factions(Vec<Faction>),
}

impl Questions for Carcassonne {
    type Question = Question;
    type Answer = Answer;

    fn answer(&self, _: &Position, question: Question) -> Result<Answer, Fault> {
        Ok(match question {
            Question::Factions {} => {
                Answer::Factions(self.colors.iter().map(|color| color.faction()).collect())
            }
        })
    }
}
