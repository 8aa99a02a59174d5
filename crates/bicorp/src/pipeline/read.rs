//! From paths to an analysed pair.

use std::path::{Path, PathBuf};

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{Corpus, CorpusPair, Dictionary, PairOptions};
use bicorp_readers::{ReadOptions, locate_freedict, part_by_language, read_corpus, read_dictionary};
use bicorp_text::Language;

/// The name that stands for FreeDict's dictionaries, unless a file has it.
const FREEDICT: &str = "freedict";

/// Reads and checks every input, then analyses them. A column named as `a,b` is `a` in the source
/// corpus and `b` in the target. The dictionary `freedict` is FreeDict's for the two languages, which is
/// downloaded if it is neither installed nor kept from before. One path given as both corpora is parted by
/// language.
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
    read_pair_with_pools(corpora, Both::new(None, None), dictionaries, reading, options, progress)
}

/// As [`read_pair`], with each corpus followed by any pool of outside documents for `select`.
pub fn read_pair_with_pools(
    corpora: Both<&Path>,
    pools: Both<Option<Corpus>>,
    dictionaries: &[PathBuf],
    reading: &ReadOptions,
    options: &PairOptions,
    progress: &dyn Progress,
) -> Result<CorpusPair> {
    progress.begin("Reading", 0);
    let read_corpora = || {
        let own = read_corpora(corpora, options.languages.as_ref(), reading)?;
        let sides = Both::new((own.source, pools.source), (own.target, pools.target));
        Ok::<_, Error>(sides.map(|(own, pool)| pool.into_iter().fold(own, Corpus::followed_by)))
    };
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

/// Reads two corpora. One that is given twice is parted by language, unless its columns part it or the two
/// `languages` are one.
///
/// # Errors
/// Those of [`read_corpus`].
pub fn read_corpora(
    paths: Both<&Path>,
    languages: Option<&Both<Language>>,
    options: &ReadOptions,
) -> Result<Both<Corpus>> {
    let mut options = Both::new(Side::Source, Side::Target).map(|side| for_side(options, side));
    if !is_to_be_parted(paths, languages, options.as_ref()) {
        return Both::in_parallel(|side| read_corpus(paths[side], &options[side])).transpose();
    }
    options.source.languages = languages.cloned();
    Ok(part_by_language(read_corpus(paths.source, &options.source)?, &options.source))
}

/// Whether both sides are one corpus, whose documents only their languages tell apart.
pub(super) fn is_to_be_parted(
    paths: Both<&Path>,
    languages: Option<&Both<Language>>,
    options: Both<&ReadOptions>,
) -> bool {
    let real = paths.map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
    real.source == real.target
        && options.source.columns.text == options.target.columns.text
        && languages.is_none_or(|both| both.source.code() != both.target.code())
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
    // Tags that name no two languages choose none of a dictionary's, which then has to have only two.
    let mut options = options.clone();
    options
        .languages
        .take_if(|both| !both.source.is_known() || !both.target.is_known() || both.source == both.target);
    if !named.is_empty() {
        let known = options.languages.as_ref();
        let unknown = || Error::option("the language pair", "unknown", "given with --lang for FreeDict");
        files.extend(locate_freedict(known.ok_or_else(unknown)?, progress)?);
    }
    files.iter().map(|path| read_dictionary(path, &options)).collect()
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
