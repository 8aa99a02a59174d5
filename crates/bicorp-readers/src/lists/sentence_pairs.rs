//! Pairs of sentences in one language, as a table with a header.

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{SentencePair, SentencePairs};

use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{HeaderTable, TableRow};

/// Our headings, then those of the Microsoft Research Paraphrase Corpus and of GLUE.
const FIRST: [&str; 3] = ["first", "#1 string", "sentence1"];
const SECOND: [&str; 3] = ["second", "#2 string", "sentence2"];
const LABEL: [&str; 2] = ["label", "quality"];

/// Reads a table with the columns `first` and `second`, and any labels that it has.
///
/// # Errors
/// If it cannot be opened, has no such header, or holds no pairs or too many unreadable ones.
pub fn read_sentence_pairs(path: &Path, options: &ReadOptions) -> Result<SentencePairs> {
    read(path, options, false)
}

/// Reads pairs to train on: a row whose `label` is not 1 or 0, yes or no, true or false is unreadable.
///
/// # Errors
/// Those of [`read_sentence_pairs`].
pub fn read_labelled_pairs(path: &Path, options: &ReadOptions) -> Result<SentencePairs> {
    read(path, options, true)
}

fn read(path: &Path, options: &ReadOptions, needs_labels: bool) -> Result<SentencePairs> {
    let file = Decoded::read(path, options)?;
    let columns =
        |header: &TableRow| Some(([header.column(&FIRST)?, header.column(&SECOND)?], header.column(&LABEL)));
    let table = HeaderTable::find(&file, columns).ok_or_else(|| {
        Error::malformed(path, "no header with the columns `first` and `second`; add one above the pairs")
    })?;
    let (texts, label) = table.columns;
    let pair = |number: usize, row: &TableRow| {
        if texts.iter().any(|&column| column >= row.fields.len()) {
            return Err("a sentence is missing; keep each pair on one line".to_owned());
        }
        let label = label.and_then(|column| parse_label(row.get(column)));
        if needs_labels && label.is_none() {
            return Err("no label; in a column `label`, write 1 for a paraphrase and 0 otherwise".to_owned());
        }
        Ok(SentencePair::new(number, texts.map(|column| row.get(column)), label))
    };
    let Records { read, skipped } = table.records(pair).accept(path, options)?;
    if read.is_empty() {
        return Err(Error::malformed(path, "holds no pairs; give at least one row below the header"));
    }
    Ok(SentencePairs { name: path.display().to_string(), pairs: read, skipped })
}

fn parse_label(text: &str) -> Option<bool> {
    // Spreadsheets and data frames may add decimals.
    let number = text.replace(',', ".").parse::<f32>().ok();
    match (number, text.to_lowercase().as_str()) {
        (Some(1.0), _) | (_, "yes" | "true") => Some(true),
        (Some(0.0), _) | (_, "no" | "false") => Some(false),
        _ => None,
    }
}
