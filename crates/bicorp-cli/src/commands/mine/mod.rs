mod on_disk;

use std::path::{Path, PathBuf};

use bicorp::internal::{ANALYSIS_OPTIONS, Stop, Work, read_dictionaries};
use bicorp::{
    Both, Error, MineMethod, MineOptions, Mining, MiningModel, MiningSummary, SentenceCounts, Side, Silent,
};
use serde_json::json;

use crate::arguments::{PairArgs, SentenceArgs, TextArgs, one_of};
use crate::caller::{self, Value};
use crate::console::Console;
use crate::job::{Job, JobArgs};
use crate::summary::{accepted_note, dropped_note, groups_note, input_lines};
use crate::vectors::VectorArgs;

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.conflicts_with_all(["save_model", "train", "method"])))]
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
    /// Also write mining.model, for --model
    #[arg(long, help_heading = "Model")]
    save_model: bool,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    vectors: VectorArgs,
    /// Keep the corpora on disk, and resume if stopped [default: when they would not fit in --memory]
    #[arg(long, conflicts_with_all = ["method", "encoder", "vectors"], help_heading = "General")]
    on_disk: bool,
}

/// A saved mining model.
#[derive(clap::Args)]
pub struct ModelArgs {
    /// Apply a model from `mine --save-model`, which needs no dictionary and no training, and keeps its languages
    #[arg(long, value_name = "FILE", conflicts_with_all = ANALYSIS_OPTIONS, help_heading = "Model")]
    model: Option<PathBuf>,
}

impl ModelArgs {
    /// Reads the model, if one is given, and turns it round if `--lang` says so.
    pub fn load(&self, text: &TextArgs) -> bicorp::Result<Option<MiningModel>> {
        let load = |path: &PathBuf| {
            let model = match caller::value(path) {
                Some(Value::MiningModel(model)) => model,
                _ => MiningModel::load(path)?,
            };
            model.for_languages(text.languages.as_ref().unwrap_or(model.languages()).as_ref())
        };
        self.model.as_ref().map(load).transpose()
    }
}

/// Starts a job whose corpora are analysed as its model requires, if it has one.
pub fn start_job<'a>(
    job: &JobArgs,
    pair: &PairArgs,
    model: Option<&MiningModel>,
    work: Work,
    console: &'a Console,
) -> bicorp::Result<Job<'a>> {
    start_job_on(job, Both::new(&pair.source, &pair.target), &pair.text, model, work, console)
}

/// The same for a command whose corpora are optional arguments.
pub fn start_job_on<'a>(
    job: &JobArgs,
    paths: Both<&Path>,
    text: &TextArgs,
    model: Option<&MiningModel>,
    work: Work,
    console: &'a Console,
) -> bicorp::Result<Job<'a>> {
    let read = || {
        let Some(model) = model else { return text.read_pair(paths, console) };
        let mut reading = text.read_options();
        reading.languages = Some(model.languages().clone());
        let pair = bicorp::read_pair(paths, &text.dictionaries, &reading, &model.pair_options(), console)?;
        pair.warnings().iter().for_each(|warning| console.warn(warning));
        Ok(pair)
    };
    job.start_with([paths.source, paths.target], read, work, console)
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
        options.model = self.model.load(text)?;
        options.validate()?;
        let memory = self.job.memory.limit();
        let may_use_disk =
            memory.allows_work_on_disk() && self.method == MineMethod::default() && !self.vectors.are_given();
        if self.on_disk || may_use_disk && memory.is_too_small_for([&*self.pair.source, &self.pair.target]) {
            return self.run_on_disk(options, console);
        }
        let mut job = match start_job(&self.job, &self.pair, options.model.as_ref(), Work::Mining, console) {
            Err(Error::OutOfMemory { .. }) if may_use_disk => return self.run_on_disk(options, console),
            job => job?,
        };
        self.vectors.open(&mut job, console)?;
        let mining = job.tasks().mine(&mut options)?;
        let fitted = self.save_model.then(|| self.fit(&mut job, &mining, &options)).transpose()?;
        let saved = job.save(|output| {
            fitted.iter().try_for_each(|model| model.save(output))?;
            mining.save(output)
        })?;
        let inputs = job.pair.inputs();
        let source_of_words = match &options.model {
            Some(model) => Some(format!("The saved model was trained on {} pairs", model.training_pairs())),
            None if inputs.dictionaries.is_empty() => {
                Some("No dictionary was given, so words are learnt from the corpora".into())
            }
            None => None,
        };
        let fitted = fitted.map(|model| format!("Model: trained on {} pairs", model.training_pairs()));
        console.summary(
            &json!({"inputs": inputs, "mining": mining.summary}),
            [
                input_lines(&inputs),
                Vec::from_iter(source_of_words),
                lines(&mining.summary),
                Vec::from_iter(fitted),
                saved,
            ]
            .concat(),
        )
    }

    fn fit(&self, job: &mut Job, mining: &Mining, options: &MineOptions) -> bicorp::Result<MiningModel> {
        let (text, mut reading) = (&self.pair.text, self.pair.text.read_options());
        reading.languages = Some(Both::from_fn(|side| job.pair.language(side).clone()));
        job.tasks().mining_model(mining, read_dictionaries(&text.dictionaries, &reading, &Silent)?, options)
    }
}

pub fn lines(summary: &MiningSummary) -> Vec<String> {
    let sentences = Side::BOTH.map(|side| {
        let SentenceCounts { total, duplicates, copies, excluded, too_long, .. } = summary.sentences[side];
        let dropped = [
            (duplicates, if duplicates == 1 { "duplicate" } else { "duplicates" }),
            (copies, "untranslated"),
            (excluded, "excluded"),
            (too_long, "too long"),
        ];
        let (language, groups) = (summary.languages[side].name(), groups_note(summary.groups[side]));
        format!("{language} sentences: {total}{}{groups}", dropped_note(&dropped))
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
