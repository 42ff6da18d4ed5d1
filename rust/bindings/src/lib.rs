//! The Python module `astroludo._native`: conversions only, no rules.
//!
//! Each piece is written once for every game. Imports run from `python` to `typed` to `convert`.
//! `python/astroludo/_native.pyi` holds the types.

mod convert;
mod python;
mod typed;

use pyo3::prelude::*;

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
    const MAX_SIMULATIONS: u32 = astroludo_engine::ai::search::MAX_SIMULATIONS;
    #[pymodule_export]
    const MAX_BATCH: usize = astroludo_engine::ai::batch::MAX_BATCH;

    #[pymodule_export]
    use super::python::batch::PyBatch;
    #[pymodule_export]
    use super::python::bots::{choose_greedily, choose_randomly, rate_greedily, search};
    #[pymodule_export]
    use super::python::files::{check_record_size, read_record, toml_to_json};
    #[pymodule_export]
    use super::python::fuzzing::{biased_steps, fuzz, shrink};
    #[pymodule_export]
    use super::python::games::{reasons, register, spellings};
    #[pymodule_export]
    use super::python::guided::{PyGuided, PySelfPlay};
    #[pymodule_export]
    use super::python::network::PyNetwork;
    #[pymodule_export]
    use super::python::plain::DictRecipe;
    #[pymodule_export]
    use super::python::replay::PyReplay;
    #[pymodule_export]
    use super::python::rules::PyRules;
    #[pymodule_export]
    use super::python::state::{EngineState, PyState};
}
