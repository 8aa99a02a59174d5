//! From the bytes of a page to its tree.

use std::borrow::Cow;

use encoding_rs::Encoding;
use html5ever::tendril::TendrilSink;
use quick_xml::events::Event;
use scraper::{Html, HtmlTreeSink};

use crate::decode::{media_type_encoding, xml_encoding};
use crate::limits::{MAX_NESTING, nesting_limit_error};

/// Bytes parsed between checks of the depth. The parser's time is quadratic in the depth.
const CHUNK_BYTES: usize = 8192;

/// The bytes in which a page may name its encoding. The standard says 1024, but browsers heed a later `meta`.
const DECLARATION_BYTES: usize = 32 << 10;

/// The encoding that a page names in an XML declaration or a `meta` element.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    xml_encoding(bytes).or_else(|| {
        let start =
            String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]).to_ascii_lowercase();
        let last = start.rfind("<meta")?;
        let page = parse(&start[..=last + start[last..].find('>').unwrap_or(0)]).ok()?;
        let elements = page.tree.values().filter_map(|node| node.as_element());
        elements.filter(|element| element.name() == "meta").find_map(|meta| {
            let content = meta.attr("content").filter(|_| meta.attr("http-equiv") == Some("content-type"));
            let named =
                meta.attr("charset").and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
            // A page whose `meta` can be read as ASCII is not in UTF-16, whatever it says.
            named.or_else(|| media_type_encoding(content?)).map(Encoding::output_encoding)
        })
    })
}

pub(super) fn parse(mut source: &str) -> Result<Html, String> {
    let mut parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
    while !source.is_empty() {
        let chunk;
        (chunk, source) = source.split_at(source.floor_char_boundary(CHUNK_BYTES));
        parser.process(chunk.into());
        let page = parser.tokenizer.sink.sink.0.borrow();
        if page.tree.nodes().next_back().is_some_and(|last| last.ancestors().count() > MAX_NESTING) {
            return Err(nesting_limit_error());
        }
    }
    let page = parser.finish();
    let is_too_deep = page.tree.nodes().any(|node| node.ancestors().nth(MAX_NESTING).is_some());
    if is_too_deep { Err(nesting_limit_error()) } else { Ok(page) }
}

/// XHTML with an end tag for each empty element. To HTML's parser, `<title/>` opens a title that never ends.
pub(super) fn with_end_tags(source: &str) -> Cow<'_, str> {
    let (mut reader, mut closed, mut copied) = (quick_xml::Reader::from_str(source), String::new(), 0);
    (reader.config_mut().check_end_names, reader.config_mut().allow_unmatched_ends) = (false, true);
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Empty(_)) => {
                let end = reader.buffer_position() as usize;
                let name =
                    source.get(start + 1..end).and_then(|tag| tag.split([' ', '\t', '\n', '/']).next());
                // HTML takes `</br>` for another line break.
                if let Some(name) = name.filter(|&name| name != "br") {
                    closed.extend([&source[copied..end - 2], "></", name, ">"]);
                    copied = end;
                }
            }
            Ok(Event::Eof) | Err(_) if copied == 0 => return source.into(),
            Ok(Event::Eof) | Err(_) => return (closed + &source[copied..]).into(),
            Ok(_) => {}
        }
    }
}
