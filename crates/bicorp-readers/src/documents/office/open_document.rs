//! The text of an OpenDocument text or presentation (ODF 1.3), zipped or flat: its body, then its notes.

use foldhash::HashMap;

use super::MAX_STYLE_DEPTH;
use crate::documents::package::Package;
use crate::documents::visible::{Font, Look, Position, VisibleText};
use crate::xml::{self, Node, child};

/// What no reader sees, and the lists that repeat the document's own headings and words.
const NOT_TEXT: [&str; 17] = [
    "tracked-changes",
    "annotation",
    "ruby-text",
    "notes",
    "number",
    "script",
    "forms",
    "binary-data",
    "title",
    "desc",
    "object",
    "covered-table-cell",
    "table-of-content",
    "alphabetical-index",
    "illustration-index",
    "table-index",
    "object-index",
];

/// Text is moved up in percent of its size. Superscripts have 33.
const LEAST_OFFSET: i32 = 10;

pub(crate) fn read(bytes: &[u8]) -> Result<String, String> {
    let mut package = Package::open(bytes)?;
    if package.optional_text("META-INF/manifest.xml")?.contains("encryption-data") {
        return Err("it has a password".into());
    }
    let (styles, content) = (package.optional_text("styles.xml")?, package.text("content.xml")?);
    Ok(text(&[xml::tree(&styles)?.root_element(), xml::tree(&content)?.root_element()]))
}

/// The text below the roots of a document's parts. A style in a later part replaces an earlier one.
pub(crate) fn text(roots: &[Node]) -> String {
    let mut reader = Reader::default();
    for node in roots.iter().flat_map(Node::children).flat_map(|section| section.children()) {
        match (node.tag_name().name(), node.attribute("name"), node.attribute("family")) {
            ("style", Some(name), Some(family)) => _ = reader.styles.insert((family, name), node),
            ("font-face", Some(name), _) => {
                reader.fonts.insert(name, Font::named(node.attribute("font-family").unwrap_or(name)));
            }
            _ => {}
        }
    }
    roots.iter().filter_map(|&root| child(root, "body")).for_each(|body| reader.add(body, Look::default()));
    for note in std::mem::take(&mut reader.notes) {
        reader.add(note, Look::default());
    }
    reader.text.finish()
}

#[derive(Default)]
struct Reader<'a, 'x> {
    /// By family and name.
    styles: HashMap<(&'a str, &'a str), Node<'a, 'x>>,
    fonts: HashMap<&'a str, Font>,
    text: VisibleText,
    /// Frames wait for the end of their paragraph, so that they cut no sentence.
    frames: Vec<Node<'a, 'x>>,
    notes: Vec<Node<'a, 'x>>,
}

impl<'a, 'x> Reader<'a, 'x> {
    fn add(&mut self, node: Node<'a, 'x>, look: Look) {
        let name = node.tag_name().name();
        // A field that shows the document's title has the name of a picture's unseen one.
        let is_field =
            name == "title" && node.tag_name().namespace().is_some_and(|uri| uri.contains(":text:"));
        match name {
            _ if node.is_text() => self.text.push_collapsed(node.text().unwrap_or_default(), look),
            _ if NOT_TEXT.contains(&name) && !is_field || self.is_hidden(node) => {}
            "s" | "tab" => self.text.push(" ", look),
            "line-break" => self.text.push("\n", look),
            "note" | "note-ref" => {
                self.text.gap();
                self.notes.extend(child(node, "note-body").filter(|_| !look.is_hidden));
            }
            "frame" | "custom-shape" if node.ancestors().any(is_paragraph) => {
                self.frames.extend(node.children().filter(|_| !look.is_hidden));
            }
            "p" | "h" => {
                self.add_children(node, self.styled(node, "paragraph", Look::default()));
                self.text.end_paragraph();
                std::mem::take(&mut self.frames)
                    .into_iter()
                    .for_each(|frame| self.add(frame, Look::default()));
            }
            "span" | "a" => self.add_children(node, self.styled(node, "text", look)),
            _ => self.add_children(node, look),
        }
    }

    fn add_children(&mut self, node: Node<'a, 'x>, look: Look) {
        node.children().for_each(|inner| self.add(inner, look));
    }

    fn is_hidden(&self, node: Node<'a, 'x>) -> bool {
        let says_so = |node: Node| node.attribute("is-hidden") == Some("true");
        match node.tag_name().name() {
            "hidden-text" => says_so(node),
            "p" | "h" => xml::children(node, "hidden-paragraph").any(says_so),
            "page" => self.property(node, "drawing-page", "visibility") == Some("hidden"),
            "frame" => {
                matches!(node.attribute("class"), Some("page-number" | "date-time" | "footer" | "header"))
            }
            _ => node.attribute("display") == Some("none") || says_so(node),
        }
    }

    /// A property of an element's style, or of the nearest that it is based on.
    fn property(&self, node: Node<'a, 'x>, family: &'a str, name: &str) -> Option<&'a str> {
        let style = |name: Option<&'a str>| self.styles.get(&(family, name?)).copied();
        let parent = |own: &Node<'a, 'x>| style(own.attribute("parent-style-name"));
        let chain = std::iter::successors(style(node.attribute("style-name")), parent).take(MAX_STYLE_DEPTH);
        chain.flat_map(|style| style.children()).find_map(|properties| properties.attribute(name))
    }

    fn styled(&self, node: Node<'a, 'x>, family: &'a str, outer: Look) -> Look {
        let property = |name| self.property(node, family, name);
        let position = property("text-position").map(|value| match value.split([' ', '%', '.']).next() {
            Some("super") => Position::Raised,
            Some("sub") => Position::Lowered,
            offset => {
                Position::of_offset(offset.and_then(|offset| offset.parse().ok()).unwrap_or(0), LEAST_OFFSET)
            }
        });
        let font = property("font-name").or_else(|| property("font-family"));
        Look {
            is_hidden: property("display").map_or(outer.is_hidden, |display| display == "none"),
            position: position.unwrap_or(outer.position),
            font: font.map_or(outer.font, |name| self.fonts.get(name).copied().unwrap_or(Font::named(name))),
        }
    }
}

fn is_paragraph(node: Node) -> bool {
    matches!(node.tag_name().name(), "p" | "h")
}
