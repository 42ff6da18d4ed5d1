//! Why a move that is not listed is refused.

use crate::core::reasons::{GAME_OVER, IMPOSSIBLE_OUTCOME, WRONG_PHASE};
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Intersection, Spot};
use crate::games::starfarers::components::encounter_deck::Branch;
use crate::games::starfarers::components::pieces::{FriendshipCard, ShipKind, Upgrade};
use crate::games::starfarers::components::resources::{Cards, Resource};
use crate::games::starfarers::moves::kinds::Move;
use crate::games::starfarers::position::position::{Bid, Phase, Position};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::building::SPACEPORT_COST;
use crate::games::starfarers::rules::friendship::FAME_COST;
use crate::games::starfarers::rules::reasons::{
    ALREADY_USED, BAD_OFFER, CARDS_SHORT, MOTHERSHIP_FULL, NO_FRIENDSHIP_CARD, NO_PIECE, NO_SHIP,
    OFF_BOARD, OFFER_LIMIT, SAME_RESOURCE, SITE_OCCUPIED, SUPPLY_EMPTY, WRONG_SEAT, WRONG_SITE,
};
use crate::{Illegal, Notation, Seat, SeatSet, refuse};

/// `Ok` if one rule has nothing against a move.
pub type Verdict = Result<(), Illegal>;

impl TaskKind {
    /// Whether `mv` is of a kind that this task is done with.
    pub(crate) fn admits(self, mv: Move) -> bool {
        use TaskKind::*;
        match mv {
            Move::RevealSector { .. } => self == Sector,
            Move::RevealDisc { .. } => self == Disc,
            Move::Draw { .. } => self == Draw,
            Move::Roll { .. } => self == Roll,
            Move::Steal { .. } => self == Steal,
            Move::Shake { .. } => self == Shake,
            Move::DrawEncounter { .. } => self == Encounter,
            Move::End => matches!(self, Trade | Fly),
            Move::Launch | Move::Offer | Move::Exchange { .. } => self == Trade,
            Move::BuyFame | Move::Levy { .. } => self == Trade,
            Move::Stop | Move::Fly { .. } | Move::Jump { .. } => self == Fly,
            Move::Give { .. } | Move::Ask { .. } | Move::Propose => self == Draft,
            Move::Withdraw => matches!(self, Draft | Close),
            Move::Accept | Move::Decline | Move::Counter => self == Respond,
            Move::Close { .. } => self == Close,
            Move::Answer { .. } => self == Answer,
            Move::Gift { .. } => self == Gift,
            Move::BuildUpgrade { .. } => matches!(self, Trade | Upgrade),
            Move::Scrap { .. } => self == Scrap,
            Move::Rob { .. } => self == Rob,
            Move::Ground { .. } => self == Ground,
            Move::Discard { .. } => self == Discard,
            Move::Pay { .. } => self == Pay,
            Move::Donate { .. } => self == Donate,
            Move::Take { .. } => self == Take,
            Move::Befriend { .. } => self == Befriend,
            Move::Found { .. } => matches!(self, Colony | Fly),
            Move::BuildSpaceport { .. } => matches!(self, Trade | Spaceport),
            Move::BuildShip { kind, .. } => {
                matches!(self, Trade | Ship) || self == TradeShip && kind == ShipKind::TradeShip
            }
        }
    }
}

