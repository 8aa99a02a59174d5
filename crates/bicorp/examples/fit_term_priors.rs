//! Fits the prior weights of `terms` on dictionaries' own entries, and prints them as the lines of the table
//! in `crates/bicorp-terms/src/ranker/priors.rs`.
//!
//! ```sh
//! cargo run --release --example fit_term_priors -- en en.jsonl fr fr.jsonl en-fr.tsv en en.jsonl de de.jsonl en-de.tsv
//! ```

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use bicorp::{Both, CorpusPair, PairOptions, ReadOptions, Silent, read_pair};

const USAGE: &str = "usage: fit_term_priors (SOURCE_LANGUAGE SOURCE TARGET_LANGUAGE TARGET DICTIONARY)...";

fn read(arguments: &[String]) -> Result<CorpusPair, Box<dyn Error>> {
    let [source_language, source, target_language, target, dictionary] = arguments else {
        return Err(USAGE.into());
    };
    let mut options = PairOptions::default();
    options.languages = Some(Both::new(source_language.parse()?, target_language.parse()?));
    let corpora = Both::new(source, target).map(Path::new);
    Ok(read_pair(corpora, &[dictionary.into()], &ReadOptions::default(), &options, &Silent)?)
}

fn fit(arguments: &[String]) -> Result<String, Box<dyn Error>> {
    let pairs = arguments.chunks(5).map(read).collect::<Result<Vec<_>, _>>()?;
    if pairs.is_empty() { Err(USAGE.into()) } else { Ok(bicorp_terms::fit_prior_weights(&pairs)) }
}

fn main() -> ExitCode {
    match fit(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(table) => {
            print!("{table}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
