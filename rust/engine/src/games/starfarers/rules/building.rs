//! Ships, spaceports and upgrades (S12 to S14, S34).

use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Region, Spot};
use crate::games::starfarers::components::pieces::{ShipKind, Upgrade};
use crate::games::starfarers::components::resources::Cards;
use crate::games::starfarers::components::resources::Resource::{Carbon, Food, Fuel, Goods, Ore};
use crate::games::starfarers::moves::events::{CardCause, Event, PointCause};
use crate::games::starfarers::moves::ids::{self as id, BLOCK};
use crate::games::starfarers::position::position::{
    COLONIES, Phase, Player, Position, SHIPYARDS, STATIONS, Ship, ShipStatus, TRANSPORTS,
};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::legal::{Menu, choices};
use crate::games::starfarers::rules::setup::FOUNDERS_UPGRADES;
use crate::games::starfarers::rules::turn::Referee;
use crate::{Action, Seat, Sink};

/// S13.
pub const SPACEPORT_COST: Cards = Cards::of(3, Carbon).and(2, Food);

impl ShipKind {
    /// S12: what it costs.
    pub const fn cost(self) -> Cards {
        let transport = Cards::one(Ore).and(1, Fuel);
        match self {
            ShipKind::ColonyShip => transport.and(1, Carbon).and(1, Food),
            ShipKind::TradeShip => transport.and(2, Goods),
        }
    }
}

impl Upgrade {
    /// S14: what it costs.
    pub const fn cost(self) -> Cards {
        Cards::of(2, [Fuel, Carbon, Ore][self.index()])
    }
}

impl Player {
    /// The colonies or trade stations in stock. Below 0 only in a position that `check` refuses.
    pub fn cargo_left(&self, kind: ShipKind) -> i32 {
        let (owned, placed) = match kind {
            ShipKind::ColonyShip => (COLONIES, self.colonies.count_ones() as u8),
            ShipKind::TradeShip => (STATIONS, self.stations.iter().sum()),
        };
        let aboard = self.ships.iter().filter(|ship| ship.kind == kind).count();
        i32::from(owned) - i32::from(placed) - aboard as i32
    }

    pub fn has_transport(&self) -> bool {
        self.ships.len() < TRANSPORTS
    }

    pub fn has_shipyard(&self) -> bool {
        self.spaceports.count_ones() < SHIPYARDS.into()
    }

    pub fn has_room_for(&self, upgrade: Upgrade) -> bool {
        self.count(upgrade) < upgrade.limit()
    }
}

impl Position {
    /// Where a new ship can go: nowhere, if a piece is missing.
    pub(crate) fn launch_sites(&self, seat: Seat, kind: ShipKind) -> Region {
        if !self[seat].has_transport() || self[seat].cargo_left(kind) <= 0 {
            return Region::EMPTY;
        }
        self.chart.ports[seat.index()] & !self.traffic
    }

    /// S34: whether the active player is owed a trade ship, and has its pieces and a site.
    #[inline]
    pub(crate) fn can_place_owed_ship(&self) -> bool {
        self.player().owed_trade_ships > 0
            && !self.launch_sites(self.active, ShipKind::TradeShip).is_empty()
    }

    /// A bit for each upgrade that `seat` can pick as a gift, or from the founders' pool.
    pub(crate) fn free_upgrades(&self, seat: Seat) -> u32 {
        choices(Upgrade::ALL, |&upgrade| match self.phase {
            Phase::Setup => {
                let taken: u8 = self.players.iter().map(|player| player.count(upgrade)).sum();
                taken < FOUNDERS_UPGRADES[upgrade.index()]
            }
            _ => self[seat].has_room_for(upgrade),
        })
    }
}

impl Starfarers {
    #[inline]
    pub(crate) fn list_buildings(&self, position: &Position, menu: &mut Menu) {
        let (seat, player) = (position.active, position.player());
        let can_buy = |&it: &Upgrade| player.hand.covers(it.cost()) & player.has_room_for(it);
        menu.allow_each(id::BUILD_UPGRADE, choices(Upgrade::ALL, can_buy));
        if player.hand.covers(SPACEPORT_COST) && player.has_shipyard() {
            self.list_spaceports(position, seat, menu);
        }
        for &kind in ShipKind::ALL {
            if player.hand.covers(kind.cost()) {
                self.list_ships(position, seat, kind, menu);
            }
        }
    }

    pub(crate) fn list_spaceports(&self, position: &Position, seat: Seat, menu: &mut Menu) {
        let colonies = ones(position[seat].colonies & !position[seat].spaceports);
        menu.allow_at(
            id::BUILD_SPACEPORT,
            colonies.map(|site| self.atlas.site(site).bit()).collect(),
        );
    }

    pub(crate) fn list_ships(
        &self,
        position: &Position,
        seat: Seat,
        kind: ShipKind,
        menu: &mut Menu,
    ) {
        menu.allow_at(id::BUILD_SHIP + BLOCK * kind as Action, position.launch_sites(seat, kind));
    }

    /// The bit of the numbered site on `spot`, or 0 if there is none.
    pub(crate) fn site_bit(&self, spot: Spot) -> u64 {
        self.atlas.site_at(spot).map_or(0, |site| 1 << site)
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    pub fn build_ship(&mut self, task: Task, kind: ShipKind, at: Spot) {
        let seat = task.seat;
        match task.kind {
            TaskKind::Trade => self.spend(seat, kind.cost(), CardCause::Building),
            TaskKind::TradeShip => self[seat].owed_trade_ships -= 1,
            _ => {}
        }
        self[seat].ships.push(Ship { kind, at, status: ShipStatus::Ready });
        self[seat].ships.sort_unstable_by_key(|ship| ship.at);
        at.toggle_in(&mut self.traffic);
        self.emit(Event::ShipBuilt { seat, kind, at });
    }

    pub fn build_spaceport(&mut self, seat: Seat, at: Spot, is_bought: bool) {
        if is_bought {
            self.spend(seat, SPACEPORT_COST, CardCause::Building);
        }
        self[seat].spaceports |= self.rules.site_bit(at);
        self.rechart();
        self.emit(Event::SpaceportBuilt { seat, at });
        self.score(seat, 1, PointCause::Spaceport);
    }

    pub fn build_upgrade(&mut self, seat: Seat, upgrade: Upgrade, is_bought: bool) {
        if is_bought {
            self.spend(seat, upgrade.cost(), CardCause::Building);
        }
        self[seat].upgrades[upgrade.index()] += 1;
        self.emit(Event::UpgradeGained { seat, upgrade });
    }

    pub fn scrap(&mut self, seat: Seat, upgrade: Upgrade) {
        self[seat].upgrades[upgrade.index()] -= 1;
        self.emit(Event::UpgradeLost { seat, upgrade });
    }
}
