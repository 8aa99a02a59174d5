//! The evidence of a sentence encoder, or of the user's own vectors.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bicorp::{Both, Encoder, Matrix, Progress};

use crate::caller;
use crate::console::Console;
use crate::job::Job;

#[derive(clap::Args)]
#[command(next_help_heading = "Vectors")]
pub struct EncoderArgs {
    /// A sentence-transformers model, by its Hugging Face name or its folder, such as sentence-transformers/LaBSE
    #[arg(long, value_name = "MODEL")]
    encoder: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Vectors")]
pub struct VectorArgs {
    #[command(flatten)]
    encoder: EncoderArgs,
    /// Your own .npy vectors for each corpus, with a row for each document
    #[arg(long, num_args = 2, action = clap::ArgAction::Set, value_names = ["A", "B"], conflicts_with = "encoder")]
    vectors: Vec<PathBuf>,
}

impl EncoderArgs {
    /// Gives the job any encoder.
    pub fn open(&self, job: &mut Job, console: &Console) -> anyhow::Result<()> {
        let Some(model) = &self.encoder else { return Ok(()) };
        let encoder = MeteredEncoder { encoder: open_encoder(model, console)?, characters: 0.into() };
        job.encoder = Some(Arc::new(encoder));
        Ok(())
    }
}

impl VectorArgs {
    pub fn are_given(&self) -> bool {
        self.encoder.encoder.is_some() || !self.vectors.is_empty()
    }

    /// Gives the job any vectors that the user has, or any encoder.
    pub fn open(&self, job: &mut Job, console: &Console) -> anyhow::Result<()> {
        if let [source, target] = &self.vectors[..] {
            let read = |path| bicorp::internal::read_vectors(path, &caller::read_options());
            job.pair.set_vectors(Both::new(source, target).map(read).transpose()?)?;
        }
        self.encoder.open(job, console)
    }
}

/// An encoder that counts what it is given.
pub struct MeteredEncoder {
    encoder: Arc<dyn Encoder>,
    characters: AtomicUsize,
}

impl MeteredEncoder {
    pub fn characters(&self) -> usize {
        self.characters.load(Ordering::Relaxed)
    }
}

impl Encoder for MeteredEncoder {
    fn encode(&self, texts: &[&str], progress: &dyn Progress) -> bicorp::Result<Matrix> {
        self.characters.fetch_add(texts.iter().map(|text| text.chars().count()).sum(), Ordering::Relaxed);
        self.encoder.encode(texts, progress)
    }
}

/// Without the count, since this is the key of cached stages.
impl fmt::Debug for MeteredEncoder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.encoder.fmt(formatter)
    }
}

#[cfg(feature = "encoder")]
pub fn open_encoder(model: &Path, console: &Console) -> anyhow::Result<Arc<dyn Encoder>> {
    Ok(Arc::new(bicorp::SentenceTransformer::open(model, console)?))
}

#[cfg(not(feature = "encoder"))]
pub fn open_encoder(_: &Path, _: &Console) -> anyhow::Result<Arc<dyn Encoder>> {
    anyhow::bail!(
        "this bicorp was built without encoders; install it with `--features encoder`, or give --vectors"
    )
}
