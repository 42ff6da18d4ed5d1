//! Observation layout 1. It is released, and never changes.

use crate::Seat;
use crate::ai::{Column, FloatSheet, Part};
use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::starfarers::board::{AREAS, PLACES, SLOTS, Spot};
use crate::games::starfarers::components::{
    ALL_CARDS, Branch, CARDS_PER_RESOURCE, COLONIES, Cards, DECK_SIZE, Disc, FriendshipCard,
    Hazard, ONCE_A_TURN, People, Question, RESERVE_STOCK, Resource, SHIPYARDS, STATIONS, ShipKind,
    TRANSPORTS, Tile, Upgrade, ways,
};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::{
    MAX_PENDING, PUBLIC, Phase, Position, SEATS, ShipStatus, Stance, TaskKind,
};
use crate::games::starfarers::rules::MAX_ENCOUNTERS;

/// Each area has three planets and three inner corners.
const THIRDS: usize = 3 * AREAS;

const GAME_WIDTH: usize = 8;
const PLAYER_WIDTH: usize = 17;
const SHIP_WIDTH: usize = 8;
const FLIGHT_WIDTH: usize = 7;
const SECTOR: [&str; 7] =
    ["face_down", "tile", "rotation", "outpost", "cleared_by", "cleared_pirate", "cleared_ice"];
const DISC: [&str; 5] = ["odds", "number", "second_number", "pirate", "ice"];
const INTERSECTION: [&str; 6] =
    ["own_ship", "other_ship", "spaceport_site", "free_site", "dock", "unexplored"];

/// The longest task is to discard half of all the cards.
const MOST_STEPS: u8 = ALL_CARDS / 2;
/// Six upgrades, and all five of the Scientists' cards at their best.
const MOST_BONUS: u8 = 6 + 5 * 2;
/// Nine colonies between two planets each, and one more card on each of the 30 throws but a 7.
const MOST_INCOME: u8 = COLONIES * 2 * ways(6) + 30;
/// A player wins only on their own turn, and until then each encounter can bring them fame.
const MOST_POINTS_PAST_VICTORY: u16 = (SEATS as u16 - 1) * MAX_ENCOUNTERS as u16 / 2 + 3;

fn words<K: Keyword>() -> Vec<&'static str> {
    K::ALL.iter().map(|it| it.word()).collect()
}

fn over(value: impl Into<f32>, scale: u16) -> f32 {
    value.into() / f32::from(scale)
}

fn counts(cards: Cards, scale: u16) -> [f32; 5] {
    std::array::from_fn(|index| over(cards.count(Resource::ALL[index]), scale))
}

/// Shifted so that no intersection is at 0, which stands for none.
fn coordinates(spot: Spot) -> [f32; 2] {
    let (x, y) = spot.xy();
    [over(x + 3, 32), over(y + 2, 32)]
}

fn one_hot<K: Keyword>(sheet: &mut FloatSheet, value: Option<K>, index: impl Fn(K) -> usize) {
    let out = sheet.vector(K::ALL.len());
    if let Some(value) = value {
        out[index(value)] = 1.0;
    }
}

