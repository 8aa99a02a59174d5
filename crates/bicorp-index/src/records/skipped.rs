//! Records that could not be read.

use serde::Serialize;

/// How many unreadable records, or documents in a wrong language, a warning lists for one input.
pub(crate) const MAX_LISTED_RECORDS: usize = 10;

/// A record that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// The file, or the line of a file.
    pub place: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Skipped {
    #[doc(hidden)]
    pub fn new(place: impl Into<String>, cause: impl Into<String>) -> Skipped {
        Skipped { place: place.into(), cause: cause.into() }
    }
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}: {}", self.place, self.cause)
    }
}

/// Warnings that name the first few, and count the rest.
pub fn skip_warnings(name: &str, skipped: &[Skipped]) -> Vec<String> {
    let named = skipped.iter().take(MAX_LISTED_RECORDS).map(|record| format!("{name}: skipped {record}"));
    let more = skipped.len().saturating_sub(MAX_LISTED_RECORDS);
    named.chain((more > 0).then(|| format!("{name}: skipped {more} more records"))).collect()
}
