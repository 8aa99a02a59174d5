//! The pages of a web crawl in WARC (ISO 28500), or their texts in Common Crawl's WET.

use std::io::{self, BufRead, Read};

use encoding_rs::Encoding;

use crate::compression::decompress;
use crate::decode::media_type_encoding;
use crate::limits::{MAX_DOCUMENT_BYTES, copy_within, decompression_allowance, document_limit_error};

/// Bytes of all the header lines of one record.
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// The media types that are documents, each with its usual extension.
const MEDIA_TYPES: [(&str, &str); 8] = [
    ("text/html", "html"),
    ("application/xhtml+xml", "xhtml"),
    ("text/plain", "txt"),
    ("application/pdf", "pdf"),
    ("application/msword", "doc"),
    ("application/rtf", "rtf"),
    ("application/vnd.oasis.opendocument.text", "odt"),
    ("application/vnd.openxmlformats-officedocument.wordprocessingml.document", "docx"),
];

pub(super) struct Page {
    pub address: String,
    pub date: String,
    pub extension: &'static str,
    /// The one that its server named.
    pub encoding: Option<&'static Encoding>,
    pub content: Result<Vec<u8>, String>,
}

/// The first line of a record or an HTTP response, and the fields below it.
struct Header(String);

impl Header {
    /// Reads up to a blank line. `None` at the end of the input.
    fn read(input: &mut dyn BufRead) -> io::Result<Option<Header>> {
        let (mut input, mut bytes) = (input.take(MAX_HEADER_BYTES), Vec::new());
        loop {
            let start = bytes.len();
            match input.read_until(b'\n', &mut bytes)? {
                0 if bytes.is_empty() => return Ok(None),
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                _ if !bytes[start..].trim_ascii().is_empty() => {}
                _ if start == 0 => bytes.clear(),
                _ => return Ok(Some(Header(String::from_utf8_lossy(&bytes).into_owned()))),
            }
        }
    }

    fn get(&self, name: &str) -> &str {
        let mut fields = self.0.lines().filter_map(|line| line.split_once(':'));
        fields.find(|field| field.0.eq_ignore_ascii_case(name)).map_or("", |field| field.1.trim())
    }
}

/// The next record that is a document. Requests, redirects, pictures and the like are passed over.
pub(super) fn next_page(input: &mut dyn BufRead) -> io::Result<Option<Page>> {
    while let Some(record) = Header::read(input)? {
        let length = record.get("Content-Length").parse().ok().filter(|_| record.0.contains("WARC/"));
        let mut block = input.take(length.ok_or_else(|| io::Error::other("a record has no WARC header"))?);
        let page = page(&record, &mut block)?;
        io::copy(&mut block, &mut io::sink())?;
        if block.limit() > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if page.is_some() {
            return Ok(page);
        }
    }
    Ok(None)
}

fn page(record: &Header, block: &mut io::Take<impl BufRead>) -> io::Result<Option<Page>> {
    let address = record.get("WARC-Target-URI").trim_matches(['<', '>']);
    let response = match record.get("WARC-Type") {
        // wget keeps its log in such records, and every crawler asks for robots.txt.
        _ if address.starts_with("metadata:") || address.ends_with("/robots.txt") => return Ok(None),
        "response" if record.get("Content-Type").starts_with("application/http") => match Header::read(block)
        {
            Ok(Some(response)) if response.0.split_whitespace().nth(1) == Some("200") => Some(response),
            _ => return Ok(None),
        },
        "conversion" | "resource" => None,
        _ => return Ok(None),
    };
    let media_type = response.as_ref().unwrap_or(record).get("Content-Type").to_ascii_lowercase();
    let Some(&(_, extension)) = MEDIA_TYPES.iter().find(|known| media_type.starts_with(known.0)) else {
        return Ok(None);
    };
    let content = if block.limit() > MAX_DOCUMENT_BYTES as u64 {
        Err(document_limit_error())
    } else {
        let mut body = Vec::new();
        block.read_to_end(&mut body)?;
        match &response {
            Some(response) => unpack(body, response).map_err(|cause| format!("cannot be unpacked: {cause}")),
            None => Ok(body),
        }
    };
    // The text of WET is UTF-8 by definition.
    let usual = (record.get("WARC-Type") == "conversion").then_some(encoding_rs::UTF_8);
    let encoding = media_type_encoding(&media_type).or(usual);
    Ok(Some(Page {
        address: address.into(),
        date: record.get("WARC-Date").into(),
        extension,
        encoding,
        content,
    }))
}

/// A body as it was before it was sent.
fn unpack(mut body: Vec<u8>, response: &Header) -> io::Result<Vec<u8>> {
    // Some crawlers join the chunks and keep the header.
    if response.get("Transfer-Encoding").eq_ignore_ascii_case("chunked") {
        body = join_chunks(&body).unwrap_or(body);
    }
    let read_all = |decoder: &mut dyn Read| {
        let mut unpacked = Vec::new();
        copy_within(decoder, &mut unpacked, &mut decompression_allowance(body.len())).map(|()| unpacked)
    };
    match &*response.get("Content-Encoding").to_ascii_lowercase() {
        "gzip" | "x-gzip" => decompress(body, "gz"),
        "zstd" => decompress(body, "zst"),
        "deflate" => read_all(&mut flate2::bufread::ZlibDecoder::new(&body[..])),
        "br" => read_all(&mut brotli_decompressor::Decompressor::new(&body[..], 4096)),
        _ => Ok(body),
    }
}

fn join_chunks(mut rest: &[u8]) -> Option<Vec<u8>> {
    let mut joined = Vec::new();
    loop {
        let (line, after) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
        let size = usize::from_str_radix(str::from_utf8(line).ok()?.split(';').next()?.trim(), 16).ok()?;
        if size == 0 {
            return Some(joined);
        }
        joined.extend_from_slice(after.get(..size)?);
        rest = after[size..].trim_ascii_start();
    }
}
