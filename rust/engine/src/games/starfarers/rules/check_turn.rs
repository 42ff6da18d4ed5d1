//! The invariants of the set-up or turn in progress.

use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::map::SLOTS;
use crate::games::starfarers::components::encounter_deck::{Branch, DECK_SIZE, Effect};
use crate::games::starfarers::components::pieces::ShipKind;
use crate::games::starfarers::position::position::{
    Bid, Encounter, Flight, Moving, Phase, Position, ShipStatus, Stance,
};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::encounters::MAX_ENCOUNTERS;
use crate::games::starfarers::rules::flight::BLACK_BALL_SPEED;
use crate::games::starfarers::rules::setup::{STARTING_CARDS, STARTING_COLONIES};
use crate::{Fault, Seat, ensure};

impl Starfarers {
    pub(crate) fn check_turn(&self, position: &Position) -> Result<(), Fault> {
        let (phase, options) = (position.phase, &self.options);
        ensure!(
            position.turn <= options.max_turns,
            "the game has only {} turns",
            options.max_turns
        );
        ensure!(position.roll.is_none_or(|it| (2..=12).contains(&it)), "a roll is from 2 to 12");
        let limit = options.offers_per_turn;
        ensure!(position.offers_made <= limit, "a turn has at most {limit} offers");
        let has_traded = position.offers_made > 0 || !position.used_cards.is_empty();
        ensure!(phase >= Phase::Trade || !has_traded, "offers and cards are not used before trade");
        for card in position.used_cards.iter() {
            ensure!(position.player().friendships.has(card), "the used `{card}` card is not held");
        }
        ensure!(
            position.offer.is_none() || phase == Phase::Trade,
            "an offer needs the trade phase"
        );
        ensure!(
            position.flight.is_none() || phase == Phase::Flight,
            "`flight` needs the flight phase"
        );
        ensure!(
            position.encounter.is_none() || position.flight.is_some(),
            "an encounter needs `flight`"
        );
        for seat in Seat::all(self.players) {
            let is_flying = seat == position.active && position.flight.is_some();
            for ship in position[seat].ships.iter().filter(|it| it.status != ShipStatus::Ready) {
                ensure!(is_flying, "the ship on {} can be {} only in flight", ship.at, ship.status);
            }
        }
        for card in position.used_encounter_list() {
            let reshuffles = self.deck.effects(card, Branch::Start).contains(&Effect::Reshuffle);
            ensure!(!reshuffles, "encounter card {card} goes back into the deck at once");
        }
        position.pending.iter().try_for_each(|&task| self.check_pending(position, task))?;

        match (phase, position.flight) {
            (Phase::Setup, _) => self.check_setup(position),
            (Phase::Trade, _) if position.offer.is_some() => self.check_offer(position),
            (Phase::Flight, Some(flight)) => self.check_flight(position, flight),
            (Phase::Flight, None) if position.player().ships.is_empty() => {
                Err("a player without a ship has no flight".into())
            }
            _ => Ok(()),
        }
    }

    fn check_pending(
        &self,
        position: &Position,
        Task { kind, seat, count }: Task,
    ) -> Result<(), Fault> {
        use TaskKind::*;
        let is_active = seat.within(self.players)? == position.active;
        let fits = match (position.phase, kind) {
            (Phase::Production, Discard | Draw | Take) => true,
            (Phase::Production, Rob) => is_active,
            (Phase::Production | Phase::Trade, Steal) => !is_active && position.offer.is_none(),
            (Phase::Flight, Encounter) => {
                let has_room =
                    position.flight.is_some_and(|it| it.encounters_drawn < MAX_ENCOUNTERS);
                is_active && has_room && position.encounter.is_none() && position.pending.len() == 1
            }
            (Phase::Flight, _) if position.encounter.is_none() => false,
            (Phase::Flight, Take | Upgrade | Ground) => is_active,
            (Phase::Flight, Steal | Donate) => !is_active,
            (Phase::Flight, Scrap) => true,
            _ => false,
        };
        ensure!(fits, "a `{kind}` task for seat {seat} cannot be pending here");
        let most = match kind {
            Discard => 50,
            Draw | Take => 2,
            _ => 1,
        };
        ensure!((1..=most).contains(&count), "a `{kind}` task cannot have a count of {count}");
        Ok(())
    }

    fn check_setup(&self, position: &Position) -> Result<(), Fault> {
        let is_first_turn = position.turn == 0 && position.active == Seat(0);
        ensure!(
            is_first_turn && position.used_encounters == 0,
            "set-up comes before the first turn"
        );
        let placed = position.players.iter().map(|it| it.colonies.count_ones() as usize).sum();
        ensure!(placed == 0 || self.discovery(position).is_none(), "the board is laid out first");
        for seat in Seat::all(self.players) {
            let player = &position[seat];
            let due = self.founders().take(placed).filter(|&founder| founder == seat).count();
            let is_in_turn = player.colonies.count_ones() as usize == due
                && player.colonies.trailing_zeros() as usize >= 3 * SLOTS;
            ensure!(is_in_turn, "seat {seat}'s colonies do not fit the founding rounds");
            let is_modest = player.spaceports.count_ones() <= 1
                && player.ships.len() <= 1
                && player.ships.iter().all(|it| it.at.is_in(&position.chart.ports[seat.index()]))
                && player.upgrade_total() <= 1
                && player.hand.total() <= STARTING_CARDS
                && (player.fame, player.owed_trade_ships) == (1, 0)
                && player.friendships.is_empty();
            ensure!(is_modest, "seat {seat} has something that set-up does not give");
        }
        let mut is_done_so_far = placed == STARTING_COLONIES * self.players;
        for (task, is_done) in self.last_setup_steps(position) {
            let is_begun = is_done || task.kind == TaskKind::Draw && task.count < STARTING_CARDS;
            let Task { kind, seat, .. } = task;
            ensure!(is_done_so_far || !is_begun, "seat {seat}'s `{kind}` step is out of order");
            is_done_so_far &= is_done;
        }
        Ok(())
    }

