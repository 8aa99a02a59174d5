//! Sentence-transformers models, run on the processor through candle.
//!
//! `hub` finds or downloads a model, `model` reads its folder and chains its modules, and `bert` is the
//! transformer.

mod bert;
mod hub;
mod model;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bicorp_base::{Error, Progress, Result};
use bicorp_math::Matrix;
use bicorp_text::Encoder;
use rayon::prelude::*;

use self::model::{ModelConfig, Network};

/// Texts are packed into batches of up to this many tokens, which makes products large enough to run at full
/// speed.
const BATCH_TOKENS: usize = 512;

/// An error from candle, the tokenizer or a file.
type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A BERT or XLM-RoBERTa model in the layout of the sentence-transformers library.
pub struct SentenceTransformer {
    folder: PathBuf,
    config: ModelConfig,
    /// Loaded at first use, since a cached stage may make it needless.
    network: Mutex<Option<Arc<Network>>>,
}

impl SentenceTransformer {
    /// Opens a folder, or else a model by its Hugging Face name, which is downloaded unless a cache has it.
    ///
    /// # Errors
    /// If it cannot be had, or is a model of another kind.
    pub fn open(model: impl AsRef<Path>, progress: &dyn Progress) -> Result<SentenceTransformer> {
        let model = model.as_ref();
        let folder = if model.is_dir() { model.into() } else { hub::locate(model, progress)? };
        let config = ModelConfig::read(&folder).map_err(|cause| unusable(&folder, &cause))?;
        Ok(SentenceTransformer { folder, config, network: Mutex::default() })
    }

    fn network(&self) -> std::result::Result<Arc<Network>, Cause> {
        let loaded = self.network.lock().ok().and_then(|network| network.clone());
        let network = loaded.map_or_else(|| self.config.load().map(Arc::new), Ok)?;
        self.network.lock().iter_mut().for_each(|kept| **kept = Some(Arc::clone(&network)));
        Ok(network)
    }

    fn vectors(&self, texts: &[&str], progress: &dyn Progress) -> std::result::Result<Matrix, Cause> {
        progress.begin("Loading the encoder", 0);
        let network = self.network()?;
        let tokens =
            texts.par_iter().map(|text| network.tokens(text)).collect::<std::result::Result<Vec<_>, _>>()?;
        progress.begin("Encoding", texts.len());
        let encode = |batch: &[Vec<u32>]| network.vectors(batch).inspect(|_| progress.advance(batch.len()));
        let rows = batches(&tokens)
            .into_par_iter()
            .map(encode)
            .collect::<std::result::Result<Vec<_>, _>>()?
            .concat();
        Ok(Matrix::new(rows.len(), rows.first().map_or(0, Vec::len), rows.concat())?.normalized())
    }
}

/// Runs of texts that have at most `BATCH_TOKENS` together. A longer text is a batch of its own.
fn batches(texts: &[Vec<u32>]) -> Vec<&[Vec<u32>]> {
    let (mut batches, mut start, mut filled) = (Vec::new(), 0, 0);
    for (at, text) in texts.iter().enumerate() {
        if filled > 0 && filled + text.len() > BATCH_TOKENS {
            batches.push(&texts[start..at]);
            (start, filled) = (at, 0);
        }
        filled += text.len();
    }
    if start < texts.len() {
        batches.push(&texts[start..]);
    }
    batches
}

impl Encoder for SentenceTransformer {
    fn encode(&self, texts: &[&str], progress: &dyn Progress) -> Result<Matrix> {
        self.vectors(texts, progress).map_err(|cause| unusable(&self.folder, &cause))
    }
}

/// Stages are cached by this text, so it lists the model's files and when each was changed.
impl fmt::Debug for SentenceTransformer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let files = walkdir::WalkDir::new(&self.folder).follow_links(true).sort_by_file_name();
        let stamp =
            |file: walkdir::DirEntry| Some((file.metadata().ok()?.modified().ok()?, file.into_path()));
        formatter.debug_list().entries(files.into_iter().flatten().filter_map(stamp)).finish()
    }
}

fn unusable(folder: &Path, cause: &Cause) -> Error {
    let message = cause.to_string();
    let cause = message.lines().next().unwrap_or_default();
    Error::malformed(
        folder,
        format!("{cause}; give a sentence-transformers model built on BERT or XLM-RoBERTa"),
    )
}
