//! What players of one game ask that those of another would not.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Fault, Rules};

/// Queries that only one game has, such as a distance or a price.
///
/// Python reaches them all through one method, so a new one needs no code in the bindings.
pub trait Questions: Rules {
    /// An enum with a variant for each question, which Python names in snake case.
    type Question: DeserializeOwned;
    /// An untagged enum with a variant for each type of answer.
    type Answer: Serialize;

    /// Answers `question` about `position`. It fails if an argument, such as a seat, does not
    /// exist.
    fn answer(
        &self,
        position: &Self::Position,
        question: Self::Question,
    ) -> Result<Self::Answer, Fault>;
}
