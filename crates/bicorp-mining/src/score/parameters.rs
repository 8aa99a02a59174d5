//! The numbers of `score` that were chosen by trial.

pub(super) struct Training {
    /// Longer "sentences" are rejected unread.
    pub max_words: usize,
    /// Pairs to learn from, spread over the input. More add time and little accuracy.
    pub max_pairs: usize,
    /// Each round learns from the pairs that the last one accepted. Little changes after the third.
    pub rounds: usize,
    /// Folds of cross-fitting. Each pair is assessed by a lexicon that lacks its fold, so small inputs get more.
    pub folds: usize,
    pub folds_when_large: usize,
    pub large_pairs: usize,
    /// Accepted pairs that are damaged in each way to train the classifier.
    pub max_examples: usize,
    /// Sources given a wrong target, to estimate how many real pairs are wrong.
    pub max_decoys: usize,
}

pub(super) const TRAINING: Training = Training {
    max_words: 250,
    max_pairs: 30_000,
    rounds: 3,
    folds: 8,
    folds_when_large: 4,
    large_pairs: 5000,
    max_examples: 1500,
    max_decoys: 500,
};

pub(super) struct Languages {
    /// Sentences and dictionary entries that the character models learn from.
    pub max_texts: usize,
    /// The entries used however few the sentences. Otherwise there is one for each, since text matters more.
    pub min_entries: usize,
    /// If stop words call all but this share of the pairs foreign, they are not believed.
    pub min_trusted_share: f32,
    /// The least spread of the cost per letter, which repetitive text would make too small.
    pub min_spread: f32,
    /// The words that the detector needs where no model backs it.
    pub min_detector_words: usize,
    /// With fewer sentences, a model cannot say what is usual.
    pub min_texts: usize,
    /// Fits of the models, each without the pairs that the last one rejected.
    pub passes: usize,
    /// The weight, in counts, of the next shorter context.
    pub smoothing: f32,
    /// The most that one character may cost, in nats, so that one odd symbol decides nothing.
    pub max_character_cost: f32,
    /// The most that one word may count for either language, in nats.
    pub max_word_llr: f32,
    /// A side is in the other side's language if its words favour that by so much in all, and on average.
    pub other_language_llr: f32,
    pub other_language_word_llr: f32,
    /// The sides are swapped if each favours the other's language by so much.
    pub swapped_llr: f32,
    /// Fewer letters than this do not show a third language.
    pub min_letters: usize,
    /// Beyond this many letters, a longer text's cost per letter varies no less: the topic matters more.
    pub topic_letters: f32,
    /// Standard deviations above the usual cost at which a text is foreign: by that alone, if the detector
    /// is sure of another language, and if it only leans to one.
    pub outlier: f32,
    pub outlier_if_sure: f32,
    pub outlier_if_likely: f32,
    /// The detector's confidence that counts as leaning.
    pub likely: f32,
}

pub(super) const LANGUAGES: Languages = Languages {
    max_texts: 5000,
    min_entries: 200,
    min_trusted_share: 0.35,
    min_spread: 1.0,
    min_detector_words: 6,
    min_texts: 10,
    passes: 3,
    smoothing: 6.0,
    max_character_cost: 9.0,
    max_word_llr: 4.0,
    other_language_llr: 10.0,
    other_language_word_llr: 1.5,
    swapped_llr: 2.0,
    min_letters: 12,
    topic_letters: 100.0,
    outlier: 6.0,
    outlier_if_sure: 2.0,
    outlier_if_likely: 3.5,
    likely: 0.5,
};

pub(super) struct Numbers {
    /// Numbers up to this are often written as words.
    pub max_spelt_out: f64,
    /// A unit counts for a number if it is among so many words after it: "2 to 4 inches".
    pub unit_reach: usize,
    /// How far a converted measure may be rounded, as a log₁₀ ratio.
    pub rounding: f64,
}

pub(super) const NUMBERS: Numbers = Numbers { max_spelt_out: 20.0, unit_reach: 3, rounding: 0.09 };

