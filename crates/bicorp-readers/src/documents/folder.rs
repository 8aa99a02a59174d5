//! A corpus as a folder of files. Paths are ids, and the first subfolder is the label.

use std::path::{Path, PathBuf};

use bicorp_base::{Error, Result};
use bicorp_index::{Document, Skipped};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::tagged::Tagged;
use super::{Contents, read_file};
use crate::compression::{extension, uncompressed_name};
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

/// Files that are one document whatever they look like.
const PLAIN_TEXT_EXTENSIONS: [&str; 4] = ["txt", "text", "md", "markdown"];

/// The other files that are read. WikiExtractor's and Bitextor's have no extension.
const OTHER_EXTENSIONS: [&str; 13] =
    ["", "html", "htm", "xhtml", "pdf", "docx", "jsonl", "ndjson", "json", "tsv", "csv", "xlsx", "parquet"];

/// What a saved web site holds beside its pages.
const ASSET_EXTENSIONS: [&str; 18] = [
    "css", "js", "png", "jpg", "jpeg", "gif", "svg", "ico", "webp", "avif", "xpm", "mp3", "mp4", "woff",
    "woff2", "ttf", "otf", "eot",
];

/// A file that needs a missing feature is an error, since skipping it would make the corpus depend on the
/// build.
pub(super) fn read(folder: &Path, options: &ReadOptions) -> Result<Records<Document>> {
    let mut records = Records::new();
    let mut files: Vec<PathBuf> = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !is_system_file(&entry.file_name().to_string_lossy()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => records.push(Err(error.to_string()), || id(folder, error.path().unwrap_or(folder))),
        }
    }
    if files.iter().any(|path| extension(path).contains("htm")) {
        files.retain(|path| !ASSET_EXTENSIONS.contains(&&*extension(path)));
    }
    // Bitextor keeps each document's address, type and source in files beside its text.
    let is_crawl =
        |folder: &Path| ["url.gz", "url.xz", "url.zst"].iter().any(|name| folder.join(name).exists());
    let is_sidecar = |path: &PathBuf| {
        ["url", "mime", "html"].iter().any(|name| uncompressed_name(path) == Path::new(name))
    };
    files.retain(|path| !(is_sidecar(path) && path.parent().is_some_and(is_crawl)));
    let contents: Vec<_> = files.par_iter().map(|path| contents(path, options)).collect();
    for (path, contents) in files.iter().zip(contents) {
        match contents {
            Err(error @ Error::MissingFeature { .. }) => return Err(error),
            contents => add(&mut records, id(folder, path), contents),
        }
    }
    Ok(records)
}

fn add(records: &mut Records<Document>, id: String, contents: Result<Contents>) {
    let document = match contents {
        Ok(Contents::One(document)) => Ok(document),
        Ok(Contents::Tagged(tagged)) => tagged.into_document(),
        Ok(Contents::Many(Records { read, skipped })) => {
            records.read.extend(read.into_iter().map(|one| {
                let inner = format!("{id}/{}", one.id);
                one.with_id(inner)
            }));
            let in_file = |record: Skipped| Skipped::new(format!("{id}, {}", record.place), record.cause);
            return records.skipped.extend(skipped.into_iter().map(in_file));
        }
        Err(Error::Malformed { problem, .. }) => Err(problem),
        Err(other) => Err(other.to_string()),
    };
    let label = id.split_once('/').map(|(subfolder, _)| subfolder.to_owned());
    records.push(document.map(|document| document.with_id(&id).with_label(label)), || id.clone());
}

/// What operating systems and editors leave beside people's files.
fn is_system_file(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || ["thumbs.db", "desktop.ini", "__macosx"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The path below the folder, with `/` on every system.
fn id(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn contents(path: &Path, options: &ReadOptions) -> Result<Contents> {
    let extension = extension(path);
    if PLAIN_TEXT_EXTENSIONS.contains(&&*extension) {
        let file = Decoded::read(path, options)?;
        file.check(&file.text).map_err(|cause| Error::malformed(path, cause))?;
        return Ok(Tagged::read(&file, path)
            .map_or_else(|| Contents::One(Document::new("", file.text)), Contents::Tagged));
    }
    if OTHER_EXTENSIONS.contains(&&*extension) || Tagged::has_extension(&extension) {
        return read_file(path, options);
    }
    Err(Error::malformed(
        path,
        format!(".{extension} files are not read; save it as .txt, .html, .pdf or .docx, or move it out"),
    ))
}
