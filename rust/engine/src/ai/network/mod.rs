//! A small value network on a game's heuristics, which guides a search without leaving Rust.

mod judge;
mod layers;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

pub use judge::Judge;

use super::Strategy;
use crate::formats::input::check_version;
use crate::formats::record::versioned;
use crate::{Fault, ensure, quoted};
use layers::{Layer, Perceptron};

/// The version of a network's file.
const FORMAT: u32 = 1;
const MAX_BREADTH: usize = 4096;
const MAX_ROLLOUT_TURNS: u32 = 1000;
const MAX_SHARPNESS: f32 = 1000.0;

/// A small value network. From a seat's heuristics it gives the log of that seat's odds to win.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Network {
    format: u32,
    game: String,
    /// Whatever its maker wants known of it. It stays text, so that no number is rounded.
    #[serde(default = "no_notes")]
    notes: Box<RawValue>,
    /// How many of a leaf's moves it rates by where they lead. With 0 the game's ratings serve.
    breadth: usize,
    /// The logit of a move whose output is higher by 1.
    sharpness: f32,
    /// How many turns past the searched position are played quickly before it is asked.
    rollout_turns: u32,
    /// The names of some of the game's heuristics.
    inputs: Vec<String>,
    layers: Vec<Layer>,
    #[serde(skip)]
    perceptron: Perceptron,
}

impl Network {
    /// Reads a network's JSON. [`Network::prepare`] must follow.
    pub fn parse(text: &str) -> Result<Network, Fault> {
        let mut network: Network = versioned(text, "a network", FORMAT)?;
        serde_json::from_str::<Map<String, Value>>(network.notes.get())
            .map_err(|error| format!("notes: {error}"))?;
        for name in network.inputs.iter_mut().chain([&mut network.game]) {
            *name = name.trim().to_lowercase();
        }
        Ok(network)
    }

    /// The name of the game that it is for.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The text that [`Network::parse`] reads.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its numbers are finite")
    }

    /// Checks it against a game, and makes it ready to run under any of that game's options.
    pub fn prepare<R: Strategy>(&mut self, rules: &R) -> Result<(), Fault> {
        check_version("format", self.format, FORMAT)?;
        self.require_game::<R>()?;
        ensure!(self.breadth <= MAX_BREADTH, "breadth must be from 0 to {MAX_BREADTH}");
        let is_sharp = self.sharpness > 0.0 && self.sharpness <= MAX_SHARPNESS;
        ensure!(is_sharp, "sharpness must be above 0 and at most {MAX_SHARPNESS}");
        let most = MAX_ROLLOUT_TURNS;
        ensure!(self.rollout_turns <= most, "rollout_turns must be from 0 to {most}");
        Perceptron::check(&self.layers, self.inputs.len())?;

        let (names, mut layers) = (rules.heuristic_names(), self.layers.clone());
        let mut rows = vec![None; names.len()];
        for (input, row) in self.inputs.iter().zip(layers[0].weights.drain(..)) {
            let place = names.iter().position(|name| name == input);
            let place =
                place.ok_or_else(|| format!("{} has no heuristic {}", R::NAME, quoted(input)))?;
            ensure!(
                rows[place].replace(row).is_none(),
                "the input {} is named twice",
                quoted(input)
            );
        }
        let unused = vec![0.0; layers[0].biases.len()];
        layers[0].weights =
            rows.into_iter().map(|row| row.unwrap_or_else(|| unused.clone())).collect();
        self.perceptron = Perceptron::of(&layers);
        Ok(())
    }

    /// Refuses a game that it is not for.
    pub fn require_game<R: Strategy>(&self) -> Result<(), Fault> {
        ensure!(self.game == R::NAME, "the network is for {}, not {}", quoted(&self.game), R::NAME);
        Ok(())
    }

    /// The network's output for each row of inputs. A row holds all the game's heuristics.
    pub fn outputs<'a>(&self, rows: impl Iterator<Item = &'a [f32]>) -> Vec<f32> {
        let mut room = Default::default();
        rows.map(|row| self.perceptron.run(row, &mut room)).collect()
    }
}

fn no_notes() -> Box<RawValue> {
    RawValue::from_string("{}".into()).expect("it is JSON")
}
