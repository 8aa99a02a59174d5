//! Many texts as one flat array of word ids.

use std::ops::Range;

use bicorp_math::blocks;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::analyzer::Analyzer;
use crate::vocabulary::Vocabulary;
use crate::words::first_sixteen;

/// One occurrence of a word: an id, and whether punctuation or a line break comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token(u32);

impl Token {
    #[inline]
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
pub struct Tokens {
    pub vocabulary: Vocabulary,
    /// The term of each form, packed close so that it stays in the cache.
    term_ids: Vec<u32>,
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

    /// The same for a shard: the vocabulary takes the spellings and counts of the `whole` corpus.
    pub fn within<'a, const PARTS: usize>(
        whole: &'a [(String, u32)],
        analyzer: &Analyzer,
        count: usize,
        parts: impl Fn(usize) -> [&'a str; PARTS] + Sync,
    ) -> Tokens {
        // Ids follow first occurrence however the texts are split between threads, so their number does not
        // matter.
        let batch_size = count.div_ceil(rayon::current_num_threads()).max(1);
        let read = |texts: Range<usize>| {
            let (mut batch, mut spans) = (Batch::default(), Vec::new());
            texts.for_each(|text| batch.read(analyzer, &parts(text), &mut spans));
            batch
        };
        let batches: Vec<Batch> = blocks(count, batch_size).map(read).collect();
        let mut all = batches.into_iter().reduce(Batch::append).unwrap_or_default();
        let shared: Vec<u32> =
            whole.iter().map(|(spelling, _)| all.id(spelling, 0..spelling.len())).collect();
        let mut counts = vec![0; all.spellings.len()];
        all.tokens.iter().for_each(|token| counts[token.id()] += 1);
        shared.iter().zip(whole).for_each(|(&id, (_, count))| counts[id as usize] = *count);
        let vocabulary = Vocabulary::new(analyzer, &all.spellings, &counts);
        let term_ids = vocabulary.forms.iter().map(|form| form.term).collect();
        Tokens { vocabulary, term_ids, tokens: all.tokens, starts: [0].into_iter().chain(all.ends).collect() }
    }

    /// Reduces the same forms anew, with an analyzer that has learnt more.
    pub fn reduce_again(&mut self, analyzer: &Analyzer) {
        let (spellings, counts): (Vec<&str>, Vec<u32>) =
            self.vocabulary.forms.iter().map(|form| (&*form.text, form.count)).unzip();
        self.vocabulary = Vocabulary::new(analyzer, &spellings, &counts);
        self.term_ids = self.vocabulary.forms.iter().map(|form| form.term).collect();
    }

    /// A text's tokens, by form.
    #[inline]
    pub fn forms(&self, text: usize) -> &[Token] {
        &self.tokens[self.starts[text]..self.starts[text + 1]]
    }

    /// A text's tokens, by term.
    #[inline]
    pub fn terms(&self, text: usize) -> impl ExactSizeIterator<Item = Token> + Clone {
        self.forms(text).iter().map(|token| token.with_id(self.term_ids[token.id()]))
    }

    /// The tokens of all texts, one after another.
    #[inline]
    pub fn all(&self) -> &[Token] {
        &self.tokens
    }

    /// Where each text begins among them, and where the last ends.
    #[inline]
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    /// The number of words in all texts.
    #[inline]
    pub fn total(&self) -> usize {
        self.tokens.len()
    }
}

/// The texts that one thread has read, with ids of its own.
#[derive(Default)]
struct Batch<'a> {
    /// Nearly all words fit in an inline key, which is compared without reading the text again.
    short_ids: HashMap<[u64; 2], u32>,
    long_ids: HashMap<&'a str, u32>,
    spellings: Vec<&'a str>,
    tokens: Vec<Token>,
    ends: Vec<usize>,
}

impl<'a> Batch<'a> {
    /// `spans` is scratch space. With the words found first, the cache misses of their look-ups overlap.
    fn read(&mut self, analyzer: &Analyzer, parts: &[&'a str], spans: &mut Vec<Range<usize>>) {
        for &text in parts {
            analyzer.find_words(text, |span| spans.push(span));
            let first = self.tokens.len();
            let ends = [None].into_iter().chain(spans.iter().map(|span| Some(span.end)));
            let breaks = ends
                .zip(&*spans)
                .map(|(end, span)| end.is_none_or(|end| !joins_words(text, end..span.start)));
            self.tokens.extend(breaks.map(|follows_break| Token::new(0, follows_break)));
            for (at, span) in (first..).zip(spans.drain(..)) {
                self.tokens[at] = self.tokens[at].with_id(self.id(text, span));
            }
        }
        self.ends.push(self.tokens.len());
    }

    #[inline(always)]
    fn id(&mut self, text: &'a str, span: Range<usize>) -> u32 {
        let key = inline_key(&text.as_bytes()[span.start..], span.len());
        key.and_then(|key| self.short_ids.get(&key).copied()).unwrap_or_else(|| self.intern(key, &text[span]))
    }

    #[cold]
    fn intern(&mut self, key: Option<[u64; 2]>, spelling: &'a str) -> u32 {
        let next = self.spellings.len() as u32;
        let id = match key {
            Some(key) => *self.short_ids.entry(key).or_insert(next),
            None => *self.long_ids.entry(spelling).or_insert(next),
        };
        if id == next {
            self.spellings.push(spelling);
        }
        id
    }

    fn append(mut self, next: Batch<'a>) -> Batch<'a> {
        let ids: Vec<u32> =
            next.spellings.iter().map(|spelling| self.id(spelling, 0..spelling.len())).collect();
        self.ends.extend(next.ends.iter().map(|end| end + self.tokens.len()));
        self.tokens.extend(next.tokens.iter().map(|token| token.with_id(ids[token.id()])));
        self
    }
}

/// The first `length` of these bytes and that length, if they fit in 16 bytes together.
#[inline(always)]
fn inline_key(bytes: &[u8], length: usize) -> Option<[u64; 2]> {
    let unused_bits = (length < size_of::<u128>()).then(|| u128::BITS - 8 * length as u32)?;
    let key = first_sixteen(bytes).unbounded_shl(unused_bits) | length as u128;
    Some([key as u64, (key >> 64) as u64])
}

/// Whether a phrase can run across what lies between two words: spaces, a hyphen or one line break.
#[inline]
fn joins_words(text: &str, gap: Range<usize>) -> bool {
    if text.as_bytes()[gap.clone()] == *b" " {
        return true;
    }
    let gap = &text[gap];
    matches!(gap, "" | "-" | "‐" | "‑")
        || (gap.chars().all(char::is_whitespace) && gap.bytes().filter(|&byte| byte == b'\n').count() < 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analyzer::Analysis;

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
        let keys: foldhash::HashSet<_> =
            words.iter().map(|word| inline_key(word.as_bytes(), word.len()).unwrap()).collect();
        assert_eq!(keys.len(), words.len());
        assert_eq!(inline_key(b"wind and what follows it", 4), inline_key(b"wind", 4));
    }

    #[test]
    fn punctuation_and_paragraphs_break_phrases() {
        let tokens = tokens(&["wind-farm\r\nnews, wind\n\nfarm"]);
        let breaks: Vec<bool> = tokens.terms(0).map(Token::follows_break).collect();
        assert_eq!(breaks, [true, false, false, true, true]);
    }
}
