//! The invariants of the cards, the board and the pieces.

use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::Region;
use crate::games::starfarers::board::map::SLOTS;
use crate::games::starfarers::components::pieces::{
    FriendshipCard, People, Setup, ShipKind, Tile, Upgrade,
};
use crate::games::starfarers::components::resources::Cards;
use crate::games::starfarers::formats::restore::supply;
use crate::games::starfarers::hidden::secrets::{OBSERVERS, PUBLIC};
use crate::games::starfarers::position::position::{
    COLONIES, Phase, Position, SHIPYARDS, STATIONS, Ship,
};
use crate::games::starfarers::rules::exploration::Discovery;
use crate::games::starfarers::rules::production::RESERVE_STOCK;
use crate::games::starfarers::rules::turn::Referee;
use crate::{Fault, Rules, Seat, ensure};

impl Position {
    /// S23: each station has brought one friendship card, unless that is still to be picked.
    pub(crate) fn stations_by_cards(&self, seat: Seat, people: People) -> u8 {
        let cards = self[seat].friendships.iter().filter(|card| card.people() == people).count();
        let docked = self.flight.and_then(|flight| flight.docked);
        cards as u8 + u8::from(seat == self.active && docked == Some(people))
    }

    /// The cards that an offer or a swap in progress has shown to be in a hand.
    pub(crate) fn cards_at_stake(&self, seat: Seat) -> Cards {
        let swap = self.encounter.filter(|_| seat == self.active);
        self.bid(seat).give.max(swap.map_or(Cards::NONE, |encounter| encounter.taken))
    }
}

impl Starfarers {
    pub(crate) fn check_position(&self, position: &Position) -> Result<(), Fault> {
        self.check_components(position)?;
        ensure!(position.chart == self.chart(position), "the chart is not that of the board");
        ensure!(
            position.traffic == position.count_traffic(),
            "the traffic is not that of the ships"
        );
        for seat in Seat::all(self.players) {
            let (kept, counted) = (position[seat].points, position.count_points(seat));
            ensure!(
                kept == counted,
                "seat {seat} has {kept} points, but a recount gives {counted}"
            );
        }
        self.check_play(position)?;

        let mut settled = *position;
        Referee { rules: self, position: &mut settled, sink: &mut () }.settle();
        ensure!(settled == *position, "the task that is due does not follow from the position");
        let mut has_move = position.task.is_none();
        self.for_each_action(position, |_, _| has_move = true);
        ensure!(has_move, "there is no legal move");
        Ok(())
    }

    /// All that can be checked without the chart. It makes drawing the chart safe.
    pub(crate) fn check_components(&self, position: &Position) -> Result<(), Fault> {
        ensure!(supply(position)? == position.supply, "the supply has gained or lost cards");
        ensure!(
            RESERVE_STOCK.covers(position.reserve),
            "the reserve pile holds at most 8 of a kind"
        );
        for area in 0..position.sectors.len() {
            self.check_sector(position, area).map_err(|fault| match area.checked_sub(SLOTS) {
                None => format!("slot {area}: {fault}"),
                Some(home) => format!("home system {home}: {fault}"),
            })?;
        }
        let (mut pools, mut used) = (self.atlas.pools.clone(), Vec::new());
        self.for_each_used_disc(position, |pool, disc| used.push((pool, disc)));
        for (pool, disc) in used {
            let Some(index) = pools[pool].iter().position(|&other| other == disc) else {
                let discs: Vec<_> =
                    self.atlas.pools[pool].iter().map(|it| it.to_string()).collect();
                return Err(format!("the pool of {} has no disc `{disc}` left", discs.join(", ")));
            };
            pools[pool].swap_remove(index);
        }
        for seat in Seat::all(self.players) {
            self.check_stock(position, seat).map_err(|fault| format!("seat {seat}: {fault}"))?;
        }
        self.check_colonies(position)?;
        People::ALL.iter().try_for_each(|&people| self.check_outpost(position, people))
    }

