//! Why a move with a ship is refused.

use crate::core::reasons::WRONG_PHASE;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Intersection, Spot};
use crate::games::starfarers::components::pieces::{ShipKind, Upgrade};
use crate::games::starfarers::moves::kinds::Move;
use crate::games::starfarers::position::position::{Position, Ship, ShipStatus};
use crate::games::starfarers::rules::reasons::{
    BLOCKADE, DEAD_END, MOVE_UNFINISHED, NO_JUMP, NO_SHIP, OUT_OF_REACH, SHIP_GROUNDED, SHIP_MOVED,
    SITE_HAZARD, SITE_OCCUPIED, TOO_FEW_PODS, WRONG_SITE,
};
use crate::games::starfarers::rules::refusal::Verdict;

use crate::{Illegal, refuse};

impl Starfarers {
    pub(crate) fn judge_flight(&self, position: &Position, mv: Move) -> Verdict {
        match mv {
            Move::Fly { origin, target } => {
                let ship = self.require_movable(position, origin)?;
                self.judge_leg(position, ship, self.require_target(position, ship, target)?)
            }
            Move::Jump { origin, target } => {
                if !position.flight.is_some_and(|flight| flight.can_jump) {
                    refuse!(NO_JUMP, "seat {} has no space jump to use", position.active);
                }
                let ship = self.require_movable(position, origin)?;
                if ship.status != ShipStatus::Ready {
                    refuse!(
                        SHIP_MOVED,
                        "a jump is a whole move, and the ship on {} has flown",
                        ship.at
                    );
                }
                self.judge_end(position, ship, self.require_target(position, ship, target)?)
            }
            Move::Found { at } => self.judge_colony(position, at),
            Move::Stop if position.stranded().is_some() => require_finished(position, None),
            Move::Stop if position.ship_to_finish().is_none() => {
                refuse!(WRONG_PHASE, "a ship has to stop only to make way for an owed trade ship")
            }
            Move::End => {
                require_finished(position, None)?;
                for &ship in position.player().ships.iter() {
                    let ways_out = || self.legs(position, ship) | position.jumps(ship);
                    if position.must_leave(ship) && !ways_out().is_empty() {
                        let way_out =
                            if position.can_found(ship) { "found or leave" } else { "leave" };
                        refuse!(
                            BLOCKADE,
                            "the ship on {} blocks a site, and must {way_out}",
                            ship.at
                        );
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn judge_grounding(&self, position: &Position, at: Intersection) -> Verdict {
        let ship = self.require_ship(position, at)?;
        if ship.status != ShipStatus::Ready {
            refuse!(SHIP_GROUNDED, "the ship on {} is already grounded", ship.at);
        }
        if position.groundable() >> position.own_ship(ship.at).0 & 1 == 0 {
            refuse!(BLOCKADE, "the ship on {} blocks a spaceport, so ground another", ship.at);
        }
        Ok(())
    }

    fn require_ship(&self, position: &Position, at: Intersection) -> Result<Ship, Illegal> {
        let at = self.require_spot(at)?;
        match position.player().ship_at(at) {
            Some(slot) => Ok(position.player().ships[slot]),
            None => refuse!(NO_SHIP, "seat {} has no ship on {at}", position.active),
        }
    }

    fn require_movable(&self, position: &Position, at: Intersection) -> Result<Ship, Illegal> {
        let ship = self.require_ship(position, at)?;
        require_finished(position, Some(ship.at))?;
        if ship.status == ShipStatus::Grounded {
            refuse!(SHIP_GROUNDED, "the ship on {} is grounded for this turn", ship.at);
        }
        if position.move_for(ship).speed_left == 0 {
            refuse!(SHIP_MOVED, "the ship on {} has made its move", ship.at);
        }
        Ok(ship)
    }

    fn require_target(
        &self,
        position: &Position,
        ship: Ship,
        at: Intersection,
    ) -> Result<Spot, Illegal> {
        let target = self.require_spot(at)?;
        if target == ship.at {
            refuse!(OUT_OF_REACH, "the ship is already on {target}, and needs no move to stay");
        }
        if !target.is_in(&position.chart.open) {
            refuse!(WRONG_SITE, "{target} is the center of a system or of a face-down sector");
        }
        Ok(target)
    }

    fn judge_leg(&self, position: &Position, ship: Ship, target: Spot) -> Verdict {
        let (origin, moving) = (ship.at, position.move_for(ship));
        let Some(lanes) = self.leg_length(position, origin, target) else {
            refuse!(OUT_OF_REACH, "every way from {origin} to {target} uncovers something first");
        };
        let Some(left) = moving.speed_left.checked_sub(lanes) else {
            let speed = moving.speed_left;
            refuse!(
                OUT_OF_REACH,
                "a leg to {target} is {lanes} lanes, and the ship can fly {speed}"
            );
        };
        if !target.is_in(&self.triggers(position)) {
            return self.judge_end(position, ship, target);
        }
        if !self.can_end_within(position, target, left, position.ends(ship.kind, moving)) {
            refuse!(DEAD_END, "the ship could neither end on {target} nor reach a place to end");
        }
        Ok(())
    }

    /// S21, S23, S24, S33: whether a ship may end its move on `spot`.
    fn judge_end(&self, position: &Position, ship: Ship, spot: Spot) -> Verdict {
        let chart = &position.chart;
        let others = position.players.iter().flat_map(|player| player.ships.iter());
        if others.filter(|other| other.at == spot).count() > usize::from(ship.at == spot) {
            refuse!(SITE_OCCUPIED, "another ship stands on {spot}");
        }
        if !spot.is_in(&chart.vacant) && !spot.is_in(&chart.colony_sites) {
            refuse!(WRONG_SITE, "{spot} is an inner corner of a face-down sector");
        }
        if !spot.is_in(&chart.vacant) {
            let is_closed = chart.closed_sites & self.site_bit(spot) != 0;
            let state = if is_closed { "closed, with three players" } else { "settled" };
            refuse!(SITE_OCCUPIED, "the colony site {spot} is {state}");
        }
        if spot.is_in(&chart.foreign_ports(position.active)) {
            refuse!(BLOCKADE, "{spot} is a site of another player's spaceport");
        }
        match (ship.kind, chart.outpost_at(spot)) {
            (ShipKind::TradeShip, _) if spot.is_in(&chart.colony_sites) => {
                refuse!(WRONG_SITE, "a trade ship cannot end on the colony site {spot}")
            }
            (ShipKind::ColonyShip, Some(_)) => {
                refuse!(WRONG_SITE, "a colony ship cannot end on the docking point {spot}")
            }
            (_, Some(people)) if !position.can_dock(people) => {
                let needed = position.stations_at(people) + 1;
                let pods = position.player().count(Upgrade::Pod);
                refuse!(
                    TOO_FEW_PODS,
                    "too few freight pods: station {needed} takes {needed}, not {pods}"
                )
            }
            _ if position.move_for(ship).left_site == Some(spot)
                && !spot.is_in(&chart.foundable) =>
            {
                refuse!(
                    BLOCKADE,
                    "the ship may return to {spot} only to found a colony, and cannot"
                )
            }
            _ => Ok(()),
        }
    }

    fn judge_colony(&self, position: &Position, at: Intersection) -> Verdict {
        let (ship, chart) = (self.require_ship(position, at)?, &position.chart);
        let at = ship.at;
        require_finished(position, Some(at))?;
        if ship.kind != ShipKind::ColonyShip {
            refuse!(NO_SHIP, "the ship on {at} is a trade ship");
        }
        if !at.is_in(&chart.colony_sites) {
            refuse!(WRONG_SITE, "{at} is not a colony site");
        }
        if at.is_in(&chart.vacant) && !at.is_in(&chart.foundable) {
            refuse!(SITE_HAZARD, "a pirate base or ice lies beside {at}");
        }
        if ship.status == ShipStatus::Moved && position.moving().is_none_or(|last| last.at != at) {
            refuse!(SHIP_MOVED, "the ship on {at} could found only right after its move");
        }
        self.judge_end(position, ship, at)
    }
}

/// Refuses anything but a move with the ship that has to finish its own.
fn require_finished(position: &Position, acting: Option<Spot>) -> Verdict {
    match position.ship_to_finish() {
        Some(at) if Some(at) != acting => {
            refuse!(MOVE_UNFINISHED, "the ship on {at} must finish its move first")
        }
        _ => Ok(()),
    }
}
