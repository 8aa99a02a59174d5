//! A dictionary in the terms of two corpora.
//!
//! A *unit* is what an entry can match: a term of the corpus, or a phrase. Phrases are numbered after
//! the terms. A phrase is counted as well as its words, so adding an entry never hides another.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_math::{SparseRows, blocks, kept};
use bicorp_text::{Term, Token, Tokens};
use foldhash::HashMap;
use rayon::prelude::*;

use super::phrases::PhraseTrie;
use crate::corpus::CorpusIndex;
use crate::dictionary::Entry;

/// The documents that one thread counts at a time.
const COUNTED_TOGETHER: usize = 32;

/// One language's half of the dictionary.
#[derive(Clone)]
pub struct Translations {
    /// Unit × the other side's units, with the entries' weights. Stop words are linked too.
    pub links: SparseRows,
    /// τ: each unit's number of translations in the whole dictionary, stop words aside.
    pub fanout: Vec<u32>,
    /// The sum of τ over the whole dictionary, words in neither corpus included.
    pub pairs: usize,
    /// Document × unit: how often each unit that has a translation occurs.
    pub counts: SparseRows,
    /// Whether a term with no entry has a τ of 1, as if its translation were absent from the other corpus.
    pub counts_every_term: bool,
    /// The dictionary's spelling of each phrase.
    phrase_texts: Vec<String>,
    /// For each entry that links nothing, its unit if it is the other corpus that lacks a word of it.
    pub unlinked_units: Vec<Option<u32>>,
}

impl Translations {
    /// Binds entries whose first column is in the source language. Also says which entries link two units.
    pub fn bind(
        entries: &[&Entry],
        sides: &Both<CorpusIndex>,
    ) -> (Both<Translations>, Vec<Option<Both<u32>>>) {
        let columns = Both::in_parallel(|side| Column::new(entries, side, &sides[side]));
        let units = |entry: usize| Some(Both::new(columns.source.unit(entry)?, columns.target.unit(entry)?));
        let linked: Vec<_> = (0..entries.len()).map(units).collect();
        let links = || {
            let cell = |(units, entry): (&Option<Both<u32>>, &&Entry)| {
                units.map(|units| (units.source, units.target, entry.weight))
            };
            let cells = linked.iter().zip(entries).filter_map(cell).collect();
            let forward = SparseRows::from_cells(columns.source.unit_count, columns.target.unit_count, cells);
            let backward = forward.transposed();
            Both::new(forward, backward)
        };
        let (links, pairs) = rayon::join(links, || content_pairs(&columns));
        let of_side = |side: Side, own: Column, links: SparseRows| {
            let fanout = own.fanout(pairs.iter().map(|pair| pair[side]));
            let unlinked = (0..entries.len()).filter(|&entry| linked[entry].is_none());
            Translations {
                links,
                counts: count_units(&sides[side], &own.phrases, &fanout),
                fanout,
                pairs: pairs.len(),
                counts_every_term: false,
                unlinked_units: unlinked.map(|entry| own.unit(entry)).collect(),
                phrase_texts: own.phrase_texts,
            }
        };
        let (source, target) = rayon::join(
            || of_side(Side::Source, columns.source, links.source),
            || of_side(Side::Target, columns.target, links.target),
        );
        (Both::new(source, target), linked)
    }

    /// Sets `counts_every_term`. Phrases are no longer counted.
    pub fn count_every_term(&mut self, index: &CorpusIndex) {
        let terms = index.vocabulary().terms.len();
        for term in (0..terms).filter(|&term| index.vocabulary().is_content_word(term)) {
            self.fanout[term] = self.fanout[term].max(1);
        }
        self.counts = count_units(index, &PhraseTrie::new(terms), &self.fanout);
        self.counts_every_term = true;
    }

    /// Whether the dictionary has a content word for a unit.
    #[inline]
    pub fn has_entry(&self, unit: usize) -> bool {
        if self.counts_every_term { !self.links.row(unit).is_empty() } else { self.fanout[unit] > 0 }
    }

    /// A unit as people would write it.
    pub fn display(&self, unit: usize, index: &CorpusIndex) -> String {
        match unit.checked_sub(index.vocabulary().terms.len()) {
            Some(phrase) => self.phrase_texts[phrase].clone(),
            None => index.vocabulary().display(unit),
        }
    }
}

/// One side of an entry, after analysis. Entries that reduce to the same terms share one.
struct Headword {
    /// `None` if one of its words is not in the corpus.
    unit: Option<u32>,
    has_content: bool,
}

