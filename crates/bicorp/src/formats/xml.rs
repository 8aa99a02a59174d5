//! What the XML formats share.

use std::fmt::{self, Write};
use std::path::Path;

pub(crate) use roxmltree::Node;
use roxmltree::{Document, ParsingOptions};

use super::decode::Decoded;
use crate::{Error, Result};

/// A file's tree, whose root element must have one of the names `roots`. Entities that the file itself
/// declares are expanded; external ones are never opened.
pub(crate) fn parse<'a>(file: &'a Decoded, path: &Path, roots: &[&str]) -> Result<Document<'a>> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(file.text.trim_start(), options).map_err(|error| {
        Error::malformed(path, format!("not well-formed XML: {error}; repair it there, or export it again"))
    })?;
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

/// An element's own `xml:lang`, or the plain `lang` of older formats.
pub(crate) fn language<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attribute("lang").map(str::trim)
}

/// The trimmed text inside an element, without that inside elements named in `hidden`.
pub(crate) fn text(node: Node, hidden: &[&str]) -> String {
    let (mut text, mut pending) = (String::new(), vec![node]);
    while let Some(node) = pending.pop() {
        if node.is_text() {
            text.extend(node.text());
        } else if !hidden.contains(&node.tag_name().name()) {
            pending.extend(node.children().rev());
        }
    }
    text.trim().to_owned()
}

/// Shows text so that it stays text in an element or a quoted attribute. Characters that XML 1.0 forbids
/// are dropped, since no escape can carry them.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => formatter.write_str("&amp;"),
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '"' => formatter.write_str("&quot;"),
            // Written plainly, a reader would turn these into other white space.
            '\t' | '\n' | '\r' => write!(formatter, "&#{};", u32::from(c)),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => Ok(()),
            c => formatter.write_char(c),
        })
    }
}
