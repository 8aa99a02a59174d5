//! The numbers that were chosen by trial for the default method. Its prior weights are in `priors.rs`.

/// The first round, and what it passes on.
pub(crate) struct Induction {
    /// The most frequent source words, which the first round translates and on which hubness is measured.
    pub frequent_words: usize,
    /// The translations of a word that the first round passes to the second.
    pub translations_per_word: usize,
    /// An induced pair joins the seed lexicon above this probability.
    pub min_seed_probability: f32,
    /// The context vectors are made again if this share of the translated tokens owes its translation to the first
    /// round. Less hardly changes a result, and it takes a third of the fit's time.
    pub min_coverage_gain: f32,
    /// A project stores the induced translations that are this likely.
    pub min_shown_probability: f32,
    /// What being in the dictionary adds to a candidate's log-odds.
    pub listed_log_odds: f32,
    /// How well a dictionary pair translates a part of a term, when the corpora do not support it.
    pub listed_strength: f32,
}

pub(crate) const INDUCTION: Induction = Induction {
    frequent_words: 2000,
    translations_per_word: 5,
    min_seed_probability: 0.4,
    min_coverage_gain: 0.1,
    min_shown_probability: 0.1,
    listed_log_odds: 3.5,
    listed_strength: 0.5,
};

/// Candidates that are only a part of the translation.
pub(crate) struct Fragments {
    /// A candidate is a fragment of a longer one if it is nested there in this much more of its occurrences
    /// than the query is in any longer term.
    pub min_nesting: f32,
    /// A longer candidate completes one that leaves a word out if it accounts for the words this well,
    pub min_wholeness: f32,
    /// and the query is at most this many times as frequent. `turbine éolienne` is too rare to complete `éolienne`.
    pub max_frequency_ratio: f32,
    /// Its probability grows by at most this factor, since a very unlikely one is a chance run of words.
    pub max_gain: f32,
    /// The highest probability of a part that nothing completes. It may be right, as `gare` is for
    /// `railway station`, but someone should look.
    pub max_probability: f32,
    /// A candidate with a word too many gives way to the one without it, unless it is this many times as frequent.
    pub max_rarity: usize,
}

pub(crate) const FRAGMENTS: Fragments = Fragments {
    min_nesting: 0.6,
    min_wholeness: 0.6,
    max_frequency_ratio: 10.0,
    max_gain: 20.0,
    max_probability: 0.45,
    max_rarity: 2,
};

/// How many candidates each source of evidence puts on a query's shortlist.
pub(crate) struct Retrieval {
    pub by_context: usize,
    pub by_spelling: usize,
    pub by_composition: usize,
    pub by_parallel_sentences: usize,
}

pub(crate) const RETRIEVAL: Retrieval =
    Retrieval { by_context: 60, by_spelling: 12, by_composition: 25, by_parallel_sentences: 8 };

/// The same for the first round and for the parts of a term, where only the likely candidates matter.
pub(crate) const FIRST_RETRIEVAL: Retrieval =
    Retrieval { by_context: 8, by_spelling: 3, by_composition: 6, by_parallel_sentences: 4 };

/// One kind of context vector.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// The words on each side.
    pub radius: usize,
    /// Whether stop words are context words. If not, they take no room either.
    pub stop_words: bool,
    /// The occurrences that are sampled, and the largest entries that are kept. More barely change a cosine.
    pub occurrences: usize,
    pub entries: usize,
}

/// The features from context vectors.
pub(crate) struct ContextFeatures {
    /// The wide window shows a word's topic, and the narrow one what it combines with.
    pub wide: Window,
    pub narrow: Window,
    /// The vectors of rarer candidates are noise.
    pub min_frequency: usize,
    /// A search looks among the most frequent candidates: one for each this many tokens, within bounds.
    pub tokens_per_pooled: usize,
    pub min_pool: usize,
    pub max_pool: u16,
    /// The largest entries of a vector, which are all that a search reads.
    pub searched_entries: usize,
    /// The nearest by cosine, of which CSLS then chooses.
    pub searched: usize,
    /// The candidates of the pool whose hubness stands for that of the rarer ones.
    pub rarest: usize,
    /// A context word's weaker translations are senses that the corpora do not use.
    pub min_transfer: f32,
    /// The k of CSLS: a word's hubness is its mean cosine with this many nearest neighbours.
    pub csls_neighbours: usize,
    /// The same for a query, whose shortlist may have few.
    pub query_neighbours: usize,
    /// Added to a vector's squared length: about what a few strongly associated context words give.
    pub shrinkage: f32,
    /// Cosines differ by about a tenth, and a feature should vary by about 1.
    pub cosine_scale: f32,
    /// The frequency at which a word's vector counts half.
    pub half_reliable_frequency: f32,
}