    /// All that needs the chart.
    pub(crate) fn check_play(&self, position: &Position) -> Result<(), Fault> {
        self.check_ships(position)?;
        self.check_turn(position)?;
        self.check_knowledge(position)
    }

    fn check_sector(&self, position: &Position, area: usize) -> Result<(), Fault> {
        let (sector, setup) = (&position.sectors[area], self.options.setup);
        let face_up = sector.discs.iter().flatten().count();
        let is_laying_out = position.phase == Phase::Setup;
        ensure!(sector.rotation < 3, "a rotation is 0, 1 or 2");
        if !matches!(sector.tile, Some(Tile::System(_))) {
            ensure!(face_up == 0 && sector.rotation == 0, "only a system has discs or a rotation");
        }
        if setup == Setup::Beginners {
            let is_as_printed = match area.checked_sub(SLOTS) {
                None => {
                    sector.tile == Some(self.atlas.beginners_tiles[area]) && sector.rotation == 0
                }
                Some(home) => {
                    sector.discs.iter().flatten().eq(&self.atlas.board.home_systems[home].discs)
                }
            };
            ensure!(is_as_printed, "the map of the beginners set-up is fixed");
        }
        if area >= SLOTS {
            let may_wait = is_laying_out && setup != Setup::Beginners;
            ensure!(face_up == 3 || may_wait, "its discs lie face up");
            return Ok(());
        }
        let is_untouched = face_up == 0 && sector.cleared.is_none();
        ensure!(is_untouched || !is_laying_out, "no disc is turned up during set-up");
        if !is_untouched && face_up < 3 {
            let touching = &self.atlas.areas[area].touching;
            let is_explored = position.player().ships.iter().any(|ship| ship.at.is_in(touching));
            ensure!(is_explored, "a system's discs are all turned up together");
        }
        let is_dealt_face_down = matches!(setup, Setup::Explorer | Setup::Wild);
        match sector.tile {
            None => ensure!(
                is_dealt_face_down || is_laying_out && setup == Setup::Strategic,
                "no sector lies face down in the {setup} set-up"
            ),
            Some(tile) => {
                ensure!(!is_laying_out || !is_dealt_face_down, "its sector starts face down");
                ensure!(
                    self.tiles_left(position, area, tile) >= 0,
                    "`{}` is used too often, or has other stars than the slot",
                    self.atlas.kind_names()[tile.kind().index()]
                );
            }
        }
        Ok(())
    }

    fn check_stock(&self, position: &Position, seat: Seat) -> Result<(), Fault> {
        let player = &position[seat];
        for &upgrade in Upgrade::ALL {
            let limit = upgrade.limit();
            ensure!(
                player.count(upgrade) <= limit,
                "a mothership holds at most {limit} {upgrade}s"
            );
        }
        ensure!(
            player.cargo_left(ShipKind::ColonyShip) >= 0,
            "a player has only {COLONIES} colonies"
        );
        ensure!(
            player.cargo_left(ShipKind::TradeShip) >= 0,
            "a player has only {STATIONS} stations"
        );
        let shipyards = player.spaceports.count_ones();
        ensure!(shipyards <= SHIPYARDS.into(), "a player has only {SHIPYARDS} shipyards");
        ensure!(player.spaceports & !player.colonies == 0, "a spaceport has no colony");
        ensure!(player.ships.is_sorted_by_key(|ship| ship.at), "the ships are out of order");
        for ship in player.ships.iter() {
            self.atlas.spot(ship.at.xy())?;
        }
        Ok(())
    }

    fn check_colonies(&self, position: &Position) -> Result<(), Fault> {
        let mut settled = 0u64;
        for site in position.players.iter().flat_map(|player| ones(player.colonies)) {
            let (area, at) = (site / 3, self.atlas.site(site));
            ensure!(settled >> site & 1 == 0, "two colonies stand on {at}");
            settled |= 1 << site;
            let sector = &position.sectors[area];
            let mut beside = (0..3).filter(|&planet| sector.hex_of(planet) != (site + 2) % 3);
            ensure!(
                beside.all(|planet| sector.discs[planet].is_some_and(|disc| !disc.is_obstacle())),
                "the colony on {at} must lie between two planets with face-up numbers"
            );
            let is_full = area < SLOTS && settled >> (3 * area) & 0b111 == 0b111;
            ensure!(!is_full || self.players > 3, "with three players, the site {at} is closed");
        }
        Ok(())
    }

