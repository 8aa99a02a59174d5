//! Fonts that show a symbol in the place of a letter: in Symbol, `m` is μ.

/// Windows keeps the characters of such a font in this private range, but files also give them as Latin-1.
const PRIVATE_START: u32 = 0xf000;

/// Adobe's Symbol encoding from 0x20 and from 0xA0. The parts of large brackets are spaces.
const SYMBOL_LOW: &str =
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str =
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫⌠⎮⌡          ";

/// The pictures of Wingdings that stand in running text.
const WINGDINGS: [(u8, char); 19] = [
    (0x28, '☎'),
    (0x2a, '✉'),
    (0x4a, '☺'),
    (0x4c, '☹'),
    (0x6f, '☐'),
    (0xa8, '☐'),
    (0xdf, '←'),
    (0xe0, '→'),
    (0xe1, '↑'),
    (0xe2, '↓'),
    (0xe7, '←'),
    (0xe8, '→'),
    (0xef, '⇦'),
    (0xf0, '⇨'),
    (0xf3, '⬄'),
    (0xfb, '✗'),
    (0xfc, '✓'),
    (0xfd, '☒'),
    (0xfe, '☑'),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Font {
    #[default]
    Text,
    Symbol,
    Wingdings,
    /// Pictures that have no letters among them.
    Ornaments,
}

impl Font {
    /// The font of a name, or of the first in a list of names.
    pub fn named(name: &str) -> Font {
        let first = name.split([',', ';']).next().unwrap_or_default();
        match &*first.trim().trim_matches(['"', '\'']).to_ascii_lowercase() {
            "symbol" | "symbolmt" | "symbol mt" | "standard symbols l" | "standard symbols ps" => {
                Font::Symbol
            }
            "wingdings" => Font::Wingdings,
            "wingdings 2" | "wingdings 3" | "webdings" | "zapfdingbats" | "zapf dingbats" => Font::Ornaments,
            _ => Font::Text,
        }
    }

    /// The character that it shows for a stored one.
    pub fn show(self, stored: char) -> char {
        let code = u32::from(stored);
        let byte = u8::try_from(code.checked_sub(PRIVATE_START).unwrap_or(code));
        let (Ok(byte @ 0x20..), false) = (byte, self == Font::Text || stored == '\u{a0}') else {
            return stored;
        };
        let shown = match (self, byte) {
            (_, b' ') => Some(' '),
            (Font::Symbol, ..0xa0) => SYMBOL_LOW.chars().nth(usize::from(byte - 0x20)),
            (Font::Symbol, _) => SYMBOL_HIGH.chars().nth(usize::from(byte - 0xa0)),
            (Font::Wingdings, _) => WINGDINGS.iter().find(|known| known.0 == byte).map(|known| known.1),
            _ => None,
        };
        shown.unwrap_or('•')
    }
}

/// Whether only some unknown font could say what a character is.
pub(crate) fn is_font_specific(character: char) -> bool {
    (PRIVATE_START..=PRIVATE_START + 0xff).contains(&character.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_are_at_their_codes() {
        let shown: String =
            "m\u{f06d}W~\u{a3}\u{b1}\u{d6}\u{e5}\u{f2}".chars().map(|c| Font::Symbol.show(c)).collect();
        assert_eq!(shown, "μμΩ∼≤±√∑∫");
    }
}
