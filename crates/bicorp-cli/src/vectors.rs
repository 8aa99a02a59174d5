//! The evidence of a sentence encoder, or of the user's own vectors.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp::{Both, Encoder};

use crate::console::Console;
use crate::job::Job;

#[derive(clap::Args)]
#[command(next_help_heading = "Vectors")]
pub struct VectorArgs {
    /// A sentence-transformers model, by its Hugging Face name or its folder, such as sentence-transformers/LaBSE
    #[arg(long, value_name = "MODEL")]
    encoder: Option<PathBuf>,
    /// Your own .npy vectors for each corpus, with a row for each document
    #[arg(long, num_args = 2, action = clap::ArgAction::Set, value_names = ["A", "B"], conflicts_with = "encoder")]
    vectors: Vec<PathBuf>,
}

impl VectorArgs {
    /// Gives the job any vectors that the user has, and opens any encoder.
    pub fn open(&self, job: &mut Job, console: &Console) -> anyhow::Result<Option<Arc<dyn Encoder>>> {
        if let [source, target] = &self.vectors[..] {
            job.pair
                .set_vectors(Both::new(source, target).map(bicorp::internal::read_vectors).transpose()?)?;
        }
        self.encoder.as_ref().map(|model| open_encoder(model, console)).transpose()
    }

    /// The same, and has the encoder give every document a vector.
    pub fn embed(&self, job: &mut Job, console: &Console) -> anyhow::Result<Option<Arc<dyn Encoder>>> {
        let encoder = self.open(job, console)?;
        if let Some(encoder) = &encoder {
            job.stages.encode(&mut job.pair, &**encoder, console)?;
        }
        Ok(encoder)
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
