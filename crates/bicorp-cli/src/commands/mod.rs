//! A file for each command: its arguments, its library calls and its summary.

mod add;
mod align;
mod bitext;
mod classify;
mod cluster;
mod compare;
mod concordance;
mod dict;
mod encode;
mod evaluate;
mod experiment;
mod fragments;
mod links;
mod mine;
mod paraphrase;
mod recut;
mod run;
mod score;
mod search;
mod select;
mod serve;
mod shard;
mod shell;
mod terms;

use clap::Subcommand;

use crate::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Do it all, and write a report
    Run(run::Args),
    /// Look a word or phrase up in the results of `run`
    Search(search::Args),
    /// Add documents to those results, or replace or remove some
    Add(add::Args),
    /// Open those results for work in a browser
    Serve(serve::Args),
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
    /// Align a text with its translation, or two folders of them
    Bitext(bitext::Args),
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
            Command::Search(args) => args.run(console),
            Command::Add(args) => args.run(console),
            Command::Serve(args) => args.run(console),
            Command::Compare(args) => args.run(console),
            Command::Cluster(args) => args.run(console),
            Command::Select(args) => args.run(console),
            Command::Classify(args) => args.run(console),
            Command::Align(args) => args.run(console),
            Command::Fragments(args) => args.run(console),
            Command::Mine(args) => args.run(console),
            Command::Recut(args) => args.run(console),
            Command::Bitext(args) => args.run(console),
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
