//! The search box of a list: a row passes if its texts hold every word, whatever the case and the accents.

use foldhash::HashMap;
use memchr::memmem::Finder;

use crate::project::plain;

pub(super) struct TextFilter {
    words: Vec<Finder<'static>>,
    /// What `plain` gives for each character beyond ASCII. It is too slow to be given a whole corpus.
    folds: HashMap<char, String>,
    /// The last row's texts, in UTF-8.
    folded: Vec<u8>,
}

impl TextFilter {
    /// None for a query with no words.
    pub fn new(query: &str) -> Option<TextFilter> {
        let mut filter = TextFilter { words: Vec::new(), folds: HashMap::default(), folded: Vec::new() };
        filter.append(query);
        let query = String::from_utf8_lossy(&filter.folded).into_owned();
        filter.words = query.split_whitespace().map(|word| Finder::new(word).into_owned()).collect();
        (!filter.words.is_empty()).then_some(filter)
    }

    pub fn passes<'a>(&mut self, texts: impl Iterator<Item = &'a str>) -> bool {
        self.folded.clear();
        texts.for_each(|text| self.append(text));
        self.words.iter().all(|word| word.find(&self.folded).is_some())
    }

    fn append(&mut self, mut text: &str) {
        while let Some(character) = text.chars().next() {
            let length = if let Some(block) = text.as_bytes().first_chunk().and_then(lower_case_ascii) {
                self.folded.extend_from_slice(&block);
                block.len()
            } else if character.is_ascii() {
                self.folded.push(character.to_ascii_lowercase() as u8);
                1
            } else {
                let fold = self.folds.entry(character).or_insert_with(|| plain(&character.to_string()));
                self.folded.extend_from_slice(fold.as_bytes());
                character.len_utf8()
            };
            text = &text[length..];
        }
        self.folded.push(b'\n');
    }
}

/// Eight bytes in lower case at once, if all are ASCII. A byte's high bit comes on when it passes 127, so one sum
/// finds those from `A` on and another those after `Z`.
#[inline]
fn lower_case_ascii(block: &[u8; 8]) -> Option<[u8; 8]> {
    const EACH: u64 = u64::from_ne_bytes([1; 8]);
    const HIGH_BITS: u64 = 0x80 * EACH;
    let bytes = u64::from_ne_bytes(*block);
    let from = |letter: u8| bytes.wrapping_add(u64::from(0x80 - letter) * EACH);
    let capitals = from(b'A') & !from(b'Z' + 1) & HIGH_BITS;
    (bytes & HIGH_BITS == 0).then_some((bytes | (capitals >> 2)).to_ne_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_sought_without_case_accents_ligatures_or_the_script_of_digits() {
        let passes = |query| {
            TextFilter::new(query).unwrap().passes(["L’Œuvre anti-VACCINALE", "en ٢٠٢١ ΟΔΟΣ"].into_iter())
        };
        assert!(["l'oeuvre", "vaccin 2021", "ŒUVRÉ", "οδός"].into_iter().all(passes));
        assert!(!["vaccin 2022", "vaccinaleen"].into_iter().any(passes));
        assert!(TextFilter::new(" \u{301}").is_none());
        for byte in 0..0x80 {
            assert_eq!(lower_case_ascii(&[byte; 8]), Some([byte.to_ascii_lowercase(); 8]));
        }
    }
}
