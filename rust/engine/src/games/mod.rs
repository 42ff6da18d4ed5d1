//! The four games, and the trait [`Game`] that each implements.

pub mod tabletop;

use crate::ai::{Observe, Strategy};
use crate::formats::Storable;
use crate::fuzzing::Bias;
use crate::{Questions, Scoring};

/// Declares each game's module, and [`each`].
macro_rules! games {
    ($($folder:ident::$rules:ident,)+) => {
        $(pub mod $folder;)+

        /// Each game's name, with what `T` makes of that game.
        pub fn each<T: PerGame>() -> Vec<(&'static str, T::Item)> {
            vec![$((<$folder::$rules as crate::Rules>::NAME, T::of::<$folder::$rules>())),+]
        }
    };
}

games! {
    carcassonne::Carcassonne,
    carcassonne_classic::CarcassonneClassic,
    constellations::Constellations,
    starfarers::Starfarers,
}

/// A game with all its parts. Through these it also has [`Rules`](crate::Rules),
/// [`Notation`](crate::Notation), [`Secrets`](crate::Secrets) and
/// [`FromOptions`](crate::formats::FromOptions).
pub trait Game: Storable + Observe + Strategy + Bias + Scoring + Questions {}

impl<G: Storable + Observe + Strategy + Bias + Scoring + Questions> Game for G {}

/// A function that is generic over the game, for [`each`] to call once for every game.
///
/// [`per_game!`](crate::per_game) is the short way to write one.
pub trait PerGame {
    /// What is made.
    type Item;

    /// Makes it for one game.
    fn of<G: Game>() -> Self::Item;
}

/// Lists each game's name with the value of `$item`, in which `$game` stands for its type.
///
/// ```
/// use astroludo_engine::per_game;
///
/// let revisions = per_game!(G => G::REVISION, u32);
/// assert!(revisions.contains(&("starfarers", 1)));
/// ```
#[macro_export]
macro_rules! per_game {
    ($game:ident => $item:expr, $type:ty) => {{
        struct Each;
        impl $crate::games::PerGame for Each {
            type Item = $type;

            fn of<$game: $crate::games::Game>() -> $type {
                $item
            }
        }
        $crate::games::each::<Each>()
    }};
}
