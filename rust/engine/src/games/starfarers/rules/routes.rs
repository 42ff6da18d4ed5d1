//! Where ships can go (S17, S18, S21 to S24, S33).

use crate::core::keyword::Keyword;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Intersection, Region, Spot, spots};
use crate::games::starfarers::components::pieces::{People, ShipKind};
use crate::games::starfarers::moves::ids::{self as id, BLOCK};
use crate::games::starfarers::position::list::List;
use crate::games::starfarers::position::position::{Moving, Position, Ship, ShipStatus};
use crate::games::starfarers::rules::legal::Menu;
use crate::{Action, Fault};

/// Where a ship that has not moved could fly, were there no other ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Range {
    pub from: Spot,
    targets: Region,
}

impl Position {
    /// S17: the speed of a ship that starts its move now.
    #[inline]
    pub(crate) fn speed(&self) -> u8 {
        self.flight.map_or(0, |flight| flight.base_speed) + self.player().speed_bonus()
    }

    /// The move that one of the active player's ships is making, or would start.
    #[inline]
    pub(crate) fn move_for(&self, ship: Ship) -> Moving {
        self.moving().filter(|moving| moving.at == ship.at).unwrap_or_else(|| Moving {
            at: ship.at,
            speed_left: if ship.status == ShipStatus::Ready { self.speed() } else { 0 },
            left_site: Some(ship.at).filter(|at| at.is_in(&self.chart.colony_sites)),
        })
    }

    /// Whether a ship has speed left, or has flown back to its site and must found there.
    #[inline]
    pub(crate) fn is_mid_move(&self) -> bool {
        self.moving().is_some_and(|it| it.speed_left > 0 || it.left_site == Some(it.at))
    }

    /// S21, S23: where a ship of this kind may end, were there no other ships.
    #[inline(always)]
    fn berths(&self, kind: ShipKind) -> Region {
        let chart = &self.chart;
        let berths = chart.vacant & !chart.foreign_ports(self.active) & !chart.docking_points;
        match kind {
            ShipKind::ColonyShip => berths,
            ShipKind::TradeShip => berths & !chart.colony_sites | self.open_docks(),
        }
    }

    /// S23: the docking points for which the active player has the freight pods.
    #[inline]
    pub(crate) fn open_docks(&self) -> Region {
        let mut docks = self.chart.docking_points;
        for (&people, dock) in People::ALL.iter().zip(self.chart.docks) {
            if !self.can_dock(people)
                && let Some(dock) = dock
            {
                docks.remove(dock.bit());
            }
        }
        docks
    }

    /// S21, S23, S24: where a ship of the active player may end the move that it is making.
    #[inline]
    pub(crate) fn ends(&self, kind: ShipKind, moving: Moving) -> Region {
        let here = moving.at.region();
        let other_ships = self.traffic & !here | here & !self.traffic;
        let ends = self.berths(kind) & !other_ships;
        match moving.left_site {
            Some(site) if !site.is_in(&self.chart.foundable) => ends & !site.region(),
            _ => ends,
        }
    }

    /// S33: where a ship that has not moved may jump to.
    #[inline]
    pub(crate) fn jumps(&self, ship: Ship) -> Region {
        if !self.flight.is_some_and(|flight| flight.can_jump) {
            return Region::EMPTY;
        }
        self.ends(ship.kind, self.move_for(ship)) & !ship.at.region()
    }

    /// S24: whether a ship of the active player has yet to leave the place that it blocks.
    #[inline]
    pub(crate) fn must_leave(&self, ship: Ship) -> bool {
        ship.status == ShipStatus::Ready
            && (ship.at.is_in(&self.chart.colony_sites) || self.blocks_spaceport(ship))
    }

    /// Whether a ship of the active player stands on a site of an opponent's spaceport.
    #[inline]
    pub(crate) fn blocks_spaceport(&self, ship: Ship) -> bool {
        ship.at.is_in(&self.chart.all_ports)
            && !ship.at.is_in(&self.chart.ports[self.active.index()])
    }

    /// The moving ship, if it stands where it may not simply stay.
    pub(crate) fn stranded(&self) -> Option<Spot> {
        let moving = self.moving()?;
        let ship = self.player().ships[self.player().ship_at(moving.at)?];
        let may_stay =
            moving.left_site != Some(ship.at) && ship.at.is_in(&self.ends(ship.kind, moving));
        (!may_stay).then_some(ship.at)
    }

    /// The ship that must finish its move before anything else happens (S21, S24, S34).
    #[inline]
    pub(crate) fn ship_to_finish(&self) -> Option<Spot> {
        let at = self.moving()?.at;
        (self.is_mid_move() && (self.can_place_owed_ship() || self.stranded().is_some()))
            .then_some(at)
    }

    /// S22: whether a ship of the active player stands where it could found a colony.
    #[inline]
    pub(crate) fn can_found(&self, ship: Ship) -> bool {
        ship.at.is_in(&self.chart.foundable)
            && ship.at.is_in(&self.ends(ship.kind, self.move_for(ship)))
    }
}

impl Starfarers {
    /// S19, S20: the spots at which a leg by the active player stops to uncover something.
    #[inline]
    pub(crate) fn triggers(&self, position: &Position) -> Region {
        let threats = position.chart.threats.iter().filter(|it| position.player().overcomes(it));
        threats.fold(position.chart.unexplored, |spots, threat| spots | *self.around(threat))
    }

