//! How the characters of an old Word document look, by their styles and their own properties ([MS-DOC], 2.4.6).

use super::{LEAST_HALF_POINTS, MAX_STYLE_DEPTH};
use crate::documents::visible::{Font, Look, Position};

const PAGE_BYTES: usize = 512;

/// The codes of properties (`Sprm`).
const DELETED: usize = 0x0800;
const HIDDEN: usize = 0x083c;
const SCRIPT: usize = 0x2a48;
const OFFSET: usize = 0x4845;
const STYLE: usize = 0x4a30;
const FONT: usize = 0x4a4f;
const SYMBOL: usize = 0x6a09;

pub(super) fn u16_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

pub(super) fn u32_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// A stretch of the main stream that ends before `end`, and the bytes that say how it looks.
struct Run<'a> {
    end: usize,
    properties: &'a [u8],
}

#[derive(Default)]
struct Style<'a> {
    base: Option<usize>,
    properties: &'a [u8],
}

pub(super) struct Formatting<'a> {
    /// Of characters, and of paragraphs.
    runs: [Vec<Run<'a>>; 2],
    styles: Vec<Style<'a>>,
    fonts: Vec<Font>,
}

impl<'a> Formatting<'a> {
    /// `pages` are the tables that say where the properties of characters and of paragraphs are.
    pub fn new(main: &'a [u8], styles: &'a [u8], fonts: &[u8], pages: [&[u8]; 2]) -> Formatting<'a> {
        Formatting {
            runs: [runs(main, pages[0], false), runs(main, pages[1], true)],
            styles: read_styles(styles),
            fonts: read_fonts(fonts),
        }
    }

    /// The numbers of the run of characters and of the paragraph at a place in the main stream.
    pub fn runs_at(&self, place: usize) -> [usize; 2] {
        self.runs.each_ref().map(|runs| runs.partition_point(|run| run.end <= place))
    }

    /// The look of a run, and the symbol that its characters stand for, if any.
    pub fn look(&self, numbers: [usize; 2]) -> (Look, Option<char>) {
        let [own, paragraph] =
            [0, 1].map(|kind| self.runs[kind].get(numbers[kind]).map_or(&[][..], |run| run.properties));
        let character_style =
            properties(own).find(|found| found.0 == STYLE).and_then(|found| u16_at(found.1, 0));
        let mut layers = vec![own];
        for style in [character_style, u16_at(paragraph, 0).or(Some(0))] {
            let find = |number: Option<usize>| self.styles.get(number?);
            let chain = std::iter::successors(find(style), |style| find(style.base)).take(MAX_STYLE_DEPTH);
            layers.extend(chain.map(|style| style.properties));
        }
        let (mut look, mut is_deleted, mut symbol) = (Look::default(), false, None);
        let font =
            |value| u16_at(value, 0).and_then(|number| self.fonts.get(number).copied()).unwrap_or_default();
        for (code, value) in layers.into_iter().rev().flat_map(properties) {
            match (code, value) {
                // The high bit makes it relative to the styles.
                (HIDDEN, &[value]) => look.is_hidden = (value & 1 == 1) ^ (value >= 0x80 && look.is_hidden),
                (DELETED, &[value]) => is_deleted = value & 1 == 1,
                (SCRIPT, [1]) => look.position = Position::Raised,
                (SCRIPT, [2]) => look.position = Position::Lowered,
                (SCRIPT, _) => look.position = Position::Baseline,
                (OFFSET, &[low, high]) if [low, high] != [0, 0] => {
                    look.position =
                        Position::of_offset(i16::from_le_bytes([low, high]).into(), LEAST_HALF_POINTS);
                }
                (FONT, _) => look.font = font(value),
                (SYMBOL, _) => symbol = u16_at(value, 2).map(|code| (font(value), code as u32)),
                _ => {}
            }
        }
        look.is_hidden |= is_deleted;
        look.font = symbol.map_or(look.font, |symbol| symbol.0);
        (look, symbol.and_then(|symbol| char::from_u32(symbol.1)))
    }
}

/// The code and value of each property in a list. The code's top bits give the value's size.
fn properties(mut list: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let code = u16_at(list, 0)?;
        let size = match code >> 13 {
            0 | 1 => 1,
            3 => 4,
            6 => 1 + usize::from(*list.get(2)?),
            7 => 3,
            _ => 2,
        };
        let value;
        (value, list) = list[2..].split_at_checked(size)?;
        Some((code, value))
    })
}

/// The runs in the pages (`ChpxFkp` or `PapxFkp`) that a table lists. Of a paragraph, only the style is kept.
fn runs<'a>(main: &'a [u8], table: &[u8], are_paragraphs: bool) -> Vec<Run<'a>> {
    let listed = table.len().saturating_sub(4) / 8;
    let page = |number: usize| {
        let start = u32_at(table, 4 * (listed + 1 + number))?.checked_mul(PAGE_BYTES)?;
        main.get(start..)?.get(..PAGE_BYTES)
    };
    let run = |page: &'a [u8], number: usize| {
        let entry =
            4 * (usize::from(page[PAGE_BYTES - 1]) + 1) + number * if are_paragraphs { 13 } else { 1 };
        let start = 2 * usize::from(*page.get(entry)?);
        let properties = match (start, usize::from(page[start])) {
            (0, _) => &[],
            (_, size) if are_paragraphs => page.get(start + if size == 0 { 2 } else { 1 }..)?.get(..2)?,
            (_, size) => page.get(start + 1..)?.get(..size)?,
        };
        Some(Run { end: u32_at(page, 4 * number + 4)?, properties })
    };
    let in_page =
        |page: &'a [u8]| (0..page[PAGE_BYTES - 1].into()).filter_map(move |number| run(page, number));
    (0..listed.min(main.len() / PAGE_BYTES)).filter_map(page).flat_map(in_page).collect()
}

/// Splits off a part that begins with its size, and is padded to an even one.
fn sized(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let size = u16_at(bytes, 0)?;
    Some((bytes.get(2..2 + size)?, bytes.get(2 + size.next_multiple_of(2)..).unwrap_or_default()))
}

fn read_styles<'a>(table: &'a [u8]) -> Vec<Style<'a>> {
    const PARAGRAPH_STYLE: usize = 1;
    const CHARACTER_STYLE: usize = 2;
    let Some((header, mut rest)) = sized(table) else { return Vec::new() };
    let style = |entry: &'a [u8]| {
        let (kind_and_base, name) = (u16_at(entry, 2)?, entry.get(u16_at(header, 2)?..)?);
        let (first, rest) = sized(name.get(2 * u16_at(name, 0)? + 4..)?)?;
        let properties = match kind_and_base & 0xf {
            PARAGRAPH_STYLE => sized(rest)?.0,
            CHARACTER_STYLE => first,
            _ => return None,
        };
        Some(Style { base: Some(kind_and_base >> 4), properties })
    };
    let next = || {
        let entry;
        (entry, rest) = sized(rest)?;
        Some(style(entry).unwrap_or_default())
    };
    std::iter::from_fn(next).take(u16_at(header, 0).unwrap_or(0)).collect()
}

fn read_fonts(table: &[u8]) -> Vec<Font> {
    const NAME: usize = 39;
    let mut rest = table.get(4..).unwrap_or_default();
    let next = || {
        let entry;
        (entry, rest) = rest.get(1..)?.split_at_checked(rest[0].into())?;
        let units =
            entry.get(NAME..).unwrap_or_default().as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
        Some(Font::named(&String::from_utf16_lossy(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>())))
    };
    std::iter::from_fn(next).collect()
}
