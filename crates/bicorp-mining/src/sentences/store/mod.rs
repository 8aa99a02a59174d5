//! The sentence store: one corpus's sentences as sequences of word ids.
//!
//! Word ids are the terms, then the numbers, then the marks.
//!
//! - `numbers`: one word for each value, however it is written.
//! - `marks`: punctuation and negation, which count as words.
//! - `reader`: from a text to those ids.
//! - `background`: the words of a saved model, which add to the corpus's.
//! - `keys`: the terms and subwords that the lexicon links.
//! - `contrasts`: the words that distinguish minimal pairs of sentences.
//! - `filter`: the sentences that take no part.

mod background;
mod contrasts;
mod filter;
mod keys;
pub(crate) mod marks;
mod numbers;
mod reader;

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusIndex, CorpusPair, Sentence};
use bicorp_math::SparseRows;
use bicorp_text::{NumberReader, Segmentation, Vocabulary};
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use self::contrasts::contrasts;
use self::keys::WordCounts;
use self::numbers::Numbers;
use self::reader::WordReader;
use super::parameters::{FILTER, VOCABULARY};
pub(crate) use background::{Background, BackgroundLimits};
pub use filter::SentenceCounts;
pub(crate) use filter::{
    HashedSentence, Status, deduplication_key, eligible, excluded_keys, filter_sentences, hashed_sentences,
    is_copy, is_excluded, statuses,
};
pub(crate) use keys::{Keys, PlacedKey, key_pairs, summed};
pub(crate) use marks::{MARKS, NEGATION};
pub(crate) use numbers::number_links;

/// Sentences are read in blocks, a few blocks at a time, so that no second copy of the corpus is held.
const BLOCK: usize = 1024;
const BLOCKS_AT_ONCE: usize = 64;

/// Words of different kinds survive translation at different rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(crate) enum WordKind {
    Content,
    Name,
    Number,
    Function,
    Mark,
}

impl WordKind {
    /// Whether it is a content word, a name or a number.
    #[inline]
    pub fn is_lexical(self) -> bool {
        !matches!(self, WordKind::Function | WordKind::Mark)
    }
}

pub(super) const KINDS: usize = <WordKind as strum::EnumCount>::COUNT;

/// One sentence, or several that follow each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage<'a> {
    /// Terms, numbers and marks.
    pub words: &'a [u32],
    pub characters: f32,
}

/// A text from outside the corpus, without the words that the corpus lacks.
pub(crate) struct OwnedPassage {
    words: Vec<u32>,
    characters: f32,
}

impl OwnedPassage {
    pub fn borrow(&self) -> Passage<'_> {
        Passage { words: &self.words, characters: self.characters }
    }
}

/// The mean number of words of the two sides.
#[inline]
pub(super) fn mean_words(pair: Both<Passage>) -> f32 {
    (pair.source.words.len() + pair.target.words.len()) as f32 / 2.0
}

/// A sentence of each side.
#[inline]
pub(super) fn passages<'a>(stores: &'a Both<SentenceStore>, pair: Both<usize>) -> Both<Passage<'a>> {
    Both::from_fn(|side| stores[side].sentence(pair[side]))
}

/// Two texts from outside the corpora.
pub(super) fn read_pair(stores: &Both<SentenceStore>, texts: Both<&str>) -> Option<Both<OwnedPassage>> {
    Some(Both::new(stores.source.read(texts.source)?, stores.target.read(texts.target)?))
}

pub(super) fn borrowed(pairs: &[Both<OwnedPassage>]) -> Vec<Both<Passage<'_>>> {
    pairs.iter().map(|pair| pair.as_ref().map(OwnedPassage::borrow)).collect()
}

/// The document of each sentence.
pub(super) fn document_ids<'a>(stores: &'a Both<SentenceStore>) -> Both<&'a [usize]> {
    stores.as_ref().map(|store| &store.documents[..])
}

/// The documents of two sentences.
pub(super) fn documents_of(stores: &Both<SentenceStore>, pair: Both<usize>) -> Both<usize> {
    Both::from_fn(|side| stores[side].documents[pair[side]])
}

/// The sentences of one corpus as word ids, with what is known of each word.
pub(crate) struct SentenceStore<'a> {
    pub index: &'a CorpusIndex,
    pub sentences: &'a [Sentence],
    /// The document of each.
    pub documents: Vec<usize>,
    /// The kind of each word.
    pub kinds: Vec<WordKind>,
    pub numbers: Numbers,
    pub keys: Keys,
    /// Word × word: those that distinguish a minimal pair of sentences.
    pub contrasts: SparseRows,
    /// The corpus's terms and a background's, if there is one.
    extended_vocabulary: Option<Vocabulary>,
    /// Each term's capitalised occurrences, less its others.
    capitalised: Vec<i32>,
    mark_counts: Vec<f64>,
    is_negation: Vec<bool>,
    text: Text,
}

