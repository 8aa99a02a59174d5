//! Finds multi-word dictionary entries in running text.

use bicorp_math::kept;
use bicorp_text::Token;
use foldhash::HashMap;

/// The filter has 2 to this power bits: few enough for the cache, and enough for a large dictionary.
const FILTER_BITS: u32 = 20;

/// A trie of term sequences. Node `t` is the sequence of term `t` alone; longer ones come after the terms.
pub(crate) struct PhraseTrie {
    next: HashMap<(u32, Token), u32>,
    /// A Bloom filter with two bits for each of the keys of `next`, which saves nearly all look-ups that would fail.
    filter: Vec<u64>,
    /// The phrase that ends at each node.
    phrases: Vec<Option<u32>>,
}

impl PhraseTrie {
    pub fn new(terms: usize) -> PhraseTrie {
        PhraseTrie {
            next: HashMap::default(),
            filter: vec![0; (1 << FILTER_BITS) / 64],
            phrases: vec![None; terms],
        }
    }

    /// Adds a sequence of two terms or more, under the number `phrase`.
    pub fn insert(&mut self, terms: &[Token], phrase: u32) {
        let mut node = terms[0].id() as u32;
        for &term in &terms[1..] {
            let (word, bits) = filter_bits(node, term);
            self.filter[word] |= bits;
            node = *self.next.entry((node, term)).or_insert_with(|| {
                self.phrases.push(None);
                self.phrases.len() as u32 - 1
            });
        }
        self.phrases[node as usize] = Some(phrase);
    }

    /// Calls `found` with the positions and number of every phrase in a text, overlapping ones too.
    pub fn find(&self, terms: &[Token], mut found: impl FnMut(std::ops::Range<usize>, u32)) {
        let pairs = terms.windows(2).enumerate();
        for start in kept(pairs.map(|(start, two)| (start, self.may_follow(two[0].id() as u32, two[1])))) {
            let mut node = terms[start].id() as u32;
            for (last, &term) in terms.iter().enumerate().skip(start + 1) {
                if !self.may_follow(node, term) {
                    break;
                }
                let Some(&longer) = self.next.get(&(node, term)) else { break };
                node = longer;
                if let Some(phrase) = self.phrases[node as usize] {
                    found(start..last + 1, phrase);
                }
            }
        }
    }

    #[inline]
    fn may_follow(&self, node: u32, term: Token) -> bool {
        let (word, bits) = filter_bits(node, term);
        self.filter[word] & bits == bits
    }
}

/// A word of the filter and two bits of it, by Fibonacci hashing.
#[inline]
fn filter_bits(node: u32, term: Token) -> (usize, u64) {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = (u64::from(node) << 32 | term.id() as u64).wrapping_mul(GOLDEN_RATIO);
    let (first, second) = (hash >> (u64::BITS - FILTER_BITS), hash >> u32::BITS);
    (first as usize / 64, 1 << (first % 64) | 1 << (second % 64))
}
