//! Many texts as one flat array of word ids.

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Analyzer, Vocabulary};

/// One occurrence of a word: an id, and whether punctuation or a line break comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Token(u32);

impl Token {
    pub fn new(id: u32, follows_break: bool) -> Token {
        Token(id << 1 | u32::from(follows_break))
    }

    #[inline]
    pub fn id(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub fn follows_break(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn with_id(self, id: u32) -> Token {
        Token::new(id, self.follows_break())
    }
}

/// The words of a list of texts. A token's id is that of its form in `vocabulary`.
#[derive(Debug)]
pub(crate) struct Tokens {
    pub vocabulary: Vocabulary,
    tokens: Vec<Token>,
    starts: Vec<usize>,
}

impl Tokens {
    /// Analyses `count` texts, each given as its `parts`, such as a title and a body.
    pub fn new<'a, const PARTS: usize>(
        analyzer: &Analyzer,
        count: usize,
        parts: impl Fn(usize) -> [&'a str; PARTS] + Sync,
    ) -> Tokens {
        Tokens::within(&[], analyzer, count, parts)
    }

    /// The same for texts of a larger `whole`, whose spellings and counts the vocabulary takes over.
    pub fn within<'a, const PARTS: usize>(
        whole: &'a [(String, u32)],
        analyzer: &Analyzer,
        count: usize,
        parts: impl Fn(usize) -> [&'a str; PARTS] + Sync,
    ) -> Tokens {
        // Ids follow first occurrence however the texts are shared out, so threads do not change them.
        let share = count.div_ceil(rayon::current_num_threads()).max(1);
        let firsts: Vec<usize> = (0..count).step_by(share).collect();
        let read = |first: usize| {
            let mut batch = Batch::default();
            (first..count.min(first + share)).for_each(|text| batch.read(analyzer, &parts(text)));
            batch
        };
        let batches: Vec<Batch> = firsts.into_par_iter().map(read).collect();
        let mut all = batches.into_iter().reduce(Batch::append).unwrap_or_default();
        for (spelling, count) in whole {
            let id = all.count(spelling, 0);
            all.spellings[id as usize].1 = *count;
        }
        let starts = [0].into_iter().chain(all.ends).collect();
        Tokens { vocabulary: Vocabulary::new(analyzer, &all.spellings), tokens: all.tokens, starts }
    }

    /// A text's tokens, by form.
    #[inline]
    pub fn forms(&self, text: usize) -> &[Token] {
        &self.tokens[self.starts[text]..self.starts[text + 1]]
    }

    /// A text's tokens, by term.
    #[inline]
    pub fn terms(&self, text: usize) -> impl ExactSizeIterator<Item = Token> + Clone {
        self.forms(text).iter().map(|token| token.with_id(self.vocabulary.forms[token.id()].term))
    }

    /// The number of words in all texts.
    pub fn total(&self) -> usize {
        self.tokens.len()
    }
}

/// The texts that one thread has read, with ids of its own.
#[derive(Default)]
struct Batch<'a> {
    /// Nearly all words fit in a key of their own, which spares a visit to the text to compare them.
    short_ids: HashMap<[u64; 2], u32>,
    long_ids: HashMap<&'a str, u32>,
    spellings: Vec<(&'a str, u32)>,
    tokens: Vec<Token>,
    ends: Vec<usize>,
}

impl<'a> Batch<'a> {
    fn read(&mut self, analyzer: &Analyzer, parts: &[&'a str]) {
        for &text in parts {
            let mut previous_end = None;
            analyzer.find_words(text, |span| {
                let follows_break = previous_end.is_none_or(|end| !joins_words(&text[end..span.start]));
                previous_end = Some(span.end);
                let id = self.count(&text[span], 1);
                self.tokens.push(Token::new(id, follows_break));
            });
        }
        self.ends.push(self.tokens.len());
    }

    #[inline]
    fn count(&mut self, spelling: &'a str, count: u32) -> u32 {
        let next = self.spellings.len() as u32;
        let id = match packed(spelling) {
            Some(key) => *self.short_ids.entry(key).or_insert(next),
            None => *self.long_ids.entry(spelling).or_insert(next),
        };
        if id == next {
            self.spellings.push((spelling, 0));
        }
        self.spellings[id as usize].1 += count;
        id
    }

    fn append(mut self, next: Batch<'a>) -> Batch<'a> {
        let ids: Vec<u32> =
            next.spellings.iter().map(|&(spelling, count)| self.count(spelling, count)).collect();
        self.ends.extend(next.ends.iter().map(|end| end + self.tokens.len()));
        self.tokens.extend(next.tokens.iter().map(|token| token.with_id(ids[token.id()])));
        self
    }
}

/// The bytes and length of a word of up to 15 bytes, read in overlapping pieces of a fixed size.
#[inline]
fn packed(word: &str) -> Option<[u64; 2]> {
    let (bytes, length) = (word.as_bytes(), word.len());
    let (head, tail) = match length {
        1..4 => (u64::from_le_bytes([bytes[0], bytes[length / 2], bytes[length - 1], 0, 0, 0, 0, 0]), 0),
        4..8 => (
            u32::from_le_bytes(*bytes.first_chunk()?).into(),
            u32::from_le_bytes(*bytes.last_chunk()?).into(),
        ),
        8..16 => (u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?) >> 8),
        _ => return None,
    };
    Some([head, tail << 8 | length as u64])
}

/// Whether a phrase can run across what lies between two words: spaces, a hyphen or one line break.
#[inline]
fn joins_words(gap: &str) -> bool {
    matches!(gap, " " | "" | "-" | "‐" | "‑")
        || (gap.chars().all(char::is_whitespace) && gap.bytes().filter(|&byte| byte == b'\n').count() < 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Analysis;

    fn tokens(texts: &[&str]) -> Tokens {
        Tokens::new(&Analyzer::new("en".parse().unwrap(), Analysis::Standard), texts.len(), |text| {
            [texts[text]]
        })
    }

    #[test]
    fn a_stem_is_shown_as_its_most_frequent_spelling() {
        let vocabulary = tokens(&["Studying studies", "studies study"]).vocabulary;
        assert_eq!((&*vocabulary.terms[0].stem, vocabulary.terms[0].count), ("studi", 4));
        assert_eq!(vocabulary.display(0), "studies");
    }

    #[test]
    fn words_that_differ_in_any_byte_get_different_keys() {
        let changed =
            |length: usize, at: usize| (0..length).map(|i| if i == at { 'b' } else { 'a' }).collect();
        let words: Vec<String> =
            (1..16).flat_map(|length| (0..=length).map(move |at| changed(length, at))).collect();
        let keys: foldhash::HashSet<_> = words.iter().map(|word| packed(word).unwrap()).collect();
        assert_eq!(keys.len(), words.len());
    }

    #[test]
    fn punctuation_and_paragraphs_break_phrases() {
        let tokens = tokens(&["wind-farm\r\nnews, wind\n\nfarm"]);
        let breaks: Vec<bool> = tokens.terms(0).map(Token::follows_break).collect();
        assert_eq!(breaks, [true, false, false, true, true]);
    }
}
