//! FreeDict's dictionaries for a pair of languages: installed, cached, or else downloaded.

use std::env;
use std::path::PathBuf;

use bicorp_base::{Both, Progress, Result};
use bicorp_text::Language;

use crate::download::{cache, download_freedict};

const SYSTEM_FOLDERS: [&str; 3] = ["/usr/share/dictd", "/usr/local/share/dictd", "/opt/homebrew/share/dictd"];

/// The index files of the dictionaries in both directions, or of the one that there is.
pub fn locate_freedict(languages: &Both<Language>, progress: &dyn Progress) -> Result<Vec<PathBuf>> {
    let codes = languages.as_ref().map(Language::three_letter_code);
    let names = [codes, codes.swapped()].map(|codes| format!("{}-{}", codes.source, codes.target));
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
    if names.iter().all(|name| find(name).is_none()) {
        download_freedict(&names, cache("freedict")?, progress)?;
    }
    Ok(names.iter().filter_map(find).collect())
}