    fn check_outpost(&self, position: &Position, people: People) -> Result<(), Fault> {
        let stations = |seat: Seat| position[seat].stations[people.index()];
        for seat in Seat::all(self.players) {
            let is_matched = stations(seat) == position.stations_by_cards(seat, people);
            ensure!(is_matched, "seat {seat} needs a card of the {people} for each station there");
        }
        for &card in FriendshipCard::ALL.iter().filter(|card| card.people() == people) {
            ensure!(position.copies_left(card) >= 0, "too many `{card}` cards are in play");
        }
        ensure!(position.stations_at(people) <= 5, "the {people} have room for only five stations");
        let most = Seat::all(self.players).map(stations).fold(0, u8::max);
        let is_found = position.sectors.iter().any(|it| it.tile == Some(Tile::Outpost(people)));
        ensure!(most == 0 || is_found, "the {people} have friends, but their outpost is face down");
        ensure!(
            position.markers[people.index()].map(stations) == (most > 0).then_some(most),
            "the marker of the {people} belongs to a player with the most stations there"
        );
        Ok(())
    }

    fn check_ships(&self, position: &Position) -> Result<(), Fault> {
        let (chart, mut taken) = (&position.chart, Region::EMPTY);
        let passing = position.moving().filter(|it| it.speed_left > 0).map(|it| it.at);
        for seat in Seat::all(self.players) {
            let ships = &position[seat].ships;
            for &Ship { kind, at, .. } in ships.iter() {
                let is_passing = seat == position.active && passing == Some(at);
                let is_alone = ships.iter().filter(|ship| ship.at == at).count() == 1;
                ensure!(is_alone && (is_passing || !at.is_in(&taken)), "two ships stand on {at}");
                let is_on_closed_site = chart.closed_sites & self.site_bit(at) != 0;
                let is_dock = at.is_in(&chart.docking_points);
                ensure!(
                    (at.is_in(&chart.vacant) || is_on_closed_site) && !is_dock,
                    "no ship can stand on {at}: it is a colony, a center or face down"
                );
                if !is_passing {
                    taken.insert(at.bit());
                    let is_barred = kind == ShipKind::TradeShip && at.is_in(&chart.colony_sites);
                    ensure!(!is_barred, "a trade ship cannot stand on the colony site {at}");
                }
                if seat != position.active {
                    match self.discovery_at(position, &position[seat], at) {
                        None => {}
                        // The active player has just cleared a planet here.
                        Some(Discovery::Disc { pool, .. }) if pool == self.atlas.reserve_pool() => {
                        }
                        Some(Discovery::Threat(threat)) => {
                            let hazard = threat.hazard;
                            return Err(format!(
                                "the ship on {at} would have cleared the {hazard} disc"
                            ));
                        }
                        Some(_) => {
                            return Err(format!(
                                "the ship on {at} would have turned up what it touches"
                            ));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn check_knowledge(&self, position: &Position) -> Result<(), Fault> {
        let knowledge = &position.knowledge;
        for observer in 0..OBSERVERS {
            let most = knowledge.reserve[observer];
            let is_sound = most.covers(position.reserve) && knowledge.reserve[PUBLIC].covers(most);
            ensure!(is_sound, "the reserve pile holds more than is known to be in it");
        }
        for seat in Seat::all(self.players) {
            let (hand, known) = (position[seat].hand, knowledge.hands[seat.index()]);
            let is_sound = known.iter().all(|&it| hand.covers(it) && it.covers(known[PUBLIC]))
                && known[seat.index()] == hand
                && known[PUBLIC].covers(position.cards_at_stake(seat));
            ensure!(is_sound, "what is known of seat {seat}'s hand does not fit it");
        }
        Ok(())
    }
}