impl Task {
    /// What is due, as a player would say it.
    fn in_words(self) -> String {
        let duty = match self.kind {
            TaskKind::Sector => return "a sector must be turned up".into(),
            TaskKind::Disc => return "a disc must be turned up".into(),
            TaskKind::Steal => "lose a random card",
            TaskKind::Draw => "draw from the reserve pile",
            TaskKind::Roll => "roll the dice",
            TaskKind::Shake => "shake the mothership",
            TaskKind::Encounter => "draw an encounter card",
            TaskKind::Colony => "found a colony",
            TaskKind::Spaceport => "build a spaceport",
            TaskKind::Ship => "build a ship",
            TaskKind::Upgrade => "build a free upgrade",
            TaskKind::Discard => "discard",
            TaskKind::Rob => "choose whom to rob",
            TaskKind::Take => "take a card from the supply",
            TaskKind::Trade => "trade, build or move on",
            TaskKind::Draft => "finish drafting an offer",
            TaskKind::Respond => "accept, decline or counter the offer",
            TaskKind::Close => "close or withdraw the offer",
            TaskKind::TradeShip => "place a free trade ship",
            TaskKind::Gift => "name the size of a gift",
            TaskKind::Answer => "answer yes or no",
            TaskKind::Pay => "pay a card",
            TaskKind::Donate => "donate a card",
            TaskKind::Scrap => "scrap an upgrade",
            TaskKind::Ground => "ground a ship",
            TaskKind::Befriend => "pick a friendship card",
            TaskKind::Fly => "move ships or end the turn",
        };
        format!("seat {} must {duty}", self.seat)
    }
}

impl Position {
    fn require_cards(&self, seat: Seat, cards: Cards) -> Verdict {
        let missing = cards.without(self[seat].hand);
        if !missing.is_empty() {
            refuse!(CARDS_SHORT, "this takes {cards}, and seat {seat} is short of {missing}");
        }
        Ok(())
    }

    fn require_supply(&self, resource: Resource) -> Verdict {
        if self.supply.count(resource) == 0 {
            refuse!(SUPPLY_EMPTY, "the supply has no {resource} left");
        }
        Ok(())
    }

    fn require_favor(&self, card: FriendshipCard) -> Verdict {
        if !self.player().friendships.has(card) {
            refuse!(NO_FRIENDSHIP_CARD, "seat {} does not have the `{card}` card", self.active);
        }
        if self.used_cards.has(card) {
            refuse!(ALREADY_USED, "the `{card}` card has already been used in this turn");
        }
        Ok(())
    }
}

impl Starfarers {
    /// The reason for refusing a move that is not listed.
    #[cold]
    pub(crate) fn refusal(&self, position: &Position, mv: Move) -> Illegal {
        let Some(task) = position.task else {
            return Illegal { reason: GAME_OVER, message: "the game is over".into() };
        };
        let is_admitted = task.kind.admits(mv);
        if is_admitted && task.kind.is_chance() {
            let message = format!("`{}` cannot happen here", self.write_move(mv));
            return Illegal { reason: IMPOSSIBLE_OUTCOME, message };
        }
        if is_admitted && let Err(illegal) = self.judge(position, task, mv) {
            return illegal;
        }
        debug_assert!(!is_admitted, "no rule is against {mv:?}");
        let message = format!("`{}` is out of place: {}", self.write_move(mv), task.in_words());
        Illegal { reason: WRONG_PHASE, message }
    }

