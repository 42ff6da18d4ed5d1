//! What players of this game ask.

use serde::{Deserialize, Serialize};

use super::battle_odds::BattleOdds;
use super::meeples::Stand;
use super::view::TileCount;
use super::{Carcassonne, Faction, Position};
use crate::games::tabletop::{Cell, Placement, Rotation, Side};
use crate::{Action, Fault, Kind, Questions, Rules};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// C1: whom each seat fights for.
    Factions {},
    FittingTiles {
        cell: Cell,
    },
    ClosingOdds {
        cell: Cell,
        side: Option<Side>,
    },
    /// After a legal action, or else as things stand.
    BattleOdds {
        action: Option<Action>,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Factions(Vec<Faction>),
    Tiles(Vec<TileCount>),
    Probability(f64),
    Battles(Vec<BattleOdds>),
}

impl Questions for Carcassonne {
    type Question = Question;
    type Answer = Answer;

    fn answer(&self, position: &Position, question: Question) -> Result<Answer, Fault> {
        Ok(match question {
            Question::Factions {} => {
                Answer::Factions(self.colors.iter().map(|color| color.faction()).collect())
            }
            Question::FittingTiles { cell } => Answer::Tiles(self.tiles_for(position, cell)?),
            Question::ClosingOdds { cell, side } => {
                let stand = self.stand_at(&position.table, cell, side)?;
                Answer::Probability(self.closing_odds(position, stand))
            }
            Question::BattleOdds { action } => {
                let mut after = *position;
                if let Some(action) = action {
                    let mv = self.decode(position, action).ok_or("the move is not legal")?;
                    self.apply(
                        &mut after,
                        self.encode(position, mv).map_err(|it| it.message)?,
                        &mut (),
                    );
                }
                Answer::Battles(self.battle_odds(&after))
            }
        })
    }
}

impl Carcassonne {
    /// The tiles of the pile that fit an open cell in some rotation.
    fn tiles_for(&self, position: &Position, cell: Cell) -> Result<Vec<TileCount>, Fault> {
        let table = &position.table;
        table.frontier.open_number(cell, "tile").map_err(|illegal| illegal.message)?;
        let fits = |&(tile, _): &(Kind, u32)| {
            (0..4).any(|turns| self.check_place(table, tile, cell, Rotation::at(turns)).is_ok())
        };
        let fitting = self.tiles.copies().counts(position.pile).filter(fits);
        Ok(fitting.map(|(tile, count)| TileCount { tile, count }).collect())
    }

    /// The chance that the next tile to be placed can complete the feature at `stand`.
    ///
    /// C4: a tile that fits nowhere is followed by another draw, so only those that fit count.
    fn closing_odds(&self, position: &Position, stand: Stand) -> f64 {
        let (table, pile) = (&position.table, self.fitting_tiles(position));
        if self.standing(table, stand).is_complete() {
            return 1.0;
        }
        let mut after = *table;
        let mut can_close = |&(tile, _): &(Kind, u32)| {
            let mut indices = Vec::new();
            table.placements(self.shape(tile)).append_ids(0, &mut indices);
            indices.into_iter().any(|index| {
                after.lay(tile, self.shape(tile), Placement::at(index.into()));
                let is_closed = self.standing(&after, stand).is_complete();
                after.rewind(table);
                is_closed
            })
        };
        let closing: u32 =
            self.tiles.copies().counts(pile).filter(&mut can_close).map(|it| it.1).sum();
        f64::from(closing) / f64::from(pile.len().max(1))
    }
}
