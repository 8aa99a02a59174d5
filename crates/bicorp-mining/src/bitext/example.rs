//! The expected links between the words of one bead, by the counts of all other beads.

use bicorp_base::{Both, Side};
use bicorp_math::{SparseRows, dot};

use super::diagonal::Diagonal;
use super::lattice::Bead;
use super::parameters::LEXICON;
use super::text::Text;

/// A bead that is learnt from.
pub(super) struct Example {
    pub bead: Bead,
    /// Its distinct keys in ascending order, and the place there of each running word.
    pub keys: Both<Vec<u32>>,
    words: Both<Vec<usize>>,
    /// How often each key occurs, and source key × target key: their expected links. Both are weighted by the
    /// bead's probability.
    pub occurrences: Both<Vec<f32>>,
    pub links: Vec<f32>,
}

/// Two keys that share a bead, the seed probability of each translating to the other, and their links in all beads.
#[derive(Clone, Copy)]
pub(super) struct Cooccurrence {
    pub keys: Both<u32>,
    pub seeds: Both<f32>,
    pub links: f32,
}

impl Example {
    pub fn new(texts: &Both<Text>, bead: &Bead) -> Example {
        let running = Both::from_fn(|side| &texts[side].words[texts[side].positions(&bead.sentences[side])]);
        let mut keys = running.map(<[u32]>::to_vec);
        let (mut words, mut occurrences): (Both<Vec<usize>>, Both<Vec<f32>>) = Default::default();
        for side in Side::BOTH {
            keys[side].sort_unstable();
            occurrences[side] =
                keys[side].chunk_by(u32::eq).map(|same| same.len() as f32 * bead.probability).collect();
            keys[side].dedup();
            words[side] =
                running[side].iter().map(|key| keys[side].partition_point(|other| other < key)).collect();
        }
        let links = vec![0.0; keys.source.len() * keys.target.len()];
        Example { bead: bead.clone(), keys, words, occurrences, links }
    }

    pub fn cell(&self, places: Both<usize>) -> usize {
        places.source * self.keys.target.len() + places.target
    }

    /// The E step. Sinkhorn's scaling lets each word have at most one link, so the words that are known leave the
    /// unknown ones to each other. `pair` gives the keys of a cell, and `totals` the denominators of the lexicon.
    pub fn link(
        &mut self,
        texts: &Both<Text>,
        seeds: &Both<SparseRows>,
        totals: &Both<Vec<f32>>,
        pair: impl Fn(usize) -> Cooccurrence,
    ) {
        let unseeded = Both::from_fn(|side| {
            self.keys[side].iter().map(|&key| 1.0 - seeds[side].row(key as usize).sum()).collect::<Vec<_>>()
        });
        // p(translation | word) / p(translation), without this bead: the geometric mean of the two directions.
        let lift = |cell: usize| {
            let (pair, places) =
                (pair(cell), Both::new(cell / self.keys.target.len(), cell % self.keys.target.len()));
            let links = (pair.links - self.links[cell]).max(0.0);
            let from = |side: Side| {
                let by_chance = texts[side.other()].frequencies[pair.keys[side.other()] as usize];
                let prior = pair.seeds[side] / by_chance + unseeded[side][places[side]];
                (links / by_chance + LEXICON.pseudocount * prior)
                    / (totals[side][pair.keys[side] as usize] - self.occurrences[side][places[side]])
            };
            (from(Side::Source) * from(Side::Target)).sqrt()
        };
        let lifts: Vec<f32> = (0..self.links.len()).map(lift).collect();
        let (sizes, mut cells, mut weights) =
            (self.words.as_ref().map(|words| words.len() as f32), Vec::new(), Vec::new());
        let diagonal = Diagonal::new(self.words.as_ref().map(Vec::len));
        let size = (sizes.source * sizes.target).sqrt();
        for (i, &source) in self.words.source.iter().enumerate() {
            for (j, &target) in self.words.target.iter().enumerate() {
                let cell = self.cell(Both::new(source, target));
                let density =
                    diagonal.density((i as f32 + 0.5) / sizes.source, (j as f32 + 0.5) / sizes.target);
                cells.push(cell);
                weights.push(lifts[cell] * density / size);
            }
        }
        let (rows, columns) = sinkhorn(&weights, self.words.target.len());
        self.links.fill(0.0);
        let scales = rows.iter().flat_map(|row| columns.iter().map(move |column| row * column));
        for ((cell, weight), scale) in cells.into_iter().zip(weights).zip(scales) {
            self.links[cell] += self.bead.probability * weight * scale;
        }
    }
}

/// The factors for the rows and columns of a matrix with which each sums to 1, its share of no link included.
fn sinkhorn(weights: &[f32], width: usize) -> (Vec<f32>, Vec<f32>) {
    let (mut rows, mut columns) = (vec![1.0; weights.len() / width], vec![1.0; width]);
    for _ in 0..LEXICON.scalings {
        let mut sums = vec![LEXICON.unlinked_weight; width];
        for (factor, row) in rows.iter_mut().zip(weights.chunks(width)) {
            *factor = 1.0 / (LEXICON.unlinked_weight + dot(row, &columns));
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += *factor * weight);
        }
        columns = sums.into_iter().map(f32::recip).collect();
    }
    (rows, columns)
}
