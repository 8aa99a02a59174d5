use std::path::PathBuf;

use bicorp::internal::{Listener, counted, read_labelled_pairs, read_sentence_pairs};
use bicorp::{
    Analysis, Language, ParaphraseModel, ParaphraseOptions, Paraphrases, Training, read_corpus, read_wordnet,
};
use clap::ArgGroup;

use crate::arguments::{EncodingArgs, OutputArgs, one_of};
use crate::console::Console;
use crate::job::MemoryArgs;
use crate::summary::written_line;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("work").args(["corpus", "pairs", "save_model"]).required(true).multiple(true)))]
pub struct Args {
    /// A corpus in one language, to search for paraphrases
    corpus: Option<PathBuf>,
    /// Score these pairs instead: a table with the columns first and second
    #[arg(long, value_name = "FILE", conflicts_with = "corpus")]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// Learn from these pairs, which also have a column label of 1 or 0
    #[arg(long, value_name = "FILE", help_heading = "Model")]
    train: Option<PathBuf>,
    /// Also write paraphrase-model.json, for --model
    #[arg(long, requires = "train", help_heading = "Model")]
    save_model: bool,
    /// Use a saved model
    #[arg(long, value_name = "FILE", conflicts_with_all = ["train", "save_model", "analyzer"], help_heading = "Model")]
    model: Option<PathBuf>,
    /// The folder of WordNet's data.noun and data.verb, for synonyms and hypernyms
    #[arg(long, value_name = "DIR", help_heading = "Model")]
    wordnet: Option<PathBuf>,
    /// The score, from 0 to 1, from which a pair counts as a paraphrase
    #[arg(long, value_name = "S", default_value_t = ParaphraseOptions::default().threshold, allow_negative_numbers = true, help_heading = "Model")]
    threshold: f32,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t, help_heading = "Model")]
    seed: u64,
    /// The language as a BCP 47 tag [default: the model's, or detected]
    #[arg(long = "lang", value_name = "TAG", help_heading = "Input")]
    language: Option<Language>,
    /// How text becomes terms; verbatim only splits on white space
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Analysis>(), help_heading = "Input")]
    analyzer: Analysis,
    #[command(flatten)]
    encodings: EncodingArgs,
    /// Fail on any unreadable record, instead of skipping up to one in five
    #[arg(long, help_heading = "Input")]
    strict: bool,
    #[command(flatten)]
    memory: MemoryArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let (mut options, mut reading) = (ParaphraseOptions::default(), self.encodings.options());
        (options.language, options.analysis) = (self.language, self.analyzer);
        (options.threshold, options.seed) = (self.threshold, self.seed);
        reading.strict = self.strict;
        let files = [&self.corpus, &self.pairs, &self.train].into_iter().flatten();
        self.memory.start(files.map(PathBuf::as_path), console)?;
        let corpus = self.corpus.map(|path| read_corpus(&path, &reading)).transpose()?;
        let pairs = self.pairs.map(|path| read_sentence_pairs(&path, &reading)).transpose()?;
        let examples = self.train.map(|path| read_labelled_pairs(&path, &reading)).transpose()?;
        let wordnet = self.wordnet.as_deref().map(read_wordnet).transpose()?;
        let mut model = self.model.as_deref().map(ParaphraseModel::load).transpose()?;
        let output = self.output.create()?;

        if let Some(examples) = examples {
            console.warn_of(&examples.warnings());
            let trained = ParaphraseModel::train(&examples, wordnet.as_ref(), &options, console)?;
            if self.save_model {
                trained.save(&output)?;
            }
            model = Some(trained);
        }
        let (model, wordnet) = (model.as_ref(), wordnet.as_ref());
        let training = model.map(ParaphraseModel::training);
        let found = match (corpus, pairs) {
            (Some(corpus), _) => bicorp::mine_paraphrases(corpus, model, wordnet, &options, console)?,
            (_, Some(pairs)) => bicorp::score_paraphrases(&pairs, model, wordnet, &options, console)?,
            _ => return console.summary(&training, [scorer_line(training), written_line(&output)]),
        };
        console.warn_of(&found.warnings);
        found.save(&output)?;
        console.summary(&found, lines(&found).into_iter().chain([written_line(&output)]))
    }
}

fn scorer_line(training: Option<Training>) -> String {
    match training {
        Some(Training { pairs, paraphrases, accuracy, .. }) => format!(
            "Model: learnt from {pairs} pairs, {paraphrases} of them paraphrases; \
             accuracy {accuracy:.3} by cross-validation"
        ),
        None => "No --train or --model, so the score is unsupervised: the share of wording in common".into(),
    }
}

fn lines(found: &Paraphrases) -> Vec<String> {
    let mut lines = vec![scorer_line(found.training)];
    lines.extend(found.search.map(|search| match (search.clusters, found.scored) {
        (0, _) => format!("No two of the {} documents are alike enough to tell one story", search.documents),
        (clusters, 0) => {
            format!("{} of documents, in which no two sentences are alike", counted(clusters, "cluster"))
        }
        (clusters, _) => format!("{} documents, {} of them", search.documents, counted(clusters, "cluster")),
    }));
    lines.push(format!(
        "{} of {} {} pairs are paraphrases",
        found.accepted,
        found.scored,
        found.language.name()
    ));
    lines.extend(found.accuracy.map(|accuracy| format!("Accuracy by their own labels: {accuracy:.3}")));
    lines
}
