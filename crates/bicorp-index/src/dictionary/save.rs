//! A dictionary written out: as bicorp's own table, for spreadsheets, as TBX or for hunalign.

use std::io::{self, Write};
use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_output::{Cell, Escaped, Output, Sheet, on_one_line, write_termbase};
use bicorp_text::Language;

use super::{Dictionary, Entry};

/// The first line of a dictionary that bicorp wrote, before the version of the format.
pub const DICTIONARY_STAMP: &str = "# bicorp dictionary, format ";
pub const DICTIONARY_FORMAT: &str = "1";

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
            "tsv" | "txt" => {
                output.table(name, &[&format!("{DICTIONARY_STAMP}{DICTIONARY_FORMAT}")], |table| {
                    table.row(&[&source, &target, &"weight"])?;
                    let mut entries = self.entries.iter();
                    entries.try_for_each(|Entry { words, weight }| {
                        table.row(&[&words.source, &words.target, weight])
                    })
                })
            }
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
    write_termbase(file, "Converted", |file| {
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
