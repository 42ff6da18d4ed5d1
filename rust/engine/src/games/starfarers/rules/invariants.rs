//! Asks each chapter to check its invariants, in an order in which each check is safe.

use crate::core::keyword::Keyword;
use crate::games::starfarers::board::SLOTS;
use crate::games::starfarers::components::People;
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::Position;
use crate::{Fault, Seat, ensure};

impl Starfarers {
    pub(super) fn check_position(&self, position: &Position) -> Result<(), Fault> {
        self.check_components(position)?;
        ensure!(
            position.summary == self.summarize(position),
            "the summary is not that of the board"
        );
        ensure!(
            position.traffic == position.count_traffic(),
            "the traffic is not that of the ships"
        );
        self.check_points(position)?;
        self.check_play(position)?;

        let mut settled = *position;
        self.settle(&mut settled);
        ensure!(settled == *position, "the task that is due does not follow from the position");
        let mut has_move = position.task.is_none();
        self.list_steps(position, |_, _| has_move = true);
        ensure!(has_move, "there is no legal move");
        Ok(())
    }

    /// All that can be checked without the summary. It makes working that out safe.
    pub(crate) fn check_components(&self, position: &Position) -> Result<(), Fault> {
        self.check_cards(position)?;
        for area in 0..position.sectors.len() {
            self.check_sector(position, area).map_err(|fault| match area.checked_sub(SLOTS) {
                None => format!("slot {area}: {fault}"),
                Some(home) => format!("home system {home}: {fault}"),
            })?;
        }
        self.check_discs(position)?;
        for seat in Seat::all(self.players) {
            self.check_stock(position, seat).map_err(|fault| format!("seat {seat}: {fault}"))?;
        }
        self.check_colonies(position)?;
        People::ALL.iter().try_for_each(|&people| self.check_outpost(position, people))
    }

    /// All that needs the summary.
    pub(crate) fn check_play(&self, position: &Position) -> Result<(), Fault> {
        self.check_ships(position)?;
        self.check_turn(position)?;
        self.check_knowledge(position)
    }
}