    /// Puts a decision of the right kind to the rules, one by one, without the list of legal moves.
    pub(crate) fn judge(&self, position: &Position, task: Task, mv: Move) -> Verdict {
        let (seat, is_bought) = (task.seat, task.kind == TaskKind::Trade);
        let pay = |cost| if is_bought { position.require_cards(seat, cost) } else { Ok(()) };
        match mv {
            Move::Launch if position.player().ships.is_empty() => {
                refuse!(NO_SHIP, "seat {seat} has no ship, and so can only end the turn")
            }
            Move::End if is_bought && !position.player().ships.is_empty() => {
                refuse!(WRONG_PHASE, "seat {seat} has a ship, and must launch before the turn ends")
            }
            Move::Discard { resource } | Move::Pay { resource } | Move::Donate { resource } => {
                position.require_cards(seat, Cards::one(resource))
            }
            Move::Take { resource } => {
                if self.swapped_away(position).is_some_and(|paid| paid.count(resource) > 0) {
                    refuse!(SAME_RESOURCE, "the swap is for other resources than {resource}");
                }
                position.require_supply(resource)
            }
            Move::Exchange { give, take } => {
                if give == take {
                    refuse!(SAME_RESOURCE, "{give} can only be exchanged for another resource");
                }
                pay(Cards::of(position.rates().count(give), give))?;
                position.require_supply(take)
            }
            Move::Gift { count: 4.. } => refuse!(BAD_OFFER, "a gift is at most 3 cards"),
            Move::Gift { count } => self.judge_answer(position, Branch::GIFTS[usize::from(count)]),
            Move::Answer { yes: true } => self.judge_answer(position, Branch::Yes),
            Move::Rob { seat: victim } => self.require_victim(position, victim),
            Move::BuyFame => {
                position.require_favor(FriendshipCard::Fame).and_then(|()| pay(FAME_COST))
            }
            Move::Levy { seats } => self.judge_levy(position, seats),
            Move::Befriend { card } => {
                if position.flight.and_then(|flight| flight.docked) != Some(card.people()) {
                    refuse!(NO_FRIENDSHIP_CARD, "`{card}` is a card of the {}", card.people());
                }
                if position.copies_left(card) == 0 {
                    refuse!(NO_FRIENDSHIP_CARD, "no `{card}` card is left");
                }
                Ok(())
            }
            Move::Scrap { upgrade } if position[seat].count(upgrade) == 0 => {
                refuse!(NO_PIECE, "seat {seat} has no {upgrade}")
            }
            Move::BuildUpgrade { upgrade } => {
                judge_upgrade(position, seat, upgrade).and_then(|()| pay(upgrade.cost()))
            }
            Move::BuildSpaceport { at } => {
                self.judge_spaceport(position, seat, at).and_then(|()| pay(SPACEPORT_COST))
            }
            Move::BuildShip { kind, at } => {
                self.judge_ship(position, seat, kind, at).and_then(|()| pay(kind.cost()))
            }
            Move::Found { at } if task.kind == TaskKind::Colony => self.judge_founder(position, at),
            Move::Ground { at } => self.judge_grounding(position, at),
            _ if task.kind == TaskKind::Fly => self.judge_flight(position, mv),
            _ => self.judge_talk(position, seat, mv),
        }
    }

    fn judge_talk(&self, position: &Position, seat: Seat, mv: Move) -> Verdict {
        let Bid { give, ask, .. } = position.bid(seat);
        match mv {
            Move::Offer if position.offers_made >= self.options.offers_per_turn => {
                let limit = self.options.offers_per_turn;
                refuse!(OFFER_LIMIT, "no offer is left: the limit is {limit} a turn")
            }
            Move::Offer | Move::Counter if position[seat].hand.is_empty() => {
                refuse!(CARDS_SHORT, "seat {seat} has no card to offer")
            }
            Move::Offer if self.opponents_with_cards(position) == 0 => {
                refuse!(BAD_OFFER, "no opponent has a card to trade")
            }
            Move::Give { resource } if ask.count(resource) > 0 => {
                refuse!(SAME_RESOURCE, "the offer already asks for {resource}")
            }
            Move::Give { resource } => position.require_cards(seat, give.and(1, resource)),
            Move::Ask { resource } if give.count(resource) > 0 => {
                refuse!(SAME_RESOURCE, "the offer already gives {resource}")
            }
            Move::Ask { .. } if ask.total() >= self.asking_limit(position, seat) => {
                refuse!(BAD_OFFER, "no partner has more cards than the {} asked for", ask.total())
            }
            Move::Propose if give.is_empty() || ask.is_empty() => {
                refuse!(BAD_OFFER, "an offer must both give and ask for a card")
            }
            Move::Accept => position.require_cards(seat, position.bid(position.active).ask),
            Move::Close { seat: partner } => {
                self.require_opponent(position, partner)?;
                if !position.has_terms(partner) {
                    refuse!(WRONG_SEAT, "seat {partner} has declined");
                }
                position.require_cards(seat, position.bid(partner).ask)
            }
            _ => Ok(()),
        }
    }

