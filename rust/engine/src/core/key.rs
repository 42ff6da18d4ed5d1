//! A position's hash, the same in every process.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_64;

/// Computes *keys*: hashes of positions that are the same in every process.
///
/// It gathers a position's bytes and hashes them at once, which is far faster than field by field.
pub struct Keys(Vec<u8>);

impl Default for Keys {
    fn default() -> Keys {
        Keys(Vec::with_capacity(1000))
    }
}

impl Keys {
    /// The key of `position`.
    #[inline]
    pub fn of(&mut self, position: &impl Hash) -> u64 {
        self.0.clear();
        position.hash(self);
        self.finish()
    }
}

impl Hasher for Keys {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    #[inline]
    fn finish(&self) -> u64 {
        xxh3_64(&self.0)
    }
}
