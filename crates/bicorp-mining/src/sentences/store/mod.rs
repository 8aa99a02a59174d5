//! One corpus as the miner sees it: sentences of terms and marks.

mod contrasts;
mod keys;
pub(crate) mod marks;
mod screen;

use std::ops::Range;

use bicorp_base::Both;
use bicorp_index::{CorpusIndex, CorpusPair, Sentence};
use bicorp_math::SparseRows;
use bicorp_text::Segmentation;
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use self::contrasts::contrasts;
pub(crate) use contrasts::clashes;
pub(crate) use keys::{Keys, key_pairs, summed};
pub(crate) use marks::{MARKS, NEGATION};
pub use screen::SentenceCounts;
pub(crate) use screen::{
    Glance, MOST_WORDS, Status, essence, excluded_essences, glances, is_copy, is_excluded, open, screen,
    statuses,
};

/// A term this frequent, in share and in number, is a function word whether or not a stop list has it.
const FUNCTION_WORD_SHARE: f32 = 0.004;
const FUNCTION_WORD_COUNT: f32 = 100.0;

/// Words of different kinds survive translation at different rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(crate) enum Kind {
    Content,
    Name,
    Number,
    Function,
    Mark,
}

pub(super) const KINDS: usize = <Kind as strum::EnumCount>::COUNT;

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

/// A sentence of each side.
#[inline]
pub(super) fn passages<'a>(pools: &'a Both<Pool>, pair: Both<usize>) -> Both<Passage<'a>> {
    Both::from_fn(|side| pools[side].sentence(pair[side]))
}

/// Two texts from outside the corpora.
pub(super) fn read_pair(pools: &Both<Pool>, texts: Both<&str>) -> Option<Both<OwnedPassage>> {
    Some(Both::new(pools.source.read(texts.source)?, pools.target.read(texts.target)?))
}

pub(super) fn borrowed(pairs: &[Both<OwnedPassage>]) -> Vec<Both<Passage<'_>>> {
    pairs.iter().map(|pair| pair.as_ref().map(OwnedPassage::borrow)).collect()
}

/// The document of each sentence.
pub(super) fn holders<'a>(pools: &'a Both<Pool>) -> Both<&'a [usize]> {
    pools.as_ref().map(|pool| &pool.documents[..])
}

pub(crate) struct Pool<'a> {
    pub collection: &'a CorpusIndex,
    pub sentences: &'a [Sentence],
    /// The document of each.
    pub documents: Vec<usize>,
    /// The kind of each term and mark.
    pub kinds: Vec<Kind>,
    pub keys: Keys,
    /// Term × term: those that take each other's place.
    pub contrasts: SparseRows,
    is_negation: Vec<bool>,
    words: Vec<u32>,
    /// The words and characters before each sentence, and after the last.
    starts: Vec<(usize, usize)>,
}

