//! What players of one game ask that those of another would not.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Fault, Rules};

/// A game's own questions, such as a distance or a price.
///
/// They all cross to Python by one method, so a new one needs no code in the bindings.
pub trait Questions: Rules {
    /// An enum with a variant for each question, which Python names in snake case.
    type Question: DeserializeOwned;
    /// An untagged enum with a variant for each type of answer.
    type Answer: Serialize;

    /// Answers from `position`. A fault is an argument that the game does not have.
    fn answer(
        &self,
        position: &Self::Position,
        question: Self::Question,
    ) -> Result<Self::Answer, Fault>;
}
