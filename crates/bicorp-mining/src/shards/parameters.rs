//! The tuned numbers of mining in shards.

use bicorp_base::Both;
use serde::{Deserialize, Serialize};

/// What is paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Sentences,
    Documents,
}

/// How much one step holds. Each of these takes some hundreds of megabytes.
pub struct Sizes {
    /// The text of a shard.
    pub shard_bytes: usize,
    /// The words that are sent to a partition. An item's are sent once for each of its search words.
    pub partition_words: usize,
    /// The sentences a side that are mined in memory with no sweep.
    pub whole_sentences: usize,
    /// The matched sentences of a part. Their rivals and neighbours make it some times as large.
    pub part_sentences: usize,
    /// The fewest matches of a part. Fewer could not calibrate themselves.
    pub min_part_matches: usize,
}

pub const SIZES: Sizes = Sizes {
    shard_bytes: 32 << 20,
    partition_words: 60_000_000,
    whole_sentences: 60_000,
    part_sentences: 30_000,
    min_part_matches: 200,
};

/// The words that a sweep knows.
pub(super) struct Words {
    /// Each side's commonest spellings. A sentence with a rarer one is found by its other words.
    pub spellings: usize,
    /// Counts are scaled down to this total, so that sums of them fit in 32 bits.
    pub max_tokens: u64,
    /// A link to a subword stands for links to so many of its commonest words.
    pub words_per_subword: usize,
    /// The likeliest translations of a word that are kept.
    pub translations: usize,
    /// A document is known by so many of its most distinctive words.
    pub of_a_document: usize,
}

pub(super) const WORDS: Words = Words {
    spellings: 500_000,
    max_tokens: 1 << 30,
    words_per_subword: 4,
    translations: 12,
    of_a_document: 60,
};

/// The search in a sweep.
pub(super) struct Sweep {
    /// The search words of an item. A source item has more, since it must guess which translation was used.
    pub search_words: Both<usize>,
    /// The index entries that a source item reads for one search word, which bounds its time.
    pub postings: usize,
    /// The target items that it then scores in full, and those of them that it keeps.
    pub scored: usize,
    pub kept: usize,
    /// The weight of what speaks against a translation: words left over, a change of order, and the length.
    pub strictness: f32,
}

impl Unit {
    pub(super) fn sweep(self) -> Sweep {
        let sentences =
            Sweep { search_words: Both::new(8, 4), postings: 300, scored: 4, kept: 2, strictness: 1.0 };
        match self {
            Unit::Sentences => sentences,
            // Documents that tell one story need not translate each other.
            Unit::Documents => Sweep { search_words: Both::new(24, 12), strictness: 0.1, ..sentences },
        }
    }

    /// The partitions for items that have so many `words` in all.
    pub fn partitions(self, words: Both<usize>) -> usize {
        let copies = self.sweep().search_words;
        (words.source * copies.source + words.target * copies.target).div_ceil(SIZES.partition_words).max(1)
    }
}

/// The quick score.
pub(super) struct Score {
    /// Caps one word's log-likelihood ratio, since related sentences share rare words too.
    pub max_word_llr: f32,
    /// A link on the diagonal gains so much, and loses so much for each sentence length away from it.
    pub diagonal_gain: f32,
    pub diagonal_slope: f32,
    /// It loses no more than this, since some words do move far.
    pub max_displacement_cost: f32,
}

pub(super) const SCORE: Score =
    Score { max_word_llr: 7.0, diagonal_gain: 0.9, diagonal_slope: 5.0, max_displacement_cost: 1.6 };

/// The choice of the shortlist.
pub(super) struct Selection {
    /// An item's next best partners. A match's margin is measured against them.
    pub rivals: usize,
    /// The weight of their mean score. Formulaic text scores high with many partners, and would fill the shortlist.
    pub rival_weight: f32,
    /// Those of them that go into its part, where they show what a wrong pair scores.
    pub rivals_in_part: usize,
    /// So do so many sentences before and after it, which may belong to the same translation.
    pub neighbours: usize,
    /// Consecutive source items go to one part in runs of this length, so that neighbours stay together.
    pub run: u32,
    /// Margins are counted in so many steps to the unit.
    pub steps: f32,
    /// The shortlist is long enough if at most one in so many of its matches is accepted.
    pub per_accepted: usize,
    /// Otherwise it grows by this factor.
    pub growth: usize,
}

pub(super) const SELECTION: Selection = Selection {
    rivals: 3,
    rival_weight: 0.8,
    rivals_in_part: 2,
    neighbours: 2,
    run: 16,
    steps: 200.0,
    per_accepted: 3,
    growth: 4,
};
