//! The rulebook. A chapter has its legal moves (`list_`), its refusals (`judge_`), its effects
//! (the methods of `Referee`) and its invariants (`check_`), in that order.
//!
//! Each file calls only those before it:
//!
//! 1. What all chapters use: `reasons`, `referee`, `seats`, `hands`, `costs`, `summary`, `scoring`.
//! 2. The chapters: `production`, `trade`, `building`, `stacks`, `exploration`, `friendship`,
//!    `ships`, `routes`, `colonies`, `encounters`, `flight`, `setup`, `chance`, `turn`.
//! 3. What only dispatches: `frequent`, `encoding`, `legal`, `refusal`, `apply`, `invariants`,
//!    `play`.

mod apply;
mod building;
mod chance;
mod colonies;
mod costs;
mod encoding;
mod encounters;
mod exploration;
mod flight;
mod frequent;
mod friendship;
mod hands;
mod invariants;
mod legal;
mod play;
mod production;
mod reasons;
mod referee;
mod refusal;
mod routes;
mod scoring;
mod seats;
mod setup;
mod ships;
mod stacks;
mod summary;
mod trade;
mod turn;

pub use self::costs::Item;
pub use self::encounters::MAX_ENCOUNTERS;
pub use self::exploration::Discovery;
pub use self::production::reserve_draws;
pub use self::scoring::Asset;
pub use self::trade::rates;
