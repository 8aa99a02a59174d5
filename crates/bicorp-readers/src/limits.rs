//! Limits on input, far above real use, that keep a damaged file from taking the machine's memory or time.

use std::io::{self, Read};

/// Bytes of one document.
pub(crate) const MAX_DOCUMENT_BYTES: usize = 256 << 20;

/// Elements inside one another, in XML and HTML. Browsers stop at about twice this.
pub(crate) const MAX_NESTING: usize = 256;

/// Pairs from one dictionary entry, whose every name pairs with every translation.
pub(crate) const MAX_PAIRS_PER_ENTRY: usize = 10_000;

/// A file may decompress to this many times its size, or to this many bytes if that is more. Text compresses
/// about 4 to 1, and wordy XML 40 to 1.
const MAX_COMPRESSION_RATIO: u64 = 200;
const MIN_ALLOWANCE: u64 = 256 << 20;

/// The bytes that a file of `compressed` bytes may decompress to.
pub(crate) fn decompression_allowance(compressed: usize) -> u64 {
    MIN_ALLOWANCE.max(MAX_COMPRESSION_RATIO * compressed as u64)
}

pub(crate) fn decompression_limit_error() -> io::Error {
    let megabytes = MIN_ALLOWANCE >> 20;
    io::Error::other(format!(
        "it unpacks past the limit of {megabytes} MB or {MAX_COMPRESSION_RATIO} times its size"
    ))
}

/// Copies from a decompressor, and takes what it gave from `allowance`.
pub(crate) fn copy_within(from: impl Read, to: &mut impl io::Write, allowance: &mut u64) -> io::Result<()> {
    let copied = io::copy(&mut from.take(*allowance + 1), to)?;
    *allowance = allowance.checked_sub(copied).ok_or_else(decompression_limit_error)?;
    Ok(())
}

pub(crate) fn nesting_limit_error() -> String {
    format!("its elements nest past the limit of {MAX_NESTING}; export it again")
}

pub(crate) fn document_limit_error() -> String {
    format!("past the limit of {} MB for one document; split it", MAX_DOCUMENT_BYTES >> 20)
}
