//! What players of this game ask.

use serde::{Deserialize, Serialize};

use super::{Intersection, Position, Starfarers};
use crate::{Fault, Questions};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Distance { a: Intersection, b: Intersection },
    Path { a: Intersection, b: Intersection },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Lanes(Option<u8>),
    Path(Option<Vec<Intersection>>),
}

impl Questions for Starfarers {
    type Question = Question;
    type Answer = Answer;

    fn answer(&self, position: &Position, question: Question) -> Result<Answer, Fault> {
        Ok(match question {
            Question::Distance { a, b } => Answer::Lanes(self.distance(position, a, b)?),
            Question::Path { a, b } => Answer::Path(self.path(position, a, b)?),
        })
    }
}
