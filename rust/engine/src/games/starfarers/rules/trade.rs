//! Trade with the supply and between players (S10, S11).

use crate::games::starfarers::Starfarers;
use crate::games::starfarers::components::pieces::FriendshipCard;
use crate::games::starfarers::components::resources::{Cards, Resource};
use crate::games::starfarers::moves::events::{CardCause, Event};
use crate::games::starfarers::moves::ids as id;
use crate::games::starfarers::position::position::{Bid, Position, SEATS, Stance};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::legal::{Menu, choices};
use crate::games::starfarers::rules::turn::Referee;

use crate::{Seat, Sink};

/// S10: what one card of the supply costs in each resource.
const RATES: Cards = Cards::each(2)
    .and(1, Resource::Ore)
    .and(1, Resource::Fuel)
    .and(1, Resource::Carbon)
    .and(1, Resource::Food);

impl Position {
    /// The active player's best rates now.
    #[inline]
    pub(crate) fn rates(&self) -> Cards {
        RATES - self.unused_friendships().discounts()
    }

    /// One seat's side of the talks.
    pub(crate) fn bid(&self, seat: Seat) -> Bid {
        self.offer.as_ref().map_or(Bid::default(), |bids| bids[seat.index()])
    }

    fn bid_mut(&mut self, seat: Seat) -> &mut Bid {
        &mut self.offer.get_or_insert([Bid::default(); SEATS])[seat.index()]
    }

    /// Whether an opponent has named terms on which the active player could close.
    pub(crate) fn has_terms(&self, partner: Seat) -> bool {
        matches!(self.bid(partner).stance, Stance::Accepted | Stance::Proposed)
    }
}

impl Starfarers {
    #[inline]
    pub(crate) fn list_trades(&self, position: &Position, menu: &mut Menu) {
        let (hand, stocked) = (position.player().hand, position.supply.kinds());
        // The 25 ids are five rows of five: the stocked resources, in each row that can be paid.
        const ROW_STARTS: u32 = 0b00001_00001_00001_00001_00001;
        const SAME_RESOURCE: u32 = 0b10000_01000_00100_00010_00001;
        let givable = u32::from(hand.kinds_covering(position.rates()));
        let rows = (0..5).fold(0, |rows, row| rows | givable << (4 * row)) & ROW_STARTS;
        menu.allow_each(id::EXCHANGE, (rows * u32::from(stocked)) & !SAME_RESOURCE);
        if position.offers_made < self.options.offers_per_turn {
            menu.allow(id::OFFER, !hand.is_empty() && self.opponents_with_cards(position) != 0);
        }
    }

    /// The most cards that a draft by `seat` may ask for.
    pub(crate) fn asking_limit(&self, position: &Position, seat: Seat) -> u8 {
        if seat != position.active {
            return position.player().hand.total();
        }
        self.opponents(position).map(|other| position[other].hand.total()).fold(0, u8::max)
    }

    #[inline]
    pub(crate) fn list_talks(&self, position: &Position, task: Task, menu: &mut Menu) {
        let hand = position[task.seat].hand;
        match task.kind {
            TaskKind::Draft => {
                let Bid { give, ask, .. } = position.bid(task.seat);
                menu.allow(id::PROPOSE, !give.is_empty() && !ask.is_empty());
                menu.allow(id::WITHDRAW, true);
                menu.allow_each(id::GIVE, (hand - give).kinds() & !ask.kinds());
                if ask.total() < self.asking_limit(position, task.seat) {
                    menu.allow_each(id::ASK, 0b11111 & !give.kinds());
                }
            }
            TaskKind::Respond => {
                menu.allow(id::ACCEPT, hand.covers(position.bid(position.active).ask));
                menu.allow(id::DECLINE, true);
                menu.allow(id::COUNTER, !hand.is_empty());
            }
            _ => {
                let can_close =
                    |seat| position.has_terms(seat) && hand.covers(position.bid(seat).ask);
                menu.allow(id::WITHDRAW, true);
                menu.allow_each(id::CLOSE, choices(self.opponents(position), can_close));
            }
        }
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    pub fn exchange(&mut self, give: Resource, take: Resource) {
        let (seat, rate) = (self.active, self.rates().count(give));
        if rate == 1 {
            self.used_cards.add(FriendshipCard::TradeGoods);
        }
        self.spend(seat, Cards::of(rate, give), CardCause::Exchange);
        self.gain(seat, Cards::one(take), CardCause::Exchange);
    }

    /// Who speaks next. Everyone is asked, so that being asked tells nothing of a hand.
    pub fn advance_talks(&mut self) -> Option<Task> {
        for seat in self.rules.everyone(self.position) {
            match self.bid(seat).stance {
                Stance::Drafting => return Some(TaskKind::Draft.by(seat)),
                Stance::Waiting => return Some(TaskKind::Respond.by(seat)),
                _ => {}
            }
        }
        if self.rules.opponents(self.position).any(|seat| self.has_terms(seat)) {
            return Some(TaskKind::Close.by(self.active));
        }
        self.withdraw();
        None
    }

    pub fn open_offer(&mut self) {
        let seat = self.active;
        self.offers_made += 1;
        self.bid_mut(seat).stance = Stance::Drafting;
    }

    pub fn counter(&mut self, seat: Seat) {
        self.bid_mut(seat).stance = Stance::Drafting;
    }

    pub fn draft_giving(&mut self, seat: Seat, resource: Resource) {
        let bid = self.bid_mut(seat);
        bid.give += Cards::one(resource);
        let shown = bid.give;
        self.knowledge.show(seat, shown);
    }

    pub fn draft_asking(&mut self, seat: Seat, resource: Resource) {
        self.bid_mut(seat).ask += Cards::one(resource);
    }

    pub fn propose(&mut self, seat: Seat) {
        self.bid_mut(seat).stance = Stance::Proposed;
        let Bid { give, ask, .. } = self.bid(seat);
        self.emit(Event::OfferMade { seat, give, ask });
    }

    pub fn accept(&mut self, seat: Seat) {
        let offer = self.bid(self.active);
        *self.bid_mut(seat) = Bid { stance: Stance::Accepted, give: offer.ask, ask: offer.give };
        self.knowledge.show(seat, offer.ask);
        self.emit(Event::OfferAnswered { seat, accepted: true });
    }

    pub fn decline(&mut self, seat: Seat) {
        *self.bid_mut(seat) = Bid { stance: Stance::Declined, ..Bid::default() };
        self.emit(Event::OfferAnswered { seat, accepted: false });
    }

    pub fn withdraw(&mut self) {
        self.offer = None;
        self.emit(Event::OfferWithdrawn { seat: self.active });
    }

    pub fn close(&mut self, partner: Seat) {
        let (seat, Bid { give: got, ask: gave, .. }) = (self.active, self.bid(partner));
        self.offer = None;
        for (giver, receiver, cards) in [(seat, partner, gave), (partner, seat, got)] {
            self[giver].hand -= cards;
            self[receiver].hand += cards;
            self.knowledge.lose(giver, cards);
            self.knowledge.gain(receiver, cards);
        }
        self.emit(Event::Traded { seat, partner, gave, got });
    }
}
