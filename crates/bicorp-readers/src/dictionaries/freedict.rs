//! FreeDict's dictionaries for a pair of languages: installed, cached, or else downloaded.

use std::env;
use std::path::PathBuf;

use bicorp_base::{Both, Progress, Result};
use bicorp_text::Language;

use crate::download::{cache, download_freedict};

const SYSTEM_FOLDERS: [&str; 3] = ["/usr/share/dictd", "/usr/local/share/dictd", "/opt/homebrew/share/dictd"];

/// Languages that FreeDict also files under another code than their own in ISO 639-3. As a rule that is the
/// code of a wider or a narrower language, but its `rom` is Romanian and not Romani.
const OTHER_CODES: [(&str, &str); 9] = [
    ("sw", "swh"),
    ("ro", "rom"),
    ("nb", "nor"),
    ("no", "nob"),
    ("ku", "kmr"),
    ("kmr", "kur"),
    ("swh", "swa"),
    ("zh", "cmn"),
    ("ms", "zlm"),
];

/// The codes that FreeDict may have for a language, the likeliest first.
fn codes(language: &Language) -> impl Iterator<Item = &str> {
    let others = OTHER_CODES.iter().filter(|(own, _)| *own == language.code()).map(|(_, other)| *other);
    [language.three_letter_code()].into_iter().chain(others)
}

/// The language that a code in a file's name stands for: one of the `wanted`, if it can be.
pub(super) fn language_of(code: &str, wanted: Option<&Both<Language>>) -> Option<Language> {
    let wanted = wanted.into_iter().flat_map(|both| [&both.source, &both.target]);
    let own = wanted.clone().find(|language| language.three_letter_code() == code);
    let asked = own.or_else(|| wanted.clone().find(|language| codes(language).any(|known| known == code)));
    let other = || OTHER_CODES.iter().find(|(_, other)| *other == code)?.0.parse().ok();
    asked.and_then(|asked| asked.code().parse().ok()).or_else(|| Language::from_heading(code)).or_else(other)
}

/// The index files of the dictionaries in both directions, or of the one that there is.
pub fn locate_freedict(languages: &Both<Language>, progress: &dyn Progress) -> Result<Vec<PathBuf>> {
    let names_of = |Both { source, target }: Both<&Language>| -> Vec<String> {
        codes(source).flat_map(|from| codes(target).map(move |to| format!("{from}-{to}"))).collect()
    };
    let names = [languages.as_ref(), languages.as_ref().swapped()].map(names_of);
    let system = env::var_os("BICORP_DICTD_PATH").map(|list| env::split_paths(&list).collect());
    let mut folders: Vec<PathBuf> = system.unwrap_or_else(|| SYSTEM_FOLDERS.map(PathBuf::from).into());
    folders.push(cache("freedict")?);
    let find = |name: &String| {
        let files = [format!("freedict-{name}.index"), format!("{name}.index")];
        folders
            .iter()
            .flat_map(|folder| files.iter().map(|file| folder.join(file)))
            .find(|path| path.exists())
    };
    if names.iter().flatten().all(|name| find(name).is_none()) {
        download_freedict(&names, cache("freedict")?, progress)?;
    }
    let mut found: Vec<PathBuf> = names.iter().filter_map(|names| names.iter().find_map(find)).collect();
    found.dedup();
    Ok(found)
}
