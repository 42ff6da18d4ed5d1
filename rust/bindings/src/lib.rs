//! The Python module `astroludo._native`: conversions only, no rules.
//!
//! Each piece is written once against the `Rules` trait. `python/astroludo/_native.pyi` holds
//! the types.

mod ai;
mod arguments;
mod batch;
mod classes;
mod errors;
mod fuzzing;
mod moves;
mod objects;
mod playouts;
mod rules;
mod starfarers;
mod state;
mod typed_rules;
mod typed_state;

use astroludo_engine::core::keyword::Keyword;
use astroludo_engine::formats::record::{self, Record};
use astroludo_engine::formats::snapshot::write_options;
use astroludo_engine::{Error, Reason, formats::input, with_game};
use pyo3::prelude::*;

use arguments::Text;
use errors::OrRaise;

type RecordParts = (String, String, Option<String>, Vec<String>);

/// A record's game, its validated options, its start and its steps.
#[pyfunction]
fn read_record(py: Python<'_>, text: Text) -> PyResult<RecordParts> {
    let read = || {
        let record = Record::parse(&text.0)?;
        let options = with_game!(record.game, R => write_options(&record.rules::<R>()?));
        let options = options.ok_or_else(|| Error::Record(rules::unknown_game(&record.game)))?;
        let start = record.start.map(|start| input::json(start.get())).transpose();
        let start = start.map_err(|fault| Error::Record(format!("start: {fault}")))?;
        Ok::<_, Error>((
            record.game,
            options.to_string(),
            start.map(|it| it.to_string()),
            record.steps,
        ))
    };
    py.detach(read).or_raise()
}

/// Refuses the text of a record that is past the limits.
#[pyfunction]
fn check_record_size(text: Text) -> PyResult<()> {
    record::check_size(&text.0).or_raise()
}

/// A component file as JSON, the form in which options reach the engine.
#[pyfunction]
fn toml_to_json(text: Text) -> PyResult<String> {
    input::toml(&text.0).map(|document| document.to_string()).map_err(Error::Setup).or_raise()
}

/// The engine's reasons for a refusal, which Python's `Reason` must mirror.
#[pyfunction]
fn reasons() -> Vec<&'static str> {
    Reason::ALL.iter().map(|reason| reason.word()).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_DOCUMENT_BYTES: usize = astroludo_engine::formats::input::MAX_DOCUMENT_BYTES;
    #[pymodule_export]
    const MAX_RECORD_BYTES: usize = astroludo_engine::formats::record::MAX_BYTES;
    /// Benchmarks refuse to time a debug build.
    #[pymodule_export]
    const IS_DEBUG_BUILD: bool = cfg!(debug_assertions);

    #[pymodule_export]
    const MAX_SIMULATIONS: u32 = super::ai::MAX_SIMULATIONS;

    #[pymodule_export]
    use super::ai::{choose_greedily, choose_randomly, search};
    #[pymodule_export]
    use super::batch::PyBatch;
    #[pymodule_export]
    use super::fuzzing::{biased_steps, fuzz, shrink};
    #[pymodule_export]
    use super::rules::PyRules;
    #[pymodule_export]
    use super::starfarers::{flight_distance, flight_path};
    #[pymodule_export]
    use super::state::{EngineState, PyState};
    #[pymodule_export]
    use super::{check_record_size, read_record, reasons, toml_to_json};
}
