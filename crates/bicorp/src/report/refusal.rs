//! Why a request from the page has no answer.

use bicorp_base::Error;

pub(super) type Answer<T> = Result<T, Refusal>;

/// Each holds words for the user.
#[derive(Debug)]
pub enum Refusal {
    /// The request makes no sense.
    Invalid(String),
    /// It names something that the project lacks.
    Missing(String),
    /// It is about something that has changed since the page showed it.
    Stale(String),
    /// The project could not be read or written.
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::InvalidOption { .. } | Error::TooLarge { .. } => Refusal::Invalid(error.to_string()),
            _ => Refusal::Failed(error),
        }
    }
}
