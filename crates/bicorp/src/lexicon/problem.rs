//! What every method of translating terms is given.

use foldhash::HashMap;
use rayon::prelude::*;

use super::expressions::Expression;
use super::index::Index;
use crate::dictionary::{CorpusPair, Decision, DecisionKind};
use crate::math::SparseRows;
use crate::{Both, Side};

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

        let mut candidates = sides.target.words();
        let word_count = candidates.len();
        candidates.extend(sides.target.phrases(1));
        let candidate_ids: HashMap<_, _> =
            candidates.iter().enumerate().map(|(id, candidate)| (&candidate.lemmas, id)).collect();
        let mut listed: HashMap<Vec<u32>, Vec<usize>> = HashMap::default();
        for Known { keys, .. } in &known {
            let translations = listed.entry(keys.source.clone()).or_default();
            let id = candidate_ids.get(&keys.target).filter(|id| !translations.contains(id));
            translations.extend(id);
        }
        Problem { sides, known, candidates, word_count, listed }
    }

    /// The candidates that are single words. They come first, so their numbers hold for `candidates`.
    pub fn words(&self) -> &[Expression] {
        &self.candidates[..self.word_count]
    }

    /// The candidates that the dictionary gives for a source expression, if it has an entry.
    pub fn listed(&self, lemmas: &[u32]) -> Option<&[usize]> {
        self.listed.get(lemmas).map(Vec::as_slice)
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
