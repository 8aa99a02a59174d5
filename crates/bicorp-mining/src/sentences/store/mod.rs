//! The sentence store: one corpus's sentences as sequences of word ids.
//!
//! Word ids are the terms, then the numbers, then the marks.
//!
//! - `numbers`: one word for each value, however it is written.
//! - `marks`: punctuation and negation, which count as words.
//! - `reader`, `text`: from a text to those ids, and all the ids of a corpus.
//! - `kinds`: content words, names, function words and the rest.
//! - `background`: the words of a saved model, which add to the corpus's.
//! - `keys`, `word_counts`: the terms and subwords that the lexicon links, and how common they are.
//! - `contrasts`: the words that distinguish minimal pairs of sentences.
//! - `filter`: the sentences that take no part.

mod background;
mod contrasts;
mod filter;
mod keys;
mod kinds;
pub(crate) mod marks;
mod numbers;
mod reader;
mod text;
mod word_counts;

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusIndex, CorpusPair, Sentence};
use bicorp_math::SparseRows;
use bicorp_text::{NumberReader, Segmentation, Vocabulary};

use self::contrasts::contrasts;
use self::kinds::{count_capitals, term_kinds};
use self::numbers::Numbers;
use self::reader::WordReader;
use self::text::{Text, terms_of};
use self::word_counts::WordCounts;
use super::parameters::FILTER;
pub(crate) use background::{Background, BackgroundLimits};
pub use filter::SentenceCounts;
pub(crate) use filter::{
    HashedSentence, Status, deduplication_key, eligible, excluded_keys, filter_sentences, hashed_sentences,
    is_copy, is_excluded, statuses,
};
pub(crate) use keys::{Keys, PlacedKey, key_pairs, summed};
pub(crate) use kinds::{KINDS, WordKind};
pub(crate) use marks::{MARKS, NEGATION};
pub(crate) use numbers::number_links;
pub(crate) use text::{OwnedPassage, Passage, borrowed, mean_words};

/// A sentence of each side.
#[inline]
pub(super) fn passages<'a>(stores: &'a Both<SentenceStore>, pair: Both<usize>) -> Both<Passage<'a>> {
    Both::from_fn(|side| stores[side].sentence(pair[side]))
}

/// Two texts from outside the corpora.
pub(super) fn read_pair(stores: &Both<SentenceStore>, texts: Both<&str>) -> Option<Both<OwnedPassage>> {
    Some(Both::new(stores.source.read(texts.source)?, stores.target.read(texts.target)?))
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

    pub fn characters_per_word(&self) -> f32 {
        self.text.characters_per_word()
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
        (!words.is_empty() && found.len() <= FILTER.max_words).then(|| OwnedPassage::new(words, text))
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

/// Identifies a sentence's title or text, in the order of the sentences.
fn part(sentence: &Sentence) -> (usize, bool) {
    (sentence.document, !sentence.in_title)
}
