//! Hashes that tell whether two inputs are the same, from one run to the next.

use std::fmt;
use std::hash::{Hash, Hasher};

use twox_hash::XxHash3_128;

/// 128 bits, so that different inputs never share one by accident.
pub fn fingerprint(value: &impl Hash) -> u128 {
    let mut hasher = Hasher128(XxHash3_128::new());
    value.hash(&mut hasher);
    hasher.0.finish_128()
}

/// The same for options, which hold floats and so cannot be hashed as they are.
pub fn fingerprint_of_options(options: &impl fmt::Debug) -> u128 {
    fingerprint(&format!("{options:?}"))
}

struct Hasher128(XxHash3_128);

impl Hasher for Hasher128 {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finish_128() as u64
    }
}