/// The words of all sentences, one after another.
struct Text {
    words: Vec<u32>,
    /// The words and characters before each sentence, and after the last. The characters wrap around.
    starts: Vec<(u32, u32)>,
    characters: u64,
}

impl Text {
    fn new(index: &CorpusIndex, sentences: &[Sentence], reader: WordReader) -> Text {
        let read_block = |block: &[Sentence]| {
            let (mut words, mut sizes) = (Vec::new(), Vec::with_capacity(block.len()));
            for sentence in block {
                let (text, before) = (index.sentence_text(sentence), words.len());
                reader.read(text, terms_of(index, sentence), |word, _| words.push(word));
                sizes.push(((words.len() - before) as u32, length(text) as u32));
            }
            (words, sizes)
        };
        let tokens: usize = sentences.iter().map(|sentence| sentence.tokens.len()).sum();
        // Room for the marks too, since growing would copy.
        let (mut words, mut starts) =
            (Vec::with_capacity(tokens + tokens / 4), Vec::with_capacity(sentences.len() + 1));
        let (mut end, mut characters) = (0, 0);
        starts.push((0, 0));
        for blocks in sentences.chunks(BLOCK * BLOCKS_AT_ONCE) {
            for (block, sizes) in blocks.par_chunks(BLOCK).map(read_block).collect::<Vec<_>>() {
                words.extend(block);
                for size in sizes {
                    (end, characters) = (end + size.0, characters + u64::from(size.1));
                    starts.push((end, characters as u32));
                }
            }
        }
        words.shrink_to_fit();
        Text { words, starts, characters }
    }

    #[inline]
    fn passage(&self, sentences: Range<usize>) -> Passage<'_> {
        let (start, end) = (self.starts[sentences.start], self.starts[sentences.end]);
        let characters = end.1.wrapping_sub(start.1) as f32;
        Passage { words: &self.words[start.0 as usize..end.0 as usize], characters }
    }
}

impl<'a> SentenceStore<'a> {
    /// Every sentence of both corpora.
    pub fn both(pair: &'a CorpusPair, segmentation: Segmentation) -> Both<SentenceStore<'a>> {
        Both::in_parallel(|side| {
            SentenceStore::in_pair(
                pair,
                side,
                pair.sides[side].sentences(segmentation),
                &Background::default(),
            )
        })
    }

    /// Some sentences of one side, whose numbers are read as the other side's language allows.
    pub fn in_pair(
        pair: &'a CorpusPair,
        side: Side,
        sentences: &'a [Sentence],
        background: &Background,
    ) -> SentenceStore<'a> {
        let reader = NumberReader::paired_with(pair.language(side), pair.language(side.other()));
        SentenceStore::build(&pair.sides[side], sentences, reader, background)
    }

