//! What every layer of bicorp shares: `error`, the two `sides`, `progress` and `fingerprint`.

mod error;
mod fingerprint;
mod progress;
mod sides;

pub use error::{Error, Result, check_fraction, check_positive};
pub use fingerprint::{fingerprint, fingerprint_of_options};
pub use progress::{Progress, Silent};
pub use sides::{Both, Side};
