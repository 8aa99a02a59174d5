//! From the bytes of a file to its text and its records, within limits.

mod binary_table;
mod decode;
mod guarded;
mod limits;
pub(crate) mod packed;
mod records;
pub(crate) mod xml;

pub(crate) use decode::Decoded;
pub use decode::{Columns, Encoding, ReadOptions};
pub(crate) use guarded::guarded;
pub(crate) use limits::{DEEPEST_NESTING, LONGEST_DOCUMENT, MOST_PAIRS_OF_AN_ENTRY, nests_too_deep};
pub(crate) use packed::{checked_zip, extension, plain_name};
pub(crate) use records::Records;
