//! The tuned numbers of learning from documents, by step.

use std::ops::RangeInclusive;

/// The first comparison, before anything is learnt.
pub(super) struct Names {
    /// The lengths of the beginnings of a skeleton that are keys. Shorter ones match by chance.
    pub lengths: RangeInclusive<usize>,
    /// A number has one key where a name has several.
    pub number_weight: f32,
    /// A corpus in which fewer spellings are capitalised does not mark its names so.
    pub min_capitalised: f32,
}

pub(super) const NAMES: Names = Names { lengths: 3..=6, number_weight: 2.0, min_capitalised: 0.05 };

/// The parts of words that are linked.
pub(super) struct Pieces {
    /// Their lengths in characters. Short ones join a word's forms, and long ones tell words apart.
    pub lengths: [usize; 4],
    /// A piece that is in a larger share of the documents tells none apart.
    pub max_share: f32,
}

pub(super) const PIECES: Pieces = Pieces { lengths: [3, 4, 6, 9], max_share: 0.25 };

/// What makes a beginning a prefix.
pub(super) struct PrefixTest {
    /// Its most characters, and the fewest that it leaves: shorter rests recur by chance.
    pub max_length: usize,
    pub min_rest: usize,
    /// The least number, and share, of its words whose rest is also found otherwise.
    pub min_words: usize,
    pub min_share: f32,
}

pub(super) const PREFIXES: PrefixTest =
    PrefixTest { max_length: 6, min_rest: 4, min_words: 20, min_share: 0.6 };

/// Competitive linking.
pub(super) struct Links {
    /// The heaviest columns of a document that take part, since an anchor costs the square of their number.
    pub max_columns: usize,
    /// The least G² of an association.
    pub min_strength: f32,
    /// The associations that are kept for each source column.
    pub associations: usize,
}

pub(super) const LINKS: Links = Links { max_columns: 300, min_strength: 8.0, associations: 8 };

pub(super) struct Rounds {
    /// With fewer distinct documents on a side, chance names and words did more harm than good.
    pub min_documents: usize,
    /// The share of the matches that each round takes as anchors. The first must be mostly right.
    pub anchor_shares: [f32; 4],
    /// After this many rounds, another needs the expected number of right matches to have grown by this factor.
    pub min_rounds: usize,
    pub min_growth: f32,
    /// Where few documents have a partner, no round takes more anchors than this for each match that is expected
    /// to be right, or than the first round's share.
    pub anchors_per_expected: f32,
    /// The most anchors that are learnt from, which bounds the cost.
    pub max_anchors: usize,
    /// More folds would let each lexicon see more anchors, for very little gain.
    pub folds: usize,
}

pub(super) const ROUNDS: Rounds = Rounds {
    min_documents: 50,
    anchor_shares: [0.3, 0.55, 0.75, 0.85],
    min_rounds: 2,
    min_growth: 1.01,
    anchors_per_expected: 2.0,
    max_anchors: 4000,
    folds: 4,
};

/// The weight of each cosine in the similarity.
pub(super) struct Weights {
    pub concepts: f32,
    pub names: f32,
    pub learnt: f32,
}

pub(super) const WEIGHTS: Weights = Weights { concepts: 0.4, names: 0.35, learnt: 0.85 };

/// The words that other tasks are given.
pub(super) struct LearntWords {
    /// The least probability of a match that teaches them.
    pub min_probability: f32,
    /// Below this weight, most links join words that only share a subject.
    pub min_weight: f32,
}

pub(super) const DICTIONARY: LearntWords = LearntWords { min_probability: 0.5, min_weight: 0.25 };
