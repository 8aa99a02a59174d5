//! The interface to a sentence embedding model.

use std::fmt::Debug;

use bicorp_base::{Progress, Result};
use bicorp_math::Matrix;

/// Gives texts vectors whose cosine is high where they mean the same, in any two of its languages.
///
/// Its `Debug` form must tell it from other encoders, since it is part of the key of cached stages.
pub trait Encoder: Debug + Send + Sync {
    /// A row for each text.
    ///
    /// # Errors
    /// If the model cannot be loaded or run. [`Error::Encoder`](bicorp_base::Error::Encoder) carries any cause.
    fn encode(&self, texts: &[&str], progress: &dyn Progress) -> Result<Matrix>;
}
