//! The search box of a list: a row passes if its texts hold every word, whatever the case and the accents.

use foldhash::HashMap;

use crate::project::plain;

pub(super) struct TextFilter {
    words: Vec<String>,
    /// What `plain` gives for each character beyond ASCII. It is too slow to be given a whole corpus.
    folds: HashMap<char, String>,
    folded: String,
}

impl TextFilter {
    /// None for a query with no words.
    pub fn new(query: &str) -> Option<TextFilter> {
        let mut filter = TextFilter { words: Vec::new(), folds: HashMap::default(), folded: String::new() };
        filter.append(query);
        filter.words = filter.folded.split_whitespace().map(String::from).collect();
        (!filter.words.is_empty()).then_some(filter)
    }

    pub fn passes<'a>(&mut self, texts: impl Iterator<Item = &'a str>) -> bool {
        self.folded.clear();
        texts.for_each(|text| self.append(text));
        self.words.iter().all(|word| self.folded.contains(word))
    }

    fn append(&mut self, mut text: &str) {
        let start = self.folded.len();
        loop {
            let (ascii, rest) = text.split_at(ascii_length(text));
            self.folded.push_str(ascii);
            let Some(character) = rest.chars().next() else { break };
            let (written, rest) = rest.split_at(character.len_utf8());
            self.folded.push_str(self.folds.entry(character).or_insert_with(|| plain(written)));
            text = rest;
        }
        self.folded[start..].make_ascii_lowercase();
        self.folded.push('\n');
    }
}

/// How many bytes a text begins with that are ASCII.
fn ascii_length(text: &str) -> usize {
    const HIGH_BITS: u64 = u64::from_ne_bytes([0x80; 8]);
    let (blocks, _) = text.as_bytes().as_chunks::<8>();
    let whole = 8 * blocks.iter().take_while(|&&block| u64::from_ne_bytes(block) & HIGH_BITS == 0).count();
    whole + text.as_bytes()[whole..].iter().take_while(|byte| byte.is_ascii()).count()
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
    }
}