    fn check_offer(&self, position: &Position) -> Result<(), Fault> {
        ensure!(position.offers_made > 0, "an open offer counts in `offers_made`");
        let offer = position.bid(position.active);
        let is_open = matches!(offer.stance, Stance::Drafting | Stance::Proposed);
        ensure!(is_open, "the active player's offer is being drafted or has been proposed");
        let mut has_had_turn = true;
        for seat in self.everyone(position) {
            let Bid { stance, give, ask } = position.bid(seat);
            ensure!(
                has_had_turn || stance == Stance::Waiting,
                "seat {seat} has answered out of turn"
            );
            has_had_turn = !matches!(stance, Stance::Waiting | Stance::Drafting);
            ensure!(position[seat].hand.covers(give), "seat {seat} offers cards that it lacks");
            let is_draft =
                give.kinds() & ask.kinds() == 0 && ask.total() <= self.asking_limit(position, seat);
            let fits = match stance {
                Stance::Waiting | Stance::Declined => give.is_empty() && ask.is_empty(),
                Stance::Accepted => (give, ask) == (offer.ask, offer.give),
                Stance::Drafting => is_draft,
                Stance::Proposed => is_draft && !give.is_empty() && !ask.is_empty(),
            };
            ensure!(fits, "seat {seat} cannot have the stance `{stance}` with {give} for {ask}");
        }
        Ok(())
    }

    fn check_flight(&self, position: &Position, flight: Flight) -> Result<(), Fault> {
        ensure!((BLACK_BALL_SPEED..=5).contains(&flight.base_speed), "a base speed is from 3 to 5");
        ensure!(flight.encounters_drawn <= MAX_ENCOUNTERS, "a flight has at most 20 encounters");
        if position.encounter.is_some() || !position.pending.is_empty() {
            let has_moved = position.player().ships.iter().any(|it| it.status == ShipStatus::Moved);
            ensure!(!has_moved && flight.docked.is_none(), "an encounter comes before any move");
        }
        if let Some(moving) = flight.moving {
            ensure!(flight.docked.is_none(), "no ship is moving while a friendship card is picked");
            self.check_moving(position, moving)?;
        }
        position.encounter.map_or(Ok(()), |encounter| self.check_encounter(position, encounter))
    }

    fn check_moving(&self, position: &Position, moving: Moving) -> Result<(), Fault> {
        let (at, player) = (moving.at, position.player());
        let ship = player.ship_at(at).map(|slot| player.ships[slot]);
        let Some(ship) = ship.filter(|ship| ship.status == ShipStatus::Moved) else {
            return Err(format!("`moving` needs a ship on {at} whose status is `moved`"));
        };
        ensure!(moving.speed_left < position.speed(), "the ship on {at} has too much speed left");
        let is_site =
            |site| ship.kind == ShipKind::ColonyShip && position.chart.colony_sites.contains(site);
        ensure!(
            moving.left_site.is_none_or(|site| is_site(site.bit())),
            "`left_site` must be the colony site that a colony ship has left"
        );
        ensure!(
            position.remembered(moving) == Some(moving),
            "the move of the ship on {at} is over, which `moving` does not show"
        );
        let ends = position.ends(ship.kind, moving);
        ensure!(
            self.can_end_within(position, at, moving.speed_left, ends),
            "the ship on {at} can end its move nowhere"
        );
        Ok(())
    }

    fn check_encounter(&self, position: &Position, encounter: Encounter) -> Result<(), Fault> {
        let Encounter { card, branch, step, due, paid, taken, shake } = encounter;
        ensure!((1..=DECK_SIZE).contains(&card), "there is no encounter card {card}");
        ensure!(!position.has_used_encounter(card), "encounter card {card} has been used");
        ensure!(self.deck.has(card, branch), "encounter card {card} has no branch `{branch}`");
        let effects = self.deck.effects(card, branch).len();
        ensure!(usize::from(step) <= effects, "branch `{branch}` has only {effects} effects");

        let hand = position.player().hand;
        let opening = self.deck.question(card, Branch::Start);
        let price = opening.filter(|it| it.answers().contains(&branch)).map(|it| it.price(branch));
        let is_paid_right = match price {
            Some(price) => paid.total().checked_add(due) == Some(price),
            None => due == 0 && paid.total() <= if branch == Branch::Start { 0 } else { 3 },
        };
        ensure!(is_paid_right, "`paid` and `due` do not add up to the price of `{branch}`");
        ensure!(due <= hand.total() && hand.covers(taken), "the hand lacks cards of the encounter");
        if self.is_hidden(&encounter) {
            let is_untouched = step == 0 && taken.is_empty() && position.pending.is_empty();
            ensure!(is_untouched, "a card has no effect before it is answered and paid for");
        }
        if let Some(shake) = shake {
            let is_contest = matches!(self.next_effect(&encounter), Some(Effect::Contest(..)));
            ensure!(is_contest && (1..=5).contains(&shake), "`shake` is from 1 to 5, in a contest");
        }
        Ok(())
    }
}
