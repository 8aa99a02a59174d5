//! What the codes of a one-byte font stand for, and the widths of PDF's own fonts.

use foldhash::HashMap;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use pdf_core_14_font_afms as afm;
use pdf_encoding::{MACEXPERT, MACROMAN, STANDARD, SYMBOL, WINANSI, glyphname_to_unicode};

use super::streams::unpack;

/// The text of each of the 256 codes.
pub(super) fn texts(font: &Dict<'_>, descriptor: &Dict<'_>, name: &str) -> Vec<Option<String>> {
    let encoding = font.get::<Dict>("Encoding").unwrap_or_default();
    let base = font.get::<Name>("Encoding").or_else(|| encoding.get("BaseEncoding"));
    let is_true_type = font.get::<Name>("Subtype").is_some_and(|kind| kind.as_str() == "TrueType");
    let (table, own) = match base.as_ref().map(Name::as_str) {
        _ if is_symbol(name) => (&SYMBOL, None),
        Some("WinAnsiEncoding") => (&WINANSI, None),
        Some("MacRomanEncoding") => (&MACROMAN, None),
        Some("MacExpertEncoding") => (&MACEXPERT, None),
        // The codes of such a subset are in the order of first use, and mean nothing.
        _ if is_true_type && font.contains_key("ToUnicode") => (&WINANSI, Some(vec![None; 256])),
        _ => (if is_true_type { &WINANSI } else { &STANDARD }, built_in(descriptor)),
    };
    let text = |code| table.get(code).filter(|c| !c.is_control()).map(String::from);
    let mut texts = own.unwrap_or_else(|| (0..=255).map(text).collect());
    // The tables give these two codes their second meanings: the no-break space and the soft hyphen.
    for (code, second) in [(b' ', "\u{a0}"), (b'-', "\u{ad}")] {
        if let Some(text) = texts[usize::from(code)].as_mut().filter(|text| *text == second) {
            *text = char::from(code).into();
        }
    }
    let mut code = 0;
    for entry in encoding.get::<Array>("Differences").iter().flat_map(Array::iter::<Object>) {
        match entry {
            Object::Number(number) => code = number.as_i64() as usize,
            Object::Name(glyph) if code < texts.len() => {
                texts[code] = named(glyph.as_str()).or_else(|| numbered(glyph.as_str(), code));
                code += 1;
            }
            _ => {}
        }
    }
    texts
}

pub(super) fn is_symbol(name: &str) -> bool {
    matches!(name.split([',', '-']).next(), Some("symbol" | "symbolmt"))
}

/// The encoding inside an embedded Type 1 font, compact or not.
fn built_in(descriptor: &Dict<'_>) -> Option<Vec<Option<String>>> {
    if let Some(program) = descriptor.get::<Stream>("FontFile3") {
        let program = unpack(&program)?;
        let table = ttf_parser::cff::Table::parse(&program)?;
        return Some((0..=255).map(|code| named(table.glyph_name(table.glyph_index(code)?)?)).collect());
    }
    let program = unpack(&descriptor.get::<Stream>("FontFile")?)?;
    let program = String::from_utf8_lossy(&program);
    let mut texts = vec![None; 256];
    // Each entry is `dup 65 /A put`.
    for entry in program.split("eexec").next()?.split("dup ") {
        if let Some((code, rest)) = entry.split_once('/')
            && let Ok(code) = code.trim().parse::<u8>()
        {
            texts[usize::from(code)] = rest.split_whitespace().next().and_then(named);
        }
    }
    texts.iter().any(Option::is_some).then_some(texts)
}

/// The text of a glyph's name, such as `eacute`, `f_i.alt` or `uni0915094D`.
pub(super) fn named(glyph: &str) -> Option<String> {
    let scalar = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    let part = |part: &str| -> Option<String> {
        // TeX names its large brackets and operators by their size, and draws some arrows in two parts.
        let plain =
            ["big", "Big", "bigg", "Bigg", "display", "text"].iter().find_map(|size| part.strip_suffix(size));
        if let Some(text) = glyphname_to_unicode(part).or_else(|| glyphname_to_unicode(plain?)) {
            Some(text.into())
        } else if part == "circlecopyrt" {
            Some("◯".into())
        } else if matches!(part, "arrowhookleft" | "arrowhookright" | "mapsto") {
            Some(String::new())
        } else if let Some(digits) = part.strip_prefix("uni").filter(|digits| digits.len() >= 4) {
            (0..digits.len()).step_by(4).map(|at| scalar(digits.get(at..at + 4)?)).collect()
        } else {
            scalar(part.strip_prefix('u').filter(|digits| digits.len() >= 4)?).map(String::from)
        }
    };
    glyph.split('.').next()?.split('_').map(part).collect()
}

/// TeX's bitmap fonts name each glyph by its code, as in `a65`, and agree with ASCII.
fn numbered(glyph: &str, code: usize) -> Option<String> {
    let character = char::from(u8::try_from(code).ok()?);
    (glyph.strip_prefix('a')?.parse() == Ok(code) && character.is_ascii_graphic()).then(|| character.into())
}

/// The widths by text of the standard font that is nearest to `name`. A file need not give those.
pub(super) fn standard_widths(name: &str) -> HashMap<String, f32> {
    let metrics = match (name.contains("times"), name.contains("bold"), name.contains("italic")) {
        _ if name.contains("courier") => afm::COURIER,
        _ if is_symbol(name) => afm::SYMBOL,
        (true, true, true) => afm::TIMES_BOLD_ITALIC,
        (true, true, false) => afm::TIMES_BOLD,
        (true, false, true) => afm::TIMES_ITALIC,
        (true, false, false) => afm::TIMES_ROMAN,
        (false, true, _) => afm::HELVETICA_BOLD,
        (false, false, _) => afm::HELVETICA,
    };
    // Each entry is `C 65 ; WX 667 ; N A ; …`.
    let entry = |line: &str| {
        let mut fields = line.strip_prefix("C ")?.split(' ');
        let width = fields.nth(3)?.parse().ok()?;
        Some((named(fields.nth(2)?)?, width))
    };
    metrics.lines().filter_map(entry).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_glyph_has_the_text_of_its_name() {
        for (name, text) in [("eacute", "é"), ("f_i.alt", "fi"), ("uni0915094D", "क्"), ("u1D400", "𝐀")]
        {
            assert_eq!(super::named(name).as_deref(), Some(text));
        }
        assert_eq!([".notdef", "g17", "uni09"].map(super::named), [None, None, None]);
    }
}
