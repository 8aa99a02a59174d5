use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bicorp::internal::{Work, new_labels};
use bicorp::{Both, Classification, ClassifyMethod, ClassifyOptions, LabelModel, Side};
use serde_json::json;

use crate::arguments::{PairArgs, SimilarityArgs, TextArgs, one_of};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::{computation_note, input_lines, written_line};
use crate::vectors::VectorArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The first corpus
    source: PathBuf,
    /// The second corpus, in the other language; optional with --model
    #[arg(required_unless_present = "model")]
    target: Option<PathBuf>,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    job: JobArgs,
    /// How to label; knn is Marteau and Ke's
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<ClassifyMethod>(), help_heading = "Model")]
    method: ClassifyMethod,
    /// How many neighbours vote, with knn
    #[arg(long, value_name = "N", default_value_t = ClassifyOptions::default().neighbours, help_heading = "Model")]
    neighbours: usize,
    /// Also write label-model.json, for --model
    #[arg(long, help_heading = "Model")]
    save_model: bool,
    /// Label every document with a saved model, which needs no dictionary
    #[arg(long, value_name = "FILE", conflicts_with_all = ["save_model", "method", "alpha", "encoder", "vectors"], help_heading = "Model")]
    model: Option<PathBuf>,
    #[command(flatten)]
    similarity: SimilarityArgs,
    #[command(flatten)]
    vectors: VectorArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        if let Some(path) = &self.model {
            return self.apply(path, console);
        }
        let mut options = ClassifyOptions::default();
        (options.method, options.neighbours, options.similarity) =
            (self.method, self.neighbours, self.similarity.options()?);
        options.validate()?;
        let pair = PairArgs { source: self.source, target: self.target.unwrap_or_default(), text: self.text };
        let mut job = self.job.start(&pair, Work::Topics, console)?;
        self.vectors.open(&mut job, console)?;
        let seed = options.similarity.seed;
        let classification = job.tasks().classify(options)?;
        let pair = &job.pair;
        let saved = job.save(|output| {
            if self.save_model {
                LabelModel::train(pair, &classification, seed)?.save(output)?;
            }
            classification.save(output)
        })?;

        let Classification { method, alpha, computation, documents, .. } = &classification;
        let (counts, inputs) = (documents.as_ref().map(|documents| new_labels(documents)), pair.inputs());
        let mut lines = input_lines(&inputs);
        lines.push(format!("Labels ({method}, α = {alpha}, {})", computation_note(*computation)));
        lines.extend(
            Side::BOTH.map(|side| format!("{}: {}", pair.language(side).name(), listed(&counts[side]))),
        );
        lines.extend(saved);
        console
            .summary(&json!({"inputs": inputs, "classification": classification, "labelled": counts}), lines)
    }

    fn apply(&self, path: &Path, console: &Console) -> anyhow::Result<()> {
        let model = LabelModel::load(path)?;
        let read = |path: Option<&PathBuf>| {
            path.map(|path| bicorp::read_corpus(path, &self.text.read_options())).transpose()
        };
        let mut corpora = Both::new(Some(&self.source), self.target.as_ref()).map(read).transpose()?;
        let output = self.job.create()?;
        let (mut documents, mut lines) = (Both::<Vec<_>>::default(), Vec::new());
        for side in Side::BOTH {
            let Some(corpus) = corpora[side].take() else { continue };
            console.warn_of_skipped(corpus.name(), corpus.skipped());
            let heading = format!("{} ({})", corpus.name(), model.language_of(&corpus).name());
            documents[side] = model.apply(corpus)?;
            lines.push(format!("{heading}: {}", listed(&new_labels(&documents[side]))));
        }
        bicorp::internal::save_labels(documents.as_ref().map(Vec::as_slice), &output)?;
        lines.push(written_line(&output));
        console
            .summary(&json!({"labelled": documents.as_ref().map(|documents| new_labels(documents))}), lines)
    }
}

fn listed(counts: &BTreeMap<&str, usize>) -> String {
    let listed: Vec<String> = counts.iter().map(|(label, count)| format!("{count} {label}")).collect();
    if listed.is_empty() { "every document already has a label".into() } else { listed.join(", ") }
}
