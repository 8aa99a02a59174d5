//! `terms CORPUS`: the terms of one language.

use std::path::Path;

use bicorp::internal::{Listener, counted};
use bicorp::{FieldTermOptions, FieldTerms, Progress, TermOptions};

use crate::arguments::TextArgs;
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::written_line;

/// Terms named in the summary.
const SHOWN_TERMS: usize = 12;

pub fn run(
    path: &Path,
    text: &TextArgs,
    terms: TermOptions,
    job: &JobArgs,
    console: &Console,
) -> anyhow::Result<()> {
    let (mut options, analysis) = (FieldTermOptions::default(), text.pair_options()?);
    (options.count, options.segmentation) = (terms.count, terms.segmentation);
    (options.references, options.decisions) = (terms.references, terms.decisions);
    (options.language, options.analysis) = (analysis.languages.map(|both| both.source), analysis.analysis);
    (options.stop_words, options.lemmas) = (analysis.stop_words.source, analysis.lemmas.source);
    options.hunspell = analysis.hunspell.source;

    job.memory.start([path], console)?;
    console.begin("Reading", 0);
    let corpus = bicorp::read_corpus(path, &text.read_options())?;
    let (name, output) = (corpus.name().to_owned(), job.create()?);
    let found = bicorp::field_terms(corpus, &options, console)?;
    console.warn_of(&found.warnings);
    found.save(&output)?;
    console.summary(&found, [input_line(&name, &found), terms_line(&found), written_line(&output)])
}

fn input_line(name: &str, FieldTerms { language, documents, words, .. }: &FieldTerms) -> String {
    format!("{name} ({}): {}, {}", language.name(), counted(*documents, "document"), counted(*words, "word"))
}

fn terms_line(found: &FieldTerms) -> String {
    let leading: Vec<&str> = found.terms.iter().take(SHOWN_TERMS).map(|term| &*term.usage.text).collect();
    match found.terms.len() {
        0 => "No terms: no word or phrase stands out from general language; give more text".into(),
        count => format!("Terms: {count}, led by {}", leading.join(", ")),
    }
}
