//! From the bytes of a string to the text and width of each glyph.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use foldhash::HashMap;
use hayro_cmap::{BfString, CMap, CMapName, CidFamily, WritingMode, load_embedded};
use hayro_syntax::object::{self, Array, Dict, Name, Object, Stream};

use super::characters::fold;
use super::encoding;
use super::page::UNMAPPED;
use super::streams::unpack;

/// The font's own units in an em, except in a Type 3 font.
const UNITS: f32 = 1000.0;

pub(super) struct Font<'a> {
    /// In lower case, without the tag of a subset.
    name: String,
    to_unicode: Option<CMap>,
    kind: Kind<'a>,
    /// From the first code or CID of a range to its last and their width.
    widths: BTreeMap<u32, (u32, f32)>,
    default_width: f32,
    /// Ems in a unit of width.
    unit: f32,
    /// The size of the type when the font is set at 1.
    pub scale: f32,
    pub is_bold: bool,
    pub is_vertical: bool,
}

enum Kind<'a> {
    /// One byte for a glyph, with the text of each code.
    Simple(Vec<Option<String>>),
    Composite(Box<Composite<'a>>),
}

/// Codes of up to four bytes, which a CMap turns into numbered characters, the CIDs.
struct Composite<'a> {
    cmap: CMap,
    descendant: Dict<'a>,
    /// These two are dear to read, and only needed for a code that `ToUnicode` lacks.
    collection: OnceCell<Option<CMap>>,
    embedded: OnceCell<Option<HashMap<u32, char>>>,
}

pub(super) struct Shown {
    pub text: String,
    /// In ems.
    pub width: f32,
    /// Whether word spacing applies to it.
    pub is_byte_32: bool,
}

impl<'a> Font<'a> {
    pub fn new(font: &Dict<'a>) -> Self {
        let descendant = font.get::<Array>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict>().next());
        let descriptor =
            descendant.as_ref().unwrap_or(font).get::<Dict>("FontDescriptor").unwrap_or_default();
        let name = font.get::<Name>("BaseFont").or_else(|| descriptor.get("FontName"));
        let name = name.as_ref().and_then(|name| name.as_str().rsplit('+').next()).unwrap_or_default();
        let name = name.to_lowercase();
        let (kind, widths, default_width, is_vertical);
        if let Some(descendant) = descendant {
            let cmap = read_cmap(font, "Encoding").unwrap_or_else(CMap::identity_h);
            is_vertical = cmap.metadata().writing_mode == Some(WritingMode::Vertical);
            (widths, default_width) = (cid_widths(&descendant), descendant.get("DW").unwrap_or(UNITS));
            let (collection, embedded) = Default::default();
            kind = Kind::Composite(Box::new(Composite { cmap, descendant, collection, embedded }));
        } else {
            let texts = encoding::texts(font, &descriptor, &name);
            widths = simple_widths(font, &texts, &name);
            (default_width, is_vertical) = (descriptor.get("MissingWidth").unwrap_or(0.0), false);
            kind = Kind::Simple(texts);
        }
        let unit = font.get::<[f32; 6]>("FontMatrix").map_or(1.0 / UNITS, |matrix| matrix[0].abs());
        // A bitmap font is set at any size and scaled by its matrix. Its widest glyph is about an em.
        let widest = unit * widths.values().fold(0.0, |widest, &(_, width)| width.max(widest));
        let is_scaled = font.contains_key("FontMatrix") && widest > 0.0 && !(0.2..3.0).contains(&widest);
        Self {
            is_bold: ["bold", "black", "-medi", "cmbx", "sfbx"].iter().any(|weight| name.contains(weight)),
            to_unicode: read_cmap(font, "ToUnicode"),
            scale: if is_scaled { widest } else { 1.0 },
            name,
            kind,
            widths,
            default_width,
            unit,
            is_vertical,
        }
    }

    /// Takes the first glyph off `bytes`.
    pub fn next(&self, bytes: &mut &[u8]) -> Option<Shown> {
        let first = u32::from(*bytes.first()?);
        let (length, code, cid) = match &self.kind {
            Kind::Simple(_) => (1, first, first),
            Kind::Composite(composite) => composite.code(bytes),
        };
        *bytes = bytes.get(length..).unwrap_or_default();
        let mapped = self.to_unicode.as_ref().and_then(|map| look_up(map, code));
        let text = mapped.and_then(|text| self.fold(&text)).or_else(|| match &self.kind {
            Kind::Simple(texts) => self.fold(texts[code as usize].as_ref()?),
            Kind::Composite(composite) => self.fold(&composite.text(cid, self.to_unicode.is_some())?),
        });
        let range = self.widths.range(..=cid).next_back().filter(|(_, (last, _))| cid <= *last);
        let is_ornament = ["dings", "dingbats"].iter().any(|kind| self.name.contains(kind));
        Some(Shown {
            text: match text {
                Some(text) if !is_ornament || !text.starts_with(|c: char| c > ' ' && c <= 'ÿ') => text,
                _ => if is_ornament { '•' } else { UNMAPPED }.into(),
            },
            width: self.unit * range.map_or(self.default_width, |(_, &(_, width))| width),
            is_byte_32: (length, code) == (1, 32),
        })
    }

    /// Word gives the glyphs of the Symbol font as private characters, at U+F000 and their code.
    fn fold(&self, text: &str) -> Option<String> {
        match text.chars().next() {
            Some(c @ '\u{f020}'..='\u{f0ff}') if encoding::is_symbol(&self.name) => {
                fold(&pdf_encoding::SYMBOL.get(c as u8)?.to_string())
            }
            _ => fold(text),
        }
    }
}

