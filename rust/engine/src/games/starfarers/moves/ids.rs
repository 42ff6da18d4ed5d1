//! The action ids, and the moves that they stand for.

use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::Intersection;
use crate::games::starfarers::board::map::{Atlas, PLACES, SYSTEMS};
use crate::games::starfarers::components::encounter_deck::DECK_SIZE;
use crate::games::starfarers::components::pieces::{FriendshipCard, ShipKind, Tile, Upgrade};
use crate::games::starfarers::components::resources::Resource;
use crate::games::starfarers::moves::kinds::Move;
use crate::games::starfarers::position::position::{Position, TRANSPORTS};
use crate::{Action, Kind, Seat};

pub const END: Action = 0;
pub const LAUNCH: Action = 1;
pub const STOP: Action = 2;
pub const OFFER: Action = 3;
pub const PROPOSE: Action = 4;
pub const WITHDRAW: Action = 5;
pub const ACCEPT: Action = 6;
pub const DECLINE: Action = 7;
pub const COUNTER: Action = 8;
pub const YES: Action = 9;
pub const NO: Action = 10;
pub const BUY_FAME: Action = 11;
pub const GIFT: Action = 12;
pub const BUILD_UPGRADE: Action = GIFT + 4;
pub const SCRAP: Action = BUILD_UPGRADE + 3;
pub const ROB: Action = SCRAP + 3;
pub const CLOSE: Action = ROB + 3;
/// One for each set of one or two among three opponents.
pub const LEVY: Action = CLOSE + 3;
pub const GROUND: Action = LEVY + 6;
pub const GIVE: Action = GROUND + TRANSPORTS as Action;
pub const ASK: Action = GIVE + 5;
pub const DISCARD: Action = ASK + 5;
pub const PAY: Action = DISCARD + 5;
pub const DONATE: Action = PAY + 5;
pub const TAKE: Action = DONATE + 5;
pub const EXCHANGE: Action = TAKE + 5;
pub const BEFRIEND: Action = EXCHANGE + 25;

/// From here on, ids come in blocks of one for each intersection.
pub const FOUND: Action = BEFRIEND + FriendshipCard::ALL.len() as Action;
pub const BLOCK: Action = PLACES as Action;
pub const BUILD_SPACEPORT: Action = FOUND + BLOCK;
pub const BUILD_SHIP: Action = BUILD_SPACEPORT + BLOCK;
pub const FLY: Action = BUILD_SHIP + 2 * BLOCK;
pub const JUMP: Action = FLY + TRANSPORTS as Action * BLOCK;
pub const DECISIONS: Action = JUMP + TRANSPORTS as Action * BLOCK;

// Chance outcomes have ids of their own.
pub const ROLL: Action = 0;
pub const SHAKE: Action = ROLL + 11;
pub const DRAW: Action = SHAKE + 6;
pub const STEAL: Action = DRAW + 5;
pub const ENCOUNTER: Action = STEAL + 5;
pub const SECTOR: Action = ENCOUNTER + DECK_SIZE as Action;
pub const DISC: Action = SECTOR + 3 * SYSTEMS as Action + 5;

/// The id of a sector outcome. A system has one for each rotation.
pub fn sector_id(Kind(kind): Kind, rotation: u8) -> Action {
    SECTOR + Action::from(kind + 2 * kind.min(SYSTEMS as u8) + rotation)
}

/// The chance outcomes, by id.
pub fn outcomes(atlas: &Atlas) -> Vec<Move> {
    let resources = || Resource::ALL.iter().copied();
    let sectors = (0..Tile::KINDS).map(Kind).flat_map(|tile| {
        let rotations =
            if tile.index() < SYSTEMS { vec![Some(0), Some(1), Some(2)] } else { vec![None] };
        rotations.into_iter().map(move |rotation| Move::RevealSector { tile, rotation })
    });
    ((2..=12).map(|total| Move::Roll { total }))
        .chain((0..=5).map(|value| Move::Shake { value: (value > 0).then_some(value) }))
        .chain(resources().map(|resource| Move::Draw { resource }))
        .chain(resources().map(|resource| Move::Steal { resource }))
        .chain((1..=DECK_SIZE).map(|card| Move::DrawEncounter { card }))
        .chain(sectors)
        .chain(atlas.discs.iter().map(|&disc| Move::RevealDisc { disc }))
        .collect()
}

/// The decisions below [`FOUND`], by id, as far as they are the same in every position.
pub fn fixed_decisions() -> Vec<Option<Move>> {
    let resource = |offset: Action| Resource::ALL[usize::from(offset)];
    let upgrade = |offset: Action| Upgrade::ALL[usize::from(offset)];
    let decision = |id| {
        Some(match id {
            END => Move::End,
            LAUNCH => Move::Launch,
            STOP => Move::Stop,
            OFFER => Move::Offer,
            PROPOSE => Move::Propose,
            WITHDRAW => Move::Withdraw,
            ACCEPT => Move::Accept,
            DECLINE => Move::Decline,
            COUNTER => Move::Counter,
            YES | NO => Move::Answer { yes: id == YES },
            BUY_FAME => Move::BuyFame,
            GIFT..BUILD_UPGRADE => Move::Gift { count: (id - GIFT) as u8 },
            BUILD_UPGRADE..SCRAP => Move::BuildUpgrade { upgrade: upgrade(id - BUILD_UPGRADE) },
            SCRAP..ROB => Move::Scrap { upgrade: upgrade(id - SCRAP) },
            ROB..GIVE => return None,
            GIVE..ASK => Move::Give { resource: resource(id - GIVE) },
            ASK..DISCARD => Move::Ask { resource: resource(id - ASK) },
            DISCARD..PAY => Move::Discard { resource: resource(id - DISCARD) },
            PAY..DONATE => Move::Pay { resource: resource(id - PAY) },
            DONATE..TAKE => Move::Donate { resource: resource(id - DONATE) },
            TAKE..EXCHANGE => Move::Take { resource: resource(id - TAKE) },
            EXCHANGE..BEFRIEND => {
                let pair = id - EXCHANGE;
                Move::Exchange { give: resource(pair / 5), take: resource(pair % 5) }
            }
            BEFRIEND.. => Move::Befriend { card: FriendshipCard::ALL[usize::from(id - BEFRIEND)] },
        })
    };
    (0..FOUND).map(decision).collect()
}

