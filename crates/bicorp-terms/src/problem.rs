//! The input of every method: both corpora, the known translations, the candidates and the parallel sentences.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Decision, DecisionKind, Location};
use bicorp_math::SparseRows;
use bicorp_text::Segmentation;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::index::LemmaIndex;
use crate::index::expressions::Expression;

/// A translation that the user gave, as the lemmas of its two expressions.
pub(crate) struct LemmaEntry {
    pub keys: Both<Vec<u32>>,
    pub weight: f32,
}

pub(crate) struct Problem<'a> {
    pub pair: &'a CorpusPair,
    pub sides: Both<LemmaIndex<'a>>,
    /// The dictionary's entries and the accepted pairs, as far as the corpora have their words.
    pub entries: Vec<LemmaEntry>,
    /// What a translation can be: the target's words, most frequent first, and then its phrases.
    pub candidates: Vec<Expression>,
    /// Runs of sentences that translate each other, by their numbers. No sentence is in two pairs.
    pub parallel: Vec<Both<Range<usize>>>,
    word_count: usize,
    /// The candidates that each known source expression translates to; none if they do not occur.
    listed: HashMap<Vec<u32>, Vec<usize>>,
}

impl<'a> Problem<'a> {
    pub fn new(
        pair: &'a CorpusPair,
        asked: &[&str],
        decisions: &[Decision],
        segmentation: Segmentation,
    ) -> Problem<'a> {
        let accepted =
            decisions.iter().filter(|decision| decision.accepted && decision.kind == DecisionKind::Term);
        let accepted: Vec<&Both<String>> = accepted.map(|decision| &decision.pair).collect();
        let sides = Both::in_parallel(|side| {
            let asked = asked.iter().copied().filter(|_| side == Side::Source);
            LemmaIndex::new(
                pair,
                side,
                &asked.chain(accepted.iter().map(|pair| &*pair[side])).collect::<Vec<_>>(),
                segmentation,
            )
        });
        let given = pair.entries.par_iter().map(|(_, entry)| (&entry.words, entry.weight));
        let entries =
            given.chain(accepted.par_iter().map(|&pair| (pair, 1.0))).filter_map(|(words, weight)| {
                let key = |side: Side| entry_key(&sides[side], &words[side]);
                Some(LemmaEntry { keys: Both::new(key(Side::Source)?, key(Side::Target)?), weight })
            });
        let (entries, (mut candidates, phrases)): (Vec<LemmaEntry>, _) =
            rayon::join(|| entries.collect(), || sides.target.words_and_phrases(1));
        let word_count = candidates.len();
        candidates.extend(phrases);
        let candidate_ids: HashMap<_, _> =
            candidates.iter().enumerate().map(|(id, candidate)| (&candidate.lemmas, id)).collect();
        let mut listed: HashMap<Vec<u32>, Vec<usize>> = HashMap::default();
        for LemmaEntry { keys, .. } in &entries {
            let translations = listed.entry(keys.source.clone()).or_default();
            let id = candidate_ids.get(&keys.target).filter(|id| !translations.contains(id));
            translations.extend(id);
        }
        Problem { pair, sides, entries, candidates, parallel: Vec::new(), word_count, listed }
    }

    /// Adds the pairs that were mined, and those that the user gave as texts, as far as the corpora have them.
    pub fn with_parallel(
        mut self,
        mined: &[Both<Location>],
        given: &[Both<String>],
        segmentation: Segmentation,
    ) -> Problem<'a> {
        let Both { source, target } = Both::from_fn(|side| {
            let index = &self.sides[side];
            let mined = mined.iter().map(|pair| Some(index.sentences.overlapping(&pair[side])));
            mined
                .chain(index.corpus_index.find_texts(given.iter().map(|pair| &*pair[side]), segmentation))
                .collect::<Vec<_>>()
        });
        let mut is_taken = self.sides.as_ref().map(|index| vec![false; index.sentences.len()]);
        for pair in
            source.into_iter().zip(target).filter_map(|(source, target)| Some(Both::new(source?, target?)))
        {
            if Side::BOTH.iter().all(|&side| !is_taken[side][pair[side].clone()].contains(&true)) {
                Side::BOTH.iter().for_each(|&side| is_taken[side][pair[side].clone()].fill(true));
                self.parallel.push(pair);
            }
        }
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

    /// The source phrases that have a listed candidate, in ascending order.
    pub fn listed_phrases(&self) -> Vec<&[u32]> {
        let phrases = self.listed.iter().filter(|(key, listed)| key.len() > 1 && !listed.is_empty());
        let mut keys: Vec<&[u32]> = phrases.map(|(key, _)| &key[..]).collect();
        keys.sort_unstable();
        keys
    }

    /// Each entry's candidates, in no order.
    pub fn listed_candidates(&self) -> impl Iterator<Item = usize> {
        self.listed.values().flatten().copied()
    }

    /// One side's expressions that have an entry, even if the other corpus lacks its translation.
    pub fn headwords(&self, side: Side) -> HashSet<Vec<u32>> {
        let (index, translations) = (&self.sides[side], &self.pair.translations[side]);
        let is_unlinked =
            |&unit: &usize| translations.fanout[unit] > 0 && translations.links.row(unit).is_empty();
        let unlinked = (0..translations.fanout.len()).filter(is_unlinked);
        let unlinked = unlinked.filter_map(|unit| entry_key(index, &self.pair.display(side, unit)));
        self.entries.iter().map(|entry| entry.keys[side].clone()).chain(unlinked).collect()
    }

    /// Source term × target term: the seed words, which are the known pairs of one word each.
    pub fn seeds(&self) -> SparseRows {
        let term = |entry: &LemmaEntry, side: Side| match entry.keys[side][..] {
            [lemma] => self.sides[side].lemmas[lemma].term,
            _ => None,
        };
        let cell =
            |entry: &LemmaEntry| Some((term(entry, Side::Source)?, term(entry, Side::Target)?, entry.weight));
        self.term_table(self.entries.iter().filter_map(cell))
    }

    /// Source term × target term. Of repeated cells the largest stays.
    pub fn term_table(&self, cells: impl IntoIterator<Item = (u32, u32, f32)>) -> SparseRows {
        let (height, width) = (self.sides.source.vocabulary_size(), self.sides.target.vocabulary_size());
        SparseRows::from_cells(height, width, cells.into_iter().collect())
    }
}

/// The lemmas of one side of an entry, unless they would lose its meaning, as `pay` does that of `pay off`.
fn entry_key(index: &LemmaIndex, text: &str) -> Option<Vec<u32>> {
    let lemmas = index.lemmas_in(text)?;
    if lemmas.len() == 1 { Some(lemmas) } else { index.key(text).filter(|key| key.len() > 1) }
}