pub(crate) const CONTEXT: ContextFeatures = ContextFeatures {
    wide: Window { radius: 12, stop_words: false, occurrences: 2500, entries: 800 },
    narrow: Window { radius: 2, stop_words: true, occurrences: 1000, entries: 200 },
    min_frequency: 3,
    tokens_per_pooled: 125,
    min_pool: 10_000,
    max_pool: 50_000,
    searched_entries: 120,
    searched: 250,
    rarest: 200,
    min_transfer: 0.1,
    csls_neighbours: 10,
    query_neighbours: 6,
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
    /// The occurrences that are sampled.
    pub occurrences: usize,
}

pub(crate) const FUNCTION_WORDS: FunctionWords = FunctionWords { count: 46, ridge: 3.0, occurrences: 100 };

/// The features from an expression's neighbours.
pub(crate) struct TermhoodFeatures {
    /// The occurrences that are sampled, and the words that are read on each side.
    pub occurrences: usize,
    pub radius: usize,
    /// A word is foreign if its spelling is this many times as frequent in the other corpus.
    pub foreign_ratio: f32,
    /// The share of the dictionary's phrases at which a linking word counts as half usual,
    pub half_usual_share: f32,
    /// and the number of phrases at which that counts half.
    pub half_reliable_phrases: f32,
}

pub(crate) const TERMHOOD: TermhoodFeatures = TermhoodFeatures {
    occurrences: 30,
    radius: 3,
    foreign_ratio: 8.0,
    half_usual_share: 0.05,
    half_reliable_phrases: 20.0,
};

/// The features from spelling.
pub(crate) struct SpellingFeatures {
    /// The words that are kept for each n-gram. One that more words have says little.
    pub max_postings: usize,
    /// Unrelated words are seldom more similar than this,
    pub chance_similarity: f32,
    /// or share a longer prefix.
    pub chance_prefix: f32,
    /// Words are cognates from this share of the way between chance and the same spelling.
    pub sure_cognate: f32,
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
    sure_cognate: 0.25,
    suffix_letters: 2,
    min_root_letters: 4,
    suffix_smoothing: 2.0,
};

/// Compound splitting and compositional translation.
pub(crate) struct CompositionFeatures {
    /// The shortest piece of a compound: this many letters of an alphabet, or one character of this many bytes.
    pub min_piece_letters: usize,
    pub min_piece_bytes: usize,
    /// The longest linking element, like the `s` of `Leistungskurve`.
    pub max_linking_letters: usize,
    /// Longer words are noise, and are not split.
    pub max_compound_bytes: usize,
    /// A word is covered if its pieces make up this share of it. The rest is linking elements and endings.
    pub whole_share: f32,
    /// Weaker translations of a part are chance, and from this strength a part counts as accounted for.
    pub min_strength: f32,
    pub sure_strength: f32,
    /// The strongest links between two terms, among which an alignment is searched for.
    pub max_links: usize,
    /// This many times as many candidates are aligned as go on the shortlist.
    pub retrieval_factor: usize,
    /// Favours the frequent among candidates with the same parts.
    pub frequency_weight: f32,
    /// The vote of a multi-word entry whose other words are not all aligned.
    pub ambiguous_vote: f32,
    /// The entries of the usual word order that each ending is taken to have.
    pub order_smoothing: f32,
}

pub(crate) const COMPOSITION: CompositionFeatures = CompositionFeatures {
    min_piece_letters: 3,
    min_piece_bytes: 3,
    max_linking_letters: 2,
    max_compound_bytes: 80,
    whole_share: 0.75,
    min_strength: 0.15,
    sure_strength: 0.5,
    max_links: 10,
    retrieval_factor: 4,
    frequency_weight: 0.03,
    ambiguous_vote: 0.25,
    order_smoothing: 2.0,
};

/// The features from frequency.
pub(crate) struct FrequencyFeatures {
    /// A word shares its uses among a few translations, so one may be rarer than it by this log-ratio.
    pub usual_log_ratio: f32,
}

pub(crate) const FREQUENCY: FrequencyFeatures = FrequencyFeatures { usual_log_ratio: 1.5 };

/// The features from parallel sentences.
pub(crate) struct ParallelFeatures {
    /// The number of sentence pairs at which the evidence counts half.
    pub half_reliable_pairs: f32,
}

pub(crate) const PARALLEL: ParallelFeatures = ParallelFeatures { half_reliable_pairs: 1.5 };

/// Fitting the ranker's weights on the dictionary.
pub(crate) struct Training {
    /// The most words, and the most phrases. With the priors to start from, more barely move the weights.
    pub max_examples: [usize; 2],
    /// The first round's weights are fitted on one in this many of the words.
    pub first_round_step: usize,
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
    max_examples: [600, 400],
    first_round_step: 3,
    min_frequency: 3,
    min_held_out: 30,
    penalties: [4.0, 10.0],
    from_scratch_penalty: 1.0,
};
