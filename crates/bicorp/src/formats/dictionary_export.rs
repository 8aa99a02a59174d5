//! A dictionary written out: as bicorp's own table, for spreadsheets, as TBX or for hunalign.

use std::io::{self, Write};
use std::path::Path;

use super::delimited::TableRow;
use super::glossary_columns::headed;
use super::output::on_one_line;
use super::word_list::{FORMAT, STAMP};
use super::xml::Escaped;
use super::{Cell, Output, Sheet};
use crate::dictionary::{Dictionary, Entry};
use crate::text::Language;
use crate::{Both, Error, Result, Side};

impl Dictionary {
    /// Writes the file `name` in the format of its extension: `tsv`, `csv`, `xlsx`, `tbx`, or hunalign's
    /// `dic`. The last two have no weights, and the last no languages.
    ///
    /// # Errors
    /// If it cannot be written, the extension is another, or it is `tbx` and the languages are unknown.
    pub fn save(&self, output: &Output, name: &str) -> Result<()> {
        let [source, target] = self.headings();
        let sheet = || {
            let row = |Entry { words, weight }: &Entry| {
                vec![Cell::Text(words.source.clone()), Cell::Text(words.target.clone()), Cell::Exact(*weight)]
            };
            self.entries.iter().map(row).collect()
        };
        let header = [&*source, &*target, "weight"];
        match &*Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "tsv" | "txt" => output.table(name, &[&format!("{STAMP}{FORMAT}")], |table| {
                table.row(&[&source, &target, &"weight"])?;
                let mut entries = self.entries.iter();
                entries.try_for_each(|Entry { words, weight }| {
                    table.row(&[&words.source, &words.target, weight])
                })
            }),
            "csv" => Sheet { header: &header, rows: sheet() }.save_csv(output, name),
            "xlsx" => Sheet { header: &header, rows: sheet() }.save_xlsx(output, name),
            "dic" => output
                .file(name, |file| self.entries.iter().try_for_each(|entry| write_hunalign(file, entry))),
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

    /// Tags that the reader would take for an entry give way to the names of the sides.
    fn headings(&self) -> [String; 2] {
        let tags = self.languages.iter().flat_map(|both| [both.source.to_string(), both.target.to_string()]);
        let tags = TableRow { line: 0, fields: tags.collect() };
        if headed(&tags, true, None).is_some() { [tags.get(0), tags.get(1)] } else { ["source", "target"] }
            .map(String::from)
    }
}

fn write_hunalign(file: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let words = entry.words.as_ref().map(|word| format!(" {} ", on_one_line(word)).replace(" @ ", " @"));
    writeln!(file, "{} @ {}", words.target.trim(), words.source.trim())
}

fn write_tbx(file: &mut dyn Write, entries: &[Entry], languages: &Both<Language>) -> io::Result<()> {
    super::glossary_tbx::in_termbase(file, "Converted", |file| {
        for entry in entries {
            writeln!(file, "      <termEntry>")?;
            for side in Side::BOTH {
                let (language, term) = (&languages[side], Escaped(&entry.words[side]));
                writeln!(
                    file,
                    "        <langSet xml:lang=\"{language}\"><tig><term>{term}</term></tig></langSet>"
                )?;
            }
            writeln!(file, "      </termEntry>")?;
        }
        Ok(())
    })
}
