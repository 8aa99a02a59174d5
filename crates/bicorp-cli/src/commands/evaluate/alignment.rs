use std::path::{Path, PathBuf};

use bicorp::ReadOptions;
use bicorp::internal::{
    Retrieval, counted, evaluate_fragments, evaluate_ladder, evaluate_links, evaluate_pairs,
    read_fragment_places, read_id_pairs, read_ladder, read_word_links,
};

use crate::arguments::EncodingArgs;
use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Precision, recall and F1 of a documents.tsv or sentences.tsv, against pairs of ids
    Pairs(Files),
    /// Precision, recall and F1 of the characters that a fragments.tsv covers, against a table of its form
    Fragments(Files),
    /// Strict and lax F1 of a sentence alignment, in lines such as `[3, 4]:[3]` or as hunalign's ladder
    Ladder(Files),
    /// The alignment error rate of word links, against sure (`i-j`) and possible (`ipj`) ones
    Links {
        #[command(flatten)]
        files: Files,
        /// The position of the first word in the gold
        #[arg(long, value_name = "N", default_value_t, value_parser = clap::value_parser!(u8).range(..=1))]
        gold_from: u8,
    },
}

#[derive(clap::Args)]
pub struct Files {
    /// What was found
    result: PathBuf,
    /// What should have been
    gold: PathBuf,
    #[command(flatten)]
    encodings: EncodingArgs,
}

impl Files {
    fn read_options(&self) -> ReadOptions {
        self.encodings.options()
    }

    fn read<T>(&self, read: impl Fn(&Path, &ReadOptions) -> bicorp::Result<T>) -> bicorp::Result<(T, T)> {
        Ok((read(&self.result, &self.read_options())?, read(&self.gold, &self.read_options())?))
    }
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Command::Pairs(files) => {
                let (found, gold) = files.read(|path, options| read_id_pairs(path, options))?;
                let scores = evaluate_pairs(&found, &gold);
                console.summary(&scores, [line("Pairs", &scores)])
            }
            Command::Fragments(files) => {
                let (found, gold) = files.read(|path, options| read_fragment_places(path, options))?;
                let scores = evaluate_fragments(&found, &gold);
                console.summary(&scores, [line("Characters", &scores)])
            }
            Command::Ladder(files) => {
                let (found, gold) = files.read(|path, options| read_ladder(path, options))?;
                let scores = evaluate_ladder(&found, &gold);
                console.summary(&scores, [line("Strict", &scores.strict), line("Lax", &scores.lax)])
            }
            Command::Links { files, gold_from } => {
                let found = read_word_links(&files.result, 0, &files.read_options())?;
                let gold = read_word_links(&files.gold, gold_from.into(), &files.read_options())?;
                let scores = evaluate_links(&found, &gold)?;
                let (error, pairs) = (100.0 * scores.error_rate, counted(gold.len(), "pair"));
                let error = format!("Alignment error rate {error:.1}% on the first {pairs}");
                console.summary(&scores, [line("Links", &scores.links), error])
            }
        }
    }
}

fn line(name: &str, scores: &Retrieval) -> String {
    let Retrieval { precision, recall, f1, found, gold, .. } = scores;
    format!(
        "{name}: precision {precision:.3}, recall {recall:.3}, F1 {f1:.3} ({found} found, {gold} in the gold)"
    )
}
