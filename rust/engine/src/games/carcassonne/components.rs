//! Tiles as their files describe them.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::core::keyword::Keyword;
use crate::games::tabletop::{Piece, PieceSet, Side};
use crate::{Fault, ensure};

/// The most symbols on one route, field or planet of a tile. Printed tiles have one.
pub(super) const MAX_SYMBOLS: usize = 8;

crate::keywords! {
    /// Whom a symbol helps in battle.
    pub enum Faction("symbol") {
        Rebel = "rebel",
        Empire = "empire",
        Hunter = "hunter",
    }
}

crate::keywords! {
    /// A player's meeples, in the default order of seats.
    pub enum Color("color") {
        Red = "red",
        Black = "black",
        Green = "green",
        White = "white",
        Orange = "orange",
    }
}

impl Color {
    /// C1: whom the color fights for.
    pub fn faction(self) -> Faction {
        match self {
            Color::Red | Color::Green => Faction::Rebel,
            Color::Black | Color::White => Faction::Empire,
            Color::Orange => Faction::Hunter,
        }
    }
}

crate::keywords! {
    /// What a meeple can stand on.
    pub enum FeatureKind("feature") {
        Route = "route",
        Field = "field",
        Planet = "planet",
    }
}

/// A validated set of tiles.
pub type TileSet = PieceSet<Tile>;

/// A kind of tile, unturned.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    name: String,
    #[serde(default = "crate::games::tabletop::one_copy")]
    count: u32,
    #[serde(default)]
    pub(super) routes: Vec<Part>,
    #[serde(default)]
    pub(super) fields: Vec<Part>,
    pub(super) planet: Option<Planet>,
}

/// A route or field on one tile.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub(super) sides: Sides,
    #[serde(default)]
    pub(super) symbols: Vec<Faction>,
}

/// The planet in a tile's center.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planet {
    #[serde(default)]
    pub(super) symbols: Vec<Faction>,
}

/// The sides that a part touches, in the order N, E, S, W. They are written as their letters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Sides(pub Vec<Side>);

impl From<Sides> for String {
    fn from(sides: Sides) -> String {
        sides.0.iter().map(|side| side.word()).collect()
    }
}

impl TryFrom<String> for Sides {
    type Error = Fault;

    fn try_from(letters: String) -> Result<Sides, Fault> {
        let mut sides = Vec::new();
        for letter in letters.chars().filter(|&letter| letter != ',' && !letter.is_whitespace()) {
            let side = Side::from_word(&letter.to_string())?;
            ensure!(!sides.contains(&side), "side {side} is named twice");
            sides.push(side);
        }
        ensure!(!sides.is_empty(), "a route or field must touch a side");
        sides.sort();
        Ok(Sides(sides))
    }
}

impl Piece for Tile {
    const NOUN: &'static str = "tile";
    const LIST_KEY: &'static str = "tiles";
    const SET_CLASS: &'static str = "TileSet";

    fn builtins() -> &'static [Arc<TileSet>] {
        static SETS: LazyLock<[Arc<TileSet>; 2]> = LazyLock::new(|| {
            [
                include_str!("../../../components/carcassonne-standin-1.toml"),
                include_str!("../../../components/carcassonne-classic-shapes.toml"),
            ]
            .map(TileSet::shipped)
        });
        &*SETS
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn count(&self) -> u32 {
        self.count
    }

    fn normalize(&mut self) -> Result<(), Fault> {
        self.name = self.name.trim().to_owned();
        let parts = || self.routes.iter().chain(&self.fields);
        for side in Side::CLOCKWISE {
            let claims = parts().filter(|part| part.sides.0.contains(&side)).count();
            ensure!(claims <= 1, "side {side} belongs to more than one route or field");
        }
        ensure!(
            self.routes.iter().all(|route| route.sides.0.len() <= 2),
            "a route touches one or two sides: enter each arm of a junction as its own route"
        );
        let planet = self.planet.iter().map(|planet| &planet.symbols);
        ensure!(
            parts().map(|part| &part.symbols).chain(planet).all(|it| it.len() <= MAX_SYMBOLS),
            "a route, field or planet bears at most {MAX_SYMBOLS} symbols"
        );
        Ok(())
    }
}
