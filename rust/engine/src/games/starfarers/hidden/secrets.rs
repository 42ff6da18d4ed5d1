//! What each seat knows for certain of the hidden cards, and dealing the rest again.

use crate::games::starfarers::Starfarers;
use crate::games::starfarers::components::encounter_deck::{Branch, DECK_SIZE};
use crate::games::starfarers::components::resources::{CARDS_PER_RESOURCE, Cards, Resource};
use crate::games::starfarers::moves::kinds::Move;
use crate::games::starfarers::position::position::{Encounter, Position, SEATS};
use crate::games::starfarers::rules::production::RESERVE_STOCK;
use crate::{Rng, Seat, SeatSet, Secret, Viewer};

/// The index of the onlooker among the observers, after the seats.
pub const PUBLIC: usize = SEATS;
/// The seats and the onlooker. An empty seat knows what the onlooker does.
pub const OBSERVERS: usize = SEATS + 1;

/// Bounds on the hidden cards, for each observer. A seat's bound on its own hand is that hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Knowledge {
    /// The least that a hand holds, by holder and then by observer.
    pub hands: [[Cards; OBSERVERS]; SEATS],
    /// The most that the reserve pile holds, by observer.
    pub reserve: [Cards; OBSERVERS],
}

impl Knowledge {
    /// No more than the rules tell.
    pub fn of_nothing() -> Knowledge {
        Knowledge { reserve: [RESERVE_STOCK; OBSERVERS], ..Knowledge::default() }
    }

    /// The observer whose knowledge a viewer may be shown.
    pub fn observer(viewer: Viewer) -> usize {
        viewer.as_seat().map_or(PUBLIC, |seat| seat.index().min(PUBLIC))
    }

    #[inline]
    pub fn gain(&mut self, seat: Seat, cards: Cards) {
        self.hands[seat.index()].iter_mut().for_each(|known| *known += cards);
    }

    #[inline]
    pub fn lose(&mut self, seat: Seat, cards: Cards) {
        self.hands[seat.index()].iter_mut().for_each(|known| *known = known.without(cards));
    }

    /// Everyone learns that `seat` holds `cards`.
    #[inline]
    pub fn show(&mut self, seat: Seat, cards: Cards) {
        self.hands[seat.index()].iter_mut().for_each(|known| *known = known.max(cards));
    }

    pub fn restock(&mut self, cards: Cards) {
        self.reserve = [cards; OBSERVERS];
    }

    pub fn draw(&mut self, seat: Seat, resource: Resource) {
        self.hands[seat.index()][seat.index()] += Cards::one(resource);
        self.reserve[seat.index()] -= Cards::one(resource);
    }

    /// A card passes face down from a hand of `hand_size`.
    pub fn pass(&mut self, giver: Seat, hand_size: u8, receiver: Seat, resource: Resource) {
        for observer in 0..OBSERVERS {
            let known = &mut self.hands[giver.index()][observer];
            let can_tell = known.count(resource) == hand_size;
            if can_tell || observer == giver.index() || observer == receiver.index() {
                *known = known.without(Cards::one(resource));
                self.hands[receiver.index()][observer] += Cards::one(resource);
            } else {
                *known = known.without(Cards::each(1));
            }
        }
    }
}

/// Takes `count` random cards out of `cards`.
fn deal(cards: &mut Cards, count: u8, rng: &mut Rng) -> Cards {
    let before = *cards;
    for _ in 0..count {
        *cards -= Cards::one(cards.nth(rng.below(cards.total().into())));
    }
    before - *cards
}

impl Starfarers {
    pub(crate) fn secret_of(&self, position: &Position, mv: Move) -> Option<Secret> {
        let seat = position.task?.seat;
        let (witnesses, verb) = match mv {
            Move::Draw { .. } => (SeatSet::of(seat), "draw"),
            Move::Steal { .. } => (SeatSet::of(seat).with(position.active), "steal"),
            Move::Donate { .. } => (SeatSet::of(seat).with(position.active), "donate"),
            Move::DrawEncounter { .. } => (SeatSet::EMPTY, "encounter"),
            _ => return None,
        };
        Some(Secret { witnesses, masked: format!("{verb} ?") })
    }

    /// Deals again what `seat` cannot see.
    pub(crate) fn redeal(&self, position: &mut Position, seat: Seat, rng: &mut Rng) {
        let me = seat.index();
        let known = position.knowledge.hands.map(|hand| hand[me]);
        let outside_supply = Cards::each(CARDS_PER_RESOURCE) - position.supply;
        let mut unplaced = known.iter().fold(outside_supply, |rest, &cards| rest - cards);

        // The pile comes first, since only it has a limit for each resource.
        let mut eligible = unplaced.min(position.knowledge.reserve[me]);
        position.reserve = deal(&mut eligible, position.reserve.total(), rng);
        unplaced -= position.reserve;
        for (player, known) in position.players.iter_mut().zip(known) {
            let unknown = player.hand.total() - known.total();
            player.hand = known + deal(&mut unplaced, unknown, rng);
        }

        let knowledge = &mut position.knowledge;
        for other in (0..self.players).filter(|&other| other != me) {
            knowledge.reserve[other] = knowledge.reserve[PUBLIC];
            knowledge.hands.iter_mut().for_each(|hand| hand[other] = hand[PUBLIC]);
            knowledge.hands[other][other] = position.players[other].hand;
        }

        if let Some(encounter) = position.encounter.filter(|card| self.is_hidden(card)) {
            let alike = || (1..=DECK_SIZE).filter(|&card| self.could_be(position, encounter, card));
            let card = alike().nth(rng.below(alike().count() as u32) as usize);
            position.encounter = card.map(|card| Encounter { card, ..encounter });
        }
    }

    /// Whether `card` would have asked all that the hidden card has.
    fn could_be(&self, position: &Position, hidden: Encounter, card: u8) -> bool {
        let asks_alike =
            |branch| self.deck.question(card, branch) == self.deck.question(hidden.card, branch);
        !position.has_used_encounter(card)
            && asks_alike(Branch::Start)
            && (hidden.due > 0 || asks_alike(hidden.branch))
    }
}
