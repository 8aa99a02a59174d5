//! From paths to an analysed pair.

use std::path::{Path, PathBuf};

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{CorpusPair, Dictionary, PairOptions};
use bicorp_readers::{ReadOptions, locate_freedict, read_corpus, read_dictionary};
use bicorp_text::Language;

/// The name that stands for FreeDict's dictionaries, unless a file has it.
const FREEDICT: &str = "freedict";

/// Reads and checks every input, then analyses them. A column named as `a,b` is `a` in the source
/// corpus and `b` in the target. The dictionary `freedict` is FreeDict's for the two languages, which is
/// downloaded if it is neither installed nor kept from before.
///
/// # Errors
/// Those of [`read_corpus`], [`read_dictionary`] and [`CorpusPair::new`], and if FreeDict's cannot be had.
pub fn read_pair(
    corpora: Both<&Path>,
    dictionaries: &[PathBuf],
    reading: &ReadOptions,
    options: &PairOptions,
    progress: &dyn Progress,
) -> Result<CorpusPair> {
    progress.begin("Reading", 0);
    let read_corpora =
        || Both::in_parallel(|side| read_corpus(corpora[side], &for_side(reading, side))).transpose();
    let read_with = |languages| {
        let mut reading = reading.clone();
        reading.languages = languages;
        read_dictionaries(dictionaries, &reading, progress)
    };
    let (corpora, dictionaries) = if options.languages.is_none() {
        // A dictionary may have many languages, so it waits until the corpora's are known.
        let corpora = read_corpora()?;
        let detected = corpora.as_ref().map(|corpus| corpus.detect_language());
        (corpora, read_with(Some(detected))?)
    } else {
        let (corpora, dictionaries) = rayon::join(read_corpora, || read_with(options.languages.clone()));
        (corpora?, dictionaries?)
    };
    CorpusPair::new(corpora, dictionaries, options, progress)
}

/// Reads dictionaries. The name `freedict` gives FreeDict's for `options.languages`, which are downloaded
/// if they are neither installed nor kept from before.
///
/// # Errors
/// Those of [`read_dictionary`], and if FreeDict's cannot be had.
pub fn read_dictionaries(
    paths: &[PathBuf],
    options: &ReadOptions,
    progress: &dyn Progress,
) -> Result<Vec<Dictionary>> {
    let (named, mut files): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| is_freedict(path));
    if !named.is_empty() {
        let known = options
            .languages
            .as_ref()
            .filter(|both| ![&both.source, &both.target].contains(&&Language::unknown()));
        let unknown = || Error::option("the language pair", "unknown", "given with --lang for FreeDict");
        files.extend(locate_freedict(known.ok_or_else(unknown)?, progress)?);
    }
    files.iter().map(|path| read_dictionary(path, options)).collect()
}

fn is_freedict(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case(FREEDICT) && !path.is_file()
}

pub(super) fn for_side(options: &ReadOptions, side: Side) -> ReadOptions {
    let mut options = options.clone();
    let columns = &mut options.columns;
    for name in
        [&mut columns.text, &mut columns.id, &mut columns.title, &mut columns.label].into_iter().flatten()
    {
        if let Some((source, target)) = name.split_once(',') {
            *name = Both::new(source, target)[side].trim().to_owned();
        }
    }
    options
}
