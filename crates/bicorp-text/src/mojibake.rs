//! Whether a text was decoded twice: UTF-8 read in a code page of one byte a character, as in `Ã©tÃ©` for `été`.
//!
//! The text is turned back into the bytes of each code page and searched for UTF-8 sequences. Real text has a few
//! by chance (`IRMÃ»`, `café »`), so one counts only where no spelling explains it, or where several come in a row.

use std::sync::LazyLock;

use encoding_rs::{MACINTOSH, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

#[derive(Clone, Copy, PartialEq, Eq)]
enum CodePage {
    /// Windows-1252, and Latin-1 with it.
    Western,
    CentralEuropean,
    Cyrillic,
    MacRoman,
}

const CODE_PAGES: [CodePage; 4] =
    [CodePage::Western, CodePage::CentralEuropean, CodePage::Cyrillic, CodePage::MacRoman];

/// The byte of each character in each code page, or 0 if it is ASCII or has none.
static BYTES: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    let high: Vec<u8> = (0x80..=0xff).collect();
    let mut bytes = vec![[0; 4]; 0x10000];
    for (page, encoding) in [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, MACINTOSH].iter().enumerate() {
        for (character, &byte) in encoding.decode_without_bom_handling(&high).0.chars().zip(&high) {
            bytes[character as usize][page] = byte;
        }
    }
    // Latin-1 has control characters where Windows-1252 has punctuation.
    (0x80..0xa0).for_each(|byte| bytes[byte as usize][CodePage::Western as usize] = byte);
    bytes
});

/// So many sequences in a row are a word of another script, and never chance.
const SHORTEST_RUN: usize = 3;

/// Whether a text, or any part of it, was decoded in the wrong encoding. The replacement character counts too.
pub fn is_mojibake(text: &str) -> bool {
    // Every sign of it but a lone `Ã` is two characters in a row that are not ASCII.
    let bytes = text.as_bytes();
    let is_pair = |(&before, &byte): (&u8, &u8)| (before >= 0x80) & (byte >= 0xc0);
    let has_pair =
        bytes.iter().zip(bytes.get(1..).unwrap_or_default()).map(is_pair).fold(false, |a, b| a | b);
    if !has_pair && !text.contains("Ã") && !text.contains(char::REPLACEMENT_CHARACTER) {
        return false;
    }
    let characters: Vec<char> = text.chars().collect();
    characters.contains(&char::REPLACEMENT_CHARACTER)
        || CODE_PAGES.iter().any(|page| page.explains(&characters))
}

impl CodePage {
    /// Whether reading UTF-8 in this code page is what gave these characters.
    fn explains(self, characters: &[char]) -> bool {
        let table = &*BYTES;
        let byte = |at: usize| {
            characters.get(at).and_then(|&c| table.get(c as usize)).map_or(0, |row| row[self as usize])
        };
        let (mut at, mut run, mut has_skipped) = (0, 0, false);
        while at < characters.len() {
            let expected = match byte(at) {
                0xc2..=0xdf => 1,
                0xe0..=0xef => 2,
                0xf0..=0xf4 => 3,
                _ => {
                    (at, run) = (at + 1, 0);
                    continue;
                }
            };
            let found = (1..=expected).take_while(|next| matches!(byte(at + next), 0x80..=0xbf)).count();
            let sequence = Sequence {
                before: at.checked_sub(1).map_or(' ', |previous| characters[previous]),
                characters: &characters[at..=at + found],
                bytes: [0, 1, 2].map(|next| if next <= found { byte(at + next) } else { 0 }),
                after: characters.get(at + found + 1).copied().unwrap_or(' '),
            };
            // Windows-1252 has no character for five bytes, which some decoders drop.
            let may_have_lost_byte = self == CodePage::Western && found + 1 == expected;
            if found == expected || (may_have_lost_byte && found > 0) {
                (run, has_skipped) = (run + 1, false);
            } else if may_have_lost_byte && !has_skipped {
                has_skipped = true;
            } else {
                run = 0;
            }
            if run >= SHORTEST_RUN || self.is_unmistakable(&sequence) {
                return true;
            }
            at += found + 1;
        }
        false
    }

