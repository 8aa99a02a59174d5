//! Hunspell's dictionaries: finding the two files, which `parse` reads.

mod parse;

use std::path::{Path, PathBuf};

use bicorp_base::{Error, Result};
use bicorp_text::{Hunspell, Language};

/// Bytes of one file. The largest in common use have a twentieth of this.
const MAX_FILE_BYTES: usize = 256 << 20;

/// Reads a `.dic` file and the `.aff` file beside it, given either. Given a folder, it reads the dictionary that is
/// named for `language`, such as `fr_FR.dic`.
///
/// # Errors
/// If a file is missing or is not Hunspell's, or a folder has no dictionary for the language or several.
pub fn read_hunspell(path: impl AsRef<Path>, language: Option<&Language>) -> Result<Hunspell> {
    let path = path.as_ref();
    let path = if path.is_dir() { find(path, language)? } else { path.to_owned() };
    let paths = [path.with_extension("aff"), path.with_extension("dic")];
    let (affixes, words) = (read(&paths[0])?, read(&paths[1])?);
    parse::parse(&affixes, &words).map_err(|problem| Error::malformed(path, problem))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let size = std::fs::metadata(path).map_err(|cause| Error::read(path, cause))?.len();
    if size > MAX_FILE_BYTES as u64 {
        let what = format!("{}: a file of {size} bytes", path.display());
        return Err(Error::too_large(what, MAX_FILE_BYTES, "check that it is a Hunspell dictionary"));
    }
    std::fs::read(path).map_err(|cause| Error::read(path, cause))
}

/// The dictionary with the language's very tag, or else its only one. It never chooses among several, or a result
/// would depend on what else is installed.
fn find(folder: &Path, language: Option<&Language>) -> Result<PathBuf> {
    let Some(language) = language else {
        return Err(Error::malformed(folder, "to find a Hunspell dictionary in a folder, give --lang"));
    };
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(|cause| Error::read(folder, cause))? {
        let path = entry.map_err(|cause| Error::read(folder, cause))?.path();
        let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".aff"));
        match name.and_then(|name| name.parse::<Language>().ok()) {
            Some(named) if named.to_string().eq_ignore_ascii_case(&language.to_string()) => return Ok(path),
            // Systems link one dictionary under the name of each country.
            Some(named) if named.code() == language.code() => found.push(path.canonicalize().unwrap_or(path)),
            _ => {}
        }
    }
    found.sort();
    found.dedup();
    let names: Vec<_> = found.iter().filter_map(|path| path.file_stem()?.to_str()).collect();
    let problem = match &found[..] {
        [only] => return Ok(only.clone()),
        [] => format!("holds no Hunspell dictionary for {}", language.name()),
        _ => format!(
            "holds several Hunspell dictionaries for {} ({}); name one of the files",
            language.name(),
            names.join(", ")
        ),
    };
    Err(Error::malformed(folder, problem))
}
