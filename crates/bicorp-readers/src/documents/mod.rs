//! Corpora. [`read_file`] chooses the reader of an `input` by its `form`. `corpus` calls it for the path that a
//! user gives, and `folder` and `crawl` for each file that they hold. `by_language` parts a corpus in two,
//! and `pieces` reads one that is too large to hold.
//!
//! | Files | Hold |
//! |---|---|
//! | `office/`, `html/`, `pdf/`, `epub`, `tei`, `subtitles` | Formatted documents. `package` opens those that are zipped, and `visible/` turns formatting into what a reader sees |
//! | `json_lines`, `table`, `bitextor`, `tagged/`, `warc` | Many records. `fields` serves the formats that name their fields |
//! | `text_forms` | The choice among the forms that are text |

// Pages and books use some of what is shared.
#![cfg_attr(not(feature = "html"), allow(dead_code))]

mod bitextor;
mod by_language;
mod corpus;
mod crawl;
#[cfg(feature = "html")]
mod epub;
mod fields;
mod folder;
mod form;
#[cfg(feature = "html")]
mod html;
mod input;
mod json_lines;
mod office;
mod package;
#[cfg(feature = "pdf")]
mod pdf;
mod pieces;
mod subtitles;
mod table;
mod tagged;
mod tei;
mod text_forms;
mod visible;
mod warc;

use bicorp_base::Error;
use bicorp_index::Document;

pub use self::by_language::part_by_language;
pub use self::corpus::read_corpus;
use self::form::Form;
pub use self::input::is_pipe;
use self::input::{Failure, Input, Outcome, Source};
use self::package::Package;
pub use self::pieces::{Piece, read_corpus_in_pieces};
use self::tagged::Tagged;
use crate::binary_tables;
use crate::decode::{Decoded, warn_of_mojibake};
use crate::limits::{MAX_DOCUMENT_BYTES, document_limit_error};
use crate::options::ReadOptions;
use crate::records::Records;

/// The bytes of a file that its form is told by.
const START_BYTES: usize = 1 << 20;

/// What one file holds.
enum Contents {
    /// A document, which has no id yet.
    One(Document),
    /// Rows or lines, whose labels are their own affair.
    Many(Records<Document>),
    /// Whole documents, which take the label of the folder that they lie in.
    Files(Records<Document>),
    Tagged(Tagged),
}

impl Contents {
    fn text(text: String) -> Contents {
        Contents::One(Document::new("", text))
    }
}

fn read_file(input: &Input, options: &ReadOptions) -> Outcome<Contents> {
    let start = input.start(START_BYTES)?;
    let form = Form::of(&input.extension, &start);
    match form {
        _ if start.len() < START_BYTES => {}
        Form::Text => text_forms::check_size(input, &start, options)?,
        Form::Html if input.is_larger_than(MAX_DOCUMENT_BYTES as u64)? => {
            return Err(input.refuse(document_limit_error()));
        }
        _ => {}
    }
    let bytes = move || if start.len() < START_BYTES { Ok(start) } else { input.bytes() };
    let (path, read) = (&input.path, |name, text| formatted(input, name, text, options));
    let contents = match form {
        Form::NotRead(advice) => return Err(input.refuse(advice)),
        Form::Crawl if matches!(input.source, Source::Memory(_)) && !input.is_given => {
            return Err(input.refuse(NESTED));
        }
        Form::Crawl => return crawl::read(input, options).map(Contents::Files),
        Form::Text => {
            text_forms::read(input, Decoded::from_bytes(path, bytes()?, input.encoding, options)?, options)?
        }
        Form::Html => Contents::One(read_html(input, bytes()?, options)?),
        #[cfg(not(feature = "pdf"))]
        Form::Pdf => return Err(Error::missing_feature(path.display(), "pdf").into()),
        #[cfg(feature = "pdf")]
        Form::Pdf => {
            let (text, doubts) = pdf::read(&bytes()?).map_err(|cause| input.refuse(cause))?;
            doubts.into_iter().for_each(|doubt| options.warn(path, doubt));
            Contents::text(text)
        }
        Form::Rtf => {
            read("RTF", office::rtf::read(&bytes()?, &|declared| options.encoding_of(path, declared)))?
        }
        Form::OldWord => read(
            "a Word document",
            crate::panics::catch_panic({
                let bytes = bytes()?;
                move || Ok(office::doc::read(&bytes)?)
            }),
        )?,
        Form::Zip => read_zip(input, &bytes()?, options)?,
        Form::Workbook => text_forms::read(
            input,
            Decoded::converted(binary_tables::workbook_as_csv(path, bytes()?, options)?),
            options,
        )?,
        Form::Parquet => {
            let is_plain_file = matches!(input.source, Source::Disk) && input.compression.is_none();
            let rows = binary_tables::parquet_rows(path, if is_plain_file { None } else { Some(bytes()?) });
            Contents::Many(table::from_rows(rows.map_err(Failure::Run)?, input, &options.columns)?)
        }
    };
    match &contents {
        Contents::One(document) if form != Form::Text && document.text.is_empty() => {
            options.warn(path, "no text was found in it; if it is a scan, run OCR on it first");
        }
        Contents::One(document) => warn_of_mojibake(path, &[&document.text], options),
        Contents::Many(records) => {
            warn_of_mojibake(path, &records.read.iter().map(|one| &*one.text).collect::<Vec<_>>(), options);
        }
        Contents::Tagged(tagged) => {
            let sentences: Vec<&str> = tagged.sentences.read.iter().map(|one| &*one.1.text).collect();
            warn_of_mojibake(path, &sentences, options);
        }
        Contents::Files(_) => {}
    }
    Ok(contents)
}

