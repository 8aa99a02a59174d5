//! From the bytes of a file to its text.

use std::borrow::Cow;
use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_text::is_mojibake;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::binary_tables;
use crate::options::ReadOptions;

/// About so many bytes of a file, from all over it, are searched for text that was decoded twice.
const MOJIBAKE_SAMPLE_BYTES: usize = 1 << 20;

/// A file's text, with LF line ends. Undecodable bytes are U+FFFD, for [`Decoded::check`] to find.
pub(crate) struct Decoded {
    pub text: String,
    /// Whether it is CSV for certain, having been made from a workbook or a Parquet file.
    pub is_converted: bool,
    /// What to say of undecodable bytes, if it has any.
    fault: Option<String>,
}

impl Decoded {
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Decoded> {
        if let Some(text) = binary_tables::read_as_csv(path, options)? {
            return Ok(Decoded::converted(text));
        }
        let bytes = options.held.read(path)?;
        let file = Decoded::from_bytes(path, bytes, None, options)?;
        warn_of_mojibake(path, &[&file.text], options);
        Ok(file)
    }

    pub fn converted(csv: String) -> Decoded {
        Decoded { text: csv, is_converted: true, fault: None }
    }

    /// Decodes by the first there is of: a byte-order mark, the user's pattern, the encoding that the format has
    /// `declared`, an XML declaration, and the user's encoding for all files.
    pub fn from_bytes<'a>(
        path: &Path,
        bytes: impl Into<Cow<'a, [u8]>>,
        declared: Option<&'static Encoding>,
        options: &ReadOptions,
    ) -> Result<Decoded> {
        let bytes = bytes.into();
        let encoding = options.encoding_of(path, declared.or_else(|| xml_encoding(&bytes)));
        let (text, encoding, has_errors) = encoding.decode(&bytes);
        let name = encoding.name();
        if encoding != UTF_8
            && encoding.is_ascii_compatible()
            && !bytes.is_ascii()
            && str::from_utf8(&bytes).is_ok()
        {
            options.warn(path, format!("read as {name}, but looks like UTF-8; give each file its own with --encoding PATTERN=LABEL"));
        }
        // Bytes that are their own text are not copied, since they may be gigabytes.
        let text = match text {
            Cow::Borrowed(same) if same.len() == bytes.len() => {
                String::from_utf8(bytes.into_owned()).unwrap_or_default()
            }
            text => text.into_owned(),
        };
        Decoded::new(path, text.into(), name, has_errors)
    }

    pub fn new(path: &Path, text: Cow<str>, encoding: &'static str, has_errors: bool) -> Result<Decoded> {
        let name = path.file_name().unwrap_or_default().display();
        // One search serves for both, since most files have neither.
        let is_plain = memchr::memchr2(b'\0', b'\r', text.as_bytes()).is_none();
        if !is_plain && text.contains('\0') {
            let advice =
                format!("not a text file; if it is UTF-16, say so with --encoding \"{name}=utf-16le\"");
            return Err(Error::malformed(path, advice));
        }
        let text = if is_plain { text.into_owned() } else { text.replace("\r\n", "\n").replace('\r', "\n") };
        let fault = has_errors.then(|| {
            format!(
                "not valid {encoding}; name its encoding with --encoding PATTERN=LABEL, as in \"{name}=windows-1252\""
            )
        });
        Ok(Decoded { text, is_converted: false, fault })
    }

    /// Refuses a part of the text that holds undecodable bytes.
    pub fn check(&self, part: &str) -> std::result::Result<(), String> {
        match &self.fault {
            Some(fault) if part.contains(char::REPLACEMENT_CHARACTER) => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    /// The lines that hold more than white space, with their numbers from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(lines(&self.text)).filter(|(_, line)| !line.trim().is_empty())
    }
}

/// What lies between line feeds. It is several times as fast as [`str::lines`] where lines are long.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The encoding that an XML declaration names, or is itself written in (XML 1.0, appendix F).
pub(crate) fn xml_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes.trim_ascii_start() {
        [b'<', 0, b'?', 0, ..] => Some(UTF_16LE),
        [0, b'<', 0, b'?', ..] => Some(UTF_16BE),
        bytes => {
            let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
            let mut parts = str::from_utf8(declaration).ok()?.split(['"', '\'']);
            parts.find(|part| part.contains("encoding"))?;
            // A declaration that can be read as ASCII is not in UTF-16, though some programs write that it is.
            Encoding::for_label_no_replacement(parts.next()?.as_bytes()).map(Encoding::output_encoding)
        }
    }
}

/// Warns if the texts of a file look decoded twice. Undecodable bytes have a message of their own.
pub(crate) fn warn_of_mojibake(path: &Path, texts: &[&str], options: &ReadOptions) {
    let step = 1 + texts.iter().map(|text| text.len()).sum::<usize>() / MOJIBAKE_SAMPLE_BYTES;
    let lines = texts.iter().flat_map(|text| lines(text)).step_by(step);
    let mut sample = lines.map(|line| &line[..line.floor_char_boundary(MOJIBAKE_SAMPLE_BYTES)]);
    if sample.any(|line| !line.contains(char::REPLACEMENT_CHARACTER) && is_mojibake(line)) {
        let doubt = "some text looks decoded twice, as `Ã©` for `é`; check --encoding, or export it again";
        options.warn(path, doubt);
    }
}

/// The encoding that a media type names, as in `text/html; charset=koi8-r`.
pub(crate) fn media_type_encoding(media_type: &str) -> Option<&'static Encoding> {
    let value = media_type.split_once("charset")?.1.trim_start().strip_prefix('=')?;
    let label = value.split([';', '"', '\'', ' ']).find(|part| !part.is_empty())?;
    Encoding::for_label_no_replacement(label.as_bytes())
}
