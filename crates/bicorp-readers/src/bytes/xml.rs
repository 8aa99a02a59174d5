//! What the XML formats share.

use std::fmt;
use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_text::Language;
use quick_xml::events::Event;
pub(crate) use roxmltree::Node;
use roxmltree::{Document, ParsingOptions};

use super::decode::Decoded;
use super::limits::{DEEPEST_NESTING, nests_too_deep};

/// Whether a file begins as XML does.
pub(crate) fn fits(file: &Decoded) -> bool {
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
    while depth <= DEEPEST_NESTING {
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
    Err(nests_too_deep())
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

/// An element's own `xml:lang`, or the plain `lang` of older formats.
pub(crate) fn language<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attribute("lang").map(str::trim)
}

/// The `wanted` languages among those that a file `mentions`, or else its only two.
pub(crate) fn two_languages(
    mentions: impl Iterator<Item = Language>,
    stated_source: Option<Language>,
    wanted: Option<&Both<Language>>,
) -> std::result::Result<Both<Language>, String> {
    let mut seen = foldhash::HashSet::default();
    let present: Vec<Language> = mentions.filter(|language| seen.insert(language.to_string())).collect();
    choose_languages(&present, stated_source, wanted).ok_or_else(|| {
        let tags = present.iter().map(Language::to_string).collect::<Vec<_>>().join(", ");
        format!("its languages are [{tags}]; name two of them with --lang")
    })
}

/// Whether a tag stands for the `wanted` one of a `pair`. Regions count only where they are all that differs.
pub(crate) fn counts_as(tag: &Language, wanted: &Language, pair: &Both<Language>) -> bool {
    is_same_tag(tag, wanted) || (pair.source.code() != pair.target.code() && tag.code() == wanted.code())
}

pub(crate) fn is_same_tag(one: &Language, other: &Language) -> bool {
    one.to_string().eq_ignore_ascii_case(&other.to_string())
}

fn choose_languages(
    present: &[Language],
    stated_source: Option<Language>,
    wanted: Option<&Both<Language>>,
) -> Option<Both<Language>> {
    let with_code = |language: &Language| present.iter().find(|other| other.code() == language.code());
    if let Some(wanted) = wanted {
        return with_code(&wanted.source).and(with_code(&wanted.target)).map(|_| wanted.clone());
    }
    let stated = stated_source.and_then(|stated| {
        present.iter().find(|language| is_same_tag(language, &stated)).or_else(|| with_code(&stated))
    });
    let source = stated.or(present.first())?;
    // Memories mix `en-GB` and `en-US` freely, so regions count only where they are all that differs.
    let has_one_code = present.iter().all(|language| language.code() == source.code());
    let is_same = |one: &Language, other: &Language| {
        if has_one_code { is_same_tag(one, other) } else { one.code() == other.code() }
    };
    let mut others = present.iter().filter(|language| !is_same(language, source));
    let target = others.next()?;
    others.all(|other| is_same(other, target)).then(|| Both::new(source.clone(), target.clone()))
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
