//! The translation model: which words these corpora link, how often a word goes unaligned, how far words move,
//! and how lengths compare.
//!
//! - `seeds`, `link_counts`: word links from the dictionary and spelling, and from the training pairs.
//! - `lexicon`: the estimate from both, stored as `links`.
//! - `linker`: the word alignment of one pair.
//! - `word_stats`: each word's probability of going unaligned, and its IDF.
//! - `conflicts`: the words that give a near miss away.
//! - `lengths`: the length model.

mod conflicts;
mod lengths;
mod lexicon;
mod link_counts;
mod linker;
mod links;
mod seeds;
mod word_stats;

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use rayon::prelude::*;

use self::conflicts::Conflicts;
use self::lexicon::lexicon;
use self::linker::diagonal_prior;
use self::word_stats::{coverage_bins, word_stats};
use super::parameters::MODEL;
use super::store::{Passage, SentenceStore};
pub(crate) use lengths::LengthModel;
pub(crate) use link_counts::LinkCounts;
pub(crate) use linker::{LinkedWord, Linker, diagonal_distance};
pub(crate) use links::Links;
pub(crate) use seeds::{dictionary_links, entry_links, mark_links, seeds, seeds_from};
pub(crate) use word_stats::{SoftCounts, WordStats};

/// All that a model takes from its training pairs: its sufficient statistics.
pub(crate) struct Statistics {
    pub link_counts: LinkCounts,
    /// How often each word was aligned.
    pub aligned: Both<Vec<SoftCounts>>,
    pub lengths: LengthModel,
    /// The share of links that follow the diagonal.
    pub monotonicity: f32,
}

pub(crate) struct Model<'a> {
    pub stores: &'a Both<SentenceStore<'a>>,
    pub links: Both<Links>,
    pub words: Both<Vec<WordStats>>,
    pub lengths: LengthModel,
    /// The pairs of words that mark a pair as a near miss.
    pub conflicts: Conflicts,
    /// The induced lexicon: the terms that the training pairs link often, with weights.
    pub learnt: Vec<(Both<u32>, f32)>,
    /// The share of links that follow the diagonal.
    monotonicity: f32,
}

impl<'a> Model<'a> {
    /// Fits the model to the seeds and some training pairs, possibly none.
    pub fn new(
        stores: &'a Both<SentenceStore<'a>>,
        seeds: &SparseRows,
        pairs: &[Both<Passage>],
    ) -> Model<'a> {
        Model::fit(stores, seeds, pairs).0
    }

    /// The same, with the statistics from which it can be built again.
    pub fn fit(
        stores: &'a Both<SentenceStore<'a>>,
        seeds: &SparseRows,
        pairs: &[Both<Passage>],
    ) -> (Model<'a>, Statistics) {
        let zeros = stores.as_ref().map(|store| vec![SoftCounts::default(); store.kinds.len()]);
        let mut statistics = Statistics {
            link_counts: LinkCounts::new(stores, seeds, pairs),
            aligned: zeros.clone(),
            lengths: LengthModel::new(stores, pairs),
            monotonicity: MODEL.monotonicity,
        };
        let mut model = Model::from_statistics(stores, seeds, &statistics);
        let bins = Both::in_parallel(|side| coverage_bins(stores, &model.links[side], side));
        for _ in 0..MODEL.em_steps {
            let mut aligned = zeros.clone();
            let monotone = model.expected_counts(pairs, &mut aligned);
            model.monotonicity = monotone.smoothed(MODEL.monotonicity, MODEL.class_pseudocount);
            model.words = Both::in_parallel(|side| word_stats(&stores[side], &bins[side], &aligned[side]));
            (statistics.aligned, statistics.monotonicity) = (aligned, model.monotonicity);
        }
        (model, statistics)
    }

    /// The model that the seeds and some statistics give.
    pub fn from_statistics(
        stores: &'a Both<SentenceStore<'a>>,
        seeds: &SparseRows,
        statistics: &Statistics,
    ) -> Model<'a> {
        let Statistics { link_counts, aligned, lengths, monotonicity } = statistics;
        let links = lexicon(stores, seeds, link_counts);
        let words = Both::in_parallel(|side| {
            word_stats(&stores[side], &coverage_bins(stores, &links[side], side), &aligned[side])
        });
        let (conflicts, learnt) =
            rayon::join(|| Conflicts::new(stores, &links), || link_counts.induced_lexicon(stores));
        Model { stores, links, conflicts, words, lengths: *lengths, learnt, monotonicity: *monotonicity }
    }

    /// The same, where only the first `accepted` pairs are known translations. The others help retrieval, but
    /// would put chance links into the induced lexicon.
    pub fn with_tentative(
        stores: &'a Both<SentenceStore<'a>>,
        seeds: &SparseRows,
        pairs: &[Both<Passage>],
        accepted: usize,
    ) -> (Model<'a>, Statistics) {
        let (mut model, statistics) = Model::fit(stores, seeds, pairs);
        if accepted < pairs.len() {
            model.learnt = LinkCounts::new(stores, seeds, &pairs[..accepted]).induced_lexicon(stores);
        }
        (model, statistics)
    }

    /// A linker in which a source passage is set.
    pub fn linker(&self) -> Linker<'_> {
        self.linker_from(Side::Source)
    }

    /// The same for either side. Both give the same links.
    pub fn linker_from(&self, side: Side) -> Linker<'_> {
        Linker::new(self.stores.as_ref().map(|store| &store.keys), side, &self.links[side], self.monotonicity)
    }

    /// The E step. Counts how often each word is `aligned`, and gives how often links follow the diagonal.
    fn expected_counts(&self, pairs: &[Both<Passage>], aligned: &mut Both<Vec<SoftCounts>>) -> SoftCounts {
        let of_pair = |linker: &mut Linker, &pair: &Both<Passage>| {
            linker.set(pair.source.words);
            linker.link(pair.target.words, true);
            let words = Both::from_fn(|side| self.alignment_posteriors(linker, side, pair[side]));
            (words, self.monotone_posteriors(linker, pair))
        };
        let posteriors: Vec<_> = pairs.par_iter().map_init(|| self.linker(), of_pair).collect();
        let mut monotone = SoftCounts::default();
        for (pair, (of_words, of_links)) in pairs.iter().zip(posteriors) {
            for side in Side::BOTH {
                for (&word, &posterior) in pair[side].words.iter().zip(&of_words[side]) {
                    aligned[side][word as usize].add(posterior);
                }
            }
            of_links.into_iter().for_each(|posterior| monotone.add(posterior));
        }
        monotone
    }

    /// For each word of a linked passage, the probability that it is aligned.
    fn alignment_posteriors(&self, linker: &Linker, side: Side, passage: Passage) -> Vec<f32> {
        let words = passage.words.iter().zip(linker.words(side));
        words.map(|(&word, linked)| self.words[side][word as usize].aligned(linked.support)).collect()
    }

    /// For each reliable link, the probability that it follows the diagonal: m × prior / (m × prior + 1 − m).
    fn monotone_posteriors(&self, linker: &Linker, pair: Both<Passage>) -> Vec<f32> {
        let posterior = |(at, _)| {
            let monotone = self.monotonicity * diagonal_prior(diagonal_distance(at, pair));
            monotone / (monotone + 1.0 - self.monotonicity)
        };
        linker.mutual().filter(|&(_, lift)| lift > MODEL.reliable_lift).map(posterior).collect()
    }
}
