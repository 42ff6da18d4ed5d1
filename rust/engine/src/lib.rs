//! Rules engines for three space board games, behind one trait.
//!
//! A game implements [`Rules`]. Everything else here ([`State`], records, playouts) is written
//! once against that trait.

pub mod ai;
pub mod collections;
pub mod core;
pub mod formats;
pub mod fuzzing;
pub mod games;

pub use self::core::error::{Error, Fault, Illegal, Reason};
pub use self::core::rng::Rng;
pub use self::core::rules::{Action, Actor, Bounds, Kind, Outcome, Rules, Secret, Sink};
pub use self::core::seat::{MAX_PLAYERS, Seat, SeatSet, Viewer};
pub use self::core::state::State;

/// Runs `$body` with `$rules` naming the [`Rules`] type of the game called `$name`.
///
/// This is the one list of games. It gives `None` for an unknown name.
#[macro_export]
macro_rules! with_game {
    ($name:expr, $rules:ident => $body:expr) => {
        $crate::with_game!($name, $rules => $body;
            $crate::games::carcassonne::Carcassonne,
            $crate::games::constellations::Constellations,
            $crate::games::starfarers::Starfarers
        )
    };
    ($name:expr, $rules:ident => $body:expr; $($game:ty),+) => {
        $(if $name == <$game as $crate::Rules>::NAME {
            type $rules = $game;
            Some($body)
        } else)+ {
            None
        }
    };
}
