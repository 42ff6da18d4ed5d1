//! The action ids, as a table of blocks. `docs/starfarers.md` has the same table for users.
//!
//! *Opponent* counts leftward from the active player, *ship* is an index into that player's ships,
//! and *place* one into the board's intersections.

use super::block::IdBlock;
use super::kinds::Move;
use crate::core::keyword::Keyword;
use crate::games::starfarers::board::{BoardMap, PLACES};
use crate::games::starfarers::components::{
    Branch, DECK_SIZE, FriendshipCard, Question, Resource, SYSTEMS, ShipKind, TRANSPORTS, Tile,
    Upgrade,
};
use crate::games::starfarers::position::SEATS;
use crate::{Action, Kind};

const RESOURCES: usize = Resource::ALL.len();
const UPGRADES: usize = Upgrade::ALL.len();
const OPPONENTS: usize = SEATS - 1;
/// The sets of one or two among three opponents.
pub const VICTIM_SETS: usize = 6;

/// Declares blocks as `first id => NAME[length]` or `NAME[rows][columns]`. A gap or an overlap
/// between them does not compile.
macro_rules! blocks {
    ($($(#[$doc:meta])* $first:literal => $name:ident $([$size:expr])+,)+) => {
        $($(#[$doc])* pub const $name: IdBlock = IdBlock::new($first, &[$($size),+]);)+
        const _: () = IdBlock::assert_adjacent(&[$($name),+]);
    };
}

pub const END: Action = 0;
pub const LAUNCH: Action = 1;
pub const STOP: Action = 2;
pub const OFFER: Action = 3;
pub const PROPOSE: Action = 4;
pub const WITHDRAW: Action = 5;
pub const ACCEPT: Action = 6;
pub const DECLINE: Action = 7;
pub const COUNTER: Action = 8;
/// Yes, then no.
pub const ANSWER: IdBlock = IdBlock::new(9, &[2]);
pub const BUY_FAME: Action = 11;

blocks! {
    12 => GIFT[Branch::GIFTS.len()],
    16 => BUILD_UPGRADE[UPGRADES],
    19 => SCRAP[UPGRADES],
    22 => ROB[OPPONENTS],
    25 => CLOSE[OPPONENTS],
    /// One more than the index has a bit for each opponent who is levied.
    28 => LEVY[VICTIM_SETS],
    34 => GROUND[TRANSPORTS],
    37 => GIVE[RESOURCES],
    42 => ASK[RESOURCES],
    47 => DISCARD[RESOURCES],
    52 => PAY[RESOURCES],
    57 => DONATE[RESOURCES],
    62 => TAKE[RESOURCES],
    /// By the resource given, then by the one taken.
    67 => EXCHANGE[RESOURCES][RESOURCES],
    92 => BEFRIEND[FriendshipCard::ALL.len()],
    /// From here on, every id names a place.
    109 => FOUND[PLACES],
    429 => BUILD_SPACEPORT[PLACES],
    749 => BUILD_SHIP[ShipKind::ALL.len()][PLACES],
    1389 => FLY[TRANSPORTS][PLACES],
    2349 => JUMP[TRANSPORTS][PLACES],
}

/// Every decision's id is below this.
pub const DECISIONS: Action = JUMP.end();

// Chance outcomes have ids of their own.
blocks! {
    /// From 2 to 12.
    0 => ROLL[11],
    /// Black, then 1 to 5.
    11 => SHAKE[6],
    17 => DRAW[RESOURCES],
    22 => STEAL[RESOURCES],
    27 => ENCOUNTER[DECK_SIZE as usize],
    /// By system, then by rotation.
    59 => SYSTEM[SYSTEMS][3],
    /// The outposts, then empty space.
    83 => OTHER_SECTOR[Tile::KINDS as usize - SYSTEMS],
}

/// The board's discs come last, from this id on.
pub const FIRST_DISC: Action = OTHER_SECTOR.end();

/// The id for turning up a tile. Only a system's rotation counts.
pub fn sector(tile: Kind, rotation: u8) -> Action {
    match tile.index().checked_sub(SYSTEMS) {
        None => SYSTEM.row(tile.index()).id(rotation),
        Some(other) => OTHER_SECTOR.id(other),
    }
}

/// The block of a question's answers, in the order of [`Question::answers`].
pub fn answers(question: Question) -> IdBlock {
    if question.asks_for_gift() { GIFT } else { ANSWER }
}

/// The move of an id in [`ROLL`].
#[inline(always)]
pub fn roll(id: Action) -> Move {
    Move::Roll { total: (id - ROLL.first) as u8 + 2 }
}

/// The move of an id in [`SHAKE`].
#[inline(always)]
pub fn shake(id: Action) -> Move {
    let sum = (id - SHAKE.first) as u8;
    Move::Shake { value: (sum > 0).then_some(sum) }
}

/// The move of an id in [`EXCHANGE`].
#[inline(always)]
pub fn exchange(id: Action) -> Move {
    let (give, take) = EXCHANGE.cell(id).expect("the id is that of an exchange");
    Move::Exchange { give: Resource::ALL[give], take: Resource::ALL[take] }
}

/// The chance outcomes, by id.
pub fn outcomes(map: &BoardMap) -> Vec<Move> {
    let sector = |tile: usize, rotation| Move::RevealSector { tile: Kind(tile as u8), rotation };
    (ROLL.ids().map(roll))
        .chain(SHAKE.ids().map(shake))
        .chain(Resource::ALL.iter().map(|&resource| Move::Draw { resource }))
        .chain(Resource::ALL.iter().map(|&resource| Move::Steal { resource }))
        .chain((1..=DECK_SIZE).map(|card| Move::DrawEncounter { card }))
        .chain((0..SYSTEMS).flat_map(|system| [0, 1, 2].map(|turn| sector(system, Some(turn)))))
        .chain(OTHER_SECTOR.indices().map(|other| sector(SYSTEMS + other, None)))
        .chain(map.discs.iter().map(|&disc| Move::RevealDisc { disc }))
        .collect()
}

/// The decisions below [`FOUND`], by id, but for those that name an opponent or a ship.
pub fn fixed_decisions() -> Vec<Option<Move>> {
    let mut moves = vec![None; FOUND.first.into()];
    for (id, mv) in [
        (END, Move::End),
        (LAUNCH, Move::Launch),
        (STOP, Move::Stop),
        (OFFER, Move::Offer),
        (PROPOSE, Move::Propose),
        (WITHDRAW, Move::Withdraw),
        (ACCEPT, Move::Accept),
        (DECLINE, Move::Decline),
        (COUNTER, Move::Counter),
        (BUY_FAME, Move::BuyFame),
    ] {
        moves[usize::from(id)] = Some(mv);
    }
    let mut fill = |block: IdBlock, mv: &dyn Fn(usize) -> Move| {
        block.indices().for_each(|index| moves[usize::from(block.id(index))] = Some(mv(index)));
    };
    fill(ANSWER, &|index| Move::Answer { yes: index == 0 });
    fill(GIFT, &|count| Move::Gift { count: count as u8 });
    fill(BUILD_UPGRADE, &|index| Move::BuildUpgrade { upgrade: Upgrade::ALL[index] });
    fill(SCRAP, &|index| Move::Scrap { upgrade: Upgrade::ALL[index] });
    fill(GIVE, &|index| Move::Give { resource: Resource::ALL[index] });
    fill(ASK, &|index| Move::Ask { resource: Resource::ALL[index] });
    fill(DISCARD, &|index| Move::Discard { resource: Resource::ALL[index] });
    fill(PAY, &|index| Move::Pay { resource: Resource::ALL[index] });
    fill(DONATE, &|index| Move::Donate { resource: Resource::ALL[index] });
    fill(TAKE, &|index| Move::Take { resource: Resource::ALL[index] });
    fill(EXCHANGE, &|index| exchange(EXCHANGE.id(index)));
    fill(BEFRIEND, &|index| Move::Befriend { card: FriendshipCard::ALL[index] });
    moves
}
