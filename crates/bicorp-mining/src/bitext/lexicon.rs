//! The translations of words, learnt from the beads of an alignment by EM with the seeds as a prior.
//!
//! p(t | s) = (links of s and t + k × seed) / (occurrences of s + k), where k is the pseudocount. A sentence's own
//! bead is always left out of these counts. Otherwise a wrong bead would teach its words and so confirm itself, and
//! a short text could teach nothing that is safe.

use bicorp_base::{Both, Side};
use bicorp_math::{SparseRows, evenly_spaced};
use foldhash::HashMap;
use rayon::prelude::*;

use super::lattice::Bead;
use super::parameters::{LEXICON, WORDS};
use super::text::Text;
use super::words::nearness;

/// A bead that is learnt from.
struct Example {
    bead: Bead,
    /// Its distinct keys in ascending order, and the place there of each running word.
    keys: Both<Vec<u32>>,
    words: Both<Vec<usize>>,
    /// How often each key occurs, and source key × target key: their expected links. Both are weighted by the
    /// bead's probability.
    occurrences: Both<Vec<f32>>,
    links: Vec<f32>,
}

/// Two keys that share a bead.
#[derive(Clone, Copy)]
struct Cooccurrence {
    keys: Both<u32>,
    seeds: Both<f32>,
    links: f32,
}

pub(super) struct Lexicon {
    /// For each side, its key × the other's: the numerator of p, where that is not negligible.
    links: Both<SparseRows>,
    /// The denominator.
    totals: Both<Vec<f32>>,
    /// In the order of their source sentences.
    examples: Vec<Example>,
    example_of_sentence: Both<Vec<Option<usize>>>,
}

impl Lexicon {
    /// Learns from the likely beads of some paths, possibly none.
    pub fn new(texts: &Both<Text>, seeds: &Both<SparseRows>, path: &[Bead]) -> Lexicon {
        let mut examples: Vec<Example> = chosen(texts, path).par_iter().map(|bead| Example::new(texts, bead)).collect();
        let mut totals = texts.as_ref().map(|text| vec![LEXICON.pseudocount; text.keys.len()]);
        let mut example_of_sentence = texts.as_ref().map(|text| vec![None; text.sentences.len()]);
        for (at, example) in examples.iter().enumerate() {
            for side in Side::BOTH {
                example_of_sentence[side][example.bead.sentences[side].clone()].fill(Some(at));
                let counts = example.keys[side].iter().zip(&example.occurrences[side]);
                counts.for_each(|(&key, count)| totals[side][key as usize] += count);
            }
        }
        let (mut table, slots) = cooccurrences(&examples, seeds);
        for _ in 0..LEXICON.iterations as usize {
            examples.par_iter_mut().zip(&slots).for_each(|(example, slots)| {
                example.link(texts, seeds, &totals, |cell| table[slots[cell] as usize]);
            });
            table.iter_mut().for_each(|pair| pair.links = 0.0);
            for (example, slots) in examples.iter().zip(&slots) {
                slots.iter().zip(&example.links).for_each(|(&slot, link)| table[slot as usize].links += link);
            }
        }
        let links = Both::in_parallel(|side| {
            let mut cells = Vec::new();
            for (key, row) in (0..).zip(seeds[side].rows()) {
                cells.extend(row.iter().map(|(other, seed)| (key, other, LEXICON.pseudocount * seed)));
            }
            let cell = |pair: &Cooccurrence| {
                (pair.keys[side], pair.keys[side.other()], pair.links + LEXICON.pseudocount * pair.seeds[side])
            };
            let counts = |cell: &(u32, u32, f32)| cell.2 > LEXICON.min_probability * (totals[side][cell.0 as usize] - 1.0);
            cells.extend(table.iter().map(cell).filter(counts));
            SparseRows::from_cells(seeds[side].height(), seeds[side].width(), cells)
        });
        Lexicon { links, totals, examples, example_of_sentence }
    }

    /// The keys that may translate one of a sentence's, with their probabilities by all other sentences.
    pub fn translations(&self, side: Side, sentence: usize, key: u32) -> impl Iterator<Item = (u32, f32)> {
        let example = self.example_of_sentence[side][sentence].map(|at| &self.examples[at]);
        let own = example.and_then(|example| Some((example, example.keys[side].binary_search(&key).ok()?)));
        let total = self.totals[side][key as usize] - own.map_or(0.0, |(example, at)| example.occurrences[side][at]);
        let own_links = move |other: u32| {
            let (example, at) = own?;
            let places = Both::new(at, example.keys[side.other()].binary_search(&other).ok()?);
            Some(example.links[example.cell(if side == Side::Source { places } else { places.swapped() })])
        };
        let row = self.links[side].row(key as usize).iter();
        let row = row.map(move |(other, links)| (other, (links - own_links(other).unwrap_or(0.0)) / total));
        row.filter(|&(_, probability)| probability > LEXICON.min_probability)
    }

    /// Source key × target key: the probability that each is the other's translation.
    pub fn mutual(&self) -> SparseRows {
        let links = &self.links.source;
        SparseRows::build(links.height(), links.width(), |source, sums| {
            for (target, links) in links.row(source).iter() {
                sums.add(target, links / self.totals.source[source].max(self.totals.target[target as usize]));
            }
        })
    }
}

