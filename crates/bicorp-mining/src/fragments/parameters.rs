//! The tuned numbers of fragment extraction.

/// The aligner's setting for partly parallel text.
pub(crate) struct Linking {
    /// The odds of the NULL word: here a word is as likely to have no counterpart as to have one.
    pub null_odds: f32,
}

pub(crate) const LINKING: Linking = Linking { null_odds: 1.0 };

/// The two-state HMM.
pub(crate) struct Chain {
    /// The prior probability of a missing, a guessed and an attested link, for a translated token and for an
    /// untranslated one.
    pub prior_emissions: [[f32; 3]; 2],
    /// The tokens that this prior counts as.
    pub prior_tokens: f32,
    /// The transition probability from translated to untranslated. It is fixed, since EM would shorten the
    /// stretches until they followed single words that the dictionary lacks.
    pub stop: f32,
    /// The transition probability back, which is fixed too.
    pub resume: f32,
    /// Only the emissions are learnt, so a few steps do.
    pub em_steps: usize,
}

pub(crate) const CHAIN: Chain = Chain {
    prior_emissions: [[0.2, 0.2, 0.6], [0.85, 0.1, 0.05]],
    prior_tokens: 20.0,
    stop: 1.0 / 25.0,
    resume: 1.0 / 8.0,
    em_steps: 10,
};

/// Fragments of the pairs that mining did not accept.
pub(crate) struct NearMisses {
    /// The most accepted pairs that are aligned along with the near misses, to train the lexicon and the
    /// translated state.
    pub max_parallel_pairs: usize,
    /// The default for the fewest attested content words. Near misses were chosen for having words in common,
    /// so one or two prove nothing.
    pub anchors: usize,
}

pub(crate) const NEAR_MISSES: NearMisses = NearMisses { max_parallel_pairs: 2000, anchors: 3 };
