//! Dealing again all that one seat cannot see.

use crate::games::starfarers::components::{CARDS_PER_RESOURCE, Cards, DECK_SIZE};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::{Encounter, PUBLIC, Position};
use crate::{Rng, Seat};

/// Takes `count` random cards out of `cards`.
fn deal(cards: &mut Cards, count: u8, rng: &mut Rng) -> Cards {
    let before = *cards;
    for _ in 0..count {
        *cards -= Cards::one(cards.nth(rng.below(cards.total().into())));
    }
    before - *cards
}

impl Position {
    /// The cards outside the supply that `observer` cannot place in any hand.
    pub(super) fn unplaced(&self, observer: usize) -> Cards {
        let outside_supply = Cards::each(CARDS_PER_RESOURCE) - self.supply;
        self.knowledge.hands.iter().fold(outside_supply, |rest, known| rest - known[observer])
    }
}

impl Starfarers {
    /// Deals again what `seat` cannot see.
    pub(super) fn redeal(&self, position: &mut Position, seat: Seat, rng: &mut Rng) {
        let me = seat.index();
        let known = position.knowledge.hands.map(|hand| hand[me]);
        let mut unplaced = position.unplaced(me);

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
}
