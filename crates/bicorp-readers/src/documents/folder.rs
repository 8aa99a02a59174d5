//! A corpus as a folder of files, or a zip archive of them. Paths are ids, and the first subfolder is the label.

use std::io::Cursor;
use std::path::Path;

use bicorp_base::Error;
use bicorp_index::{Document, Skipped};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::form::Form;
use super::input::{Archive, Failure, Input, Outcome, Source};
use super::pieces::batches;
use super::tagged::Tagged;
use super::{Contents, bitextor, cause_of, read_file};
use crate::compression::unpacking_error;
use crate::limits::decompression_limit_error;
use crate::options::ReadOptions;
use crate::records::Records;

/// What a saved web site holds beside its pages.
const ASSET_EXTENSIONS: [&str; 18] = [
    "css", "js", "png", "jpg", "jpeg", "gif", "svg", "ico", "webp", "avif", "xpm", "mp3", "mp4", "woff",
    "woff2", "ttf", "otf", "eot",
];

pub(super) fn read(folder: &Path, options: &ReadOptions) -> Outcome<Records<Document>> {
    let (files, records) = list(folder);
    read_all(documents_among(files), records, options)
}

/// The same, from files of about so many `bytes` at a time.
pub(super) fn in_batches(
    folder: &Path,
    options: &ReadOptions,
    bytes: u64,
) -> impl Iterator<Item = Outcome<Records<Document>>> {
    let (files, mut records) = list(folder);
    let batches = batches(documents_among(files), bytes, |(_, input)| input.size());
    batches.map(move |files| read_all(files, std::mem::replace(&mut records, Records::new()), options))
}

/// A folder's files with their ids, and what could not be listed.
fn list(folder: &Path) -> (Vec<(String, Input<'static>)>, Records<Document>) {
    let (mut records, mut files) = (Records::new(), Vec::new());
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !is_system_file(&entry.file_name().to_string_lossy()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.push((id(folder, entry.path()), Input::new(entry.into_path(), Source::Disk)));
            }
            Ok(_) => {}
            Err(error) => records.push(Err(error.to_string()), || id(folder, error.path().unwrap_or(folder))),
        }
    }
    (files, records)
}

pub(super) fn read_zip(input: &Input, bytes: &[u8], options: &ReadOptions) -> Outcome<Records<Document>> {
    let damaged = |cause: String| Failure::Run(Error::malformed(&input.path, unpacking_error(cause)));
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(|error| damaged(error.to_string()))?;
    let (mut names, mut size) = (Vec::new(), 0_u64);
    for number in 0..archive.len() {
        let member = archive.by_index_raw(number).map_err(|error| damaged(error.to_string()))?;
        let name = member.name().map_err(|error| damaged(error.to_string()))?.into_owned();
        if !member.is_dir() && !name.split('/').any(|part| part != "." && is_system_file(part)) {
            size = size.saturating_add(member.size());
            names.push((name, number));
        }
    }
    if size > input.allowance() {
        return Err(damaged(decompression_limit_error().to_string()));
    }
    names.sort_by(|one, other| one.0.split('/').cmp(other.0.split('/')));
    let top = zipped_folder(&names.iter().map(|name| &*name.0).collect::<Vec<_>>(), &input.path);
    let file = |(name, number): (String, usize)| {
        let path = input.path.join(name.trim_start_matches('/'));
        (name[top..].to_owned(), Input::new(path, Source::Member(&archive, number)))
    };
    read_all(documents_among(names.into_iter().map(file).collect()), Records::new(), options)
}

/// The length of the folder that every name begins with, if that is the zipped folder itself and no label.
fn zipped_folder(names: &[&str], archive: &Path) -> usize {
    let Some((top, _)) = names.first().and_then(|name| name.split_once('/')) else { return 0 };
    let below: Option<Vec<&str>> =
        names.iter().map(|name| name.strip_prefix(top)?.strip_prefix('/')).collect();
    let is_whole = |below: Vec<&str>| {
        archive.file_stem() == Some(top.as_ref()) || below.iter().any(|name| name.contains('/'))
    };
    if below.is_some_and(is_whole) { top.len() + 1 } else { 0 }
}

/// Leaves out what a saved site or a crawl holds beside its pages.
fn documents_among(mut files: Vec<(String, Input<'_>)>) -> Vec<(String, Input<'_>)> {
    if files.iter().any(|(_, input)| input.extension.contains("htm")) {
        files.retain(|(_, input)| !ASSET_EXTENSIONS.contains(&&*input.extension));
    }
    bitextor::keep_only_pages(&mut files);
    files
}

/// Adds the documents of some files, which come with their ids.
fn read_all(
    files: Vec<(String, Input)>,
    mut records: Records<Document>,
    options: &ReadOptions,
) -> Outcome<Records<Document>> {
    let contents: Vec<_> = files.par_iter().map(|(_, input)| contents(input, options)).collect();
    for ((id, _), contents) in files.into_iter().zip(contents) {
        let label = id.split_once('/').map(|(subfolder, _)| subfolder.to_owned());
        let document = match contents {
            Ok(Contents::One(document)) => Ok(document),
            Ok(Contents::Tagged(tagged)) => tagged.into_document(),
            Ok(Contents::Many(inner)) => {
                add_inner(&mut records, &id, inner, None);
                continue;
            }
            Ok(Contents::Files(inner)) => {
                add_inner(&mut records, &id, inner, label);
                continue;
            }
            Err(Failure::Record(error)) => Err(cause_of(error)),
            Err(failure) => return Err(failure),
        };
        records.push(document.map(|document| document.with_id(&id).with_label(label)), || id.clone());
    }
    Ok(records)
}

/// Adds the records of the file `id`.
fn add_inner(records: &mut Records<Document>, id: &str, inner: Records<Document>, label: Option<String>) {
    records.read.extend(inner.read.into_iter().map(|one| {
        let (id, label) = (format!("{id}/{}", one.id), label.clone().or(one.label.clone()));
        one.with_id(id).with_label(label)
    }));
    let in_file = |record: Skipped| Skipped::new(format!("{id}, {}", record.place), record.cause);
    records.skipped.extend(inner.skipped.into_iter().map(in_file));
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

fn contents(input: &Input, options: &ReadOptions) -> Outcome<Contents> {
    let extension = &input.extension;
    if Form::of_extension(extension).is_some() || Tagged::has_extension(extension) {
        return read_file(input, options);
    }
    Err(input.refuse(format!(
        ".{extension} files are not read; save it as .txt, .html, .pdf or .docx, or move it out"
    )))
}
