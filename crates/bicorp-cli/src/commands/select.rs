use std::path::PathBuf;

use bicorp::internal::{Listener, Work, read_pair_with_pools};
use bicorp::{Both, Extent, Progress, SelectGoal, SelectMethod, SelectOptions, Selection, read_corpus};
use serde_json::json;

use crate::arguments::{PairArgs, SimilarityArgs, one_of};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::input_lines;
use crate::vectors::EncoderArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    job: JobArgs,
    /// How to rank documents; refine is Marteau and Ke's [default: demand with keywords or examples, else enhance]
    #[arg(long, ignore_case = true, value_parser = one_of::<SelectMethod>())]
    method: Option<SelectMethod>,
    /// Keep this many documents of each language [default: the method decides]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Keep more or fewer documents until the comparability is at least this
    #[arg(long, value_name = "C", conflicts_with = "size")]
    comparability: Option<f32>,
    /// Words or phrases in either language, parted by commas
    #[arg(long, value_name = "WORDS", value_delimiter = ',', help_heading = "Demand")]
    keywords: Vec<String>,
    /// A document or corpus, in either language, like those wanted; may be repeated
    #[arg(long = "example", value_name = "PATH", help_heading = "Demand")]
    examples: Vec<PathBuf>,
    /// An outside corpus in the source's language, to find partners for target documents in
    #[arg(long, value_name = "PATH", help_heading = "Enhance")]
    source_pool: Option<PathBuf>,
    /// An outside corpus in the target's language, to find partners for source documents in
    #[arg(long, value_name = "PATH", help_heading = "Enhance")]
    target_pool: Option<PathBuf>,
    /// The similarity above which two documents are neighbours
    #[arg(long, value_name = "S", default_value_t = SelectOptions::default().threshold, help_heading = "Refine")]
    threshold: f32,
    /// The documents to keep for each class in each language
    #[arg(long, value_name = "N", default_value_t = SelectOptions::default().per_class, help_heading = "Refine")]
    per_class: usize,
    /// Random documents to add to each class, as a share of --per-class; the paper adds 0.5
    #[arg(long, value_name = "SHARE", default_value_t = SelectOptions::default().noise, help_heading = "Refine")]
    noise: f32,
    #[command(flatten)]
    similarity: SimilarityArgs,
    #[command(flatten)]
    encoder: EncoderArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        console.begin("Reading", 0);
        let (text, reading) = (&self.pair.text, self.pair.text.read_options());
        let pools = Both::new(&self.source_pool, &self.target_pool)
            .map(|path| path.as_ref().map(|path| read_corpus(path, &reading)).transpose())
            .transpose()?;
        let mut options = self.options()?;
        options.pool = pools.as_ref().map(|pool| pool.as_ref().map_or(0, |pool| pool.documents().len()));
        for path in &self.examples {
            let examples = read_corpus(path, &reading)?;
            console.warn_of_skipped(examples.name(), examples.skipped());
            options.examples.extend_from_slice(examples.documents());
        }
        options.validate()?;
        let (source, target) = (&self.pair.source, &self.pair.target);
        let read = || {
            let paths = Both::new(source.as_path(), target);
            let pair = read_pair_with_pools(
                paths,
                pools,
                &text.dictionaries,
                &reading,
                &text.pair_options()?,
                console,
            )?;
            console.warn_of(pair.warnings());
            Ok(pair)
        };
        let mut job = self.job.start_with([source, target], read, Work::Topics, console)?;
        self.encoder.open(&mut job, console)?;
        let selection = job.tasks().select(options)?;
        let saved = job.save(|output| selection.save(output))?;
        let inputs = job.pair.inputs();
        console.summary(
            &json!({"inputs": inputs, "selection": selection}),
            [input_lines(&inputs), lines(&selection), saved].concat(),
        )
    }

    fn options(&self) -> bicorp::Result<SelectOptions> {
        let mut options = SelectOptions::default();
        options.method = self.method;
        options.goal = self.size.map(SelectGoal::Size).or(self.comparability.map(SelectGoal::Comparability));
        let keywords = self.keywords.iter().map(|keyword| keyword.trim().to_owned());
        options.keywords = keywords.collect();
        (options.threshold, options.per_class, options.noise) = (self.threshold, self.per_class, self.noise);
        options.similarity = self.similarity.options()?;
        Ok(options)
    }
}

fn lines(selection: &Selection) -> Vec<String> {
    let Selection { method, measure, before, after, from_pool, .. } = selection;
    let row = |name: &str, cell: fn(&Extent) -> String| {
        format!("{name:<24}{:>22}{:>22}", cell(before), cell(after))
    };
    let mut lines = vec![
        format!("{:<24}{:>22}{:>22}", format!("Selected by {method}"), "before", "after"),
        row("Documents", |at| format!("{} + {}", at.documents.source, at.documents.target)),
        row("Words", |at| format!("{} + {}", at.words.source, at.words.target)),
        row("Vocabulary kept", |at| {
            format!("{:.0}% + {:.0}%", 100.0 * at.vocabulary.source, 100.0 * at.vocabulary.target)
        }),
        row(&format!("Comparability ({measure})"), |at| format!("{:.3}", at.comparability)),
        row("Random, of that size", |at| format!("{:.3}", at.random_comparability)),
    ];
    if *from_pool != Both::default() {
        lines.push(format!("From the pool: {} + {} documents", from_pool.source, from_pool.target));
    }
    lines
}
