//! The text of a file in Rich Text Format (version 1.9.1): its body, then its notes and text boxes.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use foldhash::HashMap;

use super::LEAST_HALF_POINTS;
use super::fields::FieldText;
use super::rtf_tokens::{Token, Tokens};
use crate::documents::visible::{Font, Look, Position};
use crate::limits::{MAX_NESTING, nesting_limit_error};

/// The groups that hold no running text and need not say so with `\*`.
const NOT_TEXT: &str = "colortbl stylesheet info pict header headerl headerr headerf footer footerl footerr \
    footerf pntext listtext xe tc tcn txe sp shprslt nonshppict nonesttables annotation objdata listtable revtbl";

/// The code page of each character set that a font may have.
const CHARACTER_SETS: [(i32, i32); 21] = [
    (0, 1252),
    (77, 10000),
    (78, 932),
    (79, 949),
    (80, 936),
    (81, 950),
    (89, 10007),
    (128, 932),
    (129, 949),
    (134, 936),
    (136, 950),
    (161, 1253),
    (162, 1254),
    (163, 1258),
    (177, 1255),
    (178, 1256),
    (186, 1257),
    (204, 1251),
    (222, 874),
    (238, 1250),
    (254, 437),
];
const SYMBOL_CHARACTER_SET: i32 = 2;

/// Where the text of a group goes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Destination {
    #[default]
    Text,
    FontTable,
    /// The first of two copies, of which the second is in Unicode.
    AnsiCopy,
    Nowhere,
}

/// What a group inherits from the one around it.
#[derive(Clone, Copy, Default)]
struct Group {
    destination: Destination,
    is_note: bool,
    is_field: bool,
    is_deleted: bool,
    look: Look,
    font: Option<i32>,
    /// The characters after a `\u` that say the same for old readers, if not one.
    substitutes: Option<i32>,
}

#[derive(Default)]
struct FontEntry {
    name: String,
    code_page: Option<i32>,
    has_symbols: bool,
}

