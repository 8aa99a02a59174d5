//! One trial: the mixtures of parallel and unrelated text, and their scores.

use bicorp_base::{Both, Error, Result};
use bicorp_index::{CorpusIndex, CorpusPair};
use bicorp_math::random::seeded;
use bicorp_math::ratio;
use bicorp_topics::{Scores, chance_scores};
use rand::RngExt;

use super::{DilutionStep, STEPS};

/// Mixes the source's passages, of which the parallel ones come first.
pub(super) struct Mixer {
    /// The words of each passage.
    lengths: Vec<usize>,
    /// The first unrelated passage.
    boundary: usize,
}

impl Mixer {
    pub fn new(passages: &CorpusIndex, boundary: usize, unrelated_name: &str) -> Result<Mixer> {
        let lengths: Vec<usize> =
            (0..passages.len()).map(|passage| passages.tokens.forms(passage).len()).collect();
        let [needed, found] =
            [&lengths[..boundary], &lengths[boundary..]].map(|part| part.iter().sum::<usize>());
        if found < needed.max(1) {
            let problem =
                format!("{found} words cannot replace the source's {needed}; give more unrelated text");
            return Err(Error::malformed(unrelated_name, problem));
        }
        Ok(Mixer { lengths, boundary })
    }

    /// Passages are removed and added in contiguous runs from a random start, which keeps stories whole.
    pub fn trial(&self, pair: &CorpusPair, seed: u64, trial: usize) -> Vec<DilutionStep> {
        let mut random = seeded(seed, 1 + trial as u64);
        let [parallel, unrelated] = [0..self.boundary, self.boundary..self.lengths.len()].map(|passages| {
            let start = random.random_range(passages.clone());
            (start..passages.end).chain(passages.start..start)
        });
        let words = self.lengths[..self.boundary].iter().sum::<usize>();
        let mut counts =
            Both::new(Vec::new(), pair.translations.target.counts.sum_of(0..pair.sizes().target));
        let step = |step: usize| {
            let (kept, kept_words) = self.take(parallel.clone(), words * (STEPS - step) / STEPS);
            let (added, added_words) = self.take(unrelated.clone(), words - kept_words);
            counts.source = pair.translations.source.counts.sum_of(kept.into_iter().chain(added));
            DilutionStep {
                parallel_share: ratio(kept_words as f64, (kept_words + added_words) as f64),
                scores: Scores::of_counts(pair, &counts),
                chance: chance_scores(pair, &counts),
            }
        };
        (0..=STEPS).map(step).collect()
    }

    /// The first passages that have at least `wanted` words together, and their words.
    fn take(&self, passages: impl Iterator<Item = usize>, wanted: usize) -> (Vec<usize>, usize) {
        let mut words = 0;
        let is_needed = |&passage: &usize| {
            let is_needed = words < wanted;
            words += if is_needed { self.lengths[passage] } else { 0 };
            is_needed
        };
        (passages.take_while(is_needed).collect(), words)
    }
}
