//! The legal decisions, as bit sets that can be counted without a list.

use arrayvec::ArrayVec;

use crate::collections::bits::BitSet;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Region, for_each_spot};
use crate::games::starfarers::board::map::Atlas;
use crate::games::starfarers::components::pieces::ShipKind;
use crate::games::starfarers::moves::ids::{self as id, BLOCK, FOUND};
use crate::games::starfarers::position::position::{Position, TRANSPORTS};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::{Action, Seat};

/// Decisions that differ only in their intersection.
struct Block {
    first: Action,
    len: u32,
    places: Region,
}

/// A set of decisions.
#[derive(Default)]
pub struct Menu {
    /// A bit for each id below [`FOUND`].
    plain: u128,
    /// Blocks by their first id, ascending. A flight has the most: founding, and each ship's legs
    /// and jumps.
    blocks: ArrayVec<Block, { 1 + 2 * TRANSPORTS }>,
    in_blocks: u32,
}

impl Menu {
    /// Adds one id if it is `legal`.
    #[inline]
    pub fn allow(&mut self, id: Action, legal: bool) {
        self.plain |= u128::from(legal) << id;
    }

    /// Adds an id for each bit of `choices`, counted from `first`.
    #[inline]
    pub fn allow_each(&mut self, first: Action, choices: impl Into<u128>) {
        self.plain |= choices.into() << first;
    }

    /// Adds the ids of `places` in the block that starts at `first`, above all blocks so far.
    #[inline]
    pub fn allow_at(&mut self, first: Action, places: Region) {
        let len = places.len();
        self.in_blocks += len;
        self.blocks.push(Block { first, len, places });
    }

    fn plain(&self) -> BitSet<2> {
        BitSet([self.plain as u64, (self.plain >> 64) as u64])
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.plain.count_ones() + self.in_blocks
    }

    /// The nth id, in the order that is quickest to count. There must be one.
    #[inline]
    pub fn nth(&self, n: u32, atlas: &Atlas) -> Action {
        let Some(mut n) = n.checked_sub(self.plain.count_ones()) else {
            return self.plain().nth(n) as Action;
        };
        for Block { first, len, places } in &self.blocks {
            match n.checked_sub(*len) {
                Some(rest) => n = rest,
                None => return first + atlas.place_of_bit(places.nth(n)),
            }
        }
        unreachable!("a menu holds as many ids as it counts")
    }

    pub fn contains(&self, id: Action, atlas: &Atlas) -> bool {
        let Some(offset) = id.checked_sub(FOUND) else {
            return self.plain >> id & 1 == 1;
        };
        let (block, spot) =
            (id - offset % BLOCK, atlas.board.intersections[usize::from(offset % BLOCK)]);
        self.blocks.iter().any(|it| it.first == block && spot.is_in(&it.places))
    }

    /// Visits the ids in ascending order.
    pub fn for_each(&self, atlas: &Atlas, mut visit: impl FnMut(Action)) {
        self.plain().for_each(|id| visit(id as Action));
        for &Block { first, places, .. } in &self.blocks {
            for_each_spot(places, |spot| visit(first + atlas.place(spot)));
        }
    }
}

/// A bit for each item that passes `test`.
#[inline]
pub fn choices<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> u32 {
    items
        .into_iter()
        .enumerate()
        .fold(0, |bits, (index, item)| bits | u32::from(test(item)) << index)
}

impl Starfarers {
    /// Adds the legal moves of a decision to `menu`.
    #[inline]
    pub(crate) fn list_decisions(&self, position: &Position, task: Task, menu: &mut Menu) {
        let Task { kind, seat, .. } = task;
        let hand = position[seat].hand;
        match kind {
            TaskKind::Colony => menu.allow_at(FOUND, self.free_home_sites(position)),
            TaskKind::Spaceport => self.list_spaceports(position, seat, menu),
            TaskKind::Ship => {
                self.list_ships(position, seat, ShipKind::ColonyShip, menu);
                self.list_ships(position, seat, ShipKind::TradeShip, menu);
            }
            TaskKind::TradeShip => self.list_ships(position, seat, ShipKind::TradeShip, menu),
            TaskKind::Upgrade => menu.allow_each(id::BUILD_UPGRADE, position.free_upgrades(seat)),
            TaskKind::Scrap => {
                menu.allow_each(id::SCRAP, choices(position[seat].upgrades, |count| count > 0));
            }
            TaskKind::Discard => menu.allow_each(id::DISCARD, hand.kinds()),
            TaskKind::Pay => menu.allow_each(id::PAY, hand.kinds()),
            TaskKind::Donate => menu.allow_each(id::DONATE, hand.kinds()),
            TaskKind::Take => menu.allow_each(id::TAKE, self.takeable(position)),
            TaskKind::Rob => menu.allow_each(id::ROB, self.opponents_with_cards(position)),
            TaskKind::Trade => {
                menu.allow(id::END, position.player().ships.is_empty());
                menu.allow(id::LAUNCH, !position.player().ships.is_empty());
                self.list_trades(position, menu);
                self.list_favors(position, menu);
                self.list_buildings(position, menu);
            }
            TaskKind::Draft | TaskKind::Respond | TaskKind::Close => {
                self.list_talks(position, task, menu);
            }
            TaskKind::Gift | TaskKind::Answer => self.list_answers(position, menu),
            TaskKind::Ground => menu.allow_each(id::GROUND, position.groundable()),
            TaskKind::Befriend => self.list_friendships(position, menu),
            TaskKind::Fly => self.list_flights(position, menu),
            TaskKind::Sector
            | TaskKind::Disc
            | TaskKind::Draw
            | TaskKind::Roll
            | TaskKind::Steal
            | TaskKind::Shake
            | TaskKind::Encounter => {}
        }
    }

    /// Whether an id is among the legal decisions or the possible outcomes.
    pub(crate) fn is_listed(&self, position: &Position, id: Action) -> bool {
        let Some(task) = position.task else { return false };
        if task.kind.is_chance() {
            let mut is_possible = false;
            self.list_outcomes(position, task, |outcome, _| is_possible |= outcome == id);
            return is_possible;
        }
        let mut menu = Menu::default();
        self.list_decisions(position, task, &mut menu);
        menu.contains(id, &self.atlas)
    }

    /// The seat `places` to the left of `seat`, at most once around the table.
    #[inline]
    pub(crate) fn left_of(&self, seat: Seat, places: usize) -> Seat {
        let index = seat.index() + places;
        Seat(if index >= self.players { index - self.players } else { index } as u8)
    }

    /// Everyone, leftward from the active player.
    #[inline]
    pub(crate) fn everyone(&self, position: &Position) -> impl Iterator<Item = Seat> + use<'_> {
        let active = position.active;
        (0..self.players).map(move |places| self.left_of(active, places))
    }

    /// The active player's opponents, leftward.
    #[inline]
    pub(crate) fn opponents(&self, position: &Position) -> impl Iterator<Item = Seat> + use<'_> {
        let active = position.active;
        (1..self.players).map(move |places| self.left_of(active, places))
    }

    /// A bit for each opponent who holds a card.
    pub(crate) fn opponents_with_cards(&self, position: &Position) -> u32 {
        choices(self.opponents(position), |seat| !position[seat].hand.is_empty())
    }
}
