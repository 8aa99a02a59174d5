//! From paths to an analysed pair.

use std::path::{Path, PathBuf};

use crate::dictionary::{CorpusPair, PairOptions};
use crate::formats::{ReadOptions, read_corpus, read_dictionary};
use crate::{Both, Progress, Result};

/// Reads and checks every input, then analyses them.
///
/// # Errors
/// Those of [`read_corpus`], [`read_dictionary`] and [`CorpusPair::new`].
pub fn read_pair(
    corpora: Both<&Path>,
    dictionaries: &[PathBuf],
    reading: &ReadOptions,
    options: &PairOptions,
    progress: &dyn Progress,
) -> Result<CorpusPair> {
    progress.begin("Reading", 0);
    let (corpora, dictionaries) = rayon::join(
        || Both::in_parallel(|side| read_corpus(corpora[side], reading)).transpose(),
        || dictionaries.iter().map(|path| read_dictionary(path, reading)).collect::<Result<Vec<_>>>(),
    );
    CorpusPair::new(corpora?, dictionaries?, options, progress)
}