pub(super) struct Words {
    /// A word's first letters are a second key, which its other forms share.
    pub prefix_letters: usize,
    /// Spelling similarity is worth nothing up to this.
    pub min_similarity: f32,
    /// The likelihood ratio of a rare word that is spelt the same on both sides.
    pub same_spelling_lift: f32,
    /// Taken off each count of co-occurrences and of links, since the first may be chance.
    pub discount: f32,
    /// The least Dice coefficient of two keys that may be linked, and how many each key may choose from.
    pub min_association: f32,
    pub candidates: usize,
    /// What an entry of the dictionary, or the same spelling, adds to that coefficient.
    pub seed_association: f32,
    /// The share of the coefficient that a link from one end of a pair to the other loses.
    pub distortion: f32,
    /// The dictionary counts as so many occurrences of a word, of which it translates this share.
    pub dictionary_count: f32,
    pub dictionary_recall: f32,
    /// Longer phrases of the dictionary say little of their words.
    pub max_phrase_words: usize,
    /// Occurrences with no link that every key is given, so that rare keys promise little.
    pub unlinked_count: f32,
    /// The translations kept of each key.
    pub translations: usize,
    /// Words added to a corpus's size, so that nothing is frequent in a tiny one.
    pub unseen_words: f32,
    /// The most that one word may count for a pair, in nats.
    pub max_llr: f32,
}

pub(super) const WORDS: Words = Words {
    prefix_letters: 4,
    min_similarity: 0.6,
    same_spelling_lift: 50.0,
    discount: 0.7,
    min_association: 0.04,
    candidates: 10,
    seed_association: 0.4,
    distortion: 0.6,
    dictionary_count: 3.0,
    dictionary_recall: 0.8,
    max_phrase_words: 3,
    unlinked_count: 0.7,
    translations: 32,
    unseen_words: 500.0,
    max_llr: 4.0,
};

pub(super) struct Lengths {
    /// The log ratio of the lengths of a pair of n words varies by spread × √(1/n + 1/long_words).
    pub spread: f32,
    pub long_words: f32,
    /// The pairs that this spread counts as, beside those of the input, and the range that they can move it in.
    pub prior_pairs: f32,
    pub min_spread: f32,
    pub max_spread: f32,
    /// The standard deviation of the log ratio among wrong pairs.
    pub misaligned_deviation: f32,
    /// Its mean and standard deviation where part of a side is missing or added.
    pub partial_mean: f32,
    pub partial_deviation: f32,
}

pub(super) const LENGTHS: Lengths = Lengths {
    spread: 0.55,
    long_words: 30.0,
    prior_pairs: 10.0,
    min_spread: 0.25,
    max_spread: 1.0,
    misaligned_deviation: 0.6,
    partial_mean: 0.7,
    partial_deviation: 0.33,
};

pub(super) struct Classifier {
    /// The untrained classifier's weight for the words' log-likelihood ratio. Words are not independent.
    pub llr_weight: f32,
    /// Its log-odds for and against a cut, by whether only that side lacks its final punctuation.
    pub open_end: [f32; 2],
    /// Its log-odds for and against an addition, by whether that side has more sentences.
    pub extra_sentence: [f32; 2],
    /// With so many accepted pairs, the trained and the untrained classifier count alike.
    pub half_trust_pairs: f32,
    /// With fewer, none is trained.
    pub min_pairs: usize,
    pub l2_penalty: f64,
    /// A wrong pair that is kept does more harm than a sound one that is lost. The priors of damage are no lower
    /// than this, so that a clean bitext's few faults are still found.
    pub min_prior: f32,
    /// The priors start as so many pairs, of which this share has each kind of damage.
    pub prior_pairs: f32,
    pub initial_prior: f32,
    pub em_steps: usize,
    /// What a translated word's log-likelihood ratio exceeds. Runs of words below it count as untranslated.
    pub translated_llr: f32,
    /// The weight of the prior in a mean over links, as of a link with this log-likelihood ratio.
    pub prior_link_llr: f32,
}

pub(super) const CLASSIFIER: Classifier = Classifier {
    llr_weight: 0.7,
    open_end: [2.5, -1.5],
    extra_sentence: [2.5, -3.0],
    half_trust_pairs: 60.0,
    min_pairs: 15,
    l2_penalty: 2.0,
    min_prior: 0.01,
    prior_pairs: 4.0,
    initial_prior: 0.04,
    em_steps: 30,
    translated_llr: 0.4,
    prior_link_llr: 4.0,
};

pub(super) struct Synthesis {
    /// The share of its words that a side keeps when it is cut.
    pub kept_share: std::ops::Range<f32>,
    /// How often a cut keeps the final punctuation, and an addition comes first, so that no one sign is relied on.
    pub variant_rate: f64,
    /// How often the wrong or added text is that of the neighbouring pair, which is the hardest to tell.
    pub neighbour_rate: f64,
}

pub(super) const SYNTHESIS: Synthesis =
    Synthesis { kept_share: 0.3..0.7, variant_rate: 0.25, neighbour_rate: 0.8 };
