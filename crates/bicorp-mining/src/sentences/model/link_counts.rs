//! Counts word links in the training pairs by competitive linking (Melamed 2000): keys that are associated,
//! or that the seeds link, compete for each other inside each pair. Unlike EM's fractional counts, whole
//! links can be taken back exactly, to score a training pair leave-one-out.

use bicorp_base::{Both, Side};
use bicorp_math::association::log_likelihood_ratio;
use bicorp_math::{Accumulator, SparseRows, load_balanced};
use rayon::prelude::*;

use super::linker::Linker;
use super::links::{Link, Links};
use crate::sentences::parameters::{LEXICON, LINKING, MODEL};
use crate::sentences::store::{Passage, SentenceStore, key_pairs, summed};

/// The number of training pairs in which each key occurs, and in which each two keys are linked.
pub(crate) struct LinkCounts {
    pub occurrences: Both<Vec<u32>>,
    pub links: SparseRows,
}

impl LinkCounts {
    pub fn new(stores: &Both<SentenceStore>, seeds: &SparseRows, pairs: &[Both<Passage>]) -> LinkCounts {
        let keys = stores.as_ref().map(|store| &store.keys);
        let incidence = Both::in_parallel(|side| {
            let counts = SparseRows::build(pairs.len(), keys[side].len(), |pair, counts| {
                pairs[pair][side]
                    .words
                    .iter()
                    .flat_map(|&word| keys[side].all(word))
                    .for_each(|&key| counts.add(key, 1.0));
            });
            counts.map(|_, _| 1.0)
        });
        let link_scores = link_scores(stores, seeds, &incidence);
        let link = |linker: &mut Linker, pair: &Both<Passage>| {
            linker.set(pair.source.words);
            linker.link(pair.target.words, false);
            let words = linker.mutual().map(|(at, _)| Both::from_fn(|side| pair[side].words[at[side]]));
            let mut linked: Vec<_> = words.flat_map(|words| key_pairs(keys, words)).collect();
            // A pair counts once, so that leaving it out takes away exactly one.
            linked.sort_unstable();
            linked.dedup();
            linked.into_iter().map(|keys| (keys, 1.0))
        };
        let cells = pairs
            .par_iter()
            .map_init(|| Linker::new(keys, Side::Source, &link_scores, LINKING.monotonicity), link)
            .flatten_iter()
            .collect();
        LinkCounts {
            occurrences: incidence.map(|incidence| incidence.column_counts()),
            links: summed(cells, keys),
        }
    }

    /// The induced lexicon: the terms that were linked often, with the weight links / √(source count × target
    /// count).
    pub fn induced_lexicon(&self, stores: &Both<SentenceStore>) -> Vec<(Both<u32>, f32)> {
        let mut words = Vec::new();
        for (source, row) in (0..).zip(self.links.rows()).filter(|&(source, _)| stores.source.is_word(source))
        {
            for (target, links) in row
                .iter()
                .filter(|&(target, links)| links >= LEXICON.min_entry_links && stores.target.is_word(target))
            {
                let seen = self.occurrences.source[source as usize] as f32
                    * self.occurrences.target[target as usize] as f32;
                words.push((Both::new(source, target), links / seen.sqrt()));
            }
        }
        words.retain(|&(_, weight)| weight >= LEXICON.min_entry_weight);
        words
    }
}

/// The scores by which keys compete: G²/2 plus a bonus for a seed link. `incidence` is pair × key.
fn link_scores(stores: &Both<SentenceStore>, seeds: &SparseRows, incidence: &Both<SparseRows>) -> Links {
    let (pairs_of_key, pairs) = (incidence.source.transposed(), incidence.source.height() as f32);
    let target_counts = incidence.target.column_counts();
    let frequencies = stores.as_ref().map(|store| &store.keys.frequencies);
    let row = |sums: &mut Accumulator, source: usize| {
        let pairs_of_key = pairs_of_key.row(source).columns;
        pairs_of_key.iter().for_each(|&pair| sums.add_row(incidence.target.row(pair as usize), 1.0));
        let associate = |(key, together): (u32, f32)| {
            (key, association(together, pairs_of_key.len() as f32, target_counts[key as usize] as f32, pairs))
        };
        let associated: Vec<_> =
            sums.drain().filter(|cell| cell.1 >= LINKING.min_cooccurrences).map(associate).collect();
        associated
            .into_iter()
            .filter(|cell| cell.1 > LINKING.min_association)
            .for_each(|(key, score)| sums.add(key, score));
        for (key, probability) in seeds.row(source).iter() {
            let lift = probability / frequencies.source[source].max(frequencies.target[key as usize]);
            sums.add(key, LINKING.seed_weight * (lift / MODEL.typical_words).ln_1p());
        }
        sums.drain()
            .map(|(key, score)| (source as u32, Link { key, lift: score, held_out: score }))
            .collect::<Vec<_>>()
    };
    let sources = load_balanced((0..seeds.height()).into_par_iter())
        .filter(|&source| !pairs_of_key.row(source).is_empty());
    let cells: Vec<_> = sources.map_init(|| Accumulator::new(seeds.width()), row).flatten_iter().collect();
    Links::new(seeds.height(), cells)
}

/// Half of Dunning's G², which is in nats. It is negative for keys that avoid each other.
fn association(together: f32, one: f32, other: f32, total: f32) -> f32 {
    (log_likelihood_ratio(together.into(), [one.into(), other.into()], total.into()) / 2.0) as f32
}