impl Starfarers {
    pub(super) fn layout_1(&self) -> Vec<Part> {
        let (players, options) = (self.players, &self.options);
        let flags = |names: Vec<&str>| Column::each(names, 1.0);
        let resources = |most: u8, scale| Column::each(Resource::ALL, over(most, scale));
        let cards = || Column::each(1..=DECK_SIZE, 1.0);
        let points = options.victory_points + MOST_POINTS_PAST_VICTORY;
        let farthest = |axis: usize| {
            let spots = self.map.board.intersections.iter();
            spots.map(|&spot| coordinates(spot)[axis]).fold(0.0, f32::max)
        };
        let (x, y, speed) = (farthest(0), farthest(1), over(5 + MOST_BONUS, 16));
        let game: [_; GAME_WIDTH] = [
            ("turn", over(options.max_turns, 256)),
            ("turns_left", 1.0),
            ("victory_points", over(options.victory_points, 16)),
            ("roll", over(12u8, 16)),
            ("offers_left", over(options.offers_per_turn.max(1), 4)),
            ("task_count", over(MOST_STEPS, 8)),
            ("reserve_size", over(RESERVE_STOCK.total(), 32)),
            ("over", 1.0),
        ];
        let pending = [("kind", 1.0), ("seat", 1.0), ("count", over(MOST_STEPS, 8))];
        let player: [_; PLAYER_WIDTH] = [
            ("active", 1.0),
            ("has_task", 1.0),
            ("winner", 1.0),
            ("points", over(points, 16)),
            ("fame", over(2 * points + 1, 16)),
            ("odd_fame", 1.0),
            ("hand_size", over(ALL_CARDS, 16)),
            ("boosters", over(Upgrade::Booster.limit(), 8)),
            ("cannons", over(Upgrade::Cannon.limit(), 8)),
            ("pods", over(Upgrade::Pod.limit(), 8)),
            ("speed_bonus", over(MOST_BONUS, 8)),
            ("combat_bonus", over(MOST_BONUS, 8)),
            ("colonies_left", over(COLONIES, 8)),
            ("stations_left", over(STATIONS, 8)),
            ("transports_left", over(TRANSPORTS as u8, 4)),
            ("shipyards_left", over(SHIPYARDS, 4)),
            ("owed_trade_ships", over(u8::MAX, 2)),
        ];
        let ship = [
            flags(vec!["colony_ship", "trade_ship", "ready", "moved", "grounded", "moving"]),
            Column::list(&[("x", x), ("y", y)]),
        ];
        let flight: [_; FLIGHT_WIDTH] = [
            ("base_speed", over(5u8, 8)),
            ("speed", speed),
            ("can_jump", 1.0),
            ("speed_left", speed),
            ("left_x", x),
            ("left_y", y),
            ("encounters_drawn", over(MAX_ENCOUNTERS, 16)),
        ];
        let copies = |card: &FriendshipCard| Column::up_to(card, f32::from(card.copies()) / 2.0);
        let friendship_cards: Vec<_> = FriendshipCard::ALL.iter().map(copies).collect();
        let site = (0..players).map(|seat| format!("seat_{seat}")).chain(["closed".into()]);
        vec![
            Part::vector("game", Column::list(&game)),
            Part::vector("phase", flags(words::<Phase>())),
            Part::vector("task", flags(words::<TaskKind>())),
            Part::table("pending", MAX_PENDING, Column::list(&pending)),
            Part::vector("supply", resources(CARDS_PER_RESOURCE, 16)),
            Part::vector("reserve_stocked", resources(8, 8)),
            Part::vector("reserve_at_most", resources(8, 8)),
            Part::vector("used_cards", Column::each(ONCE_A_TURN, 1.0)),
            Part::table("players", players, Column::list(&player)),
            Part::table("known_cards", players, resources(CARDS_PER_RESOURCE, 8)),
            Part::table("shown_cards", players, resources(CARDS_PER_RESOURCE, 8)),
            Part::table("income", players, resources(MOST_INCOME, 32)),
            Part::table("friendship_cards", players, friendship_cards),
            Part::table("stations", players, Column::each(People::ALL, over(5u8, 4))),
            Part::table("markers", players, flags(words::<People>())),
            Part::table("ships", players * TRANSPORTS, ship.concat()),
            Part::table("bid_stance", players, flags(words::<Stance>())),
            Part::table("bid_give", players, resources(ALL_CARDS, 4)),
            Part::table("bid_ask", players, resources(ALL_CARDS, 4)),
            Part::vector("flight", Column::list(&flight)),
            Part::vector("docked", flags(words::<People>())),
            Part::vector("encounter_card", cards()),
            Part::vector("encounter_opening", flags(words::<Question>())),
            Part::vector("encounter_question", flags(words::<Question>())),
            Part::vector("encounter_branch", flags(words::<Branch>())),
            Part::vector("encounter_paid", resources(3, 4)),
            Part::vector("encounter_taken", resources(2, 4)),
            Part::vector("encounter_shake", Column::each(["shake"], over(5u8, 8))),
            Part::vector("used_encounters", cards()),
            Part::table("sectors", SLOTS, Column::each(SECTOR, 1.0)),
            Part::table("planets", THIRDS, flags([words::<Resource>(), DISC.into()].concat())),
            Part::table("sites", THIRDS, Column::each(site, 1.0)),
            Part::table("intersections", PLACES, Column::each(INTERSECTION, 1.0)),
        ]
    }

