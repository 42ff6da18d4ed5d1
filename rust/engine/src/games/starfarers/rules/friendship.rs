//! Outposts, friendship markers and friendship cards (S23, S25 to S28).

use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::components::pieces::{FriendshipCard, People, Upgrade};
use crate::games::starfarers::components::resources::{Cards, Resource};
use crate::games::starfarers::moves::events::{CardCause, Event, PointCause};
use crate::games::starfarers::moves::ids as id;
use crate::games::starfarers::position::position::{Player, Position};
use crate::games::starfarers::position::task::TaskKind;
use crate::games::starfarers::rules::legal::{Menu, choices};
use crate::games::starfarers::rules::scoring::MARKER_POINTS;
use crate::games::starfarers::rules::turn::Referee;
use crate::{Seat, SeatSet, Sink};

/// S28: what a fame piece costs.
pub const FAME_COST: Cards = Cards::one(Resource::Goods);
/// The cards that work once a turn.
pub const ONCE_A_TURN: [FriendshipCard; 3] =
    [FriendshipCard::TradeGoods, FriendshipCard::Fame, FriendshipCard::Levy];

impl FriendshipCard {
    /// Whose card it is.
    pub fn people(self) -> People {
        match self {
            _ if self <= FriendshipCard::ExtraGoods => People::GreenFolk,
            _ if self <= FriendshipCard::TradeGoods => People::Merchants,
            _ if self <= FriendshipCard::Combat => People::Scientists,
            _ => People::Diplomats,
        }
    }

    /// How many of it the game has.
    pub fn copies(self) -> u8 {
        match self {
            FriendshipCard::SpeedAndCombat => 3,
            FriendshipCard::Fame => 2,
            _ => 1,
        }
    }
}

/// Some friendship cards, as two bits of count for each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Friendships(u64);

impl Friendships {
    pub fn count(self, card: FriendshipCard) -> u8 {
        (self.0 >> (2 * card.index()) & 0b11) as u8
    }

    pub fn has(self, card: FriendshipCard) -> bool {
        self.count(card) > 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Adds a card, of which there must be a copy left.
    pub fn add(&mut self, card: FriendshipCard) {
        self.0 += 1 << (2 * card.index());
    }

    /// Each card, as often as it is here.
    pub fn iter(self) -> impl Iterator<Item = FriendshipCard> {
        let copies = move |&card| std::iter::repeat_n(card, self.count(card).into());
        FriendshipCard::ALL.iter().flat_map(copies)
    }

    /// One card of each resource whose friendship card, in the run of five from `first`, is here.
    fn by_resource(self, first: FriendshipCard) -> Cards {
        let held = ones(self.0 >> (2 * first.index()) & 0x3ff);
        held.fold(Cards::NONE, |cards, bit| cards.and(1, Resource::ALL[bit / 2]))
    }

    /// S25: the extra cards for a roll that pays every resource.
    pub fn extras(self) -> Cards {
        self.by_resource(FriendshipCard::ExtraOre)
    }

    /// S26: how many cards less an exchange with the supply takes.
    pub fn discounts(self) -> Cards {
        self.by_resource(FriendshipCard::TradeOre)
    }

    /// S8, S28: the most cards that are safe from a 7.
    pub fn hand_limit(self) -> u8 {
        if self.has(FriendshipCard::HandLimit) { 12 } else { 7 }
    }
}

impl Player {
    /// S27: upgrades of one kind, with the Scientists' cards that add to them.
    fn boosted(&self, upgrade: Upgrade, plus_two: FriendshipCard) -> u8 {
        let cards = self.friendships;
        self.count(upgrade)
            + cards.count(FriendshipCard::SpeedAndCombat)
            + 2 * cards.count(plus_two)
    }

    pub fn speed_bonus(&self) -> u8 {
        self.boosted(Upgrade::Booster, FriendshipCard::Speed)
    }

    pub fn combat_bonus(&self) -> u8 {
        self.boosted(Upgrade::Cannon, FriendshipCard::Combat)
    }
}

impl Position {
    /// The active player's cards, but for those that have had their one use this turn.
    pub(crate) fn unused_friendships(&self) -> Friendships {
        Friendships(self.player().friendships.0 & !(0b11 * self.used_cards.0))
    }

    /// Everyone's trade stations at an outpost.
    pub(crate) fn stations_at(&self, people: People) -> u8 {
        self.players.iter().map(|player| player.stations[people.index()]).sum()
    }

    /// S23: whether the active player has the freight pods for another station there.
    pub(crate) fn can_dock(&self, people: People) -> bool {
        self.player().count(Upgrade::Pod) > self.stations_at(people)
    }

    /// The copies of a card that nobody holds. Below 0 only in a position that `check` refuses.
    pub(crate) fn copies_left(&self, card: FriendshipCard) -> i8 {
        let held: u8 = self.players.iter().map(|player| player.friendships.count(card)).sum();
        card.copies() as i8 - held as i8
    }

    /// S28: whether the active player may levy a card from `seat`.
    pub(crate) fn can_be_levied(&self, seat: Seat) -> bool {
        self[seat].points > self.player().points && !self[seat].hand.is_empty()
    }
}

impl Starfarers {
    pub(crate) fn list_friendships(&self, position: &Position, menu: &mut Menu) {
        let docked = position.flight.and_then(|flight| flight.docked);
        let is_on_offer = |&card: &FriendshipCard| {
            Some(card.people()) == docked && position.copies_left(card) > 0
        };
        menu.allow_each(id::BEFRIEND, choices(FriendshipCard::ALL, is_on_offer));
    }

    /// The Diplomats' cards that are played while trading.
    #[inline]
    pub(crate) fn list_favors(&self, position: &Position, menu: &mut Menu) {
        let cards = position.unused_friendships();
        if cards.has(FriendshipCard::Fame) {
            menu.allow(id::BUY_FAME, position.player().hand.covers(FAME_COST));
        }
        if cards.has(FriendshipCard::Levy) {
            let ahead = choices(self.opponents(position), |seat| position.can_be_levied(seat));
            menu.allow_each(id::LEVY, choices(1..=6, |victims: u32| victims & !ahead == 0));
        }
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    /// S23: founds a station, which may take the marker. Its friendship card is picked next.
    pub fn found_station(&mut self, people: People) {
        let (seat, index) = (self.active, people.index());
        self[seat].stations[index] += 1;
        self.flight_mut().docked = Some(people);
        self.emit(Event::StationFounded { seat, people });
        let previous = self.markers[index];
        if previous.is_none_or(|holder| self[seat].stations[index] > self[holder].stations[index]) {
            self.markers[index] = Some(seat);
            self.emit(Event::MarkerTaken { seat, people, previous });
            if let Some(holder) = previous {
                self.score(holder, -MARKER_POINTS, PointCause::Marker);
            }
            self.score(seat, MARKER_POINTS, PointCause::Marker);
        }
    }

    pub fn befriend(&mut self, card: FriendshipCard) {
        self.player_mut().friendships.add(card);
        self.flight_mut().docked = None;
        self.emit(Event::FriendshipGained { seat: self.active, card });
    }

    pub fn buy_fame(&mut self) {
        self.used_cards.add(FriendshipCard::Fame);
        self.spend(self.active, FAME_COST, CardCause::Friendship);
        self.change_fame(self.active, 1);
    }

    pub fn levy(&mut self, victims: SeatSet) {
        self.used_cards.add(FriendshipCard::Levy);
        for seat in self.rules.opponents(self.position).filter(|&seat| victims.contains(seat)) {
            self.pending.push(TaskKind::Steal.by(seat));
        }
    }
}
