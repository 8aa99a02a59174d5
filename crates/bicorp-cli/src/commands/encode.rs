use std::path::PathBuf;

use serde_json::json;

use crate::arguments::{CorpusArgs, OutputArgs};
use crate::console::Console;
use crate::summary::written_line;
use crate::vectors::open_encoder;

#[derive(clap::Args)]
pub struct Args {
    /// A corpus in any language
    corpus: PathBuf,
    /// A sentence-transformers model, by its Hugging Face name or its folder
    #[arg(long, value_name = "MODEL")]
    encoder: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    reading: CorpusArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let corpus = bicorp::read_corpus(&self.corpus, &self.reading.options(None))?;
        console.warn_of_skipped(corpus.name(), corpus.skipped());
        let output = self.output.create()?;
        let vectors = corpus.encode(&*open_encoder(&self.encoder, console)?, console)?;
        bicorp::internal::save_vectors(&vectors, &output)?;
        let (documents, dimensions) = (vectors.height(), vectors.width());
        console.summary(
            &json!({"documents": documents, "dimensions": dimensions}),
            [format!("Vectors: {documents}, of {dimensions} dimensions"), written_line(&output)],
        )
    }
}
