//! The text of a web page, without its scripts and menus.

use bicorp_index::Document;
use html5ever::tendril::TendrilSink;
use scraper::node::Element;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

use crate::decode::Decoded;
use crate::limits::{MAX_NESTING, nesting_limit_error};

/// Bytes parsed between checks of the depth. The parser's time is quadratic in the depth.
const CHUNK_BYTES: usize = 8192;

/// A list with more of its text in links is a menu, whatever it is called.
const MENU_LINK_PERCENT: usize = 90;

const NOT_TEXT: [&str; 13] = [
    "head", "script", "style", "noscript", "template", "svg", "nav", "menu", "footer", "button", "select",
    "iframe", "rt",
];

/// What the role, id or class of a menu holds, by convention.
const MENU_WORDS: [&str; 11] = [
    "nav",
    "navbar",
    "navigation",
    "menu",
    "menubar",
    "breadcrumb",
    "breadcrumbs",
    "banner",
    "footer",
    "contentinfo",
    "toc",
];

/// Elements that stand apart from the text around them.
const BLOCKS: [&str; 27] = [
    "address",
    "article",
    "aside",
    "blockquote",
    "caption",
    "dd",
    "div",
    "dt",
    "figcaption",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "legend",
    "li",
    "main",
    "p",
    "pre",
    "section",
    "summary",
    "td",
    "th",
];

pub(super) fn read(file: &Decoded) -> Result<Document, String> {
    file.check(&file.text)?;
    let page = parse(&file.text)?;
    let root = page.root_element();
    let mut extractor = TextExtractor { text: String::new(), page_length: text_length(root, false) };
    extractor.add(root, false);
    let paragraphs: Vec<&str> =
        extractor.text.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).collect();
    let head = root.child_elements().filter(|child| child.value().name() == "head");
    let title = head.flat_map(|head| head.child_elements()).find(|child| child.value().name() == "title");
    let title = title
        .iter()
        .flat_map(|title| title.text())
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ");
    // The title often stands again as the first heading, and would count twice.
    let repeats =
        paragraphs.first().is_some_and(|first| first.split_whitespace().eq(title.split_whitespace()));
    let mut document = Document::new("", paragraphs.join("\n\n"));
    document.title = if repeats { String::new() } else { title };
    Ok(document)
}

fn parse(mut source: &str) -> Result<Html, String> {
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

struct TextExtractor {
    text: String,
    page_length: usize,
}

impl TextExtractor {
    fn add(&mut self, element: ElementRef, is_preformatted: bool) {
        let name = element.value().name();
        if NOT_TEXT.contains(&name) || element.attr("hidden").is_some() || self.is_menu(element) {
            return;
        }
        let edge = if BLOCKS.contains(&name) { "\n\n" } else { "" };
        self.text.push_str(if name == "br" { "\n" } else { edge });
        let is_preformatted = is_preformatted || name == "pre";
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (_, Some(child)) => self.add(child, is_preformatted),
                (Node::Text(text), _) if is_preformatted => self.text.push_str(text),
                (Node::Text(text), _) => self.add_running_text(text),
                _ => {}
            }
        }
        self.text.push_str(edge);
    }

    fn add_running_text(&mut self, text: &str) {
        for character in text.chars() {
            if !character.is_ascii_whitespace() {
                self.text.push(character);
            } else if !self.text.ends_with([' ', '\n']) {
                self.text.push(' ');
            }
        }
    }

    /// A wrapper such as `has-menu` holds most of the page, and a menu little of it.
    fn is_menu(&self, element: ElementRef) -> bool {
        let is_list = matches!(element.value().name(), "ul" | "ol") && element.child_elements().count() > 2;
        (is_named_as_menu(element.value()) && 2 * text_length(element, false) < self.page_length)
            || (is_list && 100 * text_length(element, true) > MENU_LINK_PERCENT * text_length(element, false))
    }
}

fn is_named_as_menu(element: &Element) -> bool {
    // The words of an `id` on a heading or a span are the page's own.
    let is_container = matches!(element.name(), "div" | "ul" | "ol" | "table" | "header" | "aside" | "p");
    let names = ["role", "id", "class"].into_iter().filter_map(|attribute| element.attr(attribute));
    let mut words =
        names.flat_map(|name| name.split(|c: char| !c.is_ascii_alphabetic())).map(str::to_lowercase);
    is_container
        && words.any(|word| MENU_WORDS.contains(&&*word) || word.starts_with("nav") || word.ends_with("nav"))
}

/// The bytes of text in an element, or only of that in its links.
fn text_length(element: ElementRef, only_links: bool) -> usize {
    let name = element.value().name();
    let only_links = only_links && name != "a";
    let length = |child| match ElementRef::wrap(child) {
        Some(child) => text_length(child, only_links),
        None => child.value().as_text().filter(|_| !only_links).map_or(0, |text| text.trim().len()),
    };
    if NOT_TEXT.contains(&name) { 0 } else { element.children().map(length).sum() }
}