    fn judge_answer(&self, position: &Position, answer: Branch) -> Verdict {
        let question = position.encounter.and_then(|encounter| self.open_question(&encounter));
        let price = question.map_or(0, |question| question.price(answer));
        let (seat, held) = (position.active, position.player().hand.total());
        if price > held {
            refuse!(CARDS_SHORT, "seat {seat} cannot pay {price} from a hand of {held}");
        }
        Ok(())
    }

    fn require_opponent(&self, position: &Position, seat: Seat) -> Verdict {
        if !self.opponents(position).any(|opponent| opponent == seat) {
            refuse!(WRONG_SEAT, "seat {seat} is not an opponent of seat {}", position.active);
        }
        Ok(())
    }

    fn require_victim(&self, position: &Position, seat: Seat) -> Verdict {
        self.require_opponent(position, seat)?;
        if position[seat].hand.is_empty() {
            refuse!(WRONG_SEAT, "seat {seat} has no card to lose");
        }
        Ok(())
    }

    fn judge_levy(&self, position: &Position, victims: SeatSet) -> Verdict {
        position.require_favor(FriendshipCard::Levy)?;
        if !matches!(victims.len(), 1 | 2) {
            refuse!(WRONG_SEAT, "a levy falls on one or two opponents");
        }
        for seat in victims.iter() {
            self.require_victim(position, seat)?;
            if position[seat].points <= position.player().points {
                refuse!(WRONG_SEAT, "seat {seat} has no more points than seat {}", position.active);
            }
        }
        Ok(())
    }

    pub(crate) fn require_spot(&self, at: Intersection) -> Result<Spot, Illegal> {
        self.atlas.spot(at).map_err(|message| Illegal { reason: OFF_BOARD, message })
    }

    fn judge_spaceport(&self, position: &Position, seat: Seat, at: Intersection) -> Verdict {
        let (at, player) = (self.require_spot(at)?, &position[seat]);
        if self.site_bit(at) & player.colonies & !player.spaceports == 0 {
            refuse!(WRONG_SITE, "seat {seat} has no colony on {at} that could become a spaceport");
        }
        if !player.has_shipyard() {
            refuse!(NO_PIECE, "seat {seat} has no shipyard left");
        }
        Ok(())
    }

    fn judge_ship(
        &self,
        position: &Position,
        seat: Seat,
        kind: ShipKind,
        at: Intersection,
    ) -> Verdict {
        let (at, player) = (self.require_spot(at)?, &position[seat]);
        if !player.has_transport() {
            refuse!(NO_PIECE, "seat {seat} has no transport left");
        }
        if player.cargo_left(kind) == 0 {
            let piece = if kind == ShipKind::ColonyShip { "colony" } else { "trade station" };
            refuse!(NO_PIECE, "seat {seat} has no {piece} left");
        }
        if !at.is_in(&position.chart.ports[seat.index()]) {
            refuse!(WRONG_SITE, "{at} is not a site of one of seat {seat}'s spaceports");
        }
        if position.players.iter().any(|player| player.ship_at(at).is_some()) {
            refuse!(SITE_OCCUPIED, "a ship stands on {at}");
        }
        Ok(())
    }

    fn judge_founder(&self, position: &Position, at: Intersection) -> Verdict {
        let at = self.require_spot(at)?;
        if !self.atlas.board.home_systems.iter().any(|home| home.corners.contains(&at)) {
            refuse!(WRONG_SITE, "{at} is not a colony site of a home system");
        }
        if !at.is_in(&position.chart.vacant) {
            refuse!(SITE_OCCUPIED, "{at} is taken");
        }
        Ok(())
    }
}

fn judge_upgrade(position: &Position, seat: Seat, upgrade: Upgrade) -> Verdict {
    if position.phase == Phase::Setup && position.free_upgrades(seat) >> upgrade.index() & 1 == 0 {
        refuse!(NO_PIECE, "no {upgrade} is left to pick");
    }
    if !position[seat].has_room_for(upgrade) {
        refuse!(MOTHERSHIP_FULL, "a mothership holds at most {} {upgrade}s", upgrade.limit());
    }
    Ok(())
}
