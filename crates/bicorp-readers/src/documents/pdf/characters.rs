//! From the characters that fonts give to those that people type.

use hayro_syntax::object;
use unicode_bidi::{BidiClass, bidi_class};
use unicode_normalization::UnicodeNormalization;

pub(super) const SOFT_HYPHEN: char = '\u{ad}';
pub(super) const HYPHENS: [char; 3] = ['-', '‐', SOFT_HYPHEN];

/// Radicals that share a glyph with an ideograph, each followed by it. NFKC only folds Kangxi's.
const RADICALS: &str = "⺂乛⺃乚⺅亻⺉刂⺎兀⺏尣⺐尢⺒巳⺓幺⺔彑⺖忄⺘扌⺙攵⺛旡⺞歺⺠民⺡氵⺢氺⺣灬⺤爫⺦丬⺨犭⺫罒⺭礻⺯糹⺰纟⺱罓⺲罒\
    ⺹耂⺺肀⺼肉⺽臼⺾艹⻁虎⻂衤⻃覀⻄西⻅见⻆角⻈讠⻉贝⻋车⻌辶⻍辶⻏阝⻐钅⻑長⻒镸⻓长⻔门⻖阝⻗雨⻘青⻙韦⻚页⻛风⻜飞⻝食⻟飠⻠饣\
    ⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀⻳龟";

/// A glyph's text without ligatures, presentation forms and radicals. `None` if it is no text at all.
pub(super) fn fold(text: &str) -> Option<String> {
    let mut folded = String::new();
    for c in text.chars() {
        match c {
            '!'..='~' => folded.push(c),
            _ if c.is_whitespace() && !matches!(c, '\u{b}' | '\u{c}' | '\u{85}') => folded.push(' '),
            '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..='\u{ffff}' | '\u{f0000}'.. => return None,
            _ if c.is_control() => return None,
            // Direction marks, and selectors of an ideograph's shape.
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            '\u{feff}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => {}
            '\u{2e80}'..='\u{2fdf}' => match RADICALS.split_once(c) {
                Some((_, rest)) => folded.extend(rest.chars().next()),
                None => folded.extend(c.nfkc()),
            },
            // Upright punctuation, which NFKC would make narrow.
            '\u{fe10}'..='\u{fe18}' | '\u{fe35}'..='\u{fe44}' => folded.extend(c.nfkc().map(widen)),
            // A vowel mark's lone form is a space and the mark.
            '\u{fc5e}'..='\u{fc63}' | '\u{fe70}'..='\u{fe7f}' => folded.extend(c.nfkc().skip(1)),
            '\u{fb00}'..='\u{fdff}' | '\u{fe80}'..='\u{fefc}' => folded.extend(c.nfkc()),
            _ => folded.push(c),
        }
    }
    Some(folded)
}

fn widen(c: char) -> char {
    char::from_u32(u32::from(c) + 0xfee0).filter(|_| c.is_ascii()).unwrap_or(c)
}

/// A string that is not in a font's encoding, such as `ActualText`.
pub(super) fn text_string(string: &object::String<'_>) -> Option<String> {
    let bytes = string.as_bytes();
    // Without a byte order mark it is in PDF's own encoding, which has the letters of Latin-1.
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => fold(&encoding.decode(bytes).0),
        None => fold(&encoding_rs::mem::decode_latin1(bytes)),
    }
}

pub(super) fn is_right_to_left(c: char) -> bool {
    c >= '\u{590}' && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// Whether it is a vowel sign that is typed after its consonants and drawn before them, unlike those of Thai.
pub(super) fn is_left_vowel(c: char) -> bool {
    c >= 'ि' && "िিেৈਿિେெேைെേൈෙෛေេែៃ".contains(c)
}

pub(super) fn is_virama(c: char) -> bool {
    unicode_normalization::char::canonical_combining_class(c) == 9
}

/// Whether it is Chinese or Japanese, their punctuation included.
pub(super) fn is_ideographic(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{312f}' | '\u{31f0}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
        || matches!(c, '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether its script has no spaces between words: those two, Thai, Lao, Tibetan, Burmese and Khmer.
pub(super) fn is_unspaced(c: char) -> bool {
    is_ideographic(c) || matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

#[cfg(test)]
mod tests {
    #[test]
    fn shapes_become_letters() {
        for (shapes, letters) in
            [("ﬁn", "fin"), ("⻛⼒⻄", "风力西"), ("ﺳﻼﻡ", "سلام"), ("︵︒", "（。"), ("m²", "m²")]
        {
            assert_eq!(super::fold(shapes).as_deref(), Some(letters));
        }
        assert_eq!(["\0", "\u{e012}"].map(super::fold), [None, None]);
    }
}
