use std::path::PathBuf;

use bicorp::internal::Work;
use bicorp::{Decision, Glossary, GlossaryEntry, ReadOptions, TermMethod, TermOptions};

use crate::arguments::{PairArgs, SentenceArgs, one_of};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::input_lines;
use crate::vectors::EncoderArgs;

/// Terms named in the summary.
const SHOWN_TERMS: usize = 8;

/// Only translations with this confidence are named there.
const MIN_SHOWN_CONFIDENCE: f32 = 0.5;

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

#[derive(clap::Args)]
pub struct DecisionArgs {
    /// Accepted and rejected pairs, such as terms.csv with its `decision` column filled; may be repeated
    #[arg(long, value_name = "FILE")]
    decisions: Vec<PathBuf>,
}

impl DecisionArgs {
    pub fn read(&self, reading: &ReadOptions) -> bicorp::Result<Vec<Decision>> {
        let files = self.decisions.iter().map(|path| bicorp::internal::read_decisions(path, reading));
        Ok(files.collect::<bicorp::Result<Vec<_>>>()?.concat())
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

pub fn lines(glossary: &Glossary) -> Vec<String> {
    let entries = &glossary.entries;
    if entries.is_empty() {
        return vec![
            "No terms: none recurs that the dictionary lacks; try --include-known, or --words".into(),
        ];
    }
    let translated = entries.iter().filter_map(|entry| Some((&entry.source, entry.candidates.first()?)));
    // A method that gives no confidence has all its first candidates shown.
    let likely = translated
        .filter(|(_, first)| first.confidence.is_none_or(|confidence| confidence >= MIN_SHOWN_CONFIDENCE));
    let have =
        if glossary.held_out.is_some() { "a translation that is likelier than not" } else { "candidates" };
    let mut lines =
        vec![format!("Terms: {}, of which {} have {have}", entries.len(), likely.clone().count())];
    lines.extend(
        likely
            .take(SHOWN_TERMS)
            .map(|(source, first)| format!("  {} = {} ({:.2})", source.text, first.target.text, first.score)),
    );
    let mut list_terms = |heading: &str, is_listed: fn(&GlossaryEntry) -> bool| {
        let terms: Vec<&str> =
            entries.iter().filter(|entry| is_listed(entry)).map(|entry| &*entry.source.text).collect();
        if !terms.is_empty() {
            lines.push(format!(
                "{heading}: {}, such as {}",
                terms.len(),
                terms[..terms.len().min(SHOWN_TERMS)].join(", ")
            ));
        }
    };
    list_terms("Not in the source corpus", |entry| entry.source.frequency == 0);
    list_terms("Without a candidate", |entry| entry.candidates.is_empty());
    let Some(held_out) = glossary.held_out else { return lines };
    for (kind, trial) in [("words", held_out.words), ("multi-word terms", held_out.phrases)] {
        lines.push(match trial {
            Some(trial) => format!(
                "Of {} {kind} held out of the dictionary, {:.0}% were right at rank 1 and {:.0}% by rank 10",
                trial.entries,
                100.0 * trial.precision_at_1,
                100.0 * trial.precision_at_10
            ),
            None => {
                format!("The dictionary has too few {kind} of these corpora to tell what precision to expect")
            }
        });
    }
    lines
}
