//! The roll, the 7 and the reserve pile (S2, S7 to S9).

use crate::games::starfarers::components::pieces::FriendshipCard;
use crate::games::starfarers::components::resources::{Cards, Resource};
use crate::games::starfarers::moves::events::{CardCause, Event};
use crate::games::starfarers::position::position::{Phase, SEATS};
use crate::games::starfarers::position::task::TaskKind;
use crate::games::starfarers::rules::turn::Referee;
use crate::{Seat, Sink};

/// What a new reserve pile takes from the supply.
pub const RESERVE_STOCK: Cards = Cards::each(8);

/// S9: the roller's cards from the reserve pile.
fn reserve_draws(points: u16) -> u8 {
    match points {
        ..=7 => 2,
        8 | 9 => 1,
        _ => 0,
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    pub fn roll(&mut self, total: u8) {
        let seat = self.active;
        (self.phase, self.roll) = (Phase::Production, Some(total));
        self.emit(Event::DiceRolled { seat, total });
        if total == 7 {
            self.queue_seven();
        } else {
            self.produce(total);
        }
        let draws = reserve_draws(self[seat].points);
        if draws > 0 {
            self.pending.push(TaskKind::Draw.by(seat).times(draws));
        }
    }

    fn produce(&mut self, roll: u8) {
        let mut income = self.chart.income[usize::from(roll) - 2];
        let demand = income.iter().fold(Cards::NONE, |sum, &due| sum + due);
        if !self.supply.covers(demand) {
            self.cancel_short_resources(demand, &mut income);
        }
        for seat in self.rules.everyone(self.position) {
            self.gain(seat, income[seat.index()], CardCause::Production);
        }
        if self.markers.iter().any(Option::is_some) {
            self.pay_friends(income);
        }
    }

    /// S7: a resource that the supply cannot pay to everyone is paid to nobody.
    fn cancel_short_resources(&mut self, demand: Cards, income: &mut [Cards; SEATS]) {
        for (resource, _) in demand.without(self.supply).iter() {
            self.emit(Event::SupplyShort { resource });
            income.iter_mut().for_each(|due| *due -= Cards::of(due.count(resource), resource));
        }
    }

    /// S25, then S28: extras for those who were paid, and relief for one who was not.
    fn pay_friends(&mut self, income: [Cards; SEATS]) {
        for seat in self.rules.everyone(self.position) {
            let (paid, friendships) = (income[seat.index()], self[seat].friendships);
            self.gain(seat, friendships.extras().min(paid).min(self.supply), CardCause::Friendship);
            if paid.is_empty() && friendships.has(FriendshipCard::Relief) {
                self.pending.push(TaskKind::Take.by(seat));
            }
        }
    }

    /// S8: discards, the robbery, and a reserve card for each opponent.
    fn queue_seven(&mut self) {
        for seat in self.rules.everyone(self.position) {
            let cards = self[seat].hand.total();
            if cards > self[seat].friendships.hand_limit() {
                self.pending.push(TaskKind::Discard.by(seat).times(cards / 2));
            }
        }
        let robbery = TaskKind::Rob.by(self.active);
        self.pending.push(robbery);
        for seat in self.rules.opponents(self.position) {
            self.pending.push(TaskKind::Draw.by(seat));
        }
    }

    /// S2: rebuilds an empty reserve pile, and tells whether there is a card to draw.
    pub fn stock_reserve(&mut self) -> bool {
        if self.reserve.is_empty() && !self.supply.is_empty() {
            let cards = self.supply.min(RESERVE_STOCK);
            self.supply -= cards;
            self.reserve = cards;
            self.knowledge.restock(cards);
            self.emit(Event::ReserveRebuilt { cards });
        }
        !self.reserve.is_empty()
    }

    pub fn draw(&mut self, seat: Seat, resource: Resource) {
        self.reserve -= Cards::one(resource);
        self[seat].hand += Cards::one(resource);
        self.knowledge.draw(seat, resource);
        self.emit(Event::ReserveDrawn { seat, resource: Some(resource) });
    }

    /// Moves cards from the supply to a hand, in the open.
    #[inline]
    pub fn gain(&mut self, seat: Seat, cards: Cards, cause: CardCause) {
        self.supply -= cards;
        self[seat].hand += cards;
        self.knowledge.gain(seat, cards);
        if !cards.is_empty() {
            self.emit(Event::CardsGained { seat, cards, cause });
        }
    }

    /// Moves cards from a hand to the supply, in the open.
    #[inline]
    pub fn spend(&mut self, seat: Seat, cards: Cards, cause: CardCause) {
        self[seat].hand -= cards;
        self.supply += cards;
        self.knowledge.lose(seat, cards);
        if !cards.is_empty() {
            self.emit(Event::CardsSpent { seat, cards, cause });
        }
    }

    /// Moves a card to the active player's hand, unseen by the others.
    pub fn pass_card(&mut self, giver: Seat, resource: Resource) {
        let (receiver, hand_size) = (self.active, self[giver].hand.total());
        self[giver].hand -= Cards::one(resource);
        self[receiver].hand += Cards::one(resource);
        self.knowledge.pass(giver, hand_size, receiver, resource);
        self.emit(Event::CardPassed { giver, receiver, resource: Some(resource) });
    }
}
