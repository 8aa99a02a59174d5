//! An order of documents, terms and sides that depends only on what they hold.
//!
//! Samples, random starts, ties and the rounding of sums all follow positions. Work that takes its positions from
//! here gives the same result however the input was ordered.

use std::cmp::Reverse;

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusIndex, CorpusPair};
use bicorp_math::random::{sample_of, seeded};

#[derive(Clone)]
pub(crate) struct Order {
    pub sides: [Side; 2],
    /// Each side's documents, first to last.
    pub documents: Both<Vec<usize>>,
    pub terms: Both<TermOrder>,
}

/// A numbering of one side's terms.
#[derive(Clone)]
pub(crate) struct TermOrder {
    /// Each term's position.
    pub ranks: Vec<u32>,
    /// The term at each position.
    pub terms: Vec<usize>,
}

impl TermOrder {
    fn new(terms: Vec<usize>) -> TermOrder {
        let mut ranks = vec![0; terms.len()];
        (0..).zip(&terms).for_each(|(rank, &term)| ranks[term] = rank);
        TermOrder { ranks, terms }
    }
}

impl Order {
    /// The side with more documents comes first, and so do the terms that are in more documents, which keeps them
    /// together in the cache. All else goes by hashes, so documents are as good as shuffled.
    pub fn by_content(pair: &CorpusPair) -> Order {
        let Both { source, target } = Both::in_parallel(|side| sort(&pair.sides[side]));
        let rank = |side: &SortedSide| (side.documents.len(), side.hash);
        let sides = if rank(&source) >= rank(&target) { Side::BOTH } else { [Side::Target, Side::Source] };
        Order {
            sides,
            documents: Both::new(source.documents, target.documents),
            terms: Both::new(source.terms, target.terms),
        }
    }

    /// The order of the input.
    pub fn as_given(pair: &CorpusPair) -> Order {
        let terms = |index: &CorpusIndex| TermOrder::new(Vec::from_iter(0..index.counts.width()));
        Order {
            sides: Side::BOTH,
            documents: pair.sizes().map(|size| Vec::from_iter(0..size)),
            terms: pair.sides.as_ref().map(terms),
        }
    }

    /// The first side's value as `source`, and the second's as `target`. Doing it again undoes it.
    pub fn oriented<T>(&self, values: Both<T>) -> Both<T> {
        if self.sides == Side::BOTH { values } else { values.swapped() }
    }

    /// A stream of random numbers for each side.
    pub fn stream(&self, side: Side) -> u64 {
        u64::from(side != self.sides[0])
    }

    /// At most `count` of a side's documents, in this order.
    pub fn sample(&self, side: Side, count: usize, seed: u64) -> Vec<usize> {
        sample_of(&self.documents[side], count, &mut seeded(seed, self.stream(side.other())))
    }

    /// A value for each document of a side in the order of the input, from the same in this order.
    pub fn restored(&self, side: Side, values: &[usize]) -> Vec<usize> {
        let mut restored = vec![0; values.len()];
        self.documents[side].iter().zip(values).for_each(|(&document, &value)| restored[document] = value);
        restored
    }
}

/// A corpus's documents and terms in order, and a hash of all of it.
struct SortedSide {
    documents: Vec<usize>,
    terms: TermOrder,
    hash: u64,
}

fn sort(index: &CorpusIndex) -> SortedSide {
    let (terms, documents) = (&index.vocabulary().terms, index.documents());
    let term_hashes: Vec<u64> = terms.iter().map(|term| hash(&term.stem)).collect();
    let term_order = sorted(
        index
            .document_frequencies
            .iter()
            .zip(&term_hashes)
            .map(|(&frequency, &hash)| (Reverse(frequency), hash)),
        |term| &terms[term].stem,
    );
    let bag_hash = |document: usize| {
        let words = index.counts.row(document).iter();
        words
            .map(|(term, count)| term_hashes[term as usize].wrapping_mul(count as u64))
            .fold(0, u64::wrapping_add)
    };
    let hashes: Vec<u64> = (0..index.len()).map(bag_hash).collect();
    let text = |at: usize| (&documents[at].title, &documents[at].text, &documents[at].id);
    SortedSide {
        documents: sorted(hashes.iter(), text),
        terms: TermOrder::new(term_order),
        hash: hashes.iter().copied().fold(0, u64::wrapping_add),
    }
}

/// The positions of some keys, by ascending key.
fn sorted<K: Ord, T: Ord>(keys: impl Iterator<Item = K>, tie_break: impl Fn(usize) -> T) -> Vec<usize> {
    let mut keys: Vec<(K, usize)> = keys.zip(0..).collect();
    keys.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| tie_break(a.1).cmp(&tie_break(b.1))));
    keys.into_iter().map(|(_, position)| position).collect()
}

/// FNV-1a, which is the same on every machine. The final fold keeps sums of hashes from sharing its structure.
fn hash(text: &str) -> u64 {
    const OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let hash = text.bytes().fold(OFFSET, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME));
    (hash ^ hash >> 32).wrapping_mul(OFFSET)
}
