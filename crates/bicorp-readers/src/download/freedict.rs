//! Downloads FreeDict's dictd releases, and checks them against its catalogue.

use std::env;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bicorp_base::{Error, Progress, Result};
use bicorp_output::Output;
use serde::Deserialize;
use sha2::{Digest, Sha512};

use super::http::agent;
use crate::compression;

const CATALOGUE: &str = "https://freedict.org/freedict-database.json";

/// The largest release is about 20 MB.
const MAX_DOWNLOAD_BYTES: u64 = 500 << 20;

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

/// Saves into `folder` those of the named dictionaries that the catalogue has. Each direction has its list of names.
pub(crate) fn download_freedict(
    names: &[Vec<String>; 2],
    folder: PathBuf,
    progress: &dyn Progress,
) -> Result<()> {
    progress.begin("Downloading from FreeDict", 0);
    let cache = Output::unlocked(folder)?;
    let address = env::var("BICORP_FREEDICT_CATALOGUE").unwrap_or_else(|_| CATALOGUE.into());
    let remedy = "try again, or give a file with --dict";
    let failed = |url: &str, cause: String| Error::download(url.into(), cause, remedy);
    let catalogue = fetch(&address).and_then(|bytes| Ok(serde_json::from_slice::<Vec<Listing>>(&bytes)?));
    let catalogue = catalogue.map_err(|cause| failed(&address, cause.to_string()))?;
    let mut files = Vec::new();
    for listing in catalogue.iter().filter(|listing| names.iter().any(|names| names.contains(&listing.name)))
    {
        let releases = listing.releases.iter().filter(|release| release.platform == "dictd");
        if let Some(release) = releases.max_by_key(|release| &release.date) {
            files.extend(
                release_files(release, &listing.name)
                    .map_err(|cause| failed(&release.url, cause.to_string()))?,
            );
        }
    }
    if files.is_empty() {
        return Err(failed(&address, format!("it lists neither {} nor {}", names[0][0], names[1][0])));
    }
    // An index is what marks a dictionary as present, so the indexes come last.
    files.sort_by_key(|(name, _)| name.ends_with(".index"));
    files.iter().try_for_each(|(name, bytes)| cache.file(name, |file| file.write_all(bytes)))
}

/// The articles and the index in a release, named after the dictionary and never by the archive's own paths.
fn release_files(release: &Release, name: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
    let bytes = fetch(&release.url)?;
    let checksum: String = Sha512::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    if !checksum.eq_ignore_ascii_case(release.checksum.trim()) {
        return Err(io::Error::other("its checksum is not the catalogue's"));
    }
    let suffix = Path::new(&release.url).extension().unwrap_or_default().to_string_lossy();
    let (archive, mut files) = (compression::decompress(bytes, &suffix)?, Vec::new());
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
    let read = |mut body: ureq::Body| body.with_config().limit(MAX_DOWNLOAD_BYTES).read_to_vec();
    agent().get(url).call().and_then(|response| read(response.into_body())).map_err(ureq::Error::into_io)
}
