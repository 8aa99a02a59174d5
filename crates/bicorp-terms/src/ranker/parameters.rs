//! The numbers that were chosen by trial for the default method. Its prior weights are in `priors.rs`.

/// The default ranker's two rounds.
pub(crate) struct Induction {
    /// The most frequent source words, which the first round translates and on which hubness is measured.
    pub frequent_words: usize,
    /// The translations of a word that the first round passes to the second.
    pub translations_per_word: usize,
    /// An induced pair joins the seed lexicon above this probability.
    pub min_seed_probability: f32,
    /// What being in the dictionary adds to a candidate's log-odds.
    pub listed_log_odds: f32,
    /// How well a dictionary pair translates a part of a term, when the corpora do not support it.
    pub listed_strength: f32,
    /// A candidate is a fragment of a longer one if it is nested there in this much more of its occurrences
    /// than the query is in any longer term.
    pub min_fragment_nesting: f32,
}

pub(crate) const INDUCTION: Induction = Induction {
    frequent_words: 3000,
    translations_per_word: 5,
    min_seed_probability: 0.4,
    listed_log_odds: 3.5,
    listed_strength: 0.5,
    min_fragment_nesting: 0.5,
};

/// How many candidates each source of evidence puts on a query's shortlist.
pub(crate) struct Retrieval {
    pub by_context: usize,
    pub by_spelling: usize,
    pub by_composition: usize,
    pub by_parallel_sentences: usize,
}

pub(crate) const RETRIEVAL: Retrieval =
    Retrieval { by_context: 60, by_spelling: 12, by_composition: 40, by_parallel_sentences: 10 };

/// The features from context vectors.
pub(crate) struct ContextFeatures {
    /// The wide window shows a word's topic, and the narrow one what it combines with.
    pub wide_radius: usize,
    pub narrow_radius: usize,
    /// Only frequent candidates get vectors: those of the rest are noise, and most of the work.
    pub min_frequency: usize,
    pub max_candidates: usize,
    /// The k of CSLS: a word's hubness is its mean cosine with this many nearest neighbours.
    pub csls_neighbours: usize,
    /// Added to a vector's squared length: about what a few strongly associated context words give.
    pub shrinkage: f32,
    /// Cosines differ by about a tenth, and a feature should vary by about 1.
    pub cosine_scale: f32,
    /// The frequency at which a word's vector counts half.
    pub half_reliable_frequency: f32,
}

pub(crate) const CONTEXT: ContextFeatures = ContextFeatures {
    wide_radius: 12,
    narrow_radius: 2,
    min_frequency: 3,
    max_candidates: 50_000,
    csls_neighbours: 10,
    shrinkage: 4.0,
    cosine_scale: 10.0,
    half_reliable_frequency: 20.0,
};

/// Function-word profiles.
pub(crate) struct FunctionWords {
    /// This many of a corpus's most frequent terms are taken for its function words.
    pub count: usize,
    /// The ridge penalty of the map between the languages, in training pairs' worth of evidence.
    pub ridge: f32,
}

pub(crate) const FUNCTION_WORDS: FunctionWords = FunctionWords { count: 46, ridge: 3.0 };

/// The features from spelling.
pub(crate) struct SpellingFeatures {
    /// The words that are kept for each n-gram. One that more words have says little.
    pub max_postings: usize,
    /// Unrelated words are seldom more similar than this,
    pub chance_similarity: f32,
    /// or share a longer prefix.
    pub chance_prefix: f32,
    /// The letters of a suffix.
    pub suffix_letters: usize,
    /// The common prefix that two words need for the rest to be a suffix change.
    pub min_root_letters: usize,
    /// The entries that any two suffixes are taken to have by chance.
    pub suffix_smoothing: f32,
}

pub(crate) const SPELLING: SpellingFeatures = SpellingFeatures {
    max_postings: 3000,
    chance_similarity: 0.6,
    chance_prefix: 2.0,
    suffix_letters: 2,
    min_root_letters: 4,
    suffix_smoothing: 2.0,
};

/// Compound splitting and compositional translation.
pub(crate) struct CompositionFeatures {
    /// The shortest half of a compound: three Latin letters, or one Chinese character.
    pub min_half_bytes: usize,
    /// The longest linking element, like the `s` of `Leistungskurve`.
    pub max_linking_letters: usize,
    /// Longer words are noise, and are not split.
    pub max_compound_bytes: usize,
    /// Favours the frequent among candidates with the same parts.
    pub frequency_weight: f32,
    /// The vote of a multi-word entry whose other words are not all aligned.
    pub ambiguous_vote: f32,
}

pub(crate) const COMPOSITION: CompositionFeatures = CompositionFeatures {
    min_half_bytes: 3,
    max_linking_letters: 2,
    max_compound_bytes: 80,
    frequency_weight: 0.03,
    ambiguous_vote: 0.25,
};

/// The features from parallel sentences.
pub(crate) struct ParallelFeatures {
    /// The number of sentence pairs at which the evidence counts half.
    pub half_reliable_pairs: f32,
}

pub(crate) const PARALLEL: ParallelFeatures = ParallelFeatures { half_reliable_pairs: 1.5 };

/// Fitting the ranker's weights on the dictionary.
pub(crate) struct Training {
    /// The most words, and the most phrases. More no longer move the weights.
    pub max_examples: usize,
    /// Rarer entries are mostly used in senses that the other corpus lacks.
    pub min_frequency: usize,
    /// A precision from fewer entries would be chance.
    pub min_held_out: usize,
    /// The L2 penalty on the distance from the prior weights: for words, and for phrases, which are fewer.
    pub penalties: [f64; 2],
    /// The L2 penalty when the prior weights themselves are fitted. A weaker one overfits the rare features.
    pub from_scratch_penalty: f64,
}

pub(crate) const TRAINING: Training = Training {
    max_examples: 1500,
    min_frequency: 3,
    min_held_out: 30,
    penalties: [1.0, 4.0],
    from_scratch_penalty: 1.0,
};
