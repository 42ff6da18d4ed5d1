//! A whole state as versioned JSON: what Python's pickles hold.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::core::history::{Source, Step};
use crate::core::past::{Entry, told};
use crate::formats::record::{Record, step_error, versioned};
use crate::formats::snapshot::{Storable, read_position, write_position};
use crate::{Actor, Error, State};

/// The version of the pickle format.
pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pickle<E> {
    format: u32,
    position: Value,
    record: Record,
    /// The steps, from 0, at which the caller chose a chance outcome. `undo` stops at those.
    given: BTreeSet<usize>,
    /// What was seen before the record's start, if the state was determinized.
    prelude: Vec<Entry<E>>,
    seed: u64,
    draws: u64,
    manual_chance: bool,
}

/// The text that [`load`] turns into a copy of `state`.
pub fn dump<R: Storable>(state: &State<R>) -> String {
    let steps = state.history.steps();
    let pickle = Pickle {
        format: FORMAT,
        position: write_position(state.rules(), state.position()),
        record: Record::of(state),
        given: (0..steps.len()).filter(|&index| steps[index].source == Source::Given).collect(),
        prelude: state.earlier_entries(),
        seed: state.seed,
        draws: state.draws,
        manual_chance: state.manual_chance,
    };
    serde_json::to_string(&pickle).expect("the engine's own types are valid JSON")
}

/// Rebuilds a state by replaying its history, and checks the result against its position.
pub fn load<R: Storable>(rules: Arc<R>, text: &str) -> Result<State<R>, Error> {
    let pickle: Pickle<R::Event> = versioned(text, "a pickle", FORMAT).map_err(Error::Record)?;
    let position = read_position(&*rules, pickle.position).map_err(Error::Record)?;
    let mut state = pickle.record.opening(rules, pickle.seed)?;
    for (index, text) in pickle.record.steps.iter().enumerate() {
        let mv = state.rules().parse_move(text).map_err(Error::Notation);
        let action = mv.and_then(|mv| Ok(state.encode(mv)?));
        let action = action.map_err(|error| step_error(&state, text, error))?;
        let source = match state.actor() {
            Actor::Chance if pickle.given.contains(&index) => Source::Given,
            Actor::Chance => Source::Drawn,
            _ => Source::Decision,
        };
        state.take(Step { action, source }, &mut ());
    }
    if *state.position() != *position {
        return Err(Error::Record("the pickle's steps do not lead to its position".into()));
    }
    state.earlier = told(&pickle.prelude);
    (state.draws, state.manual_chance) = (pickle.draws, pickle.manual_chance);
    state.settle(&mut ());
    Ok(state)
}
