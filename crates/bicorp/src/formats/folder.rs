//! A corpus as a folder of files. Paths are ids, and the first subfolder is the label.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::corpus::extension;
use super::decode::{Decoded, ReadOptions};
use super::tagged::Tagged;
use super::{Records, conllu, vertical};
use crate::Error;
use crate::corpus::Document;

pub(super) fn read(folder: &Path, options: &ReadOptions) -> Records<Document> {
    let mut records = Records::new();
    let mut files: Vec<PathBuf> = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => records.push(Err(error.to_string()), || id(folder, error.path().unwrap_or(folder))),
        }
    }
    let documents: Vec<_> = files.par_iter().map(|path| document(path, id(folder, path), options)).collect();
    files.iter().zip(documents).for_each(|(path, document)| records.push(document, || id(folder, path)));
    records
}

/// What operating systems and editors leave beside people's files.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || ["thumbs.db", "desktop.ini", "__macosx"].iter().any(|clutter| name.eq_ignore_ascii_case(clutter))
}

/// The path below the folder, with `/` on every system.
fn id(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn document(path: &Path, id: String, options: &ReadOptions) -> Result<Document, String> {
    let document = match extension(path).as_str() {
        "txt" | "text" | "md" | "" => text_file(path, options)?,
        tagged if conllu::EXTENSIONS.contains(&tagged) || vertical::EXTENSIONS.contains(&tagged) => {
            text_file(path, options)?
        }
        other => {
            return Err(format!("a folder's .{other} files are not read; save it as .txt, or move it out"));
        }
    };
    let label = id.split_once('/').map(|(subfolder, _)| subfolder.to_owned());
    Ok(Document { id, label, ..document })
}

fn text_file(path: &Path, options: &ReadOptions) -> Result<Document, String> {
    let file = Decoded::read(path, options).map_err(|error| match error {
        Error::Malformed { problem, .. } => problem,
        other => other.to_string(),
    })?;
    file.check(&file.text)?;
    Tagged::read(&file, path).map_or_else(|| Ok(Document::new("", file.text)), Tagged::into_document)
}
