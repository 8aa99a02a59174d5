//! The interface to a sentence embedding model.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use bicorp_base::{Error, Progress, Result};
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

/// An encoder as a field of options that are promised to be safe to unwind through.
#[derive(Clone, Debug)]
pub struct SharedEncoder(pub Arc<dyn Encoder>);

impl UnwindSafe for SharedEncoder {}
impl RefUnwindSafe for SharedEncoder {}

/// A unit vector for each text. The encoder is not asked for none, and is held to a row for each.
pub fn encode_texts(encoder: &dyn Encoder, texts: &[String], progress: &dyn Progress) -> Result<Matrix> {
    if texts.is_empty() {
        return Ok(Matrix::zeros(0, 0));
    }
    let vectors = encoder.encode(&texts.iter().map(String::as_str).collect::<Vec<_>>(), progress)?;
    if vectors.height() != texts.len() {
        return Err(Error::InvalidMatrix(format!("{} vectors for {} texts", vectors.height(), texts.len())));
    }
    Ok(vectors.normalized())
}
