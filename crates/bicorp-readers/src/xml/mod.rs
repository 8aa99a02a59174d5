//! Parsing and tree walking for the XML formats.

use std::fmt;
use std::path::Path;

use bicorp_base::{Error, Result};
use quick_xml::events::Event;
pub(crate) use roxmltree::Node;
use roxmltree::{Document, ParsingOptions};

use crate::decode::Decoded;
use crate::limits::{MAX_NESTING, nesting_limit_error};

/// Whether a file begins as XML does.
pub(crate) fn detect(file: &Decoded) -> bool {
    let starts = ["<?xml", "<!DOCTYPE", "<!--", "<tmx", "<TEI", "<dictionary", "<martif", "<tbx"];
    starts.iter().any(|start| file.text.trim_start().starts_with(start))
}

/// A text's tree. Entities that the text itself declares are expanded; external ones are never opened.
pub(crate) fn tree(text: &str) -> std::result::Result<Document<'_>, String> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let malformed = |error: &dyn fmt::Display| {
        format!("not well-formed XML: {error}; repair it there, or export it again")
    };
    // The tree is built by recursion, so its depth is first measured by a reader that needs none.
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0_usize);
    reader.config_mut().check_end_names = false;
    while depth <= MAX_NESTING {
        let start = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| malformed(&error))? {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            // Any element in an entity's value may open another level.
            Event::DocType(_) => {
                let declared = text.get(start..reader.buffer_position() as usize).unwrap_or(text);
                depth += declared.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?', '/'])).count();
            }
            Event::Eof => {
                let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
                return Document::parse_with_options(text, options).map_err(|error| malformed(&error));
            }
            _ => {}
        }
    }
    Err(nesting_limit_error())
}

/// A file's tree, whose root element must have one of the names `roots`.
pub(crate) fn parse<'a>(file: &'a Decoded, path: &Path, roots: &[&str]) -> Result<Document<'a>> {
    let document = tree(&file.text).map_err(|problem| Error::malformed(path, problem))?;
    let root = document.root_element().tag_name().name();
    if !roots.contains(&root) {
        let expected = roots.join("> or <");
        return Err(Error::malformed(path, format!("its root element is <{root}>; expected <{expected}>")));
    }
    Ok(document)
}

/// The children with this name, in any namespace.
pub(crate) fn children<'a, 'x>(node: Node<'a, 'x>, name: &'a str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// The first of them.
pub(crate) fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.has_tag_name(name))
}

/// An element's own `xml:lang`, or the plain `lang` of older formats.
pub(crate) fn language<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attribute("lang").map(str::trim)
}

/// The trimmed text inside an element.
pub(crate) fn text(node: Node) -> String {
    let text: String = node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect();
    text.trim().to_owned()
}
