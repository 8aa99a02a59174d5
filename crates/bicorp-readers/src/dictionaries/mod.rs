//! Dictionaries. This file chooses the reader: `word_list` for tables, whose columns `layout` finds, `dictd`,
//! or `xml_dictionary`. `freedict` finds the files of a FreeDict dictionary by its languages.

mod dictd;
mod freedict;
mod layout;
pub(crate) mod word_list;
mod xml_dictionary;

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::{Dictionary, Entry};
use bicorp_text::Language;

pub use self::freedict::locate_freedict;
use crate::compression::{extension, uncompressed_name};
use crate::decode::Decoded;
use crate::limits::MAX_PAIRS_PER_ENTRY;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::thesauri::skos;
use crate::xml;

/// Reads a table of words and translations, FreeDict's dictd or TEI, Apertium's `.dix`, TBX or SKOS.
///
/// # Errors
/// If it cannot be opened, holds no pairs, has too many unreadable records, or has more columns or
/// languages than `options` chooses between.
pub fn read_dictionary(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Dictionary> {
    let path = path.as_ref();
    let is_dictd = match &*extension(path) {
        "index" => true,
        "dict" => path.with_file_name(uncompressed_name(path)).with_extension("index").exists(),
        _ => false,
    };
    if is_dictd {
        return from_entries(path, (dictd::read(path, options)?, None), options);
    }
    let file = Decoded::read(path, options)?;
    if skos::detect(&file, path) {
        let mut dictionary = Dictionary::from(skos::read(&file, path)?);
        options.languages.iter().for_each(|languages| dictionary.choose_languages(languages.as_ref()));
        Ok(dictionary)
    } else if xml::detect(&file) || matches!(&*extension(path), "tei" | "dix" | "tbx" | "xml") {
        from_entries(path, xml_dictionary::read(&file, path, options.languages.as_ref())?, options)
    } else {
        let (records, languages) = word_list::read(&file, path, options)?;
        from_pairs(path, records.accept(path, options)?, languages)
    }
}

fn from_entries(
    path: &Path,
    (entries, languages): xml_dictionary::Entries,
    options: &ReadOptions,
) -> Result<Dictionary> {
    let Records { read, skipped } = entries.accept(path, options)?;
    let read = read.into_iter().flatten().collect();
    from_pairs(path, Records { read, skipped }, languages.or_else(|| languages_in_name(path)))
}

fn from_pairs(path: &Path, pairs: Records<Entry>, languages: Option<Both<Language>>) -> Result<Dictionary> {
    if pairs.read.is_empty() {
        let problem = "holds no word pairs; give a word and its translation on each line, parted by a tab";
        return Err(Error::malformed(path, problem));
    }
    Ok(Dictionary {
        languages,
        skipped: pairs.skipped,
        ..Dictionary::new(path.display().to_string(), pairs.read)
    })
}

/// FreeDict and Apertium state a file's direction last in its name: `apertium-en-es.es-en.dix`.
fn languages_in_name(path: &Path) -> Option<Both<Language>> {
    let mut parts =
        uncompressed_name(path).file_stem()?.to_str()?.rsplit(['-', '.']).map(Language::from_heading);
    Some(Both::new(parts.next()??, parts.next()??).swapped())
}

/// Each of an entry's names in one language with each in the other.
pub(super) fn pairs(words: &Both<Vec<String>>) -> std::result::Result<Vec<Entry>, String> {
    if words.source.len() * words.target.len() > MAX_PAIRS_PER_ENTRY {
        return Err(format!("makes more than {MAX_PAIRS_PER_ENTRY} pairs; split the entry"));
    }
    let filled = words.as_ref().map(|words| words.iter().filter(|word| !word.is_empty()));
    Ok(filled
        .source
        .flat_map(|source| filled.target.clone().map(move |target| Entry::new(source, target)))
        .collect())
}