impl Composite<'_> {
    /// The length, value and CID of the first code.
    fn code(&self, bytes: &[u8]) -> (usize, u32, u32) {
        let mut code = 0;
        for (length, &byte) in (1..=4).zip(bytes) {
            code = code << 8 | u32::from(byte);
            if let Some(cid) = self.cmap.lookup_cid_code(code, length) {
                return (length.into(), code, cid);
            }
        }
        (2, u32::MAX, 0)
    }

    fn text(&self, cid: u32, has_map: bool) -> Option<String> {
        match self.collection.get_or_init(|| self.read_collection()) {
            _ if cid == 0 => None,
            Some(collection) => look_up(collection, cid),
            // A map may leave a glyph out because it gave its letters to another.
            None if has_map => None,
            None => {
                self.embedded.get_or_init(|| self.read_embedded()).as_ref()?.get(&cid).map(char::to_string)
            }
        }
    }

    /// The characters of one of Adobe's collections for Chinese, Japanese and Korean.
    fn read_collection(&self) -> Option<CMap> {
        let declared = || {
            let info = self.descendant.get::<Dict>("CIDSystemInfo")?;
            let [registry, ordering] = ["Registry", "Ordering"].map(|key| info.get::<object::String>(key));
            CidFamily::from_registry_ordering(registry?.as_bytes(), ordering?.as_bytes()).ucs2_cmap()
        };
        let collection = self.cmap.metadata().character_collection.as_ref();
        let name = collection.and_then(|collection| collection.family.ucs2_cmap()).or_else(declared)?;
        CMap::parse(load_embedded(name)?, load_embedded)
    }

    /// The character of each CID, by the embedded TrueType font's own table.
    fn read_embedded(&self) -> Option<HashMap<u32, char>> {
        let program = unpack(&self.descendant.get::<Dict>("FontDescriptor")?.get::<Stream>("FontFile2")?)?;
        let tables = ttf_parser::Face::parse(&program, 0).ok()?.tables().cmap?.subtables;
        let table = tables.into_iter().find(ttf_parser::cmap::Subtable::is_unicode)?;
        // Downwards, so that a letter wins over the presentation form or radical that shares its glyph.
        let letters = ('\u{2e80}'..'\u{2fe0}').chain((' '..'\u{2e80}').chain('\u{2fe0}'..='\u{ffff}').rev());
        let by_glyph: HashMap<u32, char> =
            letters.filter_map(|c| Some((table.glyph_index(c.into())?.0.into(), c))).collect();
        let Some(glyphs) = self.descendant.get::<Stream>("CIDToGIDMap") else { return Some(by_glyph) };
        let glyphs = unpack(&glyphs)?;
        let glyphs = glyphs.as_chunks().0.iter().map(|&glyph| u32::from(u16::from_be_bytes(glyph)));
        Some((0..).zip(glyphs).filter_map(|(cid, glyph)| Some((cid, *by_glyph.get(&glyph)?))).collect())
    }
}

fn read_cmap(font: &Dict<'_>, key: &str) -> Option<CMap> {
    match font.get::<Object>(key)? {
        Object::Stream(stream) => CMap::parse(&unpack(&stream)?, load_embedded),
        Object::Name(name) => match CMapName::from_bytes(&name) {
            CMapName::IdentityH => Some(CMap::identity_h()),
            CMapName::IdentityV => Some(CMap::identity_v()),
            name => CMap::parse(load_embedded(name)?, load_embedded),
        },
        _ => None,
    }
}

fn look_up(map: &CMap, code: u32) -> Option<String> {
    match map.lookup_bf_string(code) {
        Some(BfString::Char(character)) => Some(character.into()),
        Some(BfString::String(text)) => Some(text),
        // Some files give an identity CMap, to say that the codes are Unicode.
        None => char::from_u32(map.lookup_cid_code(code, 2).filter(|&cid| cid == code)?).map(String::from),
    }
}

fn simple_widths(font: &Dict<'_>, texts: &[Option<String>], name: &str) -> BTreeMap<u32, (u32, f32)> {
    if let Some(widths) = font.get::<Array>("Widths") {
        let codes = font.get::<u32>("FirstChar").unwrap_or(0)..256;
        return codes.zip(widths.iter::<f32>()).map(|(code, width)| (code, (code, width))).collect();
    }
    let standard = encoding::standard_widths(name);
    let width = |text: &Option<String>| standard.get(text.as_ref()?).copied();
    (0..).zip(texts).map(|(code, text)| (code, (code, width(text).unwrap_or(UNITS / 2.0)))).collect()
}

/// Each entry is `FIRST [WIDTH…]` or `FIRST LAST WIDTH`.
fn cid_widths(descendant: &Dict<'_>) -> BTreeMap<u32, (u32, f32)> {
    let mut widths = BTreeMap::new();
    let entries = descendant.get::<Array>("W");
    let mut entries = entries.iter().flat_map(Array::iter::<Object>);
    while let Some(first) = entries.next().and_then(Object::into_u16).map(u32::from) {
        match entries.next() {
            Some(Object::Array(each)) => {
                widths.extend((first..).zip(each.iter::<f32>()).map(|(cid, width)| (cid, (cid, width))));
            }
            Some(Object::Number(last)) => {
                let width = entries.next().and_then(Object::into_f32);
                widths.extend(width.map(|width| (first, (last.as_i64() as u32, width))));
            }
            _ => break,
        }
    }
    widths
}