/// One column of the dictionary, analysed as its corpus was.
struct Column {
    headword_of_entry: Vec<u32>,
    headwords: Vec<Headword>,
    unit_count: usize,
    phrases: PhraseTrie,
    phrase_texts: Vec<String>,
}

impl Column {
    fn new(entries: &[&Entry], side: Side, index: &CorpusIndex) -> Column {
        let tokens = Tokens::new(&index.analyzer, entries.len(), |entry| [&*entries[entry].words[side]]);
        let corpus_ids = index.vocabulary().ids_of(&tokens.vocabulary);
        let words = &tokens.vocabulary.terms;
        let of_word = |(word, &unit): (&Term, _)| Headword { unit, has_content: !word.is_stop };
        let terms = index.vocabulary().terms.len();
        let mut column = Column {
            headword_of_entry: Vec::with_capacity(entries.len()),
            headwords: words.iter().zip(&corpus_ids).map(of_word).collect(),
            unit_count: terms,
            phrases: PhraseTrie::new(terms),
            phrase_texts: Vec::new(),
        };
        // A single word's headword has its term's number, and the others follow.
        let (mut ids, mut in_corpus) = (HashMap::<&[Token], u32>::default(), Vec::new());
        let all: Vec<Token> = (0..entries.len()).flat_map(|entry| tokens.terms(entry)).collect();
        for (bounds, entry) in tokens.starts().windows(2).zip(entries) {
            let id = match &all[bounds[0]..bounds[1]] {
                [word] => word.id() as u32,
                key => *ids.entry(key).or_insert_with(|| {
                    in_corpus.clear();
                    in_corpus.extend(key.iter().map_while(|word| Some(word.with_id(corpus_ids[word.id()]?))));
                    let is_phrase = !key.is_empty() && in_corpus.len() == key.len();
                    let unit = is_phrase.then(|| column.add_phrase(&in_corpus, &entry.words[side]));
                    let has_content = key.iter().any(|token| column.headwords[token.id()].has_content);
                    column.headwords.push(Headword { unit, has_content });
                    column.headwords.len() as u32 - 1
                }),
            };
            column.headword_of_entry.push(id);
        }
        column
    }

    fn add_phrase(&mut self, terms: &[Token], text: &str) -> u32 {
        let unit = self.unit_count as u32;
        self.unit_count += 1;
        self.phrases.insert(terms, unit);
        self.phrase_texts.push(text.to_owned());
        unit
    }

    fn headword(&self, entry: usize) -> &Headword {
        &self.headwords[self.headword_of_entry[entry] as usize]
    }

    fn unit(&self, entry: usize) -> Option<u32> {
        self.headword(entry).unit
    }

    /// Each unit's number of translations, given the headword of each distinct pair.
    fn fanout(&self, headwords: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut fanout = vec![0; self.unit_count];
        let units = headwords.filter_map(|headword| self.headwords[headword as usize].unit);
        units.for_each(|unit| fanout[unit as usize] += 1);
        fanout
    }
}

/// The distinct pairs of headwords that both have a content word.
fn content_pairs(columns: &Both<Column>) -> Vec<Both<u32>> {
    let mut pairs: Vec<Both<u32>> = (0..columns.source.headword_of_entry.len())
        .filter(|&entry| {
            columns.source.headword(entry).has_content && columns.target.headword(entry).has_content
        })
        .map(|entry| columns.as_ref().map(|column| column.headword_of_entry[entry]))
        .collect();
    pairs.sort_unstable_by_key(|pair| u64::from(pair.source) << 32 | u64::from(pair.target));
    pairs.dedup();
    pairs
}

fn count_units(index: &CorpusIndex, phrases: &PhraseTrie, fanout: &[u32]) -> SparseRows {
    let part = |documents: Range<usize>| {
        let (mut part, mut found) = (SparseRows::new(fanout.len()), Vec::new());
        for document in documents {
            found.clear();
            phrases.find(&index.tokens.terms(document).collect::<Vec<_>>(), |_, phrase| found.push(phrase));
            found.retain(|&phrase| fanout[phrase as usize] > 0);
            found.sort_unstable();
            let terms = index.counts.row(document).iter().map(|term| (term, fanout[term.0 as usize] > 0));
            let phrases = found.chunk_by(u32::eq).map(|same| (same[0], same.len() as f32));
            part.push(kept(terms).into_iter().chain(phrases));
        }
        part
    };
    SparseRows::stack(fanout.len(), blocks(index.len(), COUNTED_TOGETHER).map(part).collect())
}
