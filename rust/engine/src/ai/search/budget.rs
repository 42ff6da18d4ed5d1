//! When a search ends.

use std::time::{Duration, Instant};

/// The most simulations in one search.
pub const MAX_SIMULATIONS: u32 = 100_000_000;

/// How long a search runs: a number of simulations, a time, or whichever ends first.
#[derive(Clone, Copy)]
pub struct Budget {
    pub(super) simulations: u32,
    time: Option<(Instant, Duration)>,
}

impl Budget {
    /// A budget whose clock starts now. With neither limit, it is `default` simulations.
    pub fn new(simulations: Option<u32>, time: Option<Duration>, default: u32) -> Budget {
        let simulations = simulations.unwrap_or(time.map_or(default, |_| MAX_SIMULATIONS));
        Budget { simulations, time: time.map(|time| (Instant::now(), time)) }
    }

    /// How much of it is gone after so many `simulations`: from 0, and at least 1 if all is.
    #[inline]
    pub(super) fn spent(&self, simulations: u32) -> f64 {
        if simulations >= self.simulations {
            return 1.0;
        }
        let time = self.time.map_or(0.0, |(began, time)| began.elapsed().div_duration_f64(time));
        time.max(f64::from(simulations) / f64::from(self.simulations))
    }

    /// The simulations that will be run, if that is known.
    pub(super) fn planned(&self) -> Option<u32> {
        self.time.is_none().then_some(self.simulations)
    }
}
