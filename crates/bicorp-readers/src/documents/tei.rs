//! The text of a TEI document or corpus, as its editors would have it read: the text, then its notes.

use bicorp_index::Document;

use super::visible::{Look, Position, VisibleText};
use crate::xml::{self, Node, child};

pub(super) const ROOTS: [&str; 4] = ["TEI", "TEI.2", "teiCorpus", "teiCorpus.2"];

/// Running heads, what was struck out, phonetic guides, and what editors and taggers say of the text.
const NOT_TEXT: [&str; 12] = [
    "fw",
    "del",
    "surplus",
    "rt",
    "desc",
    "figDesc",
    "index",
    "interpGrp",
    "linkGrp",
    "spanGrp",
    "fs",
    "binaryObject",
];

/// Among the alternatives in a `choice` or an `app`, the corrected, regular, expanded or chosen one.
const PREFERRED: [&str; 4] = ["corr", "reg", "expan", "lem"];

#[rustfmt::skip]
fn is_block(name: &str) -> bool {
    name.starts_with("div") || matches!(
        name,
        "p" | "ab" | "head" | "lg" | "item" | "cell" | "u" | "sp" | "speaker" | "byline" | "dateline" | "opener"
            | "closer" | "salute" | "signed" | "trailer" | "titlePart" | "docAuthor" | "docImprint" | "castItem"
            | "listBibl" | "entry" | "post" | "text"
    )
}

/// A document for each `TEI` element, with its `xml:id` or else its number.
pub(super) fn documents(root: Node) -> Vec<Document> {
    let texts = root.descendants().filter(|node| matches!(node.tag_name().name(), "TEI" | "TEI.2"));
    let document = |(number, node): (usize, Node)| {
        let (mut text, mut notes) = (VisibleText::default(), Vec::new());
        xml::children(node, "text").for_each(|body| add(body, Look::default(), &mut text, &mut notes));
        notes.reverse();
        while let Some(note) = notes.pop() {
            text.end_paragraph();
            note.children().for_each(|inner| add(inner, Look::default(), &mut text, &mut notes));
        }
        let title = ["teiHeader", "fileDesc", "titleStmt", "title"].into_iter().try_fold(node, child);
        let mut document =
            Document::new(node.attribute("id").map_or(number.to_string(), String::from), text.finish());
        document.title = super::title_of(&document.text, &title.map(xml::text).unwrap_or_default());
        document
    };
    (1..).zip(texts).map(document).collect()
}

fn add<'a, 'x>(node: Node<'a, 'x>, mut look: Look, text: &mut VisibleText, notes: &mut Vec<Node<'a, 'x>>) {
    let name = node.tag_name().name();
    let is_joined = |node: Node| node.attribute("break") == Some("no");
    let rendition = node.attribute("rend").or(node.attribute("rendition")).unwrap_or_default();
    for word in rendition.split(|c: char| !c.is_alphabetic()) {
        match word {
            "sup" | "super" | "superscript" => look.position = Position::Raised,
            "sub" | "subscript" => look.position = Position::Lowered,
            _ => {}
        }
    }
    match name {
        _ if node.is_text() => {
            let words = node.text().unwrap_or_default();
            let joins = |before: Node| {
                is_joined(before) || matches!(before.attribute("join"), Some("right" | "both"))
            };
            return text.push_collapsed(
                if node.prev_sibling().is_some_and(joins) { words.trim_start() } else { words },
                look,
            );
        }
        _ if NOT_TEXT.contains(&name) => return,
        "note" => {
            notes.push(node);
            return text.gap();
        }
        "choice" | "app" => {
            let preferred = node.children().find(|one| PREFERRED.contains(&one.tag_name().name()));
            return preferred
                .or(node.first_element_child())
                .into_iter()
                .for_each(|one| add(one, look, text, notes));
        }
        _ if is_joined(node) || matches!(node.attribute("join"), Some("left" | "both")) => text.rejoin(),
        "lb" | "pb" | "cb" | "s" | "space" | "gap" | "stage" => text.space(),
        _ if is_block(name) => text.end_paragraph(),
        _ => {}
    }
    node.children().for_each(|inner| add(inner, look, text, notes));
    match name {
        "l" => text.end_line(),
        _ if is_block(name) => text.end_paragraph(),
        _ => {}
    }
}