    /// The length of a leg that reaches `target`.
    pub(crate) fn leg_length(&self, position: &Position, origin: Spot, target: Spot) -> Option<u8> {
        self.atlas.lanes.distance(origin, target, position.chart.open & !self.triggers(position))
    }

    /// Whether a ship could still end somewhere.
    ///
    /// Nothing that is turned up can change this: a ship meets a face-down sector on its outer rim,
    /// where it may always end.
    pub(crate) fn can_end_within(
        &self,
        position: &Position,
        at: Spot,
        speed: u8,
        ends: Region,
    ) -> bool {
        !(self.atlas.lanes.reach(at, speed, position.chart.open) & ends).is_empty()
    }

    /// Notes the range of each ship that has yet to move, unless it can reach a threat. Whether it
    /// could fly on from there depends on where the other ships are.
    pub(crate) fn plot_ranges(&self, position: &mut Position) {
        position.ranges = List::default();
        let (chart, speed, triggers) = (&position.chart, position.speed(), self.triggers(position));
        let (passable, threats) = (chart.open & !triggers, triggers & !chart.unexplored);
        let ships = &position.players[position.active.index()].ships;
        for ship in ships.iter().filter(|it| it.status == ShipStatus::Ready) {
            let reached = self.atlas.lanes.reach(ship.at, speed, passable);
            if (reached & threats).is_empty() {
                let targets = reached & position.berths(ship.kind);
                position.ranges.push(Range { from: ship.at, targets });
            }
        }
    }

    /// The targets of a ship's legal legs.
    pub(crate) fn legs(&self, position: &Position, ship: Ship) -> Region {
        let moving = position.move_for(ship);
        if moving.speed_left == 0 {
            return Region::EMPTY;
        }
        let (open, triggers) = (position.chart.open, self.triggers(position));
        let reached = self.atlas.lanes.reach(ship.at, moving.speed_left, open & !triggers) & open;
        let ends = position.ends(ship.kind, moving);
        let mut legs = reached & ends;
        let stopovers = reached & triggers & !ends;
        if !stopovers.is_empty() {
            for stop in spots(stopovers) {
                let flown = self.leg_length(position, ship.at, stop).unwrap_or(moving.speed_left);
                if self.can_end_within(position, stop, moving.speed_left - flown, ends) {
                    legs.insert(stop.bit());
                }
            }
        }
        legs & !ship.at.region()
    }

    #[inline]
    pub(crate) fn list_flights(&self, position: &Position, menu: &mut Menu) {
        let (only, moving) = (position.ship_to_finish(), position.moving().map(|it| it.at));
        let ships = &position.player().ships;
        let may_act = |ship: &Ship| match only {
            Some(at) => at == ship.at,
            None => ship.status != ShipStatus::Moved || moving == Some(ship.at),
        };

        let founders = ships.iter().filter(|&ship| position.can_found(*ship) && may_act(ship));
        if let Some(sites) = founders.map(|ship| ship.at.region()).reduce(|a, b| a | b) {
            menu.allow_at(id::FOUND, sites);
        }
        let mut may_end = only.is_none();
        for (slot, ship) in ships.iter().enumerate() {
            if may_act(ship) && (ship.status == ShipStatus::Ready || position.is_mid_move()) {
                let legs = match position.ranges.iter().find(|range| range.from == ship.at) {
                    Some(range) => range.targets & !position.traffic,
                    None => self.legs(position, *ship),
                };
                may_end &= !position.must_leave(*ship) || legs.is_empty();
                menu.allow_at(id::FLY + BLOCK * slot as Action, legs);
            }
        }
        if position.flight.is_some_and(|flight| flight.can_jump) {
            for (slot, ship) in ships.iter().enumerate() {
                if may_act(ship) && ship.status == ShipStatus::Ready {
                    let jumps = position.jumps(*ship);
                    may_end &= !position.must_leave(*ship) || jumps.is_empty();
                    menu.allow_at(id::JUMP + BLOCK * slot as Action, jumps);
                }
            }
        }
        menu.allow(id::END, may_end);
        menu.allow(id::STOP, only.is_some() && position.stranded().is_none());
    }

    /// The intersections of a shortest flight from `start` to `goal`, both included.
    ///
    /// Pieces are ignored. The center of a system or of a face-down sector is closed, and gives
    /// `None` as an end. Coordinates off the board are a fault.
    pub fn path(
        &self,
        position: &Position,
        start: Intersection,
        goal: Intersection,
    ) -> Result<Option<Vec<Intersection>>, Fault> {
        let ends = self.open_ends(position, start, goal)?;
        let path = ends.and_then(|(a, b)| self.atlas.lanes.path(a, b, position.chart.open));
        Ok(path.map(|path| path.into_iter().map(Spot::xy).collect()))
    }

    /// The number of lanes on [`Starfarers::path`].
    pub fn distance(
        &self,
        position: &Position,
        start: Intersection,
        goal: Intersection,
    ) -> Result<Option<u8>, Fault> {
        let ends = self.open_ends(position, start, goal)?;
        Ok(ends.and_then(|(a, b)| self.atlas.lanes.distance(a, b, position.chart.open)))
    }

    fn open_ends(
        &self,
        position: &Position,
        start: Intersection,
        goal: Intersection,
    ) -> Result<Option<(Spot, Spot)>, Fault> {
        let (start, goal, open) =
            (self.atlas.spot(start)?, self.atlas.spot(goal)?, &position.chart.open);
        Ok((start.is_in(open) && goal.is_in(open)).then_some((start, goal)))
    }
}
