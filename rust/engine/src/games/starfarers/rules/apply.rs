//! Hands each move to its chapter's effect.

use super::referee::Referee;
use crate::{Action, Sink};
use crate::games::starfarers::board::Spot;
use crate::games::starfarers::components::{Branch, Cards, Tile};
use crate::games::starfarers::moves::{CardCause, Event, Move, ids};
use crate::games::starfarers::position::{Phase, Task, TaskKind};

impl<S: Sink<Event>> Referee<'_, S> {
    /// Takes a legal step of `task`.
    #[inline(always)]
    pub fn play(&mut self, task: Task, id: Action) {
        // A leg goes straight from its id to its ship and spot, without coordinates in between.
        if task.kind == TaskKind::Fly
            && let Some((slot, place)) = ids::FLY.cell(id)
        {
            self.fly(slot, self.rules.map.board.intersections[place]);
            return self.move_on(true, true);
        }
        // Asking whether the task admits the move lets the compiler drop the others' effects.
        match self.rules.move_in(self.position, task, id) {
            Some(mv) if task.kind.admits(mv) => self.play_move(task, mv),
            _ => panic!("a legal step is a move of the task that is due"),
        }
    }

    #[inline(always)]
    fn play_move(&mut self, task: Task, mv: Move) {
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
            // The same player goes on trading or drafting, so there is nothing to settle.
            Move::Exchange { give, take } => return self.exchange(give, take),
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
            Move::BuyFame => self.buy_fame(),
            Move::Levy { seats } => self.levy(seats),
            Move::Befriend { card } => self.befriend(card),
            Move::BuildUpgrade { upgrade } => self.build_upgrade(seat, upgrade, is_bought),
            Move::Scrap { upgrade } => self.scrap(seat, upgrade),
            Move::BuildSpaceport { at } => self.build_spaceport(seat, Spot::near(at), is_bought),
            Move::BuildShip { kind, at } => self.build_ship(task, kind, Spot::near(at)),
            Move::Ground { at } => self.ground(Spot::near(at)),
            Move::Found { at } => self.found(seat, Spot::near(at)),
            Move::Fly { .. } => unreachable!("a leg is flown by its id"),
            Move::Jump { origin, target } => self.jump(Spot::near(origin), Spot::near(target)),
        }
        let may_uncover = matches!(
            mv,
            Move::RevealSector { .. }
                | Move::RevealDisc { .. }
                | Move::Jump { .. }
                | Move::BuildUpgrade { .. }
                | Move::Befriend { .. }
        );
        let keeps_ranges = task.kind == TaskKind::Fly && !matches!(mv, Move::Found { .. });
        self.move_on(may_uncover, keeps_ranges);
    }

    /// Takes one step off the first queued task. A robbery turns into the theft from its victim.
    #[inline(always)]
    fn count_off(&mut self, mv: Move) {
        let first = &mut self.pending[0];
        match mv {
            Move::Rob { seat } => *first = TaskKind::Steal.by(seat),
            _ if first.count > 1 => first.count -= 1,
            _ => _ = self.pending.remove(0),
        }
    }
}