    /// Some sentences of a corpus on its own.
    pub fn new(index: &'a CorpusIndex, sentences: &'a [Sentence]) -> SentenceStore<'a> {
        SentenceStore::build(
            index,
            sentences,
            NumberReader::new(index.analyzer.language()),
            &Background::default(),
        )
    }

    fn build(
        index: &'a CorpusIndex,
        sentences: &'a [Sentence],
        reader: NumberReader,
        background: &Background,
    ) -> SentenceStore<'a> {
        let extended_vocabulary = background.added_to(index);
        let vocabulary = extended_vocabulary.as_ref().unwrap_or(index.vocabulary());
        let is_negation = bicorp_text::negations(index.analyzer.language(), vocabulary);
        let numbers = Numbers::new(index, vocabulary, sentences, reader, &background.number_counts());
        let reader = WordReader { analyzer: &index.analyzer, numbers: &numbers, is_negation: &is_negation };
        let text = Text::new(index, sentences, reader);
        let mut counts = WordCounts::new(index, vocabulary, &numbers, &text.words);
        counts.add(&background.marks, background.other_tokens);
        let keys = Keys::new(index.analyzer.language(), vocabulary, &counts);
        let mut capitalised = background.capitalised(vocabulary);
        count_capitals(index, sentences, &mut capitalised);
        let mut kinds = term_kinds(index, vocabulary, &capitalised, &keys);
        kinds.extend(numbers.counts.iter().map(|_| WordKind::Number));
        let first_mark = kinds.len();
        kinds.extend([WordKind::Mark; MARKS]);
        let mut contrasting = contrasts(sentences.len(), |at| text.passage(at..at + 1).words, first_mark);
        let mut store = SentenceStore {
            index,
            sentences,
            documents: sentences.iter().map(|sentence| sentence.document).collect(),
            kinds,
            numbers,
            keys,
            contrasts: SparseRows::new(0),
            extended_vocabulary,
            capitalised,
            mark_counts: counts.counts[first_mark..].to_vec(),
            is_negation,
            text,
        };
        if store.extended_vocabulary.is_some() {
            contrasting.extend(background.contrasts_in(&store));
        }
        let cells = contrasting.into_iter().map(|(word, other)| (word, other, 1.0)).collect();
        store.contrasts = SparseRows::from_cells(first_mark, first_mark, cells);
        store
    }

    /// The terms: the corpus's under their own ids, then any others of the background.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.extended_vocabulary.as_ref().unwrap_or(self.index.vocabulary())
    }

    fn reader(&self) -> WordReader<'_> {
        WordReader { analyzer: &self.index.analyzer, numbers: &self.numbers, is_negation: &self.is_negation }
    }

    /// The word that stands for a term, which is its value if it is a number. Any other word stands for itself.
    pub fn word_of_term(&self, term: u32) -> u32 {
        let spelt = self.vocabulary().terms.get(term as usize);
        spelt.and_then(|spelt| self.numbers.word_of_spelling(&spelt.stem)).unwrap_or(term)
    }

    /// Each word of a sentence with its spelling there, which is empty for a mark.
    pub fn spellings(&self, sentence: usize) -> Vec<(u32, &'a str)> {
        let (text, mut words) = (self.text(sentence), Vec::new());
        let terms = terms_of(self.index, &self.sentences[sentence]);
        self.reader().read(text, terms, |word, span| words.push((word, &text[span])));
        words
    }

    /// The mean length of a word, with the space after it.
    pub fn characters_per_word(&self) -> f32 {
        (self.text.characters + 1) as f32 / (self.text.words.len() + 1) as f32
    }

    pub fn len(&self) -> usize {
        self.sentences.len()
    }

    #[inline]
    pub fn passage(&self, sentences: Range<usize>) -> Passage<'_> {
        self.text.passage(sentences)
    }

    #[inline]
    pub fn sentence(&self, sentence: usize) -> Passage<'_> {
        self.passage(sentence..sentence + 1)
    }

    pub fn text(&self, sentence: usize) -> &'a str {
        self.index.sentence_text(&self.sentences[sentence])
    }

    /// The sentences of the title or text that a sentence is in.
    pub fn part_of(&self, sentence: usize) -> Range<usize> {
        let own = part(&self.sentences[sentence]);
        self.sentences.partition_point(|other| part(other) < own)
            ..self.sentences.partition_point(|other| part(other) <= own)
    }

    /// `None` for a text that is too long, or has no word of the corpus.
    pub fn read(&self, text: &str) -> Option<OwnedPassage> {
        let found = self.index.analyzer.words(text);
        let terms = found.iter().map(|word| self.vocabulary().find(&word.term, word.is_stop));
        let mut words = Vec::new();
        self.reader().read(text, terms, |word, _| words.push(word));
        (!words.is_empty() && found.len() <= FILTER.max_words)
            .then(|| OwnedPassage { words, characters: length(text) as f32 })
    }

    /// Whether a key is a term that belongs in a dictionary.
    pub fn is_word(&self, key: u32) -> bool {
        self.kinds.get(key as usize).is_some_and(|kind| !matches!(kind, WordKind::Number | WordKind::Mark))
    }

    /// The id of the first mark.
    pub fn first_mark(&self) -> usize {
        self.kinds.len() - MARKS
    }
}

/// The length in characters, after NFC normalisation.
fn length(text: &str) -> usize {
    if is_nfc(text) { text.chars().count() } else { text.nfc().count() }
}

/// Identifies a sentence's title or text, in the order of the sentences.
fn part(sentence: &Sentence) -> (usize, bool) {
    (sentence.document, !sentence.in_title)
}

fn terms_of(index: &CorpusIndex, sentence: &Sentence) -> impl Iterator<Item = Option<u32>> {
    index.sentence_terms(sentence).map(|term| Some(term.id() as u32))
}

/// Adds 1 for each capitalised occurrence of a term, and −1 for each other.
fn count_capitals(index: &CorpusIndex, sentences: &[Sentence], surplus: &mut [i32]) {
    // A sentence's first word has a capital whatever it is.
    for token in sentences.iter().flat_map(|sentence| &index.sentence_forms(sentence)[1..]) {
        let form = &index.vocabulary().forms[token.id()];
        surplus[form.term as usize] += if form.text.starts_with(char::is_uppercase) { 1 } else { -1 };
    }
}

fn term_kinds(
    index: &CorpusIndex,
    vocabulary: &Vocabulary,
    capitalised: &[i32],
    keys: &Keys,
) -> Vec<WordKind> {
    let kinds = vocabulary.terms.iter().enumerate().map(|(id, term)| {
        let is_frequent = keys.frequencies[id] > VOCABULARY.function_word_frequency
            && term.count as f32 > VOCABULARY.function_word_count;
        // A word that only other shards have is classed by its commonest spelling.
        let is_name_elsewhere = index.document_frequencies.get(id) == Some(&0)
            && vocabulary.forms[term.form as usize].text.starts_with(char::is_uppercase);
        match () {
            () if term.stem.starts_with(char::is_numeric) => WordKind::Number,
            () if term.is_stop || is_frequent => WordKind::Function,
            () if capitalised[id] > 0 || is_name_elsewhere => WordKind::Name,
            () => WordKind::Content,
        }
    });
    kinds.collect()
}
