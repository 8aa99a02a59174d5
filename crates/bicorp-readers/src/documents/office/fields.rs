//! Word's fields. Each has an instruction, which no reader sees, and then a result. Either may hold more fields.

use crate::documents::visible::{Font, Look, VisibleText};
use crate::limits::MAX_NESTING;

/// Fields whose result is a note's mark, or the document's own headings and words with their pages.
const NOT_TEXT: [&str; 4] = ["NOTEREF", "TOC", "INDEX", "TOA"];

#[derive(Default)]
struct Field {
    instruction: String,
    look: Look,
    has_result: bool,
    shows_result: bool,
}

/// Text that may hold fields.
#[derive(Default)]
pub(super) struct FieldText {
    pub visible: VisibleText,
    open: Vec<Field>,
    is_too_deep: bool,
}

impl FieldText {
    pub fn push(&mut self, text: &str, look: Look) {
        match self.open.iter_mut().rfind(|field| !field.shows_result) {
            None => self.visible.push(text, look),
            Some(field) if !field.has_result => field.instruction.push_str(text),
            Some(_) => {}
        }
    }

    /// Adds what is an instruction wherever it stands.
    pub fn instruct(&mut self, text: &str) {
        if let Some(field) = self.open.last_mut() {
            field.instruction.push_str(text);
        }
    }

    pub fn begin_field(&mut self, look: Look) {
        self.is_too_deep |= self.open.len() == MAX_NESTING;
        if !self.is_too_deep {
            self.open.push(Field { look, ..Field::default() });
        }
    }

    pub fn begin_result(&mut self) {
        let Some(mut field) = self.open.pop_if(|field| !field.has_result) else { return };
        let instruction = std::mem::take(&mut field.instruction);
        let name = instruction.split_whitespace().next().unwrap_or_default().to_ascii_uppercase();
        // Word draws these two anew each time.
        let drawn = match &*name {
            "SYMBOL" => symbol(&instruction, field.look.font).map(String::from),
            "EQ" => overstruck_base(&instruction).map(String::from),
            _ => None,
        };
        field.shows_result = drawn.is_none() && !NOT_TEXT.contains(&&*name);
        match drawn {
            Some(text) => self.push(&text, Look { font: Font::Text, ..field.look }),
            None if !field.shows_result => self.visible.gap(),
            None => {}
        }
        self.open.push(Field { has_result: true, ..field });
    }

    pub fn end_field(&mut self) {
        self.begin_result();
        self.open.pop();
    }

    pub fn finish(self) -> Result<String, String> {
        if self.is_too_deep || self.open.iter().any(|field| !field.shows_result) {
            return Err("one of its fields has no end".into());
        }
        Ok(self.visible.finish())
    }
}

/// The character of `SYMBOL 109 \f "Symbol"`.
fn symbol(instruction: &str, font: Font) -> Option<char> {
    let code = instruction.split_whitespace().nth(1)?;
    let code = code.strip_prefix("0x").map_or(code.parse(), |digits| u32::from_str_radix(digits, 16)).ok()?;
    let name = instruction.split_once("\\f").and_then(|(_, rest)| rest.split('\\').next());
    Some(name.map_or(font, Font::named).show(char::from_u32(code)?))
}

/// The word under a phonetic guide, as older files have it: `EQ \o\ad(\s\up 9(かぜ),風)`.
fn overstruck_base(instruction: &str) -> Option<&str> {
    let guide = instruction.split_once("\\o")?.1.split_once("\\s")?.1;
    let base = guide.split_once("),").or_else(|| guide.split_once(");"))?.1;
    base.trim_end().strip_suffix(')')
}
