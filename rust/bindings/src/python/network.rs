//! `_native.Network`.

use astroludo_engine::ai::Network;
use astroludo_engine::formats::options::read_options;
use astroludo_engine::games::Game;
use astroludo_engine::{Fault, per_game};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::games::named;
use crate::convert::arguments::Text;
use crate::convert::errors::setup_error;

/// A value network that is ready to run.
#[pyclass(frozen, name = "Network", module = "astroludo._native")]
pub struct PyNetwork {
    pub network: Network,
    /// How many heuristics its game has.
    #[pyo3(get)]
    width: usize,
}

fn prepare<R: Game>(mut network: Network) -> Result<PyNetwork, Fault> {
    let rules: R = read_options(serde_json::Map::new().into())?;
    network.prepare(&rules)?;
    Ok(PyNetwork { network, width: rules.heuristic_names().len() })
}

#[pymethods]
impl PyNetwork {
    #[new]
    fn new(text: Text) -> PyResult<PyNetwork> {
        type Prepare = fn(Network) -> Result<PyNetwork, Fault>;
        let network = Network::parse(&text.0).map_err(setup_error)?;
        let prepare = named(network.game(), per_game!(G => prepare::<G>, Prepare));
        prepare.and_then(|prepare| prepare(network)).map_err(setup_error)
    }

    fn to_json(&self) -> String {
        self.network.to_json()
    }

    /// For rows of heuristics, end to end.
    fn outputs<'py>(
        &self,
        rows: PyReadonlyArray1<'py, f32>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let outputs = self.network.outputs(rows.as_slice()?.chunks_exact(self.width));
        Ok(PyArray1::from_vec(rows.py(), outputs))
    }
}
