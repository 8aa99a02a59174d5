mod decisions;
mod summary;

use std::path::PathBuf;

use bicorp::internal::Work;
use bicorp::{ReadOptions, TermMethod, TermOptions};

pub use self::decisions::DecisionArgs;
pub use self::summary::lines;
use crate::arguments::{PairArgs, SentenceArgs, one_of};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::input_lines;
use crate::vectors::EncoderArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "include_known"])]
    words: Option<PathBuf>,
    /// How many terms to find on each side
    #[arg(long = "terms", value_name = "N", default_value_t = TermOptions::default().count)]
    count: usize,
    /// The most translations of a term
    #[arg(long, value_name = "N", default_value_t = TermOptions::default().candidates)]
    candidates: usize,
    /// Also find the terms that the dictionary has
    #[arg(long)]
    include_known: bool,
    #[command(flatten)]
    decisions: DecisionArgs,
}

impl TermArgs {
    pub fn options(&self, reading: &ReadOptions) -> bicorp::Result<TermOptions> {
        let mut options = TermOptions::default();
        (options.count, options.candidates, options.include_known) =
            (self.count, self.candidates, self.include_known);
        options.validate()?;
        options.words =
            self.words.as_ref().map(|path| bicorp::internal::read_terms(path, reading)).transpose()?;
        options.decisions = self.decisions.read(reading)?;
        Ok(options)
    }
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = self.terms.options(&self.pair.text.read_options())?;
        options.method = self.method;
        options.segmentation = self.sentences.segmentation();
        options.thesaurus = self.pair.text.read_thesaurus(self.thesaurus.as_deref())?;
        options.parallel = self.no_mining.then(Vec::new);
        options.validate()?;
        let mut job = self.job.start(&self.pair, Work::Terms, console)?;
        self.encoder.open(&mut job, console)?;
        job.learn_from_encoder()?;
        if options.method.needs_dictionary() && !self.no_mining {
            job.learn_dictionary()?;
        }
        job.stages.mine_for_terms(&mut job.pair, &mut options, console)?;
        options.warnings(&job.pair).iter().for_each(|warning| console.warn(warning));
        let glossary = job.stages.terms(&job.pair, &options, console)?;
        let saved = job.save(|output| glossary.save(output))?;
        console.summary(&glossary, [input_lines(&job.pair.inputs()), lines(&glossary), saved].concat())
    }
}
