//! Observation layout 2.

mod board;
mod cards;
mod goals;
mod observer;
mod players;
mod summary;
mod turn;

use self::goals::Goals;
use self::observer::Observer;
use crate::Seat;
use crate::ai::sheet::Sheet;
use crate::ai::{FloatSheet, Observe, Part};
use crate::games::starfarers::board::Distances;
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::Position;

impl Observe for Starfarers {
    fn observe(&self, position: &Position, seat: Seat, sheet: &mut impl Sheet) {
        let observer = Observer { rules: self, chart: &self.chart, position, seat };
        let (free_sites, mut goals) = (observer.free_sites(), Goals::default());
        observer.list_goals(free_sites, &mut goals);
        let to_site = Distances::least(goals.for_colony_ships());
        let fleets = observer.fleets(&goals, &to_site);

        observer.summary(sheet, free_sites, &fleets);
        observer.turn(sheet);
        observer.pending(sheet);
        observer.encounter(sheet);
        observer.resources(sheet);
        observer.players(sheet);
        observer.bids(sheet);
        observer.ships(sheet, &fleets);
        observer.friendship_cards(sheet);
        observer.outposts(sheet);
        observer.sectors(sheet);
        observer.discs(sheet);
        observer.cleared(sheet);
        observer.places(sheet, free_sites);
        observer.distances(sheet, &goals, &to_site);
    }

    fn float_parts(&self) -> Option<Vec<Part>> {
        Some(self.layout_1())
    }

    fn observe_floats(&self, position: &Position, seat: Seat, sheet: &mut FloatSheet) {
        self.write_layout_1(position, seat, sheet);
    }
}
