//! The text of a web page as a reader sees it, without its `menus`. `source` parses it, and `styles` says how
//! each element looks.

mod menus;
mod source;
mod styles;

use bicorp_index::Document;
use scraper::{ElementRef, Node};

use self::menus::{is_menu, text_length};
pub(super) use self::source::declared_encoding;
use self::styles::StyleSheet;
use super::visible::{Font, Look, Position, VisibleText};

/// Classes that usual style sheets hide, which a page's own file does not hold.
const UNSEEN_CLASSES: [&str; 4] = ["sr-only", "visually-hidden", "screen-reader-text", "mw-editsection"];

/// The roles, types and classes of a note's mark, its link back, and a printed page's number.
const MARKS: [&str; 9] = [
    "doc-noteref",
    "noteref",
    "footnote-ref",
    "footnote-reference",
    "doc-backlink",
    "footnote-back",
    "mw-cite-backlink",
    "doc-pagebreak",
    "pagebreak",
];

/// The longest text that is taken for a mark, as in `[note 12]`.
const MAX_MARK_BYTES: usize = 12;

#[rustfmt::skip]
fn is_not_text(name: &str) -> bool {
    matches!(
        name,
        "head" | "title" | "script" | "style" | "noscript" | "template" | "svg" | "nav" | "menu" | "footer"
            | "button" | "select" | "datalist" | "iframe" | "noframes" | "noembed" | "audio" | "video" | "canvas"
            | "rt" | "rp" | "rtc" | "del" | "annotation" | "annotation-xml"
    )
}

/// Whether an element stands apart from the text around it.
#[rustfmt::skip]
fn is_block(name: &str) -> bool {
    matches!(
        name,
        "address" | "article" | "aside" | "blockquote" | "caption" | "center" | "dd" | "details" | "dialog"
            | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "form" | "h1" | "h2" | "h3" | "h4"
            | "h5" | "h6" | "header" | "hr" | "legend" | "li" | "main" | "ol" | "p" | "pre" | "section"
            | "summary" | "table" | "td" | "textarea" | "th" | "ul"
    )
}

/// `linked_sheet` gives the style sheet at an address, where it can be had.
pub(super) fn read(
    source: &str,
    is_xhtml: bool,
    linked_sheet: &mut dyn FnMut(&str) -> Option<String>,
) -> Result<Document, String> {
    let is_xhtml = is_xhtml || source.trim_start().starts_with("<?xml");
    let page = source::parse(&if is_xhtml { source::with_end_tags(source) } else { source.into() })?;
    let root = page.root_element();
    let mut extractor = TextExtractor {
        text: VisibleText::default(),
        styles: StyleSheet::of(root, linked_sheet),
        page_length: text_length(root, false),
    };
    extractor.add(root, Look::default(), false);
    let mut document = Document::new("", extractor.text.finish());
    let head = root.child_elements().filter(|child| child.value().name() == "head");
    let title = head.flat_map(|head| head.child_elements()).find(|child| child.value().name() == "title");
    document.title =
        super::title_of(&document.text, &title.iter().flat_map(|title| title.text()).collect::<String>());
    Ok(document)
}

struct TextExtractor {
    text: VisibleText,
    styles: StyleSheet,
    page_length: usize,
}

impl TextExtractor {
    fn add(&mut self, element: ElementRef, outer: Look, is_preformatted: bool) {
        let name = element.value().name();
        if is_not_text(name) || is_unseen(element) || is_menu(element, self.page_length) {
            return;
        }
        let Some(look) = self.styles.look(element, usual_look(element, outer)) else { return };
        if is_mark(element, look) {
            return self.text.gap();
        }
        match name {
            "br" => self.text.end_line(),
            _ if is_block(name) => self.text.end_paragraph(),
            _ if follows_first(element, "mfrac") => self.text.push("/", look),
            _ => {}
        }
        let is_preformatted = is_preformatted || name == "pre";
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (_, Some(child)) => self.add(child, look, is_preformatted),
                (Node::Text(text), _) if is_preformatted => self.text.push(text, look),
                (Node::Text(text), _) => self.text.push_collapsed(text, look),
                _ => {}
            }
        }
        if is_block(name) {
            self.text.end_paragraph();
        }
    }
}

fn is_unseen(element: ElementRef) -> bool {
    element.attr("hidden").is_some_and(|state| state != "until-found")
        || element.value().name() == "dialog" && element.attr("open").is_none()
        || has_word(element, "class", &UNSEEN_CLASSES)
}

fn has_word(element: ElementRef, attribute: &str, words: &[&str]) -> bool {
    let mut values = element.value().attrs().filter(|found| found.0 == attribute);
    values.any(|(_, value)| value.split_ascii_whitespace().any(|word| words.contains(&word)))
}

/// The look that an element has before any style sheet.
fn usual_look(element: ElementRef, outer: Look) -> Look {
    match element.value().name() {
        "sup" => Look { position: Position::Raised, ..outer },
        "sub" => Look { position: Position::Lowered, ..outer },
        "font" => Look { font: element.attr("face").map_or(outer.font, Font::named), ..outer },
        name if is_block(name) => Look { position: Position::Baseline, ..outer },
        _ if follows_first(element, "msup") => Look { position: Position::Raised, ..outer },
        _ if follows_first(element, "msub") => Look { position: Position::Lowered, ..outer },
        _ => outer,
    }
}

/// Whether it is the second part of a formula: an exponent, an index or a denominator.
fn follows_first(element: ElementRef, formula: &str) -> bool {
    element.parent().and_then(ElementRef::wrap).is_some_and(|parent| parent.value().name() == formula)
        && element.prev_siblings().any(|sibling| sibling.value().is_element())
}

/// A note's mark says so, or is a short link to a place in a page that is raised or in brackets.
fn is_mark(element: ElementRef, look: Look) -> bool {
    let is_named =
        ["role", "epub:type", "class"].iter().any(|attribute| has_word(element, attribute, &MARKS));
    let is_link = || element.value().name() == "a" && element.attr("href").is_some_and(|to| to.contains('#'));
    if !is_named && !is_link()
        || text_length(element, false) > MAX_MARK_BYTES
        || is_block(element.value().name())
    {
        return false;
    }
    let text: String = element.text().collect();
    let is_all =
        |inner: ElementRef| inner.value().name() == "sup" && inner.text().collect::<String>() == text;
    let number = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    is_named
        || look.position == Position::Raised
        || element.descendent_elements().any(is_all)
        || number.is_some_and(|number| number.parse::<u16>().is_ok())
}
