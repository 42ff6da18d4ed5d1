//! Rules engines for three space board games, behind one trait.
//!
//! A game implements [`Rules`]. Everything else here ([`State`], records, playouts) is written
//! once against that trait.

pub mod ai;
pub mod bits;
pub mod carcassonne;
pub mod constellations;
pub mod error;
pub mod fuzzing;
pub mod generator;
mod history;
pub mod input;
pub mod keyword;
pub mod notation;
pub mod pickle;
pub mod playouts;
pub mod record;
pub mod rules;
pub mod seat;
pub mod snapshot;
pub mod starfarers;
pub mod state;
pub mod tabletop;
mod transcript;
pub mod union_find;
pub mod workers;

pub use error::{Error, Fault, Illegal, Reason};
pub use generator::Generator;
pub use rules::{Action, Actor, Bounds, Kind, Outcome, Rules, Secret, Sink};
pub use seat::{MAX_PLAYERS, Seat, SeatSet, Viewer};
pub use state::State;

/// Runs `$body` with `$rules` naming the [`Rules`] type of the game called `$name`.
///
/// This is the one list of games. It gives `None` for an unknown name.
#[macro_export]
macro_rules! with_game {
    ($name:expr, $rules:ident => $body:expr) => {
        $crate::with_game!($name, $rules => $body;
            $crate::carcassonne::Carcassonne,
            $crate::constellations::Constellations,
            $crate::starfarers::Starfarers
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