impl<'a> Pool<'a> {
    /// Every sentence of both corpora.
    pub fn both(pair: &'a CorpusPair, segmentation: Segmentation) -> Both<Pool<'a>> {
        Both::in_parallel(|side| Pool::new(&pair.sides[side], pair.sides[side].sentences(segmentation)))
    }

    pub fn new(collection: &'a CorpusIndex, sentences: &'a [Sentence]) -> Pool<'a> {
        let is_negation = marks::negations(collection);
        let read = |sentence: &Sentence| {
            let (text, terms) = (collection.sentence_text(sentence), collection.sentence_terms(sentence));
            (
                marked_words(collection, text, terms.map(|term| Some(term.id() as u32)), &is_negation),
                length(text),
            )
        };
        let (mut words, mut starts) = (Vec::new(), vec![(0, 0)]);
        for (marked, characters) in sentences.par_iter().map(read).collect::<Vec<_>>() {
            words.extend(marked);
            starts.push((words.len(), starts[starts.len() - 1].1 + characters));
        }
        let keys = Keys::new(collection, &words);
        let kinds = kinds(collection, sentences, &keys);
        let passages: Vec<&[u32]> = starts.windows(2).map(|ends| &words[ends[0].0..ends[1].0]).collect();
        Pool {
            contrasts: contrasts(&passages, kinds.len() - MARKS),
            documents: sentences.iter().map(|sentence| sentence.document).collect(),
            collection,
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
        self.collection.sentence_text(&self.sentences[sentence])
    }

    /// The sentences of the title or text that holds a sentence.
    pub fn part_of(&self, sentence: usize) -> Range<usize> {
        let own = part(&self.sentences[sentence]);
        self.sentences.partition_point(|other| part(other) < own)
            ..self.sentences.partition_point(|other| part(other) <= own)
    }

    /// `None` for a text that is too long, or has no word of the corpus.
    pub fn read(&self, text: &str) -> Option<OwnedPassage> {
        let found = self.collection.analyzer.words(text);
        let terms = found.iter().map(|word| self.collection.vocabulary().find(&word.term, word.is_stop));
        let words = marked_words(self.collection, text, terms, &self.is_negation);
        (!words.is_empty() && found.len() <= MOST_WORDS)
            .then(|| OwnedPassage { words, characters: length(text) as f32 })
    }

    /// Whether a key is a term that belongs in a dictionary.
    pub fn is_word(&self, key: u32) -> bool {
        self.kinds.get(key as usize).is_some_and(|kind| !matches!(kind, Kind::Number | Kind::Mark))
    }

    /// The id of the first mark.
    pub fn first_mark(&self) -> usize {
        self.kinds.len() - MARKS
    }
}

/// In characters, however its accents are written.
fn length(text: &str) -> usize {
    if is_nfc(text) { text.chars().count() } else { text.nfc().count() }
}

/// Names the title or text that holds a sentence, in ascending order.
fn part(sentence: &Sentence) -> (usize, bool) {
    (sentence.document, !sentence.in_title)
}

/// A text's terms, with its marks between them.
fn marked_words(
    collection: &CorpusIndex,
    text: &str,
    mut terms: impl Iterator<Item = Option<u32>>,
    is_negation: &[bool],
) -> Vec<u32> {
    let first_mark = collection.vocabulary().terms.len() as u32;
    let marks_in = |gap: Range<usize>| text[gap].chars().filter_map(marks::of).map(|mark| first_mark + mark);
    let (mut words, mut end) = (Vec::with_capacity(text.len() / 4), 0);
    let mut is_negated = false;
    collection.analyzer.find_words(text, |span| {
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

fn kinds(collection: &CorpusIndex, sentences: &[Sentence], keys: &Keys) -> Vec<Kind> {
    let vocabulary = collection.vocabulary();
    // A sentence's first word has a capital whatever it is.
    let mut capital_lead = vec![0; vocabulary.terms.len()];
    for token in sentences.iter().flat_map(|sentence| &collection.sentence_forms(sentence)[1..]) {
        let form = &vocabulary.forms[token.id()];
        capital_lead[form.term as usize] += if form.text.starts_with(char::is_uppercase) { 1 } else { -1 };
    }
    let kinds = vocabulary.terms.iter().enumerate().map(|(id, term)| {
        let is_frequent = keys.rates[id] > FUNCTION_WORD_SHARE && term.count as f32 > FUNCTION_WORD_COUNT;
        // A word of other shards goes by its commonest spelling.
        let is_foreign_name = collection.document_frequencies[id] == 0
            && vocabulary.forms[term.form as usize].text.starts_with(char::is_uppercase);
        match () {
            () if term.stem.starts_with(char::is_numeric) => Kind::Number,
            () if term.is_stop || is_frequent => Kind::Function,
            () if capital_lead[id] > 0 || is_foreign_name => Kind::Name,
            () => Kind::Content,
        }
    });
    kinds.chain([Kind::Mark; MARKS]).collect()
}
