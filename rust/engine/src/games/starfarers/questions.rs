//! What players of this game ask, and what its front end does.

use serde::{Deserialize, Serialize};

use super::board::{Hex, Intersection};
use super::components::{Cards, FriendshipCard, Friendships, Resource, Tile};
use super::game::Starfarers;
use super::moves::Move;
use super::position::{Position, Sector, TaskKind};
use super::rules::{Item, rates};
use crate::core::keyword::Keyword;
use crate::{Fault, Questions, Seat};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Distance {
        a: Intersection,
        b: Intersection,
    },
    Path {
        a: Intersection,
        b: Intersection,
        leg: bool,
    },
    Cost {
        item: Item,
    },
    Missing {
        seat: Seat,
        item: Item,
    },
    ExchangeRates {
        seat: Seat,
    },
    ExpectedIncome {
        seat: Seat,
    },
    /// The moves that an onlooker cannot rule out, if the legal ones are secret.
    Candidates {},
    /// The exchange rates of a player who holds and has used these cards.
    RatesWith {
        held: Vec<FriendshipCard>,
        used: Vec<FriendshipCard>,
    },
    /// The hexes that an intersection touches.
    HexesAt {
        at: Intersection,
    },
    /// What a tile would put on each hex of a slot: nothing, unless it is a system.
    PlanetsOf {
        tile: String,
        rotation: u8,
    },
    /// The kinds of task whose steps are secret.
    SecretTasks {},
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Lanes(Option<u8>),
    Path(Option<Vec<Intersection>>),
    Cards(Cards),
    /// In the order of the resources.
    Means([f64; 5]),
    Moves(Option<Vec<Move>>),
    Hexes(Vec<Hex>),
    Planets(Vec<Resource>),
    Tasks(Vec<TaskKind>),
}

impl Questions for Starfarers {
    type Question = Question;
    type Answer = Answer;

    fn answer(&self, position: &Position, question: Question) -> Result<Answer, Fault> {
        let seated = |seat: Seat| seat.within(self.players);
        Ok(match question {
            Question::Distance { a, b } => Answer::Lanes(self.distance(position, a, b)?),
            Question::Path { a, b, leg: false } => Answer::Path(self.path(position, a, b)?),
            Question::Path { a, b, leg: true } => Answer::Path(self.leg_path(position, a, b)?),
            Question::Cost { item } => Answer::Cards(item.cost()),
            Question::Missing { seat, item } => {
                Answer::Cards(position.missing(seated(seat)?, item.cost()))
            }
            Question::ExchangeRates { seat } => Answer::Cards(position.rates_of(seated(seat)?)),
            Question::ExpectedIncome { seat } => {
                Answer::Means(position.expected_income(seated(seat)?))
            }
            Question::Candidates {} => Answer::Moves(self.candidates(position)),
            Question::RatesWith { held, used } => {
                Answer::Cards(rates(one_each(&held), one_each(&used)))
            }
            Question::HexesAt { at } => Answer::Hexes(self.map.hexes_at(self.map.spot(at)?)),
            Question::PlanetsOf { tile, rotation } => {
                Answer::Planets(self.planets_of(&tile, rotation)?)
            }
            Question::SecretTasks {} => Answer::Tasks(self.secret_tasks(position)),
        })
    }
}

impl Starfarers {
    fn planets_of(&self, name: &str, rotation: u8) -> Result<Vec<Resource>, Fault> {
        let Tile::System(system) = Tile::of(self.map.kind_named(name)?) else {
            return Ok(Vec::new());
        };
        let sector = Sector { rotation, ..Sector::default() };
        let mut by_hex = vec![Resource::Ore; 3];
        for (planet, kind) in self.map.planets[usize::from(system)].iter().enumerate() {
            by_hex[sector.hex_of(planet)] = kind.resource;
        }
        Ok(by_hex)
    }
}

/// One copy of each card that is listed.
fn one_each(cards: &[FriendshipCard]) -> Friendships {
    let mut set = Friendships::default();
    FriendshipCard::ALL.iter().filter(|card| cards.contains(card)).for_each(|&card| set.add(card));
    set
}
