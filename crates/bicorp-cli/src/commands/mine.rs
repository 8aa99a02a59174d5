use std::path::PathBuf;

use bicorp::internal::{Stop, Work};
use bicorp::{MineMethod, MineOptions, MiningSummary, SentenceCounts, Side};
use serde_json::json;

use crate::arguments::{PairArgs, SentenceArgs, TextArgs, one_of};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::{accepted_note, dropped_note, input_lines};
use crate::vectors::VectorArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    /// Parallel text to learn from: TMX, `source ||| target` lines or a table; twice, a file for each language
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    train: Vec<PathBuf>,
    #[command(flatten)]
    keep: KeepArgs,
    /// How to tell translations; munteanu and fung-cheung are the published systems
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<MineMethod>(), help_heading = "Model")]
    method: MineMethod,
    #[command(flatten)]
    vectors: VectorArgs,
}

/// Which pairs to keep.
#[derive(clap::Args)]
pub struct KeepArgs {
    /// Keep as many pairs, of every kind, as this expected precision allows, from 0 to 1 [default: the best expected F1]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = "Model")]
    pub precision: Option<f32>,
    /// Sentences to keep out, such as a test set, as any form of corpus or parallel text; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Input")]
    exclude: Vec<PathBuf>,
}

impl KeepArgs {
    pub fn excluded(&self, text: &TextArgs, console: &Console) -> bicorp::Result<Vec<String>> {
        let mut texts = Vec::new();
        for path in &self.exclude {
            let (found, skipped) = bicorp::internal::read_exclusions(path, &text.read_options())?;
            console.warn_of_skipped(path.display(), &skipped);
            texts.extend(found);
        }
        Ok(texts)
    }
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let (text, mut options) = (&self.pair.text, MineOptions::default());
        (options.method, options.precision) = (self.method, self.keep.precision);
        options.segmentation = self.sentences.segmentation();
        options.excluded = self.keep.excluded(text, console)?;
        if !self.train.is_empty() {
            let bitext = bicorp::read_parallel(&self.train, &text.read_options())?;
            console.warn_of_skipped("--train", bitext.skipped());
            options.training = Some(bitext);
        }
        options.validate()?;
        let mut job = self.job.start(&self.pair, Work::Translations, console)?;
        options.encoder = self.vectors.open(&mut job, console)?;
        let mining = job.stages.mine(&job.pair, &options, console)?;
        let saved = job.save(|output| mining.save(output))?;
        let inputs = job.pair.inputs();
        let no_dictionary = inputs
            .dictionaries
            .is_empty()
            .then(|| "No dictionary was given, so words are learnt from the corpora".into());
        console.summary(
            &json!({"inputs": inputs, "mining": mining.summary}),
            [input_lines(&inputs), Vec::from_iter(no_dictionary), lines(&mining.summary), saved].concat(),
        )
    }
}

pub fn lines(summary: &MiningSummary) -> Vec<String> {
    let sentences = Side::BOTH.map(|side| {
        let SentenceCounts { total, duplicates, copies, excluded, too_long, .. } = summary.sentences[side];
        let dropped = [
            (duplicates, "duplicates"),
            (copies, "untranslated"),
            (excluded, "excluded"),
            (too_long, "too long"),
        ];
        format!("{} sentences: {total}{}", summary.languages[side].name(), dropped_note(&dropped))
    });
    let rounds = (1..).zip(&summary.rounds).map(|(number, round): (usize, _)| {
        let (words, candidates, pairs, new) = (round.learnt_words, round.candidates, round.pairs, round.new_pairs);
        format!("  round {number}: {words} word pairs learnt, {candidates} candidates, {pairs} accepted, {new} new")
    });
    let stop = match summary.stop {
        Stop::Drift => Some("  the next round lost sure pairs, and was undone".to_owned()),
        Stop::Limit => Some("  stopped at the limit of rounds".to_owned()),
        _ => None,
    };
    let reranked = summary.weighed_by_vectors;
    let reranked = (reranked > 0).then(|| format!("  {reranked} pairs were weighed by their vectors too"));
    sentences.into_iter().chain(rounds).chain(stop).chain(reranked).chain([cut_line(summary)]).collect()
}

pub fn cut_line(summary: &MiningSummary) -> String {
    match (summary.cut.pairs, summary.rounds.last().map_or(0, |round| round.candidates)) {
        (0, 0) => "Sentence pairs: none, as no sentences have linked words; check --lang and --dict".into(),
        (0, _) => {
            "Sentence pairs: none, as no candidate is likely enough; a low --precision shows the best".into()
        }
        _ => format!("Sentence pairs: {}", accepted_note(summary.cut)),
    }
}
