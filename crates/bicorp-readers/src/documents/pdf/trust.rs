//! Says why a PDF's text is missing or cannot be believed.

use unicode_normalization::char::is_combining_mark;

use super::characters::{is_left_vowel, is_unspaced, is_virama};
use super::page::{Drawing, UNMAPPED};
use super::parameters::{MAX_ECHOES, MAX_MISSPELT, MAX_ODD, MAX_UNMAPPED};

const REMEDY: &str = "run OCR on it, or use the file that it was made from";

/// What was found missing while drawing. Pages are counted from 1.
#[derive(Default)]
pub(super) struct Losses {
    is_cut_short: bool,
    pages: usize,
    scanned: Vec<usize>,
    damaged: Vec<usize>,
}

impl Losses {
    pub fn of_file(bytes: &[u8]) -> Self {
        // Padding may follow the end, but no further object.
        let tail = bytes.array_windows().rev().find(|&word| word == b"%%EOF" || word == b"0 obj");
        Self { is_cut_short: tail != Some(b"%%EOF"), ..Self::default() }
    }

    pub fn note(&mut self, page: usize, drawing: &Drawing) {
        self.pages = page;
        if drawing.is_damaged {
            self.damaged.push(page);
        } else if drawing.has_image && drawing.glyphs.is_empty() {
            self.scanned.push(page);
        }
    }

    fn describe(&self) -> Vec<String> {
        let some = |pages: &[usize], what: &str| {
            Some(format!(
                "{} of its {} pages, first page {}, {what}",
                pages.len(),
                self.pages,
                pages.first()?
            ))
        };
        let cut_short =
            self.is_cut_short.then(|| "the PDF is cut short, so text may be missing; copy it again".into());
        let damaged = some(&self.damaged, "could not be read whole, as the PDF is damaged; copy it again");
        // A book's cover is a picture too.
        let scanned = some(&self.scanned, "had a picture and no text; if they are scans, run OCR on them");
        [cut_short.or(damaged), scanned.filter(|_| 10 * self.scanned.len() >= self.pages)]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The reasons for doubt, or an error if the text is of no use.
pub(super) fn check(text: &str, losses: &Losses) -> Result<Vec<String>, String> {
    let mut doubts = losses.describe();
    // Where words are not spaced, a character counts as one.
    let words = text.split_whitespace().flat_map(|word| word.split_inclusive(is_unspaced));
    let words: Vec<&str> =
        words.filter(|word| word.contains(|c: char| c.is_alphabetic() || c == UNMAPPED)).collect();
    let share =
        |test: fn(&str) -> bool| words.iter().filter(|word| test(word)).count() as f64 / words.len() as f64;
    if words.is_empty() {
        return Err(match losses.is_cut_short || !losses.damaged.is_empty() {
            true => doubts.swap_remove(0),
            false => "a PDF with no text, such as a scan; run OCR on it first".into(),
        });
    }
    let (cause, unmapped) = ("its fonts do not say which characters", text.matches(UNMAPPED).count());
    if share(|word| word.contains(UNMAPPED)) > MAX_UNMAPPED || unmapped > text.chars().count() / 4 {
        return Err(format!("{cause} many of its glyphs are; {REMEDY}"));
    } else if unmapped > 0 {
        doubts.push(format!(
            "{cause} some glyphs are, so those are read as {UNMAPPED}; if they matter, {REMEDY}"
        ));
    }
    for (test, limit, fault) in [
        (is_odd as fn(&str) -> bool, MAX_ODD, "looks garbled, as when a font gives the wrong characters"),
        (
            has_stray_vowel,
            MAX_MISSPELT,
            "has vowel signs out of place, as when a font gives the wrong characters",
        ),
        (has_echo, MAX_ECHOES, "has doubled letters, as when a font gives the wrong characters"),
        (is_backwards, MAX_MISSPELT, "is drawn backwards"),
    ] {
        let found: Vec<_> = words.iter().filter(|word| test(word)).collect();
        if found.len() > 1 && found.len() as f64 > limit * words.len() as f64 {
            let example: String = found[0].chars().take(20).collect();
            doubts.push(format!("its text {fault} (\"{example}\"); {REMEDY}"));
        }
    }
    Ok(doubts)
}

/// Whether it looks like another script, or shifted codes, read as Latin letters.
fn is_odd(word: &str) -> bool {
    let letters: Vec<char> = word.trim_matches(|c: char| !c.is_alphabetic()).chars().collect();
    let is_all = |test: fn(&char) -> bool| letters.len() >= 4 && letters.iter().all(test);
    let has_inside = |test: fn(&char, &char) -> bool| letters.array_windows().any(|[a, b]| test(a, b));
    is_all(|c| ('À'..='ÿ').contains(c))
        || is_all(|c| c.is_ascii() && !"aeiouyAEIOUY./-_".contains(*c))
        // The numbers of a font's glyphs, read as codes, turn small letters into capitals, and each n into Q.
        || is_all(char::is_ascii_uppercase) && has_inside(|&a, &b| a == 'Q' && b != 'U')
        || !letters.iter().any(|&c| c > 'ÿ')
            && has_inside(|a, b| a.is_alphabetic() && "\\^[]{};¢£¤¥¦§¨©¬¯±¶¸¼½¾".contains(*b))
}

/// Whether an Indic vowel sign has no letter before it, or a virama follows one.
fn has_stray_vowel(word: &str) -> bool {
    let is_vowel =
        |c: char| ('\u{900}'..'\u{d80}').contains(&c) && (0x3e..=0x4c).contains(&(c as u32 & 0x7f));
    let is_sign = |c: char| is_vowel(c) || is_virama(c);
    word.starts_with(|c| is_combining_mark(c) && (c >= '\u{900}' && !is_unspaced(c)))
        || word.chars().zip(word.chars().skip(1)).any(|(a, b)| is_sign(a) && is_vowel(b))
}

/// Whether a consonant stands on both sides of a left vowel, whose glyph was given the whole syllable.
fn has_echo(word: &str) -> bool {
    let letters: Vec<char> = word.chars().chain([' ']).collect();
    letters.array_windows().any(|&[a, vowel, b, next]| a == b && is_left_vowel(vowel) && !is_virama(next))
}

/// Whether it starts with a letter that only ends words in Hebrew or Arabic.
fn is_backwards(word: &str) -> bool {
    word.starts_with(['ך', 'ם', 'ן', 'ף', 'ץ', 'ة']) && word.chars().count() > 2
}

#[cfg(test)]
mod tests {
    use super::{Losses, check};

    #[test]
    fn garbled_text_is_doubted_and_sound_text_is_not() {
        for (text, fault) in [
            ("Íîâàÿ ýëåêòðîñòàíöèÿ äàåò ñâåò", "garbled"),
            ("7KH VWURQJ ZLQG WXUQV DOO WKUHH ORQJ EODGHV", "garbled"),
            ("िकसान हर साल िबजली बनाते हैं", "vowel signs"),
            ("םירפכ השולשל למשח םיקפסמ", "backwards"),
        ] {
            assert!(check(text, &Losses::default()).unwrap()[0].contains(fault), "{text}");
        }
        for text in [
            "Strč prst skrz krk, řekl učitel a všichni žáci to po něm hned dvakrát opakovali.",
            "किसान बिजली",
            "风力发电",
        ] {
            assert_eq!(check(text, &Losses::default()), Ok(Vec::new()));
        }
    }
}
