//! What every method of translating terms is given.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Decision, DecisionKind};
use bicorp_math::SparseRows;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::expressions::Expression;
use crate::index::Index;

/// A translation that the user gave, as the lemmas of its two expressions.
pub(crate) struct Known {
    pub keys: Both<Vec<u32>>,
    pub weight: f32,
}

pub(crate) struct Problem<'a> {
    pub sides: Both<Index<'a>>,
    /// The dictionary's entries and the accepted pairs, as far as the corpora have their words.
    pub known: Vec<Known>,
    /// What a translation can be: the target's words, most frequent first, and then its phrases.
    pub candidates: Vec<Expression>,
    /// Sentences that translate each other, by their numbers. None is in two pairs.
    pub parallel: Vec<Both<usize>>,
    word_count: usize,
    /// The candidates that each known source expression translates to; none if they do not occur.
    listed: HashMap<Vec<u32>, Vec<usize>>,
}

impl<'a> Problem<'a> {
    pub fn new(pair: &'a CorpusPair, asked: &[&str], decisions: &[Decision]) -> Problem<'a> {
        let accepted =
            decisions.iter().filter(|decision| decision.accepted && decision.kind == DecisionKind::Term);
        let accepted: Vec<&Both<String>> = accepted.map(|decision| &decision.pair).collect();
        let sides = Both::in_parallel(|side| {
            let asked = asked.iter().copied().filter(|_| side == Side::Source);
            Index::new(pair, side, &asked.chain(accepted.iter().map(|pair| &*pair[side])).collect::<Vec<_>>())
        });
        let entries = pair.entries.par_iter().map(|(_, entry)| (&entry.words, entry.weight));
        let known: Vec<Known> = entries
            .chain(accepted.par_iter().map(|&pair| (pair, 1.0)))
            .filter_map(|(words, weight)| {
                let key = |side: Side| entry_key(&sides[side], &words[side]);
                Some(Known { keys: Both::new(key(Side::Source)?, key(Side::Target)?), weight })
            })
            .collect();

        let (mut candidates, phrases) = sides.target.words_and_phrases(1);
        let word_count = candidates.len();
        candidates.extend(phrases);
        let candidate_ids: HashMap<_, _> =
            candidates.iter().enumerate().map(|(id, candidate)| (&candidate.lemmas, id)).collect();
        let mut listed: HashMap<Vec<u32>, Vec<usize>> = HashMap::default();
        for Known { keys, .. } in &known {
            let translations = listed.entry(keys.source.clone()).or_default();
            let id = candidate_ids.get(&keys.target).filter(|id| !translations.contains(id));
            translations.extend(id);
        }
        Problem { sides, known, candidates, parallel: Vec::new(), word_count, listed }
    }

    /// The same problem, with those of these pairs whose texts are each one sentence of their corpus.
    pub fn with_parallel<'b>(mut self, pairs: impl IntoIterator<Item = &'b Both<String>>) -> Problem<'a> {
        let mut numbers = self.sides.as_ref().map(|index| -> HashMap<&str, usize> {
            index.sentences.iter().map(|sentence| index.collection.sentence_text(sentence)).zip(0..).collect()
        });
        let take = |texts: &Both<String>| {
            Some(Both::new(numbers.source.remove(&*texts.source)?, numbers.target.remove(&*texts.target)?))
        };
        self.parallel = pairs.into_iter().filter_map(take).collect();
        self
    }

    /// The candidates that are single words. They come first, so their numbers hold for `candidates`.
    pub fn words(&self) -> &[Expression] {
        &self.candidates[..self.word_count]
    }

    /// The candidates that the dictionary gives for a source expression, if it has an entry.
    pub fn listed(&self, lemmas: &[u32]) -> Option<&[usize]> {
        self.listed.get(lemmas).map(Vec::as_slice)
    }

    /// The source expressions that have a listed candidate, in ascending order.
    pub fn listed_keys(&self) -> Vec<&[u32]> {
        let mut keys: Vec<&[u32]> =
            self.listed.iter().filter(|(_, listed)| !listed.is_empty()).map(|(key, _)| &key[..]).collect();
        keys.sort_unstable();
        keys
    }

    /// One side's expressions that have an entry, even if the other corpus lacks its translation.
    pub fn headwords(&self, pair: &CorpusPair, side: Side) -> HashSet<Vec<u32>> {
        let (index, translations) = (&self.sides[side], &pair.translations[side]);
        let is_unlinked =
            |&unit: &usize| translations.fanout[unit] > 0 && translations.links.row(unit).is_empty();
        let unlinked = (0..translations.fanout.len()).filter(is_unlinked);
        let unlinked = unlinked.filter_map(|unit| entry_key(index, &pair.display(side, unit)));
        self.known.iter().map(|known| known.keys[side].clone()).chain(unlinked).collect()
    }

    /// Source term × target term: the seed words, which are the known pairs of one word each.
    pub fn seeds(&self) -> SparseRows {
        let term = |known: &Known, side: Side| match known.keys[side][..] {
            [lemma] => self.sides[side].lemmas[lemma].term,
            _ => None,
        };
        let cell =
            |known: &Known| Some((term(known, Side::Source)?, term(known, Side::Target)?, known.weight));
        self.term_table(self.known.iter().filter_map(cell))
    }

    /// Source term × target term. Of repeated cells the largest stays.
    pub fn term_table(&self, cells: impl IntoIterator<Item = (u32, u32, f32)>) -> SparseRows {
        let (height, width) = (self.sides.source.term_count(), self.sides.target.term_count());
        SparseRows::from_cells(height, width, cells.into_iter().collect())
    }
}

/// The lemmas of one side of an entry, unless they would lose its meaning, as `pay` does that of `pay off`.
fn entry_key(index: &Index, text: &str) -> Option<Vec<u32>> {
    index.key(text).filter(|key| key.len() > 1 || index.lemmas_in(text).is_some_and(|all| all.len() == 1))
}
