//! What players of this game ask.

use serde::Deserialize;

use super::view::CardCount;
use super::{Constellations, Position};
use crate::games::tabletop::Cell;
use crate::{Fault, Kind, Questions, Viewer};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// G3: of the cards that `viewer` has not seen, those that would match on an open cell.
    FittingCards { cell: Cell, viewer: Viewer },
}

impl Questions for Constellations {
    type Question = Question;
    type Answer = Vec<CardCount>;

    fn answer(&self, position: &Position, question: Question) -> Result<Vec<CardCount>, Fault> {
        let Question::FittingCards { cell, viewer } = question;
        position.table.frontier.open_number(cell, "card").map_err(|illegal| illegal.message)?;
        let fits = |&(card, _): &(Kind, u32)| {
            self.shape(card).faces.iter().any(|face| position.table.touches_its_like(face, cell))
        };
        let fitting = self.cards.copies().counts(self.unseen(position, viewer)).filter(fits);
        Ok(fitting.map(|(card, count)| CardCount { card, count }).collect())
    }
}
