//! Telling the form of a file. Its first bytes count for more than its name: many a `.doc` is RTF or HTML.

use crate::binary_tables::WORKBOOK_EXTENSIONS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Any that `text_forms` tells apart, once it is decoded.
    Text,
    Html,
    Pdf,
    Rtf,
    OldWord,
    /// An archive of files, or a document that is made of parts.
    Zip,
    Crawl,
    Parquet,
    Workbook,
    /// With what it is, and what to do.
    NotRead(&'static str),
}

/// Files of these kinds in a folder are one document, and never a table.
pub(super) const PLAIN_TEXT_EXTENSIONS: [&str; 4] = ["txt", "text", "md", "markdown"];

/// Each form's extensions. WikiExtractor's and Bitextor's files have none.
const EXTENSIONS: [(Form, &str); 16] = [
    (Form::Text, "jsonl ndjson json tsv tab csv srt vtt xml tei fodt fodp"),
    (Form::Html, "html htm xhtml"),
    (Form::Pdf, "pdf"),
    (Form::Rtf, "rtf"),
    (Form::OldWord, "doc dot"),
    (Form::Zip, "zip docx docm dotx pptx pptm ppsx odt ott odp epub"),
    (Form::Crawl, "warc wet"),
    (Form::Parquet, "parquet"),
    (Form::NotRead("old PowerPoint files are not read; save it as .pptx"), "ppt pps"),
    (Form::NotRead("this kind of archive is not read; unpack it first"), "tar tgz tbz2 txz 7z rar"),
    (Form::NotRead("this kind of e-book is not read; convert it to .epub"), "mobi azw azw3 fb2 chm"),
    (Form::NotRead("these subtitles are not read; save them as .srt"), "ass ssa sub sbv ttml dfxp"),
    (Form::NotRead("mail and web archives are not read; save it as .html or .txt"), "eml msg mbox mht mhtml"),
    (
        Form::NotRead("this program's own form is not read; export it as .docx or .pdf"),
        "pages key wpd wps hwp indd idml pub odg xps ps djvu",
    ),
    (
        Form::NotRead("a picture has no text to read; run OCR on it first"),
        "png jpg jpeg gif tif tiff bmp webp",
    ),
    (
        Form::NotRead("parallel text is not read as a corpus; give it to `score` or `links`"),
        "tmx xlf xliff sdlxliff mqxliff po",
    ),
];

const SIGNATURES: [(Form, &[u8]); 8] = [
    (Form::Pdf, b"%PDF-"),
    (Form::Rtf, b"{\\rtf"),
    (Form::OldWord, b"\xd0\xcf\x11\xe0"),
    (Form::Zip, b"PK\x03\x04"),
    (Form::Crawl, b"WARC/"),
    (Form::Parquet, b"PAR1\x15"),
    (Form::Html, b"<!doctype html"),
    (Form::Html, b"<html"),
];

impl Form {
    pub fn of_extension(extension: &str) -> Option<Form> {
        if WORKBOOK_EXTENSIONS.contains(&extension) {
            return Some(Form::Workbook);
        }
        if extension.is_empty() || PLAIN_TEXT_EXTENSIONS.contains(&extension) {
            return Some(Form::Text);
        }
        EXTENSIONS.iter().find(|known| known.1.split(' ').any(|one| one == extension)).map(|known| known.0)
    }

    /// The form of a file that begins with `start`.
    pub fn of(extension: &str, start: &[u8]) -> Form {
        let start = after_comments(start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start));
        let fits = |signature: &[u8]| {
            start.get(..signature.len()).is_some_and(|own| own.eq_ignore_ascii_case(signature))
        };
        match (Form::of_extension(extension), SIGNATURES.iter().find(|known| fits(known.1))) {
            (Some(named @ (Form::Workbook | Form::NotRead(_))), _) => named,
            (_, Some(&(signed, _))) => signed,
            (named, None) => named.unwrap_or(Form::Text),
        }
    }
}

/// What follows the white space and comments that a saved page may open with.
fn after_comments(mut start: &[u8]) -> &[u8] {
    while let Some(comment) = start.trim_ascii_start().strip_prefix(b"<!--")
        && let Some(end) = comment.windows(3).position(|three| three == b"-->")
    {
        start = &comment[end + 3..];
    }
    start.trim_ascii_start()
}