    /// Whether one sequence is enough, since no real text has it.
    fn is_unmistakable(self, sequence: &Sequence) -> bool {
        let Sequence { before, characters, bytes, after } = *sequence;
        let last = characters[characters.len() - 1];
        match (self, bytes) {
            // Quotation marks and dashes (`â€™`), the euro sign, the byte order mark and emoji.
            (CodePage::MacRoman, [0xe2, 0x80, 0]) => false,
            (_, [0xe2, 0x80, _] | [0xe2, 0x82, 0xac] | [0xef, 0xbb, 0xbf]) => true,
            (CodePage::Western, [0xf0, 0x9f, _]) => true,
            // Vietnamese letters, but not `está»…`.
            (_, [0xe1, 0xba | 0xbb, 0x80..=0xbf]) if after.is_ascii_lowercase() => true,
            (CodePage::Western, [0xe1, 0xba | 0xbb, 0x80..=0xbf]) => !may_follow_word(last),
            // `à` whose no-break space became a plain one, or a letter whose second byte was dropped.
            (CodePage::Western, [0xc3, 0, _]) => before.is_lowercase() || (before == ' ' && after == ' '),
            // Accented Latin letters. Their first byte reads as a capital, which may end a word in capitals.
            (CodePage::Western | CodePage::CentralEuropean, [lead @ 0xc2..=0xc5, 0x80..=0xbf, _]) => {
                let is_symbol = !last.is_alphabetic() && !may_follow_word(last);
                let begins_word = before.is_whitespace() || matches!(before, '\'' | '(' | '-' | '0'..='9');
                before.is_lowercase()
                    || is_symbol
                    || (self == CodePage::Western && lead <= 0xc3 && begins_word)
            }
            (CodePage::Cyrillic, [0xc3..=0xc5, 0x80..=0xbf, _]) => {
                before.is_ascii_lowercase() || (after.is_ascii_lowercase() && !may_follow_word(last))
            }
            // `√©`, but not the root of a constant.
            (CodePage::MacRoman, [0xc3, 0x80..=0xbf, _]) => {
                !"π∞∑∏∫Ω∂∆µ".contains(last) && (before.is_alphabetic() || after.is_alphabetic())
            }
            _ => false,
        }
    }
}

/// Characters whose bytes are the start of a UTF-8 sequence, or all of one, and their neighbours.
struct Sequence<'a> {
    before: char,
    characters: &'a [char],
    /// The first three, with 0 for any that is missing.
    bytes: [u8; 3],
    after: char,
}

/// Punctuation that real text puts straight after a letter.
fn may_follow_word(character: char) -> bool {
    "\u{a0}\u{ad}«»‹›‘’“”…–—•·®™°¹²³´†‡".contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXTS: [&str; 10] = [
        "L'équipe est déjà là.",
        "Die Tür ist grün.",
        "Não há razão.",
        "It’s “fine”.",
        "Zażółć gęślą jaźń.",
        "Tiếng Việt rất đẹp.",
        "Сегодня идёт дождь.",
        "الطقس جميل اليوم",
        "今天天气很好。",
        "きょうはいいてんきです。",
    ];

    #[test]
    fn text_decoded_twice_is_found_in_every_code_page() {
        for text in TEXTS {
            assert!(!is_mojibake(text), "{text}");
            let latin_1: String = text.bytes().map(char::from).collect();
            assert!(is_mojibake(&latin_1), "{latin_1}");
            for encoding in [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, MACINTOSH] {
                let garbled = encoding.decode_without_bom_handling(text.as_bytes()).0;
                assert!(is_mojibake(&garbled), "{garbled}");
            }
            let dropped = WINDOWS_1252.decode(text.as_bytes()).0.replace(char::is_control, "");
            assert!(is_mojibake(&dropped), "{dropped}");
        }
    }

    #[test]
    fn one_damaged_word_is_enough() {
        for text in [
            "Il va Ã Paris.",
            "Un été très chaud au cafÃ©.",
            "Ãœber uns",
            "peut-Ãªtre",
            "caf\u{fffd}",
            "10Â°C",
        ] {
            assert!(is_mojibake(text), "{text}");
        }
    }

    #[test]
    fn real_text_raises_no_alarm() {
        for text in [
            "NÃO, «IRMÃ», ATÉ AMANHÃ… A MAÇÃ” está»…",
            "«\u{a0}Un café\u{a0}» à l’État, l’École, l’Église. ÂGE, Âme, ÉTÉ\u{a0}!",
            "CÂŞTIG, PĂŞI, „ROMÂNĂ”, În ţară",
            "ĐÃ có, Ấn Độ, Âu, MÃ số, đã»",
            "«В» Её РФ» Всё. Ні, Рік, Сім, Віці",
            "„VERÐ“ Þú átt það. Ég á“",
            "DĹŽKA, PÄŤ, VÝŠKA, Úžasný plášť",
            "”PÅ” Å andra sidan, HYVÄ” „groß“",
            "2√π ≈ 3.5, x√π",
        ] {
            assert!(!is_mojibake(text), "{text}");
        }
    }
}
