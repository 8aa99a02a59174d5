//! The text of a document of Word 97 to 2003 ([MS-DOC]): its body, then its notes and text boxes.

use std::io::{Cursor, Read};

use encoding_rs::WINDOWS_1252;

use super::doc_styles::{Formatting, u16_at, u32_at};
use super::fields::FieldText;
use crate::documents::visible::{Font, Look};

const DAMAGED: &str = "its structure is damaged";

/// Places in the File Information Block, which opens the main stream.
const VERSION: usize = 0x02;
const FLAGS: usize = 0x0a;
const STORY_LENGTHS: usize = 0x4c;
const TABLE_PLACES: usize = 0x9a;

const WORD_97: usize = 0xc0;
const IS_ENCRYPTED: usize = 0x100;
const HAS_SECOND_TABLE: usize = 0x200;

/// Which of the stories are read: body, footnotes, headers, macros, comments, endnotes and text boxes.
const IS_TEXT: [bool; 7] = [true, true, false, false, false, true, true];

/// The numbers of the tables in the File Information Block.
const STYLES: usize = 1;
const CHARACTER_PAGES: usize = 12;
const PARAGRAPH_PAGES: usize = 13;
const FONTS: usize = 15;
const PIECES: usize = 33;

pub(crate) fn read(bytes: &[u8]) -> Result<String, String> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    if file.exists("EncryptedPackage") {
        return Err("it has a password".into());
    }
    let mut stream = |name: &str| {
        let mut content = Vec::new();
        let read =
            file.open_stream(name).and_then(|found| found.take(bytes.len() as u64).read_to_end(&mut content));
        read.map(|_| content).map_err(|error| error.to_string())
    };
    let main = stream("WordDocument")?;
    let (version, flags) = u16_at(&main, VERSION).zip(u16_at(&main, FLAGS)).ok_or(DAMAGED)?;
    if version < WORD_97 {
        return Err("it is from Word 95 or before, whose form is not read".into());
    }
    if flags & IS_ENCRYPTED != 0 {
        return Err("it has a password".into());
    }
    let tables = stream(if flags & HAS_SECOND_TABLE == 0 { "0Table" } else { "1Table" })?;
    text(&main, &tables).ok_or(DAMAGED)?.finish()
}

fn text(main: &[u8], tables: &[u8]) -> Option<FieldText> {
    let table = |number: usize| {
        let place = TABLE_PLACES + 8 * number;
        tables.get(u32_at(main, place)?..)?.get(..u32_at(main, place + 4)?)
    };
    let optional = |number| table(number).unwrap_or_default();
    let pages = [optional(CHARACTER_PAGES), optional(PARAGRAPH_PAGES)];
    let formatting = Formatting::new(main, optional(STYLES), optional(FONTS), pages);
    let mut units = units(main, table(PIECES)?)?.into_iter();
    let mut text = FieldText::default();
    for (story, is_text) in IS_TEXT.into_iter().enumerate() {
        let story: Vec<_> = units.by_ref().take(u32_at(main, STORY_LENGTHS + 4 * story)?).collect();
        let run_of = |unit: &(usize, u16)| formatting.runs_at(unit.0);
        for run in story.chunk_by(|one, next| run_of(one) == run_of(next)).filter(|_| is_text) {
            let (look, symbol) = formatting.look(run_of(&run[0]));
            let characters = char::decode_utf16(run.iter().map(|unit| unit.1)).flatten();
            characters.for_each(|character| add(symbol.unwrap_or(character), look, &mut text));
        }
        text.visible.end_paragraph();
    }
    Some(text)
}

/// Each UTF-16 unit of the text with its place in the main stream, by the table of pieces (`Clx`).
fn units(main: &[u8], mut table: &[u8]) -> Option<Vec<(usize, u16)>> {
    const IS_ONE_BYTE: usize = 1 << 30;
    while table.first() == Some(&1) {
        table = table.get(3 + u16_at(table, 1)?..)?;
    }
    let pieces = table.get(5..)?.get(..u32_at(table, 1)?)?;
    let (count, mut units) = (pieces.len().checked_sub(4)? / 12, Vec::new());
    for piece in 0..count {
        let length = u32_at(pieces, 4 * piece + 4)?.checked_sub(u32_at(pieces, 4 * piece)?)?;
        let start = u32_at(pieces, 4 * (count + 1) + 8 * piece + 2)?;
        if units.len() + length > main.len() {
            return None;
        }
        if start & IS_ONE_BYTE == 0 {
            let pairs = main.get(start..)?.get(..2 * length)?.as_chunks().0.iter();
            units.extend((start..).step_by(2).zip(pairs.map(|&pair| u16::from_le_bytes(pair))));
        } else {
            let start = (start - IS_ONE_BYTE) / 2;
            let text = WINDOWS_1252.decode_without_bom_handling(main.get(start..)?.get(..length)?).0;
            units.extend((start..).zip(text.encode_utf16()));
        }
    }
    Some(units)
}

fn add(character: char, look: Look, text: &mut FieldText) {
    match character {
        '\u{13}' => text.begin_field(look),
        '\u{14}' => text.begin_result(),
        '\u{15}' => text.end_field(),
        '\r' if look.is_hidden => {}
        // The ends of a paragraph, a cell and a page.
        '\r' | '\u{7}' | '\u{c}' => text.visible.end_paragraph(),
        '\u{b}' | '\u{e}' => text.push("\n", look),
        '\t' => text.push(" ", look),
        '\u{1e}' => text.push("-", Look { font: Font::Text, ..look }),
        // The marks of a picture and a note.
        '\u{1}' | '\u{2}' => text.visible.gap(),
        '\0'..' ' => {}
        _ => text.push(character.encode_utf8(&mut [0; 4]), look),
    }
}
