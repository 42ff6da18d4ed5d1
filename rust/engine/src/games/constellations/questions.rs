//! What players of this game ask.

use serde::Deserialize;

use super::{Constellations, Position};
use crate::{Fault, Questions};

#[derive(Deserialize)]
pub enum Question {}

impl Questions for Constellations {
    type Question = Question;
    type Answer = ();

    fn answer(&self, _: &Position, question: Question) -> Result<(), Fault> {
        match question {}
    }
}