    pub(super) fn write_layout_1(&self, position: &Position, seat: Seat, sheet: &mut FloatSheet) {
        let observer = Observer { rules: self, position, seat };
        observer.turn(sheet);
        observer.players(sheet);
        observer.ships(sheet);
        observer.talks(sheet);
        observer.flight(sheet);
        observer.encounter(sheet);
        observer.sectors(sheet);
        let odds = observer.planets(sheet);
        observer.sites(sheet);
        observer.intersections(sheet, &odds);
    }
}

/// One seat's look at a position. Each method writes the next parts of the layout.
struct Observer<'a> {
    rules: &'a Starfarers,
    position: &'a Position,
    seat: Seat,
}

impl Observer<'_> {
    /// Everyone, leftward from the observer.
    fn seats(&self) -> impl Iterator<Item = Seat> {
        (0..self.rules.players).map(|places| self.rules.left_of(self.seat, places))
    }

    /// A seat as one value, with 0 kept for nobody.
    fn seat_number(&self, seat: Seat) -> f32 {
        over(seat.counted_from(self.seat, self.rules.players) as u8 + 1, 4)
    }

    fn by_seat<const N: usize>(&self, sheet: &mut FloatSheet, row: impl Fn(Seat) -> [f32; N]) {
        for (out, seat) in sheet.table(self.rules.players).iter_mut().zip(self.seats()) {
            *out = row(seat);
        }
    }

    fn turn(&self, sheet: &mut FloatSheet) {
        let (position, options) = (self.position, &self.rules.options);
        sheet.table::<GAME_WIDTH>(1)[0] = [
            over(position.turn, 256),
            over(options.max_turns.saturating_sub(position.turn).min(256), 256),
            over(options.victory_points, 16),
            over(position.roll.unwrap_or(0), 16),
            over(options.offers_per_turn - position.offers_made, 4),
            over(position.task.map_or(0, |task| task.count), 8),
            over(position.reserve.total(), 32),
            position.task.is_none().into(),
        ];
        one_hot(sheet, Some(position.phase), Phase::index);
        one_hot(sheet, position.task.map(|task| task.kind), TaskKind::index);
        for (row, task) in sheet.table(MAX_PENDING).iter_mut().zip(position.queue()) {
            *row =
                [over(task.kind as u8 + 1, 32), self.seat_number(task.seat), over(task.count, 8)];
        }
        let limits = &position.knowledge.reserve;
        sheet.table(1)[0] = counts(position.supply, 16);
        sheet.table(1)[0] = counts(limits[PUBLIC], 8);
        sheet.table(1)[0] = counts(limits[self.seat.index()], 8);
        sheet.table(1)[0] = ONCE_A_TURN.map(|card| position.used_cards.has(card).into());
    }

    fn players(&self, sheet: &mut FloatSheet) {
        let (position, winner) = (self.position, self.rules.winner(self.position));
        self.by_seat::<PLAYER_WIDTH>(sheet, |seat| {
            let player = &position[seat];
            [
                (seat == position.active).into(),
                position.task.is_some_and(|task| task.seat == seat).into(),
                (winner == Some(seat)).into(),
                over(player.points, 16),
                over(player.fame, 16),
                (player.fame % 2).into(),
                over(player.hand.total(), 16),
                over(player.count(Upgrade::Booster), 8),
                over(player.count(Upgrade::Cannon), 8),
                over(player.count(Upgrade::Pod), 8),
                over(player.speed_bonus(), 8),
                over(player.combat_bonus(), 8),
                over(player.cargo_left(ShipKind::ColonyShip) as u8, 8),
                over(player.cargo_left(ShipKind::TradeShip) as u8, 8),
                over((TRANSPORTS - player.ships.len()) as u8, 4),
                over(SHIPYARDS - player.spaceports.count_ones() as u8, 4),
                over(player.owed_trade_ships, 2),
            ]
        });
        for observer in [self.seat.index(), PUBLIC] {
            self.by_seat(sheet, |seat| counts(position.knowledge.hands[seat.index()][observer], 8));
        }
        self.by_seat(sheet, |seat| position.income(seat).map(|ways| over(ways, 32)));
        let held = sheet.table::<{ FriendshipCard::ALL.len() }>(self.rules.players);
        for (row, seat) in held.iter_mut().zip(self.seats()) {
            let cards = position[seat].friendships;
            if !cards.is_empty() {
                *row = std::array::from_fn(|card| over(cards.count(FriendshipCard::ALL[card]), 2));
            }
        }
        self.by_seat(sheet, |seat| position[seat].stations.map(|count| over(count, 4)));
        self.by_seat(sheet, |seat| position.markers.map(|holder| (holder == Some(seat)).into()));
    }

    fn ships(&self, sheet: &mut FloatSheet) {
        let moving = self.position.moving().map(|it| (self.position.active, it.at));
        for seat in self.seats() {
            let rows = sheet.table::<SHIP_WIDTH>(TRANSPORTS);
            for (row, ship) in rows.iter_mut().zip(self.position[seat].ships.iter()) {
                let [x, y] = coordinates(ship.at);
                *row = [
                    (ship.kind == ShipKind::ColonyShip).into(),
                    (ship.kind == ShipKind::TradeShip).into(),
                    (ship.status == ShipStatus::Ready).into(),
                    (ship.status == ShipStatus::Moved).into(),
                    (ship.status == ShipStatus::Grounded).into(),
                    (moving == Some((seat, ship.at))).into(),
                    x,
                    y,
                ];
            }
        }
    }

    fn talks(&self, sheet: &mut FloatSheet) {
        let Some(bids) = &self.position.offer else {
            sheet.vector(self.rules.players * (Stance::ALL.len() + 2 * Resource::ALL.len()));
            return;
        };
        for seat in self.seats() {
            one_hot(sheet, Some(bids[seat.index()].stance), Stance::index);
        }
        self.by_seat(sheet, |seat| counts(bids[seat.index()].give, 4));
        self.by_seat(sheet, |seat| counts(bids[seat.index()].ask, 4));
    }

    fn flight(&self, sheet: &mut FloatSheet) {
        let (row, moving) = (&mut sheet.table::<FLIGHT_WIDTH>(1)[0], self.position.moving());
        if let Some(flight) = self.position.flight {
            let [left_x, left_y] = moving.and_then(|it| it.left_site).map_or([0.0; 2], coordinates);
            *row = [
                over(flight.base_speed, 8),
                over(self.position.speed(), 16),
                flight.can_jump.into(),
                over(moving.map_or(0, |it| it.speed_left), 16),
                left_x,
                left_y,
                over(flight.encounters_drawn, 16),
            ];
        }
        one_hot(sheet, self.position.flight.and_then(|it| it.docked), People::index);
    }

    fn encounter(&self, sheet: &mut FloatSheet) {
        let (rules, encounter) = (self.rules, self.position.encounter);
        let cards = sheet.vector(DECK_SIZE.into());
        if let Some(public) = encounter.filter(|it| !rules.is_hidden(it)) {
            cards[usize::from(public.card) - 1] = 1.0;
        }
        let opening = encounter.and_then(|it| rules.deck.question(it.card, Branch::Start));
        one_hot(sheet, opening, Question::index);
        one_hot(sheet, encounter.and_then(|it| rules.open_question(&it)), Question::index);
        one_hot(sheet, encounter.map(|it| it.branch), Branch::index);
        let encounter = encounter.unwrap_or_default();
        sheet.table(1)[0] = counts(encounter.paid, 4);
        sheet.table(1)[0] = counts(encounter.taken, 4);
        sheet.vector(1)[0] = over(encounter.shake.unwrap_or(0), 8);
        let used = sheet.vector(DECK_SIZE.into());
        ones(self.position.used_encounters.into()).for_each(|card| used[card] = 1.0);
    }

    fn sectors(&self, sheet: &mut FloatSheet) {
        let rows = sheet.table::<{ SECTOR.len() }>(SLOTS);
        for (row, sector) in rows.iter_mut().zip(&self.position.sectors) {
            let [face_down, kind, rotation, outpost, cleared_by, pirate, ice] = row;
            let Some(tile) = sector.tile else {
                *face_down = 1.0;
                continue;
            };
            (*kind, *rotation) = (over(tile.kind().0 + 1, 16), over(sector.rotation, 2));
            if let Tile::Outpost(people) = tile {
                *outpost = over(people as u8 + 1, 4);
            }
            if let Some(cleared) = sector.cleared {
                *cleared_by = self.seat_number(cleared.seat);
                [.., *pirate, *ice] = disc_values(cleared.disc);
            }
        }
    }

    /// Also returns the odds of each planet, by area and hex.
    fn planets(&self, sheet: &mut FloatSheet) -> [[f32; 3]; AREAS] {
        let mut odds = [[0.0; 3]; AREAS];
        for (sector, odds) in self.position.sectors.iter().zip(&mut odds) {
            let rows = sheet.table::<{ Resource::ALL.len() + DISC.len() }>(3);
            let Some(Tile::System(system)) = sector.tile else { continue };
            for (planet, kind) in self.rules.map.planets[usize::from(system)].iter().enumerate() {
                let hex = sector.hex_of(planet);
                rows[hex][kind.resource.index()] = 1.0;
                if let Some(values) = sector.discs[planet].map(disc_values) {
                    rows[hex][Resource::ALL.len()..].copy_from_slice(&values);
                    odds[hex] = values[0];
                }
            }
        }
        odds
    }

    fn sites(&self, sheet: &mut FloatSheet) {
        let width = self.rules.players + 1;
        let out = sheet.vector(THIRDS * width);
        for (column, seat) in self.seats().enumerate() {
            let player = &self.position[seat];
            ones(player.colonies).for_each(|site| out[site * width + column] = 0.5);
            ones(player.spaceports).for_each(|site| out[site * width + column] = 1.0);
        }
        ones(self.position.summary.closed_sites).for_each(|site| out[(site + 1) * width - 1] = 1.0);
    }

    fn intersections(&self, sheet: &mut FloatSheet, odds: &[[f32; 3]; AREAS]) {
        let (position, map, summary) = (self.position, &self.rules.map, &self.position.summary);
        let [own_ship, other_ship, spaceport_site, free_site, dock, unexplored] =
            std::array::from_fn::<_, { INTERSECTION.len() }, _>(|column| column);
        let rows = &mut sheet.table::<{ INTERSECTION.len() }>(PLACES)[..PLACES];
        let mut mark = |spot, column: usize, value| {
            rows[usize::from(map.place(spot))][column] = value;
        };
        for (number, ship) in (1u8..).zip(position[self.seat].ships.iter()) {
            mark(ship.at, own_ship, over(number, 4));
        }
        for seat in self.seats().skip(1) {
            let number = self.seat_number(seat);
            position[seat].ships.iter().for_each(|ship| mark(ship.at, other_ship, number));
        }
        for (&people, spot) in People::ALL.iter().zip(summary.docks) {
            if let Some(spot) = spot {
                mark(spot, dock, over(position.stations_at(people) + 1, 8));
            }
        }
        let row = |bit| usize::from(map.place_of_bit(bit));
        summary.foreign_ports(self.seat).for_each(|bit| rows[row(bit)][spaceport_site] = 0.5);
        summary.ports[self.seat.index()].for_each(|bit| rows[row(bit)][spaceport_site] = 1.0);
        summary.unexplored.for_each(|bit| rows[row(bit)][unexplored] = 1.0);
        summary.foundable.for_each(|bit| {
            if let Some(site) = map.site_at(Spot::from_bit(bit)) {
                let odds = odds[site / 3];
                rows[row(bit)][free_site] = (odds[site % 3] + odds[(site + 1) % 3]) / 2.0;
            }
        });
    }
}

/// The columns of [`DISC`] for the discs that show one number or two, by those numbers.
static NUMBERED: [[[f32; DISC.len()]; 13]; 13] = {
    let mut table = [[[0.0; DISC.len()]; 13]; 13];
    let mut pair = 0;
    while pair < 13 * 13 {
        let (first, second) = (pair / 13, pair % 13);
        let odds = (ways(first) + ways(second)) as f32 / 8.0;
        table[first as usize][second as usize] =
            [odds, first as f32 / 16.0, second as f32 / 16.0, 0.0, 0.0];
        pair += 1;
    }
    table
};

/// The columns of [`DISC`].
#[inline]
fn disc_values(disc: Disc) -> [f32; DISC.len()] {
    match disc {
        Disc::Numbers { numbers } => {
            let (first, second) = numbers.two();
            NUMBERED[first][second]
        }
        Disc::Obstacle { hazard: Hazard::Pirate, strength } => {
            [0.0, 0.0, 0.0, over(strength, 8), 0.0]
        }
        Disc::Obstacle { hazard: Hazard::Ice, strength } => [0.0, 0.0, 0.0, 0.0, over(strength, 8)],
    }
}
