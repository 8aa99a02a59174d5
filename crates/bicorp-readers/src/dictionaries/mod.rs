//! Dictionaries. This file chooses the reader: `word_list` for tables, whose columns `layout` finds, `dictd` with
//! its `article`s, or `xml_dictionary` with `tbx`. `freedict` finds FreeDict's files by their languages.

mod article;
mod dictd;
mod freedict;
mod layout;
mod tbx;
pub(crate) mod word_list;
mod xml_dictionary;

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::{Dictionary, Entry, TermStatus};
use bicorp_text::Language;

use self::freedict::language_of;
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
    if let Some(dictionary) = options.held.dictionaries.get(path) {
        return Ok(Dictionary::clone(dictionary));
    }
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
        from_entries(path, xml_dictionary::read(&file, path, options)?, options)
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
    let languages = languages.or_else(|| languages_in_name(path, options.languages.as_ref()));
    from_pairs(path, Records { read, skipped }, languages)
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
fn languages_in_name(path: &Path, wanted: Option<&Both<Language>>) -> Option<Both<Language>> {
    let stem = uncompressed_name(path).file_stem()?.to_str()?;
    // Elsewhere the code of a smaller language could be any word.
    let smaller = |code: &str| code.parse().ok().filter(|_| stem.starts_with("freedict-") && code.len() == 3);
    let mut parts = stem.rsplit(['-', '.']).map(|code| language_of(code, wanted).or_else(|| smaller(code)));
    Some(Both::new(parts.next()??, parts.next()??).swapped())
}

/// A status in TBX's words, such as `deprecatedTerm-admn-sts`, or in those of term managers and glossaries.
fn parse_status(value: &str) -> Option<TermStatus> {
    const NAMES: [(TermStatus, &[&str]); 4] = [
        (TermStatus::Preferred, &["preferred", "recommended"]),
        (TermStatus::Admitted, &["admitted", "allowed"]),
        (TermStatus::Superseded, &["superseded", "obsolete", "outdated"]),
        (
            TermStatus::Deprecated,
            &["deprecated", "notrecommended", "forbidden", "prohibited", "rejected", "donotuse", "nonterm"],
        ),
    ];
    let letters: String = value.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    let is_named = |names: &[&str]| names.iter().any(|name| letters.starts_with(name));
    NAMES.iter().find(|(_, names)| is_named(names)).map(|(status, _)| *status)
}

/// Refuses an entry that makes too many pairs.
fn check_pair_count(count: usize) -> std::result::Result<(), String> {
    if count > MAX_PAIRS_PER_ENTRY {
        return Err(format!("makes more than {MAX_PAIRS_PER_ENTRY} pairs; split the entry"));
    }
    Ok(())
}

/// Each of an entry's names in one language with each in the other.
pub(super) fn pairs(words: &Both<Vec<String>>) -> std::result::Result<Vec<Entry>, String> {
    check_pair_count(words.source.len() * words.target.len())?;
    let filled = words.as_ref().map(|words| words.iter().filter(|word| !word.is_empty()));
    Ok(filled
        .source
        .flat_map(|source| filled.target.clone().map(move |target| Entry::new(source, target)))
        .collect())
}
