//! Limits on input, far above real use, that keep a damaged file from taking the machine's memory or time.

use std::io::{self, Read};

/// Bytes of one document.
pub(crate) const LONGEST_DOCUMENT: usize = 256 << 20;

/// Elements inside one another, in XML and HTML. Browsers stop at about twice this.
pub(crate) const DEEPEST_NESTING: usize = 256;

/// Pairs from one dictionary entry, whose every name pairs with every translation.
pub(crate) const MOST_PAIRS_OF_AN_ENTRY: usize = 10_000;

/// A file may unpack to this many times its size, or to this many bytes if that is more. Text packs
/// about 4 to 1, and wordy XML 40 to 1.
const GREATEST_RATIO: u64 = 200;
const ALWAYS_UNPACKED: u64 = 256 << 20;

/// The bytes that a file of `packed` bytes may unpack to.
pub(super) fn most_unpacked(packed: usize) -> u64 {
    ALWAYS_UNPACKED.max(GREATEST_RATIO * packed as u64)
}

pub(super) fn unpacks_too_far() -> io::Error {
    let megabytes = ALWAYS_UNPACKED >> 20;
    io::Error::other(format!(
        "it unpacks past the limit of {megabytes} MB or {GREATEST_RATIO} times its size"
    ))
}

/// Copies from a decompressor, and takes what it gave from `allowance`.
pub(super) fn copy_within(from: impl Read, to: &mut impl io::Write, allowance: &mut u64) -> io::Result<()> {
    let copied = io::copy(&mut from.take(*allowance + 1), to)?;
    *allowance = allowance.checked_sub(copied).ok_or_else(unpacks_too_far)?;
    Ok(())
}

pub(crate) fn nests_too_deep() -> String {
    format!("its elements nest past the limit of {DEEPEST_NESTING}; export it again")
}
