//! FreeDict's dictionaries for a pair of languages: installed, kept from before, or else downloaded.

use std::env;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bicorp_base::{Both, Error, Progress, Result};
use bicorp_output::Output;
use bicorp_text::Language;
use serde::Deserialize;
use sha2::{Digest, Sha512};

use super::{cache, get};
use crate::bytes::packed;

const CATALOGUE: &str = "https://freedict.org/freedict-database.json";
const SYSTEM_FOLDERS: [&str; 3] = ["/usr/share/dictd", "/usr/local/share/dictd", "/opt/homebrew/share/dictd"];

/// The largest release is about 20 MB.
const LARGEST_DOWNLOAD: u64 = 500 << 20;

/// An item of the catalogue. Some describe software, and have neither field.
#[derive(Deserialize)]
struct Listing {
    #[serde(default)]
    name: String,
    #[serde(default)]
    releases: Vec<Release>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Release {
    platform: String,
    date: String,
    #[serde(rename = "URL")]
    url: String,
    /// SHA-512, in hexadecimal.
    checksum: String,
}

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
        progress.begin("Downloading from FreeDict", 0);
        download(&names, &Output::unlocked(cache("freedict")?)?)?;
    }
    Ok(names.iter().filter_map(find).collect())
}

fn download(names: &[String; 2], cache: &Output) -> Result<()> {
    let address = env::var("BICORP_FREEDICT_CATALOGUE").unwrap_or_else(|_| CATALOGUE.into());
    let remedy = "try again, or give a file with --dict";
    let failed = |url: &str, cause: String| Error::download(url.into(), cause, remedy);
    let catalogue = fetch(&address).and_then(|bytes| Ok(serde_json::from_slice::<Vec<Listing>>(&bytes)?));
    let catalogue = catalogue.map_err(|cause| failed(&address, cause.to_string()))?;
    let mut files = Vec::new();
    for listing in catalogue.iter().filter(|listing| names.contains(&listing.name)) {
        let releases = listing.releases.iter().filter(|release| release.platform == "dictd");
        if let Some(release) = releases.max_by_key(|release| &release.date) {
            files.extend(
                unpacked(release, &listing.name).map_err(|cause| failed(&release.url, cause.to_string()))?,
            );
        }
    }
    if files.is_empty() {
        return Err(failed(&address, format!("it lists neither {} nor {}", names[0], names[1])));
    }
    // An index is what marks a dictionary as present, so the indexes come last.
    files.sort_by_key(|(name, _)| name.ends_with(".index"));
    files.iter().try_for_each(|(name, bytes)| cache.file(name, |file| file.write_all(bytes)))
}

/// The articles and the index in a release, under names of our own making.
fn unpacked(release: &Release, name: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
    let bytes = fetch(&release.url)?;
    let checksum: String = Sha512::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    if !checksum.eq_ignore_ascii_case(release.checksum.trim()) {
        return Err(io::Error::other("its checksum is not the catalogue's"));
    }
    let suffix = Path::new(&release.url).extension().unwrap_or_default().to_string_lossy();
    let (archive, mut files) = (packed::unpack(bytes, &suffix)?, Vec::new());
    for member in tar::Archive::new(&archive[..]).entries()? {
        let member = member?;
        let ending = [".index", ".dict.dz", ".dict"]
            .into_iter()
            .find(|end| member.path_bytes().ends_with(end.as_bytes()));
        if let Some(ending) = ending {
            let mut bytes = Vec::new();
            member.take(archive.len() as u64).read_to_end(&mut bytes)?;
            files.push((format!("{name}{ending}"), bytes));
        }
    }
    let indexes = files.iter().filter(|(name, _)| name.ends_with(".index")).count();
    if (indexes, files.len()) == (1, 2) {
        Ok(files)
    } else {
        Err(io::Error::other("it holds no dictd dictionary"))
    }
}

fn fetch(url: &str) -> io::Result<Vec<u8>> {
    let read = |mut body: ureq::Body| body.with_config().limit(LARGEST_DOWNLOAD).read_to_vec();
    get(url).and_then(read).map_err(ureq::Error::into_io)
}
