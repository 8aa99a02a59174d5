//! Learns word links from sentence pairs, by competitive linking: words that occur together more than
//! chance allows, or that the seeds link, compete for each other inside each pair. Unlike EM's shares of
//! links, whole links can be taken back to judge a pair as if it had taught nothing.

use bicorp_base::Both;
use bicorp_math::{Accumulator, SparseRows, in_shares};
use rayon::prelude::*;

use super::TYPICAL_WORDS;
use super::lexicon::{Link, Links};
use super::linker::Linker;
use crate::sentences::store::{Passage, Pool, key_pairs, summed};

/// Keys that no seed links must occur together in so many pairs, and with this association in nats.
const FEWEST_MEETINGS: f32 = 2.0;
const LEAST_ASSOCIATION: f32 = 4.0;
/// How much a seed's nats count beside those of the association.
const SEED_WEIGHT: f32 = 2.0;
/// The share of words that is taken to keep its place: enough to settle ties in any pair of languages.
const ORDER: f32 = 0.35;

/// Two terms enter the dictionary when linked in so many pairs, and with this weight.
const FEWEST_LINKS: f32 = 3.0;
const LEAST_WEIGHT: f32 = 0.15;

/// In how many of some pairs each key occurs, and each two keys are linked.
pub(super) struct Lessons {
    pub occurrences: Both<Vec<u32>>,
    pub links: SparseRows,
}

impl Lessons {
    pub fn new(pools: &Both<Pool>, seeds: &SparseRows, pairs: &[Both<Passage>]) -> Lessons {
        let keys = pools.as_ref().map(|pool| &pool.keys);
        let holds = Both::in_parallel(|side| {
            let counts = SparseRows::build(pairs.len(), keys[side].len(), |pair, counts| {
                pairs[pair][side]
                    .words
                    .iter()
                    .flat_map(|&word| keys[side].all(word))
                    .for_each(|&key| counts.add(key, 1.0));
            });
            counts.map(|_, _| 1.0)
        });
        let attractions = attractions(pools, seeds, &holds);
        let link = |linker: &mut Linker, pair: &Both<Passage>| {
            linker.set_source(pair.source.words);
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
            .map_init(|| Linker::new(keys, &attractions, ORDER), link)
            .flatten_iter()
            .collect();
        Lessons { occurrences: holds.map(|holds| holds.column_counts()), links: summed(cells, keys) }
    }

    /// The words that were linked often, each with the geometric mean of the shares of their occurrences.
    pub fn words(&self, pools: &Both<Pool>) -> Vec<(Both<u32>, f32)> {
        let mut words = Vec::new();
        for (source, row) in (0..).zip(self.links.rows()).filter(|&(source, _)| pools.source.is_word(source))
        {
            for (target, links) in
                row.iter().filter(|&(target, links)| links >= FEWEST_LINKS && pools.target.is_word(target))
            {
                let seen = self.occurrences.source[source as usize] as f32
                    * self.occurrences.target[target as usize] as f32;
                words.push((Both::new(source, target), links / seen.sqrt()));
            }
        }
        words.retain(|&(_, weight)| weight >= LEAST_WEIGHT);
        words
    }
}

/// How strongly keys draw each other, in nats. `holds` marks the keys of each pair.
fn attractions(pools: &Both<Pool>, seeds: &SparseRows, holds: &Both<SparseRows>) -> Links {
    let (holders, pairs) = (holds.source.transposed(), holds.source.height() as f32);
    let target_counts = holds.target.column_counts();
    let rates = pools.as_ref().map(|pool| &pool.keys.rates);
    let row = |sums: &mut Accumulator, source: usize| {
        let holders = holders.row(source).columns;
        holders.iter().for_each(|&pair| sums.add_row(holds.target.row(pair as usize), 1.0));
        let associate = |(key, together): (u32, f32)| {
            (key, association(together, holders.len() as f32, target_counts[key as usize] as f32, pairs))
        };
        let associated: Vec<_> = sums.drain().filter(|met| met.1 >= FEWEST_MEETINGS).map(associate).collect();
        associated
            .into_iter()
            .filter(|met| met.1 > LEAST_ASSOCIATION)
            .for_each(|(key, nats)| sums.add(key, nats));
        for (key, chance) in seeds.row(source).iter() {
            let lift = chance / rates.source[source].max(rates.target[key as usize]);
            sums.add(key, SEED_WEIGHT * (lift / TYPICAL_WORDS).ln_1p());
        }
        sums.drain()
            .map(|(key, nats)| (source as u32, Link { key, lift: nats, held_out: nats }))
            .collect::<Vec<_>>()
    };
    let sources =
        in_shares((0..seeds.height()).into_par_iter()).filter(|&source| !holders.row(source).is_empty());
    let cells: Vec<_> = sources.map_init(|| Accumulator::new(seeds.width()), row).flatten_iter().collect();
    Links::new(seeds.height(), cells)
}

/// Half of Dunning's G², or 0 for words that avoid each other.
fn association(together: f32, one: f32, other: f32, total: f32) -> f32 {
    if together * total <= one * other {
        return 0.0;
    }
    let cell = |seen: f32, row: f32, column: f32| {
        if seen > 0.0 { seen * (seen * total / (row * column)).ln() } else { 0.0 }
    };
    cell(together, one, other)
        + cell(one - together, one, total - other)
        + cell(other - together, total - one, other)
        + cell(total - one - other + together, total - one, total - other)
}
