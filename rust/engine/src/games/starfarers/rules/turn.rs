//! Taking a step, and moving on to the next one that is due.

use std::ops::{Deref, DerefMut};

use crate::Sink;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::Spot;
use crate::games::starfarers::components::encounter_deck::Branch;
use crate::games::starfarers::components::pieces::Tile;
use crate::games::starfarers::components::resources::Cards;
use crate::games::starfarers::moves::events::{CardCause, Event};
use crate::games::starfarers::moves::kinds::Move;
use crate::games::starfarers::position::list::List;
use crate::games::starfarers::position::position::{Phase, Position, ShipStatus};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::friendship::Friendships;

/// Changes a position by the rules, and announces what happens.
pub struct Referee<'a, S> {
    pub rules: &'a Starfarers,
    pub position: &'a mut Position,
    pub sink: &'a mut S,
}

impl<S> Deref for Referee<'_, S> {
    type Target = Position;

    fn deref(&self) -> &Position {
        self.position
    }
}

impl<S> DerefMut for Referee<'_, S> {
    fn deref_mut(&mut self) -> &mut Position {
        self.position
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    #[inline(always)]
    pub fn emit(&mut self, event: Event) {
        self.sink.emit(|| event);
    }

    /// Redraws the chart after a change of sectors, discs, colonies or spaceports.
    pub fn rechart(&mut self) {
        self.chart = self.rules.chart(self.position);
    }

    /// Plays a legal move of `task`.
    #[inline(always)]
    pub fn play(&mut self, task: Task, mv: Move) {
        let (seat, is_bought) = (task.seat, task.kind == TaskKind::Trade);
        // Nothing but a discovery comes before a queued task.
        if !self.pending.is_empty() && !matches!(task.kind, TaskKind::Sector | TaskKind::Disc) {
            self.count_off(mv);
        }
        match mv {
            Move::RevealSector { tile, rotation } => self.reveal_sector(Tile::of(tile), rotation),
            Move::RevealDisc { disc } => self.reveal_disc(disc),
            Move::Draw { resource } => self.draw(seat, resource),
            Move::Roll { total } => self.roll(total),
            Move::Steal { resource } | Move::Donate { resource } => self.pass_card(seat, resource),
            Move::Shake { value } => self.shake(seat, value),
            Move::DrawEncounter { card } => self.draw_encounter(card),
            Move::End => self.end_turn(),
            Move::Launch => self.phase = Phase::Flight,
            Move::Stop => self.stop(),
            Move::Offer => self.open_offer(),
            // The same player goes on drafting, so there is nothing to settle.
            Move::Give { resource } => return self.draft_giving(seat, resource),
            Move::Ask { resource } => return self.draft_asking(seat, resource),
            Move::Propose => self.propose(seat),
            Move::Withdraw if seat == self.active => self.withdraw(),
            Move::Withdraw | Move::Decline => self.decline(seat),
            Move::Accept => self.accept(seat),
            Move::Counter => self.counter(seat),
            Move::Close { seat: partner } => self.close(partner),
            Move::Answer { yes } => self.answer(if yes { Branch::Yes } else { Branch::No }),
            Move::Gift { count } => self.answer(Branch::GIFTS[usize::from(count)]),
            Move::Pay { resource } => self.pay_due(resource),
            Move::Take { resource } => self.take(seat, resource),
            Move::Discard { resource } => {
                self.spend(seat, Cards::one(resource), CardCause::Discard)
            }
            Move::Rob { .. } => {}
            Move::Exchange { give, take } => self.exchange(give, take),
            Move::BuyFame => self.buy_fame(),
            Move::Levy { seats } => self.levy(seats),
            Move::Befriend { card } => self.befriend(card),
            Move::BuildUpgrade { upgrade } => self.build_upgrade(seat, upgrade, is_bought),
            Move::Scrap { upgrade } => self.scrap(seat, upgrade),
            Move::BuildSpaceport { at } => self.build_spaceport(seat, Spot::near(at), is_bought),
            Move::BuildShip { kind, at } => self.build_ship(task, kind, Spot::near(at)),
            Move::Ground { at } => self.ground(Spot::near(at)),
            Move::Found { at } => self.found(seat, Spot::near(at)),
            Move::Fly { origin, target } => self.fly(Spot::near(origin), Spot::near(target)),
            Move::Jump { origin, target } => self.jump(Spot::near(origin), Spot::near(target)),
        }
        let may_uncover = matches!(
            mv,
            Move::RevealSector { .. }
                | Move::RevealDisc { .. }
                | Move::Fly { .. }
                | Move::Jump { .. }
                | Move::BuildUpgrade { .. }
                | Move::Befriend { .. }
        );
        let keeps_ranges = task.kind == TaskKind::Fly && !matches!(mv, Move::Found { .. });
        self.move_on(may_uncover, keeps_ranges);
    }

    /// Takes one step off the first queued task. A robbery turns into the theft from its victim.
    fn count_off(&mut self, mv: Move) {
        let first = &mut self.pending[0];
        match mv {
            Move::Rob { seat } => *first = TaskKind::Steal.by(seat),
            _ if first.count > 1 => first.count -= 1,
            _ => self.pending.remove(0),
        }
    }

    /// Does all that needs neither a player nor chance, and notes the step that is due then.
    pub fn settle(&mut self) {
        self.move_on(true, false);
    }

    /// The same after one step, which tells what need not be looked at again.
    #[inline(always)]
    fn move_on(&mut self, may_uncover: bool, keeps_ranges: bool) {
        self.task = loop {
            if self.rules.is_over(self.position) {
                self.emit(Event::GameEnded { winner: self.rules.winner(self.position) });
                break None;
            }
            let discovery = if may_uncover { self.rules.discovery(self.position) } else { None };
            let due = match discovery {
                Some(discovery) => self.explore(discovery),
                None => self.advance(),
            };
            if due.is_some() {
                break due;
            }
        };
        let is_flying = self.task.is_some_and(|task| task.kind == TaskKind::Fly);
        if is_flying && !keeps_ranges {
            self.rules.plot_ranges(self.position);
        } else if !is_flying && !self.ranges.is_empty() {
            self.ranges = List::default();
        }
    }

    /// The step that is due, or `None` after doing something that may have changed which it is.
    #[inline(always)]
    fn advance(&mut self) -> Option<Task> {
        if let Some(&task) = self.pending.first() {
            if self.prepare(task) {
                return Some(task);
            }
            self.pending.remove(0);
            return None;
        }
        let due = match self.phase {
            Phase::Setup => return self.advance_setup(),
            Phase::Production => {
                self.phase = Phase::Trade;
                return None;
            }
            Phase::Trade if self.offer.is_some() => return self.advance_talks(),
            Phase::Flight if self.encounter.is_some() => return self.advance_encounter(),
            Phase::Roll => TaskKind::Roll,
            Phase::Trade => TaskKind::Trade,
            Phase::Flight => match self.flight {
                None => TaskKind::Shake,
                Some(flight) if flight.docked.is_some() => {
                    return Some(TaskKind::Befriend.by(self.active));
                }
                Some(_) => TaskKind::Fly,
            },
        };
        let places_ship = self.can_place_owed_ship() && !self.is_mid_move();
        Some(if places_ship { TaskKind::TradeShip } else { due }.by(self.active))
    }

    /// S31: whether a queued task can be done at all. This reads only what is public.
    fn prepare(&mut self, Task { kind, seat, .. }: Task) -> bool {
        match kind {
            TaskKind::Draw => self.stock_reserve(),
            TaskKind::Discard | TaskKind::Steal | TaskKind::Donate => !self[seat].hand.is_empty(),
            TaskKind::Rob => self.rules.opponents_with_cards(self.position) != 0,
            TaskKind::Take => self.rules.takeable(self.position) != 0,
            TaskKind::Upgrade => self.free_upgrades(seat) != 0,
            TaskKind::Scrap => self[seat].upgrade_total() > 0,
            TaskKind::Ground => self.groundable() != 0,
            _ => true,
        }
    }

    fn end_turn(&mut self) {
        self.player_mut().ships.iter_mut().for_each(|ship| ship.status = ShipStatus::Ready);
        (self.roll, self.flight) = (None, None);
        (self.offers_made, self.used_cards) = (0, Friendships::default());
        self.turn += 1;
        self.active = self.active.next(self.rules.players);
        self.start_turn();
    }

    pub fn start_turn(&mut self) {
        self.phase = Phase::Roll;
        if !self.rules.is_truncated(self.position) {
            self.emit(Event::TurnStarted { seat: self.active, turn: self.turn });
        }
    }
}
