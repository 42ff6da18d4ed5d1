//! Laying out the board, and the founding rounds (S2 to S5).

use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Region, Spot};
use crate::games::starfarers::board::map::{AREAS, SLOTS, SYSTEMS};
use crate::games::starfarers::components::pieces::{Setup, ShipKind, Tile, Upgrade};
use crate::games::starfarers::components::resources::{CARDS_PER_RESOURCE, Cards};
use crate::games::starfarers::hidden::secrets::Knowledge;
use crate::games::starfarers::moves::events::Event;
use crate::games::starfarers::position::position::{Phase, Position, Ship, ShipStatus};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::production::RESERVE_STOCK;
use crate::games::starfarers::rules::turn::Referee;
use crate::{Seat, Sink};

/// The cards that everyone starts with.
pub const STARTING_CARDS: u8 = 3;
/// The colonies that everyone starts with, one of them a spaceport.
pub const STARTING_COLONIES: usize = 3;
/// The boosters, cannons and freight pods that the founders pick from.
pub const FOUNDERS_UPGRADES: [u8; 3] = [2, 1, 1];

impl Position {
    /// A table with nothing on it but what is printed on the board.
    pub(crate) fn with_home_systems() -> Position {
        let mut position = Position::bare();
        for (system, sector) in (SYSTEMS as u8..).zip(&mut position.sectors[SLOTS..]) {
            sector.tile = Some(Tile::System(system));
        }
        position
    }
}

impl Starfarers {
    pub(crate) fn first_position(&self) -> Position {
        let mut position = Position::with_home_systems();
        position.reserve = RESERVE_STOCK;
        position.supply = Cards::each(CARDS_PER_RESOURCE) - RESERVE_STOCK;
        position.knowledge = Knowledge::of_nothing();
        position.players[..self.players].iter_mut().for_each(|player| player.fame = 1);
        if self.options.setup == Setup::Beginners {
            self.lay_out_for_beginners(&mut position);
        }
        self.work_out(&mut position);
        Referee { rules: self, position: &mut position, sink: &mut () }.settle();
        position
    }

    /// Fills in the points, the chart and the traffic.
    pub(crate) fn work_out(&self, position: &mut Position) {
        for seat in Seat::all(self.players) {
            position[seat].points = position.count_points(seat);
        }
        position.chart = self.chart(position);
        position.traffic = position.count_traffic();
    }

    fn lay_out_for_beginners(&self, position: &mut Position) {
        let atlas = &self.atlas;
        for (sector, &tile) in position.sectors.iter_mut().zip(&atlas.beginners_tiles) {
            sector.tile = Some(tile);
        }
        for (sector, home) in position.sectors[SLOTS..].iter_mut().zip(&atlas.board.home_systems) {
            sector.discs = std::array::from_fn(|planet| Some(home.discs[planet]));
        }
        let bit = |spot: Spot| atlas.site_at(spot).map_or(0, |site| 1 << site);
        let players = position.players[..self.players].iter_mut();
        for (player, pieces) in players.zip(&atlas.beginners_pieces) {
            player.spaceports = bit(pieces.spaceport);
            player.colonies = player.spaceports | bit(pieces.colonies[0]) | bit(pieces.colonies[1]);
            let (kind, at) = (ShipKind::ColonyShip, pieces.colony_ship);
            player.ships.push(Ship { kind, at, status: ShipStatus::Ready });
            player.upgrades[Upgrade::Booster.index()] = 1;
        }
    }

    /// Who places each founding colony: in seat order, in reverse, and in seat order again.
    pub(crate) fn founders(&self) -> impl Iterator<Item = Seat> {
        let seats = Seat::all(self.players);
        seats.clone().chain(seats.clone().rev()).chain(seats)
    }

    /// Who places the next founding colony, if any is left to place.
    pub(crate) fn next_founder(&self, position: &Position) -> Option<Seat> {
        let placed = position.players.iter().map(|player| player.colonies.count_ones() as usize);
        self.founders().nth(placed.sum()).filter(|_| position.phase == Phase::Setup)
    }

    pub(crate) fn free_home_sites(&self, position: &Position) -> Region {
        let sites = (3 * SLOTS..3 * AREAS).map(|site| self.atlas.site(site).bit());
        sites.collect::<Region>() & position.chart.foundable
    }

    /// The steps of set-up that follow the colonies, in order, each with whether it is done.
    pub(crate) fn last_setup_steps(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = (Task, bool)> {
        let outfitting = Seat::all(self.players).rev().flat_map(|seat| {
            let player = &position[seat];
            [
                (TaskKind::Spaceport.by(seat), player.spaceports != 0),
                (TaskKind::Ship.by(seat), !player.ships.is_empty()),
                (TaskKind::Upgrade.by(seat), player.upgrade_total() > 0),
            ]
        });
        outfitting.chain(Seat::all(self.players).map(|seat| {
            let missing = STARTING_CARDS.saturating_sub(position[seat].hand.total());
            (TaskKind::Draw.by(seat).times(missing), missing == 0)
        }))
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    /// The next step of set-up once the board is laid out. After the last, the first turn starts.
    #[cold]
    pub fn advance_setup(&mut self) -> Option<Task> {
        if let Some(seat) = self.rules.next_founder(self.position) {
            return Some(TaskKind::Colony.by(seat));
        }
        let next = self.rules.last_setup_steps(self.position).find(|&(_, done)| !done);
        match next {
            Some((task, _)) if task.kind != TaskKind::Draw || self.stock_reserve() => Some(task),
            _ => {
                self.start_turn();
                None
            }
        }
    }
}
