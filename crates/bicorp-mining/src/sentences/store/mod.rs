//! The sentence store: one corpus's sentences as sequences of word ids.
//!
//! - `marks`: punctuation and negation, which count as words.
//! - `keys`: the terms and subwords that the lexicon links.
//! - `contrasts`: the words that distinguish minimal pairs of sentences.
//! - `filter`: the sentences that take no part.

mod contrasts;
mod filter;
mod keys;
pub(crate) mod marks;

use std::ops::Range;

use bicorp_base::Both;
use bicorp_index::{CorpusIndex, CorpusPair, Sentence};
use bicorp_math::SparseRows;
use bicorp_text::Segmentation;
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use self::contrasts::contrasts;
use super::parameters::{FILTER, VOCABULARY};
pub(crate) use contrasts::conflicts;
pub use filter::SentenceCounts;
pub(crate) use filter::{
    HashedSentence, Status, deduplication_key, eligible, excluded_keys, filter_sentences, hashed_sentences,
    is_copy, is_excluded, statuses,
};
pub(crate) use keys::{Keys, key_pairs, summed};
pub(crate) use marks::{MARKS, NEGATION};

/// Words of different kinds survive translation at different rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(crate) enum WordKind {
    Content,
    Name,
    Number,
    Function,
    Mark,
}

pub(super) const KINDS: usize = <WordKind as strum::EnumCount>::COUNT;

/// One sentence, or several that follow each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage<'a> {
    /// Terms of the corpus, and marks, which are numbered after them.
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
    /// The kind of each term and mark.
    pub kinds: Vec<WordKind>,
    pub keys: Keys,
    /// Term × term: those that distinguish a minimal pair of sentences.
    pub contrasts: SparseRows,
    is_negation: Vec<bool>,
    words: Vec<u32>,
    /// The words and characters before each sentence, and after the last.
    starts: Vec<(usize, usize)>,
}

impl<'a> SentenceStore<'a> {
    /// Every sentence of both corpora.
    pub fn both(pair: &'a CorpusPair, segmentation: Segmentation) -> Both<SentenceStore<'a>> {
        Both::in_parallel(|side| {
            SentenceStore::new(&pair.sides[side], pair.sides[side].sentences(segmentation))
        })
    }

    pub fn new(index: &'a CorpusIndex, sentences: &'a [Sentence]) -> SentenceStore<'a> {
        let is_negation = marks::negations(index);
        let read = |sentence: &Sentence| {
            let (text, terms) = (index.sentence_text(sentence), index.sentence_terms(sentence));
            (marked_words(index, text, terms.map(|term| Some(term.id() as u32)), &is_negation), length(text))
        };
        let (mut words, mut starts) = (Vec::new(), vec![(0, 0)]);
        for (marked, characters) in sentences.par_iter().map(read).collect::<Vec<_>>() {
            words.extend(marked);
            starts.push((words.len(), starts[starts.len() - 1].1 + characters));
        }
        let keys = Keys::new(index, &words);
        let kinds = kinds(index, sentences, &keys);
        let passages: Vec<&[u32]> = starts.windows(2).map(|ends| &words[ends[0].0..ends[1].0]).collect();
        SentenceStore {
            contrasts: contrasts(&passages, kinds.len() - MARKS),
            documents: sentences.iter().map(|sentence| sentence.document).collect(),
            index,
            sentences,
            kinds,
            keys,
            is_negation,
            words,
            starts,
        }
    }

    pub fn len(&self) -> usize {
        self.sentences.len()
    }

    #[inline]
    pub fn passage(&self, sentences: Range<usize>) -> Passage<'_> {
        let (start, end) = (self.starts[sentences.start], self.starts[sentences.end]);
        Passage { words: &self.words[start.0..end.0], characters: (end.1 - start.1) as f32 }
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
        let terms = found.iter().map(|word| self.index.vocabulary().find(&word.term, word.is_stop));
        let words = marked_words(self.index, text, terms, &self.is_negation);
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

/// A text's terms, with its marks between them.
fn marked_words(
    index: &CorpusIndex,
    text: &str,
    mut terms: impl Iterator<Item = Option<u32>>,
    is_negation: &[bool],
) -> Vec<u32> {
    let first_mark = index.vocabulary().terms.len() as u32;
    let marks_in = |gap: Range<usize>| text[gap].chars().filter_map(marks::of).map(|mark| first_mark + mark);
    let (mut words, mut end) = (Vec::with_capacity(text.len() / 4), 0);
    let mut is_negated = false;
    index.analyzer.find_words(text, |span| {
        words.extend(marks_in(std::mem::replace(&mut end, span.end)..span.start));
        let Some(term) = terms.next().flatten() else { return };
        words.push(term);
        if is_negation[term as usize] && !std::mem::replace(&mut is_negated, true) {
            words.push(first_mark + NEGATION);
        }
    });
    words.extend(marks_in(end..text.len()));
    words
}

fn kinds(index: &CorpusIndex, sentences: &[Sentence], keys: &Keys) -> Vec<WordKind> {
    let vocabulary = index.vocabulary();
    // A sentence's first word has a capital whatever it is.
    let mut capitalised_surplus = vec![0; vocabulary.terms.len()];
    for token in sentences.iter().flat_map(|sentence| &index.sentence_forms(sentence)[1..]) {
        let form = &vocabulary.forms[token.id()];
        capitalised_surplus[form.term as usize] +=
            if form.text.starts_with(char::is_uppercase) { 1 } else { -1 };
    }
    let kinds = vocabulary.terms.iter().enumerate().map(|(id, term)| {
        let is_frequent = keys.frequencies[id] > VOCABULARY.function_word_frequency
            && term.count as f32 > VOCABULARY.function_word_count;
        // A word that only other shards have is classed by its commonest spelling.
        let is_name_elsewhere = index.document_frequencies[id] == 0
            && vocabulary.forms[term.form as usize].text.starts_with(char::is_uppercase);
        match () {
            () if term.stem.starts_with(char::is_numeric) => WordKind::Number,
            () if term.is_stop || is_frequent => WordKind::Function,
            () if capitalised_surplus[id] > 0 || is_name_elsewhere => WordKind::Name,
            () => WordKind::Content,
        }
    });
    kinds.chain([WordKind::Mark; MARKS]).collect()
}
