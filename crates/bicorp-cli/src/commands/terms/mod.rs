mod decisions;
mod memory;
mod one_corpus;
mod summary;
mod tags;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp::internal::Work;
use bicorp::{Both, ReadOptions, TermMethod, TermOptions};
use clap::ArgGroup;

pub use self::decisions::DecisionArgs;
pub use self::summary::lines;
use self::tags::TagCount;
use crate::arguments::{SentenceArgs, TextArgs, one_of, one_or_two_languages};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::input_lines;
use crate::vectors::EncoderArgs;

/// The flags that mean nothing for one corpus alone.
const BILINGUAL: [&str; 12] = [
    "dictionaries",
    "dict_columns",
    "method",
    "thesaurus",
    "no_mining",
    "words",
    "candidates",
    "only_new",
    "encoder",
    "target_lemmas",
    "target_hunspell",
    "target_stop_words",
];

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("two_languages").args(["target", "pairs"])),
    group(ArgGroup::new("bilingual").args(BILINGUAL).multiple(true).requires("two_languages")),
    mut_arg("languages", |tags| {
        tags.value_parser(one_or_two_languages)
            .help("The language of each corpus as a BCP 47 tag, such as en or en,fr [default: detected]")
    })
)]
pub struct Args {
    /// A corpus: a folder of documents, JSON Lines, or a table. Alone, its terms are only listed
    #[arg(required_unless_present = "pairs")]
    source: Option<PathBuf>,
    /// A second corpus, in the language to translate them into
    target: Option<PathBuf>,
    /// A translation memory instead: TMX, XLIFF, a table, or any other parallel text
    #[arg(long, num_args = 1..=2, value_name = "FILE", conflicts_with_all = ["source", "segmented", "method", "thesaurus", "no_mining", "encoder"])]
    pairs: Vec<PathBuf>,
    #[command(flatten)]
    tags: TagCount,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    #[command(flatten)]
    job: JobArgs,
    /// How translations are ranked
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<TermMethod>(), help_heading = "Terms")]
    method: TermMethod,
    /// A multilingual thesaurus in SKOS, for the method `thesaurus`
    #[arg(long, value_name = "FILE", help_heading = "Terms")]
    thesaurus: Option<PathBuf>,
    /// Do not look for parallel sentences first, which is quicker where there are none
    #[arg(long, help_heading = "Terms")]
    no_mining: bool,
    #[command(flatten)]
    terms: TermArgs,
    #[command(flatten)]
    encoder: EncoderArgs,
}

/// Which terms to translate.
#[derive(clap::Args)]
#[command(next_help_heading = "Terms")]
pub struct TermArgs {
    /// The source terms to translate, one a line [default: those found in the corpus]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "include_known", "only_new", "references"])]
    words: Option<PathBuf>,
    /// How many terms to find on each side
    #[arg(long = "terms", value_name = "N", default_value_t = TermOptions::default().count)]
    count: usize,
    /// The most translations of a term
    #[arg(long, value_name = "N", default_value_t = TermOptions::default().candidates)]
    candidates: usize,
    /// A corpus of general language to weigh the terms against; may be repeated, as for each language
    #[arg(long = "reference", value_name = "CORPUS")]
    references: Vec<PathBuf>,
    /// Find only the terms that the dictionary lacks
    #[arg(long)]
    only_new: bool,
    /// Find the terms that the dictionary has too, which is the default
    #[arg(long, conflicts_with = "only_new")]
    include_known: bool,
    #[command(flatten)]
    decisions: DecisionArgs,
}

impl TermArgs {
    pub fn options(&self, reading: &ReadOptions) -> bicorp::Result<TermOptions> {
        let mut options = TermOptions::default();
        (options.count, options.candidates, options.include_known) =
            (self.count, self.candidates, self.include_known || !self.only_new);
        options.validate()?;
        options.words =
            self.words.as_ref().map(|path| bicorp::internal::read_terms(path, reading)).transpose()?;
        options.decisions = self.decisions.read(reading)?;
        for path in &self.references {
            options.references.push(Arc::new(bicorp::read_corpus(path, reading)?));
        }
        Ok(options)
    }
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        self.tags.check(if self.source.is_some() && self.target.is_none() { 1 } else { 2 })?;
        let mut options = self.terms.options(&self.text.read_options())?;
        options.references.iter().for_each(|corpus| console.warn_of_skipped(corpus.name(), corpus.skipped()));
        options.method = self.method;
        options.segmentation = self.sentences.segmentation();
        options.thesaurus = self.text.read_thesaurus(self.thesaurus.as_deref())?;
        options.parallel = self.no_mining.then(Vec::new);
        options.validate()?;
        match (&self.source, &self.target) {
            (Some(source), Some(target)) => self.translate([source, target], options, console),
            (Some(corpus), None) => one_corpus::run(corpus, &self.text, options, &self.job, console),
            (None, _) => memory::run(&self.pairs, &self.text, options, &self.job, console),
        }
    }

    fn translate(&self, corpora: [&Path; 2], options: TermOptions, console: &Console) -> anyhow::Result<()> {
        let read = || self.text.read_pair(Both::new(corpora[0], corpora[1]), console);
        let mut job = self.job.start_with(corpora, read, Work::Terms, console)?;
        options.check_references(&job.pair)?;
        self.encoder.open(&mut job, console)?;
        let mut glossary = job.tasks().terms(options)?;
        let saved = job.save(|output| glossary.save(output))?;
        // Only a project keeps these.
        glossary.induced.clear();
        console.summary(&glossary, [input_lines(&job.pair.inputs()), lines(&glossary), saved].concat())
    }
}
