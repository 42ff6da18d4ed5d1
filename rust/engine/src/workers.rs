//! Threads for work that splits into independent pieces.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Fault, ensure};

/// The most threads that one call may ask for.
pub const MAX_THREADS: usize = 256;

/// The calling thread alone, or a pool of its own. No global pool is used, so `fork` is safe.
pub struct Workers(Option<ThreadPool>);

impl Workers {
    /// Starts the threads, unless one is enough.
    pub fn new(threads: usize) -> Result<Workers, Fault> {
        ensure!((1..=MAX_THREADS).contains(&threads), "threads must be from 1 to {MAX_THREADS}");
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        pool.transpose().map(Workers).map_err(|error| format!("cannot start threads: {error}"))
    }

    /// Runs `work` on every item, with its index.
    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        let work = |(index, item)| work(index, item);
        match &self.0 {
            Some(pool) => pool.install(|| items.par_iter_mut().enumerate().for_each(work)),
            None => items.iter_mut().enumerate().for_each(work),
        }
    }

    /// Runs `work` on the items of two slices that have the same index.
    pub fn for_each_pair<A: Send, B: Send>(
        &self,
        first: &mut [A],
        second: &mut [B],
        work: impl Fn(usize, &mut A, &mut B) + Sync,
    ) {
        let work = |(index, (a, b))| work(index, a, b);
        match &self.0 {
            Some(pool) => {
                pool.install(|| first.par_iter_mut().zip(second).enumerate().for_each(work))
            }
            None => first.iter_mut().zip(second).enumerate().for_each(work),
        }
    }

    /// What `find` gives for the lowest index below `len` for which it gives anything.
    pub fn find_first<T: Send>(
        &self,
        len: usize,
        find: impl Fn(usize) -> Option<T> + Sync,
    ) -> Option<T> {
        match &self.0 {
            Some(pool) => pool.install(|| (0..len).into_par_iter().find_map_first(&find)),
            None => (0..len).find_map(find),
        }
    }
}
