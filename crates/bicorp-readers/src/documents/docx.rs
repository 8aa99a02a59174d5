//! The text of a Word document (ECMA-376): its body, then its footnotes and endnotes.

use std::io;

use crate::compression::checked_zip;
use crate::xml::{self, Node};

const PARTS: [&str; 3] = ["word/document.xml", "word/footnotes.xml", "word/endnotes.xml"];

/// Properties, text that tracked changes took away, and the second copy of a text box for old readers.
const NOT_TEXT: [&str; 4] = ["pPr", "del", "moveFrom", "Fallback"];

pub(super) fn read(bytes: &[u8]) -> Result<String, String> {
    let refuse = |cause: String| {
        format!("cannot be read as .docx: {cause}; save it again from Word, with no password")
    };
    let mut archive = checked_zip(bytes).map_err(|error| refuse(error.to_string()))?;
    let mut text = String::new();
    for name in PARTS {
        let part = match archive.by_name(name) {
            Ok(part) => io::read_to_string(part).map_err(|error| refuse(error.to_string()))?,
            Err(error) if name == PARTS[0] => return Err(refuse(error.to_string())),
            Err(_) => continue,
        };
        add_text(xml::tree(&part).map_err(refuse)?.root(), &mut text);
    }
    Ok(text.trim().to_owned())
}

fn add_text(node: Node, text: &mut String) {
    match node.tag_name().name() {
        "t" => text.push_str(node.text().unwrap_or_default()),
        "tab" => text.push(' '),
        "br" | "cr" => text.push('\n'),
        "noBreakHyphen" => text.push('-'),
        name if NOT_TEXT.contains(&name) => {}
        name => {
            // A text box's paragraphs stand inside another, so both ends of each are marked.
            let end_paragraph = |text: &mut String| {
                if name == "p" && !text.ends_with("\n\n") {
                    text.push_str("\n\n");
                }
            };
            end_paragraph(text);
            node.children().for_each(|child| add_text(child, text));
            end_paragraph(text);
        }
    }
}
