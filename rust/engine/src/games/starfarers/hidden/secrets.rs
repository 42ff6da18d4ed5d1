//! The steps and events that not everyone sees.

use super::view::View;
use crate::core::keyword::Keyword;
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::moves::{Event, Move, ids};
use crate::games::starfarers::position::{Position, TaskKind};
use crate::{Action, Rng, Seat, SeatSet, Secret, Secrets, Viewer};

impl Secrets for Starfarers {
    type View = View;

    fn view(&self, position: &Position, viewer: Viewer) -> View {
        self.view_for(position, viewer)
    }

    fn secret(&self, position: &Position, mv: Move) -> Option<Secret> {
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

    fn redact(&self, event: &mut Event, viewer: Viewer) {
        let (witnesses, resource) = match event {
            Event::ReserveDrawn { seat, resource } => (SeatSet::of(*seat), resource),
            Event::CardPassed { giver, receiver, resource } => {
                (SeatSet::of(*giver).with(*receiver), resource)
            }
            _ => return,
        };
        if !viewer.sees(witnesses) {
            *resource = None;
        }
    }

    fn disclosed(&self, event: &Event) -> Option<Move> {
        match *event {
            Event::EncounterRevealed { card, .. } => Some(Move::DrawEncounter { card }),
            _ => None,
        }
    }

    /// Only a decision that settles an answer does (S29): the card then asks again, or is shown.
    ///
    /// Hands and the pile come to light through chance or their holder's decision, and what lies
    /// face down on the board is undecided until a chance step.
    fn reveals(&self, position: &Position, action: Action) -> bool {
        position.encounter.is_some_and(|encounter| match self.open_question(&encounter) {
            Some(question) => (ids::answers(question).index(action))
                .is_some_and(|answer| question.price(question.answers()[answer]) == 0),
            None => encounter.due == 1,
        })
    }

    fn determinize(&self, position: &mut Position, seat: Seat, rng: &mut Rng) {
        self.redeal(position, seat, rng);
    }
}

impl Starfarers {
    /// The kinds of task whose steps some seats do not see. The game must not be over.
    pub(crate) fn secret_tasks(&self, position: &Position) -> Vec<TaskKind> {
        let moves = self.outcomes.iter().chain(self.decisions.iter().flatten());
        let secret: Vec<_> = moves.filter(|&&mv| self.secret(position, mv).is_some()).collect();
        let is_secret = |kind: &TaskKind| secret.iter().any(|&&mv| kind.admits(mv));
        TaskKind::ALL.iter().copied().filter(is_secret).collect()
    }
}
