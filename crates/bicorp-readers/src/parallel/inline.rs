//! The text of a segment of TMX or XLIFF, without the codes that stand for its original's formatting.
//!
//! A code that is taken out must neither fuse two words nor split one. One that stands alone, such as a line break,
//! an image or a variable, parts words. One of a pair, such as bold, as a rule does not.

use crate::xml::Node;

/// Elements that hold native code or nothing, alone and as half of a pair.
const LONE_CODES: [&str; 3] = ["ph", "x", "ut"];
const PAIRED_CODES: [&str; 7] = ["bpt", "ept", "it", "bx", "ex", "sc", "ec"];
/// Elements that stand for a pair of codes around their text.
const SPANS: [&str; 2] = ["g", "pc"];

/// Types of codes, and native tags, that end a line, a cell or a paragraph.
const BREAKS: [&str; 24] = [
    "lb",
    "br",
    "pb",
    "cb",
    "break",
    "linebreak",
    "line",
    "tab",
    "p",
    "par",
    "para",
    "paragraph",
    "div",
    "li",
    "listitem",
    "td",
    "th",
    "tr",
    "cell",
    "row",
    "h",
    "title",
    "dt",
    "dd",
];
/// Those that may stand inside a word.
const WITHIN_WORDS: [&str; 17] = [
    "b",
    "i",
    "u",
    "em",
    "strong",
    "bold",
    "italic",
    "ulined",
    "underlined",
    "span",
    "font",
    "cf",
    "f",
    "cs",
    "wbr",
    "shy",
    "softhyphen",
];
/// Those that may too, but part two numbers.
const SHIFTS: [&str; 5] = ["sub", "sup", "super", "subscript", "superscript"];
/// Native codes with no name that may: shortcut marks, RTF's braces, and soft hyphens.
const MARKS_WITHIN_WORDS: [&str; 8] = ["&", "&amp;", "_", "~", "{", "}", "\\-", "\u{ad}"];

/// What the codes since the last text put between it and the next.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Gap {
    #[default]
    None,
    Formatting,
    Shift,
    Object,
    Break,
}

#[derive(Default)]
struct Segment {
    text: String,
    gap: Gap,
}

pub(super) fn text(segment: Node) -> String {
    let mut read = Segment::default();
    read.add_children(segment);
    read.text.trim().to_owned()
}

impl Segment {
    fn add_children(&mut self, parent: Node) {
        for node in parent.children() {
            match node.tag_name().name() {
                _ if node.is_text() => self.add_text(node.text().unwrap_or_default()),
                name if LONE_CODES.contains(&name) => self.add_code(node, Gap::Object),
                name if PAIRED_CODES.contains(&name) => self.add_code(node, Gap::Formatting),
                name if SPANS.contains(&name) => {
                    self.add_code(node, Gap::Formatting);
                    self.add_children(node);
                    self.add_code(node, Gap::Formatting);
                }
                // XLIFF 2's way to write a character that XML forbids.
                "cp" => {
                    let number = node.attribute("hex").and_then(|hex| u32::from_str_radix(hex, 16).ok());
                    match number.and_then(char::from_u32).filter(|character| !character.is_control()) {
                        Some(character) => self.add_text(&character.to_string()),
                        None => self.gap = Gap::Break,
                    }
                }
                // A tracked deletion in Trados or memoQ.
                "mrk" if node.attribute("mtype").is_some_and(|kind| kind.ends_with("-deleted")) => {}
                "mrk" if node.attribute("tctype") == Some("del") => {}
                _ => self.add_children(node),
            }
        }
    }

    fn add_code(&mut self, code: Node, usual: Gap) {
        let native =
            code.text().filter(|_| !SPANS.contains(&code.tag_name().name())).unwrap_or_default().trim();
        let described = ["type", "ctype", "subType", "equiv-text", "disp"].map(|name| code.attribute(name));
        let names: Vec<String> = described.into_iter().flatten().chain([native]).map(first_word).collect();
        let is_among = |known: &[&str]| names.iter().any(|name| known.contains(&&**name));
        let gap = match () {
            () if is_among(&BREAKS) => Gap::Break,
            () if is_among(&SHIFTS) => Gap::Shift,
            () if is_among(&WITHIN_WORDS) || MARKS_WITHIN_WORDS.contains(&native) => Gap::Formatting,
            () => usual,
        };
        if gap > self.gap {
            self.gap = gap;
        }
    }

    fn add_text(&mut self, text: &str) {
        let Some(after) = text.chars().next() else { return };
        let before = self.text.chars().next_back().unwrap_or(' ');
        let ends_clause = ".,;:!?…".contains(before);
        let needs_space = match std::mem::take(&mut self.gap) {
            Gap::None => false,
            Gap::Shift if before.is_numeric() => after.is_numeric(),
            Gap::Formatting | Gap::Shift => (before.is_lowercase() || ends_clause) && after.is_uppercase(),
            Gap::Object => is_in_word(after) && (is_in_word(before) || ends_clause),
            Gap::Break => !before.is_whitespace() && !after.is_whitespace(),
        };
        self.text.extend(needs_space.then_some(' '));
        self.text.push_str(text);
    }
}

/// Whether a character is a letter, a digit or a mark on one.
fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(character)
}

/// The name in a type or a native code: `br` of `<br/>`, `x-html-br`, `<w:br/>` and `xlf:br`.
fn first_word(code: &str) -> String {
    let code = code.trim_start_matches(|c: char| !c.is_alphabetic());
    let name = code.split(|c: char| !(c.is_alphabetic() || c == ':' || c == '-')).next().unwrap_or_default();
    let name = name.rsplit(':').next().unwrap_or_default();
    name.trim_start_matches("x-").trim_start_matches("html-").replace('-', "").to_lowercase()
}