const NESTED: &str = "an archive inside an archive is not read; unpack it first";

/// A zip file is a document if it has that kind's parts, and otherwise a folder.
fn read_zip(input: &Input, bytes: &[u8], options: &ReadOptions) -> Outcome<Contents> {
    let (path, read) = (&input.path, |name, text| formatted(input, name, text, options));
    let package = Package::open(bytes);
    let has = |part| package.as_ref().is_ok_and(|package| package.has(part));
    match &*input.extension {
        _ if has("ppt/presentation.xml") => read("a presentation", office::pptx::read(bytes)),
        _ if has("xl/workbook.xml") => text_forms::read(
            input,
            Decoded::converted(binary_tables::workbook_as_csv(path, bytes.into(), options)?),
            options,
        ),
        _ if has("word/document.xml") || has("[Content_Types].xml") => {
            read("a Word document", office::docx::read(bytes))
        }
        #[cfg(not(feature = "html"))]
        _ if has("META-INF/container.xml") => Err(Error::missing_feature(path.display(), "html").into()),
        #[cfg(feature = "html")]
        _ if has("META-INF/container.xml") => epub::read(bytes)
            .map(Contents::One)
            .map_err(|cause| input.refuse(format!("cannot be read as EPUB: {cause}"))),
        extension if has("content.xml") && (has("mimetype") || extension.starts_with('o')) => {
            read("OpenDocument", office::open_document::read(bytes))
        }
        extension if !matches!(extension, "zip" | "") => {
            read(&format!(".{extension}"), package.and(Err("it lacks the parts of one".into())))
        }
        _ if input.is_given || matches!(input.source, Source::Disk) => {
            folder::read_zip(input, bytes, options).map(Contents::Files)
        }
        _ => Err(input.refuse(NESTED)),
    }
}

/// What a reader of some office format gave.
fn formatted(
    input: &Input,
    name: &str,
    text: Result<String, String>,
    options: &ReadOptions,
) -> Outcome<Contents> {
    let text = text.map_err(|cause| match cause == document_limit_error() {
        true => input.refuse(cause),
        false => input.refuse(format!("cannot be read as {name}: {cause}; save it again, with no password")),
    })?;
    if text.contains(visible::is_font_specific) {
        options.warn(&input.path, "some of its symbols are known only to their font; type them as Unicode");
    }
    Ok(Contents::text(text))
}

fn read_html(input: &Input, bytes: Vec<u8>, options: &ReadOptions) -> Outcome<Document> {
    let declared = input.encoding;
    #[cfg(feature = "html")]
    let declared = declared.or_else(|| html::declared_encoding(&bytes));
    let file = Decoded::from_bytes(&input.path, bytes, declared, options)?;
    file.check(&file.text).map_err(|cause| input.refuse(cause))?;
    read_page(input, &file.text, input.extension == "xhtml")
}

#[cfg(feature = "html")]
fn read_page(input: &Input, source: &str, is_xhtml: bool) -> Outcome<Document> {
    html::read(source, is_xhtml, &mut |_| None).map_err(|cause| input.refuse(cause))
}

#[cfg(not(feature = "html"))]
fn read_page(input: &Input, _: &str, _: bool) -> Outcome<Document> {
    Err(Error::missing_feature(input.path.display(), "html").into())
}

/// The title to keep. One that stands again as the first heading would count twice.
fn title_of(text: &str, title: &str) -> String {
    let repeats =
        text.split("\n\n").next().is_some_and(|first| first.split_whitespace().eq(title.split_whitespace()));
    if repeats { String::new() } else { title.split_whitespace().collect::<Vec<_>>().join(" ") }
}

/// What is wrong with a file, for a message that names the file already.
fn cause_of(error: Error) -> String {
    match error {
        Error::Malformed { problem, .. } => problem,
        other => other.to_string(),
    }
}
