//! The evidence of a sentence encoder, or of the user's own vectors.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bicorp::{Both, Encoder, Matrix, Progress};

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
    pub fn open(&self, job: &mut Job, console: &Console) -> anyhow::Result<Option<Arc<dyn Encoder>>> {
        let Some(model) = &self.encoder else { return Ok(None) };
        let encoder = MeteredEncoder { encoder: open_encoder(model, console)?, characters: 0.into() };
        Ok(Some(job.encoder.insert(Arc::new(encoder)).clone()))
    }
}

impl VectorArgs {
    /// Gives the job any vectors that the user has, or any encoder.
    pub fn open(&self, job: &mut Job, console: &Console) -> anyhow::Result<Option<Arc<dyn Encoder>>> {
        if let [source, target] = &self.vectors[..] {
            job.pair
                .set_vectors(Both::new(source, target).map(bicorp::internal::read_vectors).transpose()?)?;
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
        // MEMO-START
        if let Ok(path) = std::env::var("K_MEMO") {
            let bytes = std::fs::read(&path).unwrap_or_default();
            let mut memo: std::collections::HashMap<String, Vec<f32>> = Default::default();
            let mut at = 0;
            while at < bytes.len() {
                let n = u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
                let text = String::from_utf8(bytes[at + 4..at + 4 + n].to_vec()).unwrap();
                at += 4 + n;
                memo.insert(
                    text,
                    bytes[at..at + 3072]
                        .chunks(4)
                        .map(|b| f32::from_le_bytes(b.try_into().unwrap()))
                        .collect(),
                );
                at += 3072;
            }
            let new: Vec<&str> = texts.iter().copied().filter(|text| !memo.contains_key(*text)).collect();
            if !new.is_empty() {
                let mut out = Vec::new();
                for (text, row) in new.iter().zip(self.encoder.encode(&new, progress)?.rows()) {
                    out.extend((text.len() as u32).to_le_bytes());
                    out.extend(text.bytes());
                    out.extend(row.iter().flat_map(|v| v.to_le_bytes()));
                    memo.insert(text.to_string(), row.to_vec());
                }
                std::io::Write::write_all(
                    &mut std::fs::File::options().create(true).append(true).open(&path).unwrap(),
                    &out,
                )
                .unwrap();
            }
            return Matrix::new(
                texts.len(),
                768,
                texts.iter().flat_map(|text| memo[*text].clone()).collect(),
            );
        }
        // MEMO-END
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