impl Starfarers {
    /// The move that an id stands for here.
    #[inline]
    pub(crate) fn move_of(&self, position: &Position, id: Action) -> Option<Move> {
        if position.task?.kind.is_chance() {
            return self.outcomes.get(usize::from(id)).copied();
        }
        match self.decisions.get(usize::from(id)) {
            Some(&Some(mv)) => Some(mv),
            _ => self.pointing_move(position, id),
        }
    }

    /// A decision that points at an opponent, a ship or an intersection.
    #[inline]
    fn pointing_move(&self, position: &Position, id: Action) -> Option<Move> {
        let opponent = |offset: usize| self.opponents(position).nth(offset);
        let ship = |slot: Action| Some(position.player().ships.get(usize::from(slot))?.at.xy());
        let at = || self.atlas.board.intersections[usize::from((id - FOUND) % BLOCK)].xy();
        Some(match id {
            FLY..JUMP => Move::Fly { origin: ship((id - FLY) / BLOCK)?, target: at() },
            JUMP..DECISIONS => Move::Jump { origin: ship((id - JUMP) / BLOCK)?, target: at() },
            ROB..CLOSE => Move::Rob { seat: opponent((id - ROB).into())? },
            CLOSE..LEVY => Move::Close { seat: opponent((id - CLOSE).into())? },
            LEVY..GROUND => {
                let seats = ones((id - LEVY + 1).into()).map(opponent);
                Move::Levy { seats: seats.collect::<Option<_>>()? }
            }
            GROUND..GIVE => Move::Ground { at: ship(id - GROUND)? },
            FOUND..BUILD_SPACEPORT => Move::Found { at: at() },
            BUILD_SPACEPORT..BUILD_SHIP => Move::BuildSpaceport { at: at() },
            BUILD_SHIP..FLY => {
                let kind = ShipKind::ALL[usize::from((id - BUILD_SHIP) / BLOCK)];
                Move::BuildShip { kind, at: at() }
            }
            _ => return None,
        })
    }

    /// The id that stands for a move here, legal or not.
    pub(crate) fn id_of(&self, position: &Position, mv: Move) -> Option<Action> {
        if position.task?.kind.is_chance() {
            return Some(self.outcomes.iter().position(|&outcome| outcome == mv)? as Action);
        }
        let opponent = |seat: Seat| self.opponents(position).position(|other| other == seat);
        let spot = |at: Intersection| self.atlas.spot(at).ok();
        let ship = |at| position.player().ship_at(spot(at)?);
        let place = |at| Some(usize::from(self.atlas.place(spot(at)?)));
        let (first, offset) = match mv {
            Move::End => (END, 0),
            Move::Launch => (LAUNCH, 0),
            Move::Stop => (STOP, 0),
            Move::Offer => (OFFER, 0),
            Move::Propose => (PROPOSE, 0),
            Move::Withdraw => (WITHDRAW, 0),
            Move::Accept => (ACCEPT, 0),
            Move::Decline => (DECLINE, 0),
            Move::Counter => (COUNTER, 0),
            Move::Answer { yes } => (if yes { YES } else { NO }, 0),
            Move::BuyFame => (BUY_FAME, 0),
            Move::Gift { count: count @ 0..=3 } => (GIFT, count.into()),
            Move::BuildUpgrade { upgrade } => (BUILD_UPGRADE, upgrade.index()),
            Move::Scrap { upgrade } => (SCRAP, upgrade.index()),
            Move::Rob { seat } => (ROB, opponent(seat)?),
            Move::Close { seat } => (CLOSE, opponent(seat)?),
            Move::Levy { seats } if matches!(seats.len(), 1 | 2) => {
                let bits = seats.iter().map(|seat| Some(1 << opponent(seat)?));
                (LEVY, bits.sum::<Option<usize>>()? - 1)
            }
            Move::Ground { at } => (GROUND, ship(at)?),
            Move::Give { resource } => (GIVE, resource.index()),
            Move::Ask { resource } => (ASK, resource.index()),
            Move::Discard { resource } => (DISCARD, resource.index()),
            Move::Pay { resource } => (PAY, resource.index()),
            Move::Donate { resource } => (DONATE, resource.index()),
            Move::Take { resource } => (TAKE, resource.index()),
            Move::Exchange { give, take } => (EXCHANGE, 5 * give.index() + take.index()),
            Move::Befriend { card } => (BEFRIEND, card.index()),
            Move::Found { at } => (FOUND, place(at)?),
            Move::BuildSpaceport { at } => (BUILD_SPACEPORT, place(at)?),
            Move::BuildShip { kind, at } => (BUILD_SHIP, PLACES * kind.index() + place(at)?),
            Move::Fly { origin, target } => (FLY, PLACES * ship(origin)? + place(target)?),
            Move::Jump { origin, target } => (JUMP, PLACES * ship(origin)? + place(target)?),
            _ => return None,
        };
        Some(first + offset as Action)
    }
}
