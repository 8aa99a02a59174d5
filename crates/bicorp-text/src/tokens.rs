//! Many texts as one flat array of word ids. `batch` reads them, and keeps what it has seen in `short_strings`.

mod batch;
mod short_strings;

use std::ops::Range;

use bicorp_math::blocks;
use rayon::prelude::*;

use self::batch::Batch;
use crate::analyzer::Analyzer;
use crate::vocabulary::Vocabulary;

/// Less text is not worth a further thread, which must learn the same words again.
const MIN_BATCH_BYTES: usize = 6 << 20;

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
        let bytes = |texts: Range<usize>| texts.flat_map(&parts).map(str::len).sum::<usize>();
        let threads = (bytes(0..count) / MIN_BATCH_BYTES).clamp(1, rayon::current_num_threads());
        let batch_size = count.div_ceil(threads).max(1);
        let read = |texts: Range<usize>| Batch::of(analyzer, texts.clone().map(&parts), bytes(texts));
        let batches: Vec<Batch> = blocks(count, batch_size).map(read).collect();
        let mut all = batches.into_iter().reduce(Batch::append).unwrap_or_default();
        let shared: Vec<u32> = whole.iter().map(|(spelling, _)| all.id(spelling)).collect();
        let mut counts = vec![0; all.spellings.len()];
        all.tokens.iter().for_each(|token| counts[token.id()] += 1);
        shared.iter().zip(whole).for_each(|(&id, (_, count))| counts[id as usize] = *count);
        let (vocabulary, term_ids) = reduce(analyzer, &all.spellings, &counts);
        Tokens { vocabulary, term_ids, tokens: all.tokens, starts: [0].into_iter().chain(all.ends).collect() }
    }

    /// Reduces the same forms anew, with an analyzer that has learnt more.
    pub fn reduce_again(&mut self, analyzer: &Analyzer) {
        let (spellings, counts): (Vec<&str>, Vec<u32>) =
            self.vocabulary.forms.iter().map(|form| (&*form.text, form.count)).unzip();
        (self.vocabulary, self.term_ids) = reduce(analyzer, &spellings, &counts);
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

/// The vocabulary of some spellings, and the term of each.
fn reduce(analyzer: &Analyzer, spellings: &[&str], counts: &[u32]) -> (Vocabulary, Vec<u32>) {
    let vocabulary = Vocabulary::new(analyzer, spellings, counts);
    let term_ids = vocabulary.forms.iter().map(|form| form.term).collect();
    (vocabulary, term_ids)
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
    fn punctuation_and_paragraphs_break_phrases() {
        let tokens = tokens(&["wind-farm\r\nnews, wind\n\nfarm"]);
        let breaks: Vec<bool> = tokens.terms(0).map(Token::follows_break).collect();
        assert_eq!(breaks, [true, false, false, true, true]);
    }
}
