//! What each seat may know.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::{Action, Rng, Rules, Seat, SeatSet, Viewer};

/// A step that only some seats see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    /// The seats that see the step's full text.
    pub witnesses: SeatSet,
    /// What everyone else reads, with `?` for the hidden part.
    pub masked: String,
}

/// What a game hides, and from whom. No method has a default, so none is forgotten.
pub trait Secrets: Rules {
    /// What one viewer may know of a position.
    type View: Debug + PartialEq + Serialize;

    /// What `viewer` may know.
    fn view(&self, position: &Self::Position, viewer: Viewer) -> Self::View;
    /// Who sees `mv` when it is played in `position`, if not everyone does.
    fn secret(&self, position: &Self::Position, mv: Self::Move) -> Option<Secret>;
    /// Blanks what `viewer` may not know. Whether an event occurs is never secret.
    fn redact(&self, event: &mut Self::Event, viewer: Viewer);
    /// The secret step that `event` makes public, if there is one.
    ///
    /// It applies to the latest step that begins with the same word.
    fn disclosed(&self, event: &Self::Event) -> Option<Self::Move>;
    /// Whether the effect of a legal decision depends on something that the mover cannot see.
    ///
    /// Previews and afterstates stop before such a decision's effects, as they stop before a draw.
    fn reveals(&self, position: &Self::Position, action: Action) -> bool;
    /// Deals again, at random, all that `seat` cannot see. The result depends only on what it can.
    fn determinize(&self, position: &mut Self::Position, seat: Seat, rng: &mut Rng);
}

/// A game with no secrets. Implementing this implements [`Secrets`] too.
pub trait NothingHidden: Rules {
    /// The whole position, as users read it.
    type View: Debug + PartialEq + Serialize;

    /// What everyone sees.
    fn open_view(&self, position: &Self::Position) -> Self::View;
}

impl<R: NothingHidden> Secrets for R {
    type View = <R as NothingHidden>::View;

    fn view(&self, position: &R::Position, _: Viewer) -> Self::View {
        self.open_view(position)
    }

    fn secret(&self, _: &R::Position, _: R::Move) -> Option<Secret> {
        None
    }

    fn redact(&self, _: &mut R::Event, _: Viewer) {}

    fn disclosed(&self, _: &R::Event) -> Option<R::Move> {
        None
    }

    fn reveals(&self, _: &R::Position, _: Action) -> bool {
        false
    }

    fn determinize(&self, _: &mut R::Position, _: Seat, _: &mut Rng) {}
}