/// The likely beads of a usual size, or an even sample if they have too many pairs of words.
fn chosen<'a>(texts: &Both<Text>, path: &'a [Bead]) -> Vec<&'a Bead> {
    let cells = |bead: &Bead| Side::BOTH.map(|side| texts[side].positions(&bead.sentences[side]).len()).iter().product();
    let is_usable = |bead: &&Bead| {
        bead.is_paired() && bead.probability > LEXICON.min_bead_probability && (1..=LEXICON.max_bead_cells as usize).contains(&cells(bead))
    };
    let usable: Vec<&Bead> = path.iter().filter(is_usable).collect();
    let total: usize = usable.iter().map(|bead| cells(bead)).sum();
    evenly_spaced(&usable, usable.len().min(usable.len() * LEXICON.max_cells as usize / total.max(1)))
}

/// The table of all pairs of keys that share an example, and the place there of each example's cells.
fn cooccurrences(examples: &[Example], seeds: &Both<SparseRows>) -> (Vec<Cooccurrence>, Vec<Vec<u32>>) {
    let (mut table, mut places) = (Vec::new(), HashMap::default());
    let mut place = |keys: Both<u32>| {
        *places.entry(keys).or_insert_with(|| {
            let seeds = Both::from_fn(|side| seeds[side].row(keys[side] as usize).get(keys[side.other()]));
            table.push(Cooccurrence { keys, seeds, links: 0.0 });
            table.len() as u32 - 1
        })
    };
    let slots = |Example { keys, .. }: &Example| {
        let pairs = keys.source.iter().flat_map(|&source| keys.target.iter().map(move |&to| Both::new(source, to)));
        pairs.map(&mut place).collect()
    };
    let slots = examples.iter().map(slots).collect();
    (table, slots)
}

impl Example {
    fn new(texts: &Both<Text>, bead: &Bead) -> Example {
        let running = Both::from_fn(|side| &texts[side].words[texts[side].positions(&bead.sentences[side])]);
        let mut keys = running.map(<[u32]>::to_vec);
        let (mut words, mut occurrences): (Both<Vec<usize>>, Both<Vec<f32>>) = Default::default();
        for side in Side::BOTH {
            keys[side].sort_unstable();
            occurrences[side] = keys[side].chunk_by(u32::eq).map(|same| same.len() as f32 * bead.probability).collect();
            keys[side].dedup();
            words[side] = running[side].iter().map(|key| keys[side].partition_point(|other| other < key)).collect();
        }
        let links = vec![0.0; keys.source.len() * keys.target.len()];
        Example { bead: bead.clone(), keys, words, occurrences, links }
    }

    fn cell(&self, places: Both<usize>) -> usize {
        places.source * self.keys.target.len() + places.target
    }

    /// The E step. Sinkhorn's scaling lets each word have at most one link, so the words that are known leave the
    /// unknown ones to each other.
    fn link(
        &mut self,
        texts: &Both<Text>,
        seeds: &Both<SparseRows>,
        totals: &Both<Vec<f32>>,
        pair: impl Fn(usize) -> Cooccurrence,
    ) {
        let unseeded = Both::from_fn(|side| {
            self.keys[side].iter().map(|&key| 1.0 - seeds[side].row(key as usize).sum()).collect::<Vec<_>>()
        });
        let lift = |cell: usize| {
            let (pair, places) = (pair(cell), Both::new(cell / self.keys.target.len(), cell % self.keys.target.len()));
            let links = (pair.links - self.links[cell]).max(0.0);
            let lift = |side: Side| {
                let by_chance = texts[side.other()].frequencies[pair.keys[side.other()] as usize];
                let prior = pair.seeds[side] / by_chance + unseeded[side][places[side]];
                (links / by_chance + LEXICON.pseudocount * prior)
                    / (totals[side][pair.keys[side] as usize] - self.occurrences[side][places[side]])
            };
            (lift(Side::Source) * lift(Side::Target)).sqrt()
        };
        let lifts: Vec<f32> = (0..self.links.len()).map(lift).collect();
        let (sizes, mut cells, mut weights) = (self.words.as_ref().map(|words| words.len() as f32), Vec::new(), Vec::new());
        let size = (sizes.source * sizes.target).sqrt();
        for (i, &source) in self.words.source.iter().enumerate() {
            for (j, &target) in self.words.target.iter().enumerate() {
                let cell = self.cell(Both::new(source, target));
                let distance = (i as f32 + 0.5) / sizes.source - (j as f32 + 0.5) / sizes.target;
                cells.push(cell);
                weights.push(lifts[cell] * nearness(distance, size.powf(WORDS.width_power)) / size);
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
    for _ in 0..LEXICON.scalings as usize {
        let mut sums = vec![LEXICON.unlinked_weight; width];
        for (factor, row) in rows.iter_mut().zip(weights.chunks(width)) {
            *factor = 1.0 / (LEXICON.unlinked_weight + bicorp_math::dot(row, &columns));
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += *factor * weight);
        }
        columns = sums.into_iter().map(f32::recip).collect();
    }
    (rows, columns)
}
