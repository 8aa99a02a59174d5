//! The translations of words, learnt from the beads of an alignment by EM with the seeds as a prior.
//!
//! p(t | s) = (links of s and t + k × seed) / (occurrences of s + k), where k is the pseudocount. A sentence's own
//! bead is always left out of these counts. Otherwise a wrong bead would link its words and so confirm itself, and
//! nothing could safely be learnt from a short text.

use bicorp_base::{Both, Side};
use bicorp_math::{SparseRows, evenly_spaced};
use foldhash::HashMap;
use rayon::prelude::*;

use super::example::{Cooccurrence, Example};
use super::lattice::Bead;
use super::parameters::LEXICON;
use super::text::Text;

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
        let mut examples: Vec<Example> =
            chosen(texts, path).par_iter().map(|bead| Example::new(texts, bead)).collect();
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
        for _ in 0..LEXICON.iterations {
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
                (
                    pair.keys[side],
                    pair.keys[side.other()],
                    pair.links + LEXICON.pseudocount * pair.seeds[side],
                )
            };
            // One occurrence less, since `translations` leaves a sentence's own out.
            let may_be_likely = |&(key, _, links): &(u32, u32, f32)| {
                links > LEXICON.min_probability * (totals[side][key as usize] - 1.0)
            };
            cells.extend(table.iter().map(cell).filter(may_be_likely));
            SparseRows::from_cells(seeds[side].height(), seeds[side].width(), cells)
        });
        Lexicon { links, totals, examples, example_of_sentence }
    }

    /// The keys that may translate one of a sentence's, with their probabilities by all other sentences.
    pub fn translations(&self, side: Side, sentence: usize, key: u32) -> impl Iterator<Item = (u32, f32)> {
        let example = self.example_of_sentence[side][sentence].map(|at| &self.examples[at]);
        let own = example.and_then(|example| Some((example, example.keys[side].binary_search(&key).ok()?)));
        let total =
            self.totals[side][key as usize] - own.map_or(0.0, |(example, at)| example.occurrences[side][at]);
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
    let cells = |bead: &Bead| {
        Side::BOTH.map(|side| texts[side].positions(&bead.sentences[side]).len()).iter().product()
    };
    let is_usable = |bead: &&Bead| {
        bead.is_paired()
            && bead.probability > LEXICON.min_bead_probability
            && (1..=LEXICON.max_bead_cells).contains(&cells(bead))
    };
    let usable: Vec<&Bead> = path.iter().filter(is_usable).collect();
    let total: usize = usable.iter().map(|bead| cells(bead)).sum();
    evenly_spaced(&usable, usable.len().min(usable.len() * LEXICON.max_cells / total.max(1)))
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
        let pairs =
            keys.source.iter().flat_map(|&source| keys.target.iter().map(move |&to| Both::new(source, to)));
        pairs.map(&mut place).collect()
    };
    let slots = examples.iter().map(slots).collect();
    (table, slots)
}
