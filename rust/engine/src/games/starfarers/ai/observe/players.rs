//! The parts with a row for each player or ship.

use super::prospects::Prospects;
use super::{INCOME_CAP, Observer, one_of};
use crate::Seat;
use crate::ai::sheet::{Joined, Row, Sheet};
use crate::core::keyword::Keyword;
use crate::games::starfarers::board::FAR;
use crate::games::starfarers::components::{
    ALL_CARDS, CARDS_PER_RESOURCE, COLONIES, Cards, Resource, SHIPYARDS, STATIONS, ShipKind,
    TRANSPORTS, Upgrade,
};
use crate::games::starfarers::position::{PUBLIC, Ship, ShipStatus, Stance};

/// Far more than wins the longest game.
const MOST_FAME: i32 = 383;

impl Observer<'_> {
    #[inline(always)]
    pub(super) fn players(&self, sheet: &mut impl Sheet, prospects: &Prospects) {
        let (position, rows) = (self.position, self.rules.players);
        let goal = i32::from(self.rules.options.victory_points);
        let about = "Each seat, from the observer on. Opponent i of an action id is row i + 1";
        sheet.fixed_table::<38, _>("players", about, rows, self.seats(), |row, seat: Seat| {
            let (player, bid) = (&position[seat], position.bid(seat));
            row.capped("points", "Its points", 0..=goal, player.points);
            row.wide("fame", "Its fame pieces", MOST_FAME, player.fame);
            row.number("cards", "The size of its hand", 0..=ALL_CARDS.into(), player.hand.total());
            for &upgrade in Upgrade::ALL {
                let most = upgrade.limit().into();
                row.number(upgrade, "On its mothership", 0..=most, player.count(upgrade));
            }
            let (colonies, spaceports) = (player.colonies, player.spaceports);
            let about = "Its colonies, with or without a shipyard";
            row.number("colonies", about, 0..=COLONIES.into(), colonies.count_ones());
            row.number(
                "spaceports",
                "Those with one",
                0..=SHIPYARDS.into(),
                spaceports.count_ones(),
            );
            let stations = player.stations.iter().sum::<u8>();
            row.number("stations", "Its trade stations", 0..=STATIONS.into(), stations);
            row.wide("owed", "Trade ships owed to it", u8::MAX.into(), player.owed_trade_ships);
            for (resource, cards) in Resource::ALL.iter().zip(prospects.income[seat.index()]) {
                row.capped(Joined("income", resource), "What 36 rolls pay", 0..=INCOME_CAP, cards);
            }

            let (known, all) = (&position.knowledge.hands[seat.index()], CARDS_PER_RESOURCE);
            let about = "Cards that the observer knows to be in the hand";
            counts(row, "known", about, all, known[self.seat.index()]);
            counts(row, "shown", "Those that everyone knows", all, known[PUBLIC]);
            let stance = position.offer.as_ref().map(|_| bid.stance.index());
            one_of(row, "stance", "Where it stands on the offer", Stance::ALL.len(), stance);
            counts(row, "give", "What it would give", all, bid.give);
            counts(row, "ask", "What it asks for that", ALL_CARDS, bid.ask);
        });
    }

    #[inline(always)]
    pub(super) fn ships(&self, sheet: &mut impl Sheet, prospects: &Prospects) {
        let (position, rows) = (self.position, TRANSPORTS * self.rules.players);
        let moving = position.moving().map(|it| it.at);
        let ships = self.seats().flat_map(|(row, seat)| {
            let fleet = position[seat].ships.iter().zip(&prospects.lanes[seat.index()]);
            (TRANSPORTS * row..).zip(fleet.map(move |(&ship, &lanes)| (seat, ship, lanes)))
        });
        let about = "Three for each row of `players`. Ship i of an action id is row i";
        sheet.fixed_table::<8, _>("ships", about, rows, ships, |row, item: (Seat, Ship, u8)| {
            let (seat, Ship { kind, at, status }, lanes) = item;
            row.flag("colony_ship", "Whether it is one", kind == ShipKind::ColonyShip);
            row.flag("trade_ship", "Whether it is one", kind == ShipKind::TradeShip);
            row.flag("moved", "Whether it has flown in this turn", status == ShipStatus::Moved);
            row.flag("grounded", "Whether it may not", status == ShipStatus::Grounded);
            let is_moving = moving == Some(at) && seat == position.active;
            row.flag("moving", "Whether it may still fly on or found", is_moving);
            row.number("x", "Where it stands", -2..=32, at.xy().0);
            row.number("y", "Where it stands", -1..=29, at.xy().1);
            row.number("lanes", "The way to its nearest goal, capped", 0..=FAR.into(), lanes);
        });
    }
}

/// A column for each resource.
#[inline(always)]
fn counts(row: &mut impl Row, name: &str, about: &str, most: u8, cards: Cards) {
    for &resource in Resource::ALL {
        row.number(Joined(name, resource), about, 0..=most.into(), cards.count(resource));
    }
}
