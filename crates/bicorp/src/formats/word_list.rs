//! A dictionary as two columns of text, with or without a title, a header and weights.

use std::path::Path;

use super::decode::{Decoded, ReadOptions};
use super::delimited::{HEAD_ROWS, TableRow, rows};
use super::{Output, Records, skos};
use crate::dictionary::{Dictionary, Entry};
use crate::text::Language;
use crate::{Both, Error, Result};

/// In order of trust: a space also parts the words of a phrase, and a comma its senses.
const SEPARATORS: [&str; 5] = ["\t", " @ ", ";", ",", " "];

/// Rows that are looked at to choose the separator.
const TRIAL_ROWS: usize = 500;

/// The first line of a dictionary that bicorp wrote, before the version of the format.
const STAMP: &str = "# bicorp dictionary, format ";
const FORMAT: &str = "1";

/// Reads a dictionary whose two columns are parted by a tab, `@`, a semicolon, a comma or a space, or a
/// SKOS thesaurus.
///
/// # Errors
/// If it cannot be opened, holds no pairs, or too many of its rows are unreadable.
pub fn read_dictionary(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Dictionary> {
    let path = path.as_ref();
    let file = Decoded::read(path, options)?;
    if skos::fits(&file, path) {
        return skos::read(&file, path).map(Dictionary::from);
    }
    let stamped = file.text.lines().next().and_then(|line| line.strip_prefix(STAMP));
    if let Some(format) =
        stamped.map(|rest| rest.trim_end_matches(['\t', ' ', ',', ';'])).filter(|&format| format != FORMAT)
    {
        return Err(Error::malformed(path, format!("is in format {format}; read it with a newer bicorp")));
    }
    let no_pairs = || {
        Error::malformed(
            path,
            "holds no word pairs; give a word and its translation on each line, parted by a tab",
        )
    };
    let separator = separator(&file).ok_or_else(no_pairs)?;
    let head: Vec<TableRow> = rows(&file, separator).take(HEAD_ROWS).collect();
    let titles = head.iter().take_while(|row| row.filled() < 2 || is_comment(row)).count();
    let header = head.get(titles).filter(|row| is_header(row));
    let body =
        rows(&file, separator).skip(titles + usize::from(header.is_some())).filter(|row| !is_comment(row));
    let records = Records::from_lines(body.map(|row| (row.line, entry(&file, row, separator))));
    let Records { read, skipped } = records.accept(path, options)?;
    if read.is_empty() {
        return Err(no_pairs());
    }
    Ok(Dictionary {
        languages: header.and_then(languages),
        skipped,
        ..Dictionary::new(path.display().to_string(), read)
    })
}

impl Dictionary {
    /// Writes the file `name`, with the languages and weights, for [`read_dictionary`] to read back.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output, name: &str) -> Result<()> {
        // Tags that the reader would take for an entry give way to the names of the sides.
        let tags = self.languages.iter().flat_map(|both| [both.source.to_string(), both.target.to_string()]);
        let tags = TableRow { line: 0, fields: tags.collect() };
        let [source, target] =
            if is_header(&tags) { [tags.get(0), tags.get(1)] } else { ["source", "target"] };
        output.table(name, &[&format!("{STAMP}{FORMAT}")], |table| {
            table.row(&[&source, &target, &"weight"])?;
            let mut entries = self.entries.iter();
            entries.try_for_each(|Entry { words, weight }| table.row(&[&words.source, &words.target, weight]))
        })
    }
}

/// The first separator that parts at least half of the top rows.
fn separator(file: &Decoded) -> Option<&'static str> {
    SEPARATORS.into_iter().find(|separator| {
        let trial = rows(file, separator).take(TRIAL_ROWS).filter(|row| !is_comment(row));
        let (parted, whole): (Vec<_>, Vec<_>) = trial.partition(|row| row.filled() > 1);
        !parted.is_empty() && parted.len() >= whole.len()
    })
}

fn is_comment(row: &TableRow) -> bool {
    row.get(0) == "#" || row.get(0).starts_with("# ")
}

fn languages(row: &TableRow) -> Option<Both<Language>> {
    Some(Both::new(Language::from_heading(row.get(0))?, Language::from_heading(row.get(1))?))
}

fn is_header(row: &TableRow) -> bool {
    let is_role = |field: &str| {
        let role = field.split([' ', '_']).next().unwrap_or_default().to_lowercase();
        matches!(&*role, "source" | "target" | "src" | "tgt" | "trg" | "term" | "word" | "translation")
    };
    // `English, anglais` names one language twice, and is an entry.
    languages(row).is_some_and(|both| both.source != both.target)
        || (is_role(row.get(0)) && is_role(row.get(1)) && !row.get(0).eq_ignore_ascii_case(row.get(1)))
}

fn entry(file: &Decoded, mut row: TableRow, separator: &str) -> std::result::Result<Entry, String> {
    row.check(file)?;
    if row.get(0).is_empty() || row.get(1).is_empty() {
        return Err("expected a word and its translation".into());
    }
    let weight = row.fields.get(2).and_then(|field| field.replace(',', ".").parse::<f32>().ok());
    if separator == " " && row.fields.len() > 2 + usize::from(weight.is_some()) {
        return Err("cannot tell where the translation begins; part the two with a tab".into());
    }
    if weight.is_some_and(|weight| !weight.is_finite() || weight <= 0.0) {
        return Err("the weight in the third column must be a number above 0".into());
    }
    let words = Both::new(0, 1).map(|column| std::mem::take(&mut row.fields[column]));
    Ok(Entry { words, weight: weight.unwrap_or(1.0) })
}
