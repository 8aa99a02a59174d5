//! A dictionary written out: as bicorp's own table, for spreadsheets, as TBX or for hunalign.

use std::io::{self, Write};
use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_output::{Cell, Output, Sheet, TbxVersion, Termbase, on_one_line};
use bicorp_text::Language;

use super::{Dictionary, Entry, is_unstated};

/// The first line of a dictionary that bicorp wrote, before the version of the format.
pub const DICTIONARY_STAMP: &str = "# bicorp dictionary, format ";
/// The second adds the terms' status. It is written only if there is one, since a reader of the first would
/// take deprecated terms for good.
pub const DICTIONARY_FORMATS: [&str; 2] = ["1", "2"];

impl Dictionary {
    /// Writes the file `name` in the format of its extension: `tsv` or `txt`, `csv`, `xlsx`, `tbx`, or hunalign's
    /// `dic`. The last two have no weights, and the last no languages and no deprecated terms.
    ///
    /// # Errors
    /// If it cannot be written, the extension is another, or it is `tbx` and the languages are unknown.
    pub fn save(&self, output: &Output, name: &str) -> Result<()> {
        let [source, target] = self.headings();
        let has_status = !self.entries.iter().all(|entry| is_unstated(&entry.status));
        let header = &[&*source, &*target, "weight", "source_status", "target_status"]
            [..if has_status { 5 } else { 3 }];
        let row = |Entry { words, weight, status }: &Entry| -> Vec<Cell> {
            let status =
                Side::BOTH.map(|side| status[side].map_or(Cell::Empty, |it| Cell::Text(it.to_string())));
            let cells = [(*words.source).into(), (*words.target).into(), Cell::Exact(*weight)];
            cells.into_iter().chain(status).take(header.len()).collect()
        };
        let sheet = || Sheet { header, rows: self.entries.iter().map(row).collect() };
        match &*Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "tsv" | "txt" => output.file(name, |file| {
                let format = DICTIONARY_FORMATS[usize::from(has_status)];
                writeln!(file, "{DICTIONARY_STAMP}{format}\n{}", header.join("\t"))?;
                let line = |entry| row(entry).iter().map(Cell::to_string).collect::<Vec<_>>().join("\t");
                self.entries.iter().try_for_each(|entry| writeln!(file, "{}", line(entry)))
            }),
            "csv" => sheet().save_csv(output, name),
            "xlsx" => sheet().save_xlsx(output, name),
            "dic" => output.file(name, |file| {
                let mut usable = self.entries.iter().filter(|entry| !entry.has_deprecated_term());
                usable.try_for_each(|entry| write_hunalign(file, entry))
            }),
            "tbx" => {
                let unknown = || {
                    Error::option("the dictionary's language pair", "unknown", "given with --lang for TBX")
                };
                let languages = self.languages.as_ref().ok_or_else(unknown)?;
                output.file(name, |file| write_tbx(file, &self.entries, languages))
            }
            _ => Err(Error::option(
                "the file's name",
                name,
                "one that ends in .tsv, .csv, .xlsx, .tbx or .dic",
            )),
        }
    }

    /// The language tags, or `source` and `target` if the reader would take the tags for an entry.
    fn headings(&self) -> [String; 2] {
        let tags = self.languages.as_ref().map(|both| Side::BOTH.map(|side| both[side].to_string()));
        let name_two_languages = |[source, target]: &[String; 2]| {
            let languages = Language::from_heading(source).zip(Language::from_heading(target));
            languages.is_some_and(|(source, target)| source != target)
        };
        tags.filter(name_two_languages).unwrap_or_else(|| Side::BOTH.map(|side| side.to_string()))
    }
}

fn write_hunalign(file: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let words = entry.words.as_ref().map(|word| format!(" {} ", on_one_line(word)).replace(" @ ", " @"));
    writeln!(file, "{} @ {}", words.target.trim(), words.source.trim())
}

fn write_tbx(file: &mut dyn Write, entries: &[Entry], languages: &Both<Language>) -> io::Result<()> {
    let write_side = |termbase: &mut Termbase, entry: &Entry, side: Side| {
        let status = |termbase: &mut Termbase| {
            entry.status[side].map_or(Ok(()), |it| termbase.administrative_status(it))
        };
        termbase.language(&languages[side], |termbase| termbase.term(&entry.words[side], status))
    };
    Termbase::write(file, TbxVersion::Two, "Converted from a dictionary", |termbase| {
        entries.iter().try_for_each(|entry| {
            termbase.concept(|termbase| {
                Side::BOTH.into_iter().try_for_each(|side| write_side(termbase, entry, side))
            })
        })
    })
}