/// The encoding to use, given the one that the file declares.
pub(crate) type ChooseEncoding<'a> = &'a dyn Fn(Option<&'static Encoding>) -> &'static Encoding;

#[derive(Default)]
struct Reader {
    group: Group,
    outer: Vec<Group>,
    fonts: HashMap<i32, FontEntry>,
    default_font: i32,
    code_page: Option<i32>,
    /// Text that waits for the rest of its character.
    bytes: Vec<u8>,
    units: Vec<u16>,
    body: FieldText,
    notes: FieldText,
}

pub(crate) fn read(bytes: &[u8], choose: ChooseEncoding) -> Result<String, String> {
    let (mut reader, mut to_skip, mut is_optional) = (Reader::default(), 0, false);
    for token in Tokens(&bytes[bytes.iter().position(|&byte| byte == b'{').unwrap_or(0)..]) {
        match token {
            Token::Byte(_) | Token::Control(..) if to_skip > 0 => to_skip -= 1,
            Token::Byte(_) if reader.group.destination == Destination::Nowhere => {}
            Token::Byte(byte) => reader.bytes.push(byte),
            Token::Control("u", Some(unit)) => {
                if !reader.bytes.is_empty() {
                    reader.flush(choose)?;
                }
                reader.units.push(unit as u16);
                to_skip = reader.group.substitutes.unwrap_or(1);
            }
            Token::Control("*", _) => is_optional = true,
            Token::Control(name, number) => {
                reader.flush(choose)?;
                reader.control(name, number, std::mem::take(&mut is_optional));
            }
            Token::Open if reader.outer.len() == MAX_NESTING => return Err(nesting_limit_error()),
            Token::Open => {
                reader.flush(choose)?;
                reader.outer.push(reader.group);
                (reader.group.is_field, to_skip) = (false, 0);
            }
            Token::Close => {
                reader.flush(choose)?;
                if reader.group.is_field {
                    reader.text().end_field();
                }
                (reader.group, to_skip) = (reader.outer.pop().unwrap_or_default(), 0);
                if reader.outer.is_empty() {
                    return Ok(format!("{}\n\n{}", reader.body.finish()?, reader.notes.finish()?)
                        .trim()
                        .into());
                }
            }
        }
    }
    Err("it is cut short".into())
}

impl Reader {
    fn text(&mut self) -> &mut FieldText {
        if self.group.is_note { &mut self.notes } else { &mut self.body }
    }

    fn font(&mut self) -> &mut FontEntry {
        self.fonts.entry(self.group.font.unwrap_or(self.default_font)).or_default()
    }

    fn look(&self) -> Look {
        Look { is_hidden: self.group.look.is_hidden || self.group.is_deleted, ..self.group.look }
    }

    fn flush(&mut self, choose: ChooseEncoding) -> Result<(), String> {
        if self.bytes.is_empty() && self.units.is_empty() {
            return Ok(());
        }
        let (units, bytes) = (std::mem::take(&mut self.units), std::mem::take(&mut self.bytes));
        match self.group.destination {
            Destination::FontTable => self.font().name.push_str(&String::from_utf8_lossy(&bytes)),
            Destination::Text => {
                let look = Look { font: Font::named(&self.font().name), ..self.look() };
                let mut text = String::from_utf16_lossy(&units);
                if look.font == Font::Text {
                    text.push_str(&self.decode(&bytes, choose)?);
                } else {
                    text.extend(bytes.into_iter().map(char::from));
                }
                self.text().push(&text, look);
            }
            _ => {}
        }
        Ok(())
    }

    fn decode(&mut self, bytes: &[u8], choose: ChooseEncoding) -> Result<String, String> {
        if bytes.is_ascii() {
            return Ok(bytes.iter().copied().map(char::from).collect());
        }
        if self.font().has_symbols {
            return Ok(bytes.iter().filter_map(|&byte| char::from_u32(0xf000 + u32::from(byte))).collect());
        }
        let page = self.font().code_page.or(self.code_page).filter(|&page| page != 0);
        let declared = page.and_then(|page| codepage::to_encoding_no_replacement(page.try_into().ok()?));
        let encoding = match (choose(declared), page) {
            (chosen, _) if chosen != UTF_8 || declared.is_some() => chosen,
            (_, Some(page)) => return Err(format!("its code page {page} is not read")),
            (_, None) => choose(Some(WINDOWS_1252)),
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        text.map(String::from).ok_or_else(|| format!("it is not valid {}, as it declares", encoding.name()))
    }

    fn control(&mut self, name: &str, number: Option<i32>, is_optional: bool) {
        let is_on = number != Some(0);
        match (self.group.destination, name) {
            (Destination::Nowhere, _) => {}
            (Destination::AnsiCopy, "ud") => self.group.destination = Destination::Text,
            (Destination::AnsiCopy, _) => {}
            (_, "f") => self.group.font = number,
            (_, "fcharset") => {
                let known = CHARACTER_SETS.iter().find(|set| Some(set.0) == number);
                self.font().code_page = known.map(|set| set.1);
                self.font().has_symbols = number == Some(SYMBOL_CHARACTER_SET);
            }
            (_, "cpg") => self.font().code_page = number,
            (_, "fonttbl") => self.group.destination = Destination::FontTable,
            (_, "upr") => self.group.destination = Destination::AnsiCopy,
            (_, "deff") => self.default_font = number.unwrap_or(0),
            (_, "ansicpg") => self.code_page = number,
            (_, "mac") => self.code_page = Some(10000),
            (_, "pc") => self.code_page = Some(437),
            (_, "pca") => self.code_page = Some(850),
            (_, "uc") => self.group.substitutes = number,
            (_, "plain") => {
                (self.group.look, self.group.font, self.group.is_deleted) = Default::default();
            }
            (_, "v") => self.group.look.is_hidden = is_on,
            (_, "deleted") => self.group.is_deleted = is_on,
            (_, "mvf") => self.group.is_deleted = true,
            (_, "super") if is_on => self.group.look.position = Position::Raised,
            (_, "sub") if is_on => self.group.look.position = Position::Lowered,
            (_, "nosupersub" | "super" | "sub") => self.group.look.position = Position::Baseline,
            (_, "up" | "dn") => {
                let offset = number.unwrap_or(6).saturating_mul(if name == "up" { 1 } else { -1 });
                self.group.look.position = Position::of_offset(offset, LEAST_HALF_POINTS);
            }
            (_, "footnote" | "shptxt" | "dptxbxtext") => self.begin_note(),
            (_, "field") => {
                let look = self.look();
                self.text().begin_field(look);
                self.group.is_field = true;
            }
            (_, "fldrslt") => self.text().begin_result(),
            (_, "fldinst" | "shpinst" | "do") => {}
            _ if is_optional || NOT_TEXT.split(' ').any(|known| known == name) => {
                self.group.destination = Destination::Nowhere;
            }
            (Destination::Text, _) if !self.look().is_hidden => self.add_special_character(name),
            _ => {}
        }
    }

    fn begin_note(&mut self) {
        if self.look().is_hidden {
            self.group.destination = Destination::Nowhere;
        }
        self.text().visible.gap();
        self.notes.visible.end_paragraph();
        self.group = Group { is_note: true, look: Look::default(), ..self.group };
    }

    fn add_special_character(&mut self, name: &str) {
        let text = match name {
            "par" | "sect" | "page" | "cell" | "nestcell" | "row" => {
                return self.text().visible.end_paragraph();
            }
            "line" | "column" => "\n",
            "tab" | "emspace" | "enspace" | "qmspace" => " ",
            "~" => "\u{a0}",
            "_" => "-",
            "emdash" => "—",
            "endash" => "–",
            "bullet" => "•",
            "lquote" => "‘",
            "rquote" => "’",
            "ldblquote" => "“",
            "rdblquote" => "”",
            "zwnj" => "\u{200c}",
            "zwj" => "\u{200d}",
            _ => return,
        };
        let look = self.look();
        self.text().push(text, look);
    }
}
