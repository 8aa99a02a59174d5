use std::path::PathBuf;

use bicorp::internal::{Listener, Work};
use bicorp::{Bitext, BitextOptions, BitextSummary, Both, Error, Project, Side, TextPair};
use serde_json::json;

use super::mine::{ModelArgs, start_job_on};
use crate::arguments::{SentenceArgs, TextArgs};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::{input_lines, written_line};
use crate::vectors::open_encoder;

#[derive(clap::Args)]
pub struct Args {
    /// A text and its translation, or two folders of them
    #[arg(num_args = 2, value_names = ["SOURCE", "TARGET"], action = clap::ArgAction::Set, required_unless_present = "pairs")]
    texts: Vec<PathBuf>,
    /// Align nothing, and turn a corrected bitext.xlsx, or any other parallel text, into bitext.tmx
    #[arg(long, num_args = 1..=2, value_name = "FILE", conflicts_with_all = ["texts", "segmented", "dictionaries", "model", "encoder"])]
    pairs: Vec<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    model: ModelArgs,
    /// A sentence-transformers model, by its Hugging Face name or its folder, such as sentence-transformers/LaBSE
    #[arg(long, value_name = "MODEL", help_heading = "Model")]
    encoder: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let [source, target] = &self.texts[..] else { return self.convert(console) };
        let mut options = BitextOptions::default();
        (options.segmentation, options.model) = (self.sentences.segmentation(), self.model.load(&self.text)?);
        let paths = Both::new(&**source, &**target);
        let job = start_job_on(&self.job, paths, &self.text, options.model.as_ref(), Work::Mining, console)?;
        options.encoder = self.encoder.as_ref().map(|model| open_encoder(model, console)).transpose()?;
        let mut alignment = bicorp::align_bitext(&job.pair, &options, console)?;
        console.warn_of(&alignment.warnings());
        // The summary is of the rows as they are written, with the edits that the project has.
        let saved =
            job.save(|output| Project::save_bitext(&alignment, output).map(|edited| alignment = edited))?;
        if !job.output.is_in_memory() {
            console.warn_of(&Project::for_output(&job.output)?.warnings()?);
        }
        let inputs = job.pair.inputs();
        console.summary(
            &json!({"inputs": inputs, "alignment": alignment.summary}),
            [input_lines(&inputs), lines(&alignment.summary), saved].concat(),
        )
    }

    /// A person has judged the rows, so all that have both sides are kept, and without the marks of doubt.
    fn convert(&self, console: &Console) -> anyhow::Result<()> {
        let read = bicorp::read_parallel(&self.pairs, &self.text.read_options())?;
        console.warn_of_skipped("--pairs", read.skipped());
        let is_paired = |pair: &&TextPair| Side::BOTH.iter().all(|&side| !pair.texts[side].trim().is_empty());
        let bare = |pair: &TextPair| TextPair::new(pair.row, pair.texts.as_ref());
        let units: Vec<TextPair> = read.pairs().iter().filter(is_paired).map(bare).collect();
        let (pairs, unpaired) = (units.len(), read.pairs().len() - units.len());
        if pairs == 0 {
            return Err(Error::malformed(&self.pairs[0], "no row has both a text and its translation").into());
        }
        let output = self.job.create()?;
        Bitext::new("the corrected pairs", units)
            .in_languages(read.languages())
            .save_tmx(&output, "bitext.tmx")?;
        let line = format!("Pairs: {pairs}; rows left out for an empty side: {unpaired}");
        console.summary(&json!({"pairs": pairs, "unpaired": unpaired}), [line, written_line(&output)])
    }
}

fn lines(summary: &BitextSummary) -> Vec<String> {
    let BitextSummary { languages, sentences, unpaired, pairs, precision, doubtful, .. } = summary;
    let documents = (!summary.is_one_text).then(|| {
        let Both { source, target } = summary.unpaired_documents.as_ref().map(Vec::len);
        format!("Document pairs: {}; {source} and {target} documents are unpaired", summary.documents.len())
    });
    let sentences = Side::BOTH.map(|side| {
        format!(
            "{} sentences: {}, of which {} have no counterpart",
            languages[side].name(),
            sentences[side],
            unpaired[side]
        )
    });
    let pairs = match pairs {
        0 => "Pairs: none, as no sentences seem to translate each other".to_owned(),
        _ => format!("Pairs: {pairs}, of which {:.0}% are expected to be right", 100.0 * precision),
    };
    documents
        .into_iter()
        .chain(sentences)
        .chain([pairs, format!("Rows marked as doubtful: {doubtful}")])
        .collect()
}
