//! The text of a Word document (ECMA-376): its body, then its footnotes and endnotes.

use foldhash::HashSet;

use super::docx_styles::{Styles, is_on};
use super::fields::FieldText;
use crate::documents::package::Package;
use crate::documents::visible::{Font, Look, Position};
use crate::xml::{self, Node, child};

/// Properties, phonetic guides, and the second copy of a text box for old readers.
const NOT_TEXT: [&str; 6] = ["pPr", "rPr", "sdtPr", "rt", "ffData", "Fallback"];

pub(crate) fn read(bytes: &[u8]) -> Result<String, String> {
    let mut package = Package::open(bytes)?;
    let main = package.related("", "officeDocument", "word/document.xml")?;
    let mut parts = vec![package.text(&main)?];
    let mut related = |kind: &str| {
        let name = package.related(&main, kind, &format!("word/{kind}.xml"))?;
        package.optional_text(&name)
    };
    parts.extend([related("footnotes")?, related("endnotes")?]);
    let styles = Styles::new(xml::tree(&related("styles")?)?.root_element());
    let mut reader = Reader { styles, text: FieldText::default(), unseen_notes: HashSet::default() };
    for part in parts {
        reader.add(xml::tree(&part)?.root(), Look::default(), &mut Vec::new());
    }
    reader.text.finish()
}

struct Reader {
    styles: Styles,
    text: FieldText,
    /// The kinds and ids of the notes whose marks are hidden or deleted.
    unseen_notes: HashSet<(String, String)>,
}

impl Reader {
    /// Text boxes wait in `boxes` for the end of their paragraph, so that they cut no sentence.
    fn add<'a, 'x>(&mut self, node: Node<'a, 'x>, mut look: Look, boxes: &mut Vec<(Node<'a, 'x>, Look)>) {
        let name = node.tag_name().name();
        let note =
            || (name.trim_end_matches("Reference").into(), node.attribute("id").unwrap_or_default().into());
        match name {
            "t" => return self.text.push(node.text().unwrap_or_default(), look),
            "instrText" => return self.text.instruct(node.text().unwrap_or_default()),
            "tab" | "ptab" => self.text.push(" ", look),
            "br" | "cr" => self.text.push("\n", look),
            "noBreakHyphen" => self.text.push("-", Look { font: Font::Text, ..look }),
            "sym" | "symEx" => self.add_symbol(node, look),
            "fldChar" => match node.attribute("fldCharType") {
                Some("begin") => self.text.begin_field(look),
                Some("separate") => self.text.begin_result(),
                _ => self.text.end_field(),
            },
            "fldSimple" => {
                self.text.begin_field(look);
                self.text.instruct(node.attribute("instr").unwrap_or_default());
                self.text.begin_result();
            }
            "footnoteReference" | "endnoteReference" if look.is_hidden => {
                _ = self.unseen_notes.insert(note())
            }
            "footnoteReference" | "endnoteReference" => self.text.visible.gap(),
            "footnote" | "endnote" if self.unseen_notes.contains(&note()) => return,
            "txbxContent" => return boxes.push((node, look)),
            "del" | "moveFrom" => look.is_hidden = true,
            "tr" => look.is_hidden |= child(node, "trPr").and_then(|row| child(row, "del")).is_some(),
            "r" => {
                let own = self.styles.look(node);
                let position = if own.position == Position::Baseline { look.position } else { own.position };
                look = Look { is_hidden: look.is_hidden || own.is_hidden, position, ..own };
            }
            // These are parts of a formula.
            "sup" => look.position = Position::Raised,
            "sub" => look.position = Position::Lowered,
            "den" => self.text.push("/", look),
            name if NOT_TEXT.contains(&name) => return,
            _ => {}
        }
        for inner in node.children() {
            self.add(inner, look, boxes);
            // The rest of the run is the note's own mark.
            look.is_hidden |= inner.attribute("customMarkFollows").is_some_and(is_on);
        }
        match name {
            "fldSimple" => self.text.end_field(),
            "p" => self.end_paragraph(node, std::mem::take(boxes)),
            "tc" | "footnote" | "endnote" | "body" => self.text.visible.end_paragraph(),
            _ => {}
        }
    }

    fn add_symbol(&mut self, node: Node, look: Look) {
        let code = node.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
        let font = node.attribute("font").map_or(look.font, Font::named);
        self.text.push(&String::from_iter(code.and_then(char::from_u32)), Look { font, ..look });
    }

    /// A paragraph whose mark is deleted or hidden runs on into the next.
    fn end_paragraph(&mut self, paragraph: Node, boxes: Vec<(Node, Look)>) {
        let mark = child(paragraph, "pPr").and_then(|properties| child(properties, "rPr"));
        let has = |name| mark.and_then(|mark| child(mark, name)).is_some();
        if has("vanish") && child(paragraph, "pPr").is_some_and(|mark| self.styles.look(mark).is_hidden) {
            self.text.visible.space();
        } else if !has("del") && !has("moveFrom") {
            self.text.visible.end_paragraph();
        }
        for (text_box, look) in boxes {
            self.text.visible.end_paragraph();
            let look = Look { is_hidden: look.is_hidden, ..Look::default() };
            text_box.children().for_each(|inner| self.add(inner, look, &mut Vec::new()));
        }
    }
}
