//! A text as someone in a hurry might type it.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

/// In lower case, without accents or ligatures, and with ASCII's digits and apostrophe.
pub(crate) fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(text.len());
    // The vowel signs of Indic scripts are letters, and have class 0.
    for letter in text.nfkd().flat_map(char::to_lowercase).filter(|&c| canonical_combining_class(c) == 0) {
        match letter {
            'œ' => plain.push_str("oe"),
            'æ' => plain.push_str("ae"),
            'ß' => plain.push_str("ss"),
            'ς' => plain.push('σ'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            '’' => plain.push('\''),
            _ => plain.push(ascii_digit(letter).unwrap_or(letter)),
        }
    }
    plain
}

/// The zeros of the scripts that write decimal digits of their own.
const ZEROS: [u32; 24] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0,
    0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1b50, 0x1c50,
];

fn ascii_digit(letter: char) -> Option<char> {
    let zero = ZEROS[..ZEROS.partition_point(|&zero| zero <= letter.into())].last()?;
    char::from_digit(u32::from(letter) - zero, 10)
}

#[cfg(test)]
mod tests {
    #[test]
    fn accents_ligatures_and_digits_are_levelled() {
        assert_eq!(super::plain("L’Œuvre ﬁnie, Straße, Łódź ٢٠٢۴ ३"), "l'oeuvre finie, strasse, lodz 2024 3");
    }
}
