//! Moving ships and founding colonies (S16 to S23, S33).

use crate::games::starfarers::rules::turn::Referee;

use crate::games::starfarers::board::geometry::{Region, Spot};
use crate::games::starfarers::moves::events::{Event, PointCause};
use crate::games::starfarers::position::position::{Flight, Moving, Position, Ship, ShipStatus};

use crate::{Seat, Sink};

/// S16: the base speed after the black ball.
pub const BLACK_BALL_SPEED: u8 = 3;

/// Puts at most three ships in the order of their places, faster than a general sort.
fn sort(ships: &mut [Ship]) {
    for later in [1, 2, 1] {
        if later < ships.len() && ships[later].at < ships[later - 1].at {
            ships.swap(later - 1, later);
        }
    }
}

impl Position {
    pub(crate) fn flight_mut(&mut self) -> &mut Flight {
        self.flight.get_or_insert_default()
    }

    /// The active player's ship on `spot`, with its index. A legal move has named it.
    pub(crate) fn own_ship(&self, spot: Spot) -> (usize, Ship) {
        let slot = self.player().ship_at(spot).expect("a legal move names a ship");
        (slot, self.player().ships[slot])
    }

    /// The traffic, from scratch.
    pub(crate) fn count_traffic(&self) -> Region {
        let mut traffic = Region::EMPTY;
        let ships = self.players.iter().flat_map(|player| player.ships.iter());
        ships.for_each(|ship| ship.at.toggle_in(&mut traffic));
        traffic
    }

    /// What is worth remembering of a move: nothing, unless the ship can fly on or found.
    pub(crate) fn remembered(&self, mut moving: Moving) -> Option<Moving> {
        if moving.left_site == Some(moving.at) {
            moving.speed_left = 0;
        } else if moving.speed_left == 0 {
            moving.left_site = None;
        }
        (moving.speed_left > 0 || moving.at.is_in(&self.chart.colony_sites)).then_some(moving)
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    pub fn shake(&mut self, seat: Seat, value: Option<u8>) {
        self.emit(Event::Shaken { seat, value });
        match value {
            Some(value) if self.encounter.is_some() => self.shake_in_encounter(value),
            Some(value) => self.flight_mut().base_speed = value,
            None => {
                self.flight_mut().base_speed = BLACK_BALL_SPEED;
                self.call_for_encounter();
            }
        }
    }

    pub fn fly(&mut self, origin: Spot, target: Spot) {
        let (rules, position) = (self.rules, &*self.position);
        let (slot, ship) = position.own_ship(origin);
        let before = position.move_for(ship);
        let lanes = || rules.leg_length(position, origin, target).expect("a legal leg has a way");
        let may_fly_on =
            target.is_in(&position.chart.eventful) && target.is_in(&rules.triggers(position));
        let speed_left = if may_fly_on { before.speed_left - lanes() } else { 0 };
        self.sink.emit(|| Event::ShipFlew {
            seat: position.active,
            origin,
            target,
            lanes: lanes(),
        });
        self.arrive(slot, Moving { at: target, speed_left, ..before });
    }

    pub fn jump(&mut self, origin: Spot, target: Spot) {
        self.flight_mut().can_jump = false;
        self.emit(Event::ShipJumped { seat: self.active, origin, target });
        self.arrive(self.own_ship(origin).0, Moving { at: target, speed_left: 0, left_site: None });
    }

    fn arrive(&mut self, slot: usize, moving: Moving) {
        self.flight_mut().moving = self.remembered(moving);
        let outpost = self.chart.outpost_at(moving.at);
        let origin = self.player().ships[slot].at;
        origin.toggle_in(&mut self.traffic);
        if let Some(index) = self.ranges.iter().position(|range| range.from == origin) {
            self.ranges.remove(index);
        }
        let ships = &mut self.player_mut().ships;
        if let Some(people) = outpost {
            ships.remove(slot);
            self.found_station(people);
        } else {
            (ships[slot].at, ships[slot].status) = (moving.at, ShipStatus::Moved);
            sort(ships);
            moving.at.toggle_in(&mut self.traffic);
        }
    }

    pub fn stop(&mut self) {
        let stopped = self.moving().map(|moving| Moving { speed_left: 0, ..moving });
        self.flight_mut().moving = stopped.and_then(|moving| self.remembered(moving));
    }

    /// Founds a colony with the ship on `at`, or without one in set-up.
    pub fn found(&mut self, seat: Seat, at: Spot) {
        if let Some(slot) = self[seat].ship_at(at) {
            self[seat].ships.remove(slot);
            at.toggle_in(&mut self.traffic);
            self.flight_mut().moving = None;
        }
        self[seat].colonies |= self.rules.site_bit(at);
        self.rechart();
        self.emit(Event::ColonyFounded { seat, at });
        self.score(seat, 1, PointCause::Colony);
    }
}
