//! One file a command: its arguments, its library calls and its summary.

mod align;
mod classify;
mod cluster;
mod compare;
mod concordance;
mod dict;
mod dict_files;
mod encode;
mod evaluate;
mod evaluate_alignment;
mod experiment;
mod fragments;
mod links;
mod mine;
mod paraphrase;
mod recut;
mod run;
mod score;
mod select;
mod shard;
mod shell;
mod terms;

use bicorp::{Computation, Evidence, Inputs, Output, Side};
use clap::Subcommand;

use crate::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Do it all, and write a report
    Run(run::Args),
    /// Tell how comparable two corpora are
    Compare(compare::Args),
    /// Find the topics that they share
    Cluster(cluster::Args),
    /// Label the documents that have no label
    Classify(classify::Args),
    /// Pick the documents that make a better comparable corpus
    Select(select::Args),
    /// Pair the documents that tell the same story
    Align(align::Args),
    /// Find the parts of sentences that translate each other
    Fragments(fragments::Args),
    /// Find the sentences that translate each other
    Mine(mine::Args),
    /// Keep more or fewer of the pairs that `mine` found, without mining again
    Recut(recut::Args),
    /// Keep the sound pairs of a bitext or translation memory
    Score(score::Args),
    /// Link the words of parallel text
    Links(links::Args),
    /// Work on dictionaries
    #[command(subcommand)]
    Dict(dict::Command),
    /// Find the terms of the field, and translate them
    Terms(terms::Args),
    /// Show a term and its translations in context
    Concordance(concordance::Args),
    /// Find sentences of one language that say the same
    Paraphrase(paraphrase::Args),
    /// Give each document a vector, for --vectors
    Encode(encode::Args),
    /// Score a result against gold
    #[command(subcommand)]
    Evaluate(evaluate::Command),
    /// Repeat an experiment, with tables and plots
    #[command(subcommand)]
    Experiment(experiment::Command),
    /// One step of a job on shards. Only `bicorp.dask` calls it, and it changes with that
    #[command(hide = true)]
    Shard(shard::Args),
    #[command(flatten)]
    Shell(shell::Command),
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Command::Run(args) => args.run(console),
            Command::Compare(args) => args.run(console),
            Command::Cluster(args) => args.run(console),
            Command::Select(args) => args.run(console),
            Command::Classify(args) => args.run(console),
            Command::Align(args) => args.run(console),
            Command::Fragments(args) => args.run(console),
            Command::Mine(args) => args.run(console),
            Command::Recut(args) => args.run(console),
            Command::Score(args) => args.run(console),
            Command::Links(args) => args.run(console),
            Command::Dict(command) => command.run(console),
            Command::Terms(args) => args.run(console),
            Command::Concordance(args) => args.run(console),
            Command::Paraphrase(args) => args.run(console),
            Command::Evaluate(command) => command.run(console),
            Command::Experiment(command) => command.run(console),
            Command::Encode(args) => args.run(console),
            Command::Shard(args) => args.run(console),
            Command::Shell(command) => command.run(),
        }
    }
}

/// What was read: the first lines of most summaries.
fn input_lines(inputs: &Inputs) -> Vec<String> {
    let skipped = |count: usize| if count == 0 { String::new() } else { format!(", {count} skipped") };
    let corpora = Side::BOTH.map(|side| {
        let corpus = &inputs.corpora[side];
        let covered = format!(", {:.0}% in the dictionary", 100.0 * corpus.coverage.tokens);
        format!(
            "{} ({}): {} document{}{}, {} words{}",
            corpus.name,
            corpus.language_name,
            corpus.documents,
            if corpus.documents == 1 { "" } else { "s" },
            skipped(corpus.skipped),
            corpus.words,
            if inputs.dictionaries.is_empty() { "" } else { &covered },
        )
    });
    let dictionaries = inputs.dictionaries.iter().map(|dictionary| {
        if dictionary.decided_by == Evidence::Learning {
            return format!(
                "No dictionary was given, so {} word pairs were learnt from the corpora",
                dictionary.entries
            );
        }
        let first = if dictionary.reversed { Side::Target } else { Side::Source };
        let [from, to] = [first, first.other()].map(|side| &inputs.corpora[side].language_name);
        let (name, entries, evidence) = (&dictionary.name, dictionary.entries, dictionary.decided_by);
        format!(
            "{name}: {entries} entries{}, read as {from} to {to} by its {evidence}",
            skipped(dictionary.skipped)
        )
    });
    corpora.into_iter().chain(dictionaries).collect()
}

/// A result as `--json` gives it: without the long lists that its files hold.
fn without(result: &impl serde::Serialize, lists: &[&str]) -> serde_json::Value {
    let mut value = serde_json::json!(result);
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|name, _| !lists.contains(&name.as_str()));
    }
    value
}

fn computation_note(computation: Computation) -> &'static str {
    if computation == Computation::Exact {
        "exact"
    } else {
        "sampled, as the input is past --exact-limit or --memory"
    }
}

pub fn written_line(output: &Output) -> String {
    // Said on standard error too, which `--quiet` and `--json` leave on.
    for name in output.diverted() {
        crate::console::complain("warning", &format!("wrote {name}, so as not to replace an input"));
    }
    format!("Results are in {}", output.folder().display())
}
