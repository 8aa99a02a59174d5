//! The tuned numbers of the default sentence miner, by step. Log-likelihood ratios (LLR) are in nats.

use std::ops::RangeInclusive;

use crate::calibration::DecoyModel;
use crate::matching::{Imputed, MatchingParameters};

/// Which sentences and pairs take no part.
pub(crate) struct Filter {
    /// A longer text is no sentence, and linking its words takes quadratic time.
    pub max_words: usize,
    /// A sentence in the wrong language is a copy of a partner that has this share of its words.
    pub copy_overlap: f64,
}

pub(crate) const FILTER: Filter = Filter { max_words: 250, copy_overlap: 2.0 / 3.0 };

/// Word kinds, subwords and unigram frequencies.
pub(crate) struct Vocabulary {
    /// A term above this relative frequency is a function word, whether or not a stop list has it.
    pub function_word_frequency: f32,
    /// It must also exceed this count, since every word of a tiny corpus is frequent.
    pub function_word_count: f32,
    /// The letters of a stem that make its subword.
    pub stem_prefix: usize,
    /// The same where there is no stemmer: fewer, so that endings fall off.
    pub word_prefix: usize,
    /// Added to the corpus size in a relative frequency, so that a word of a tiny corpus is still rare.
    pub smoothing_words: f32,
    /// The same for stop words and marks, which are common in any corpus.
    pub smoothing_words_if_common: f32,
}

pub(crate) const VOCABULARY: Vocabulary = Vocabulary {
    function_word_frequency: 0.004,
    function_word_count: 100.0,
    stem_prefix: 5,
    word_prefix: 4,
    smoothing_words: 3000.0,
    smoothing_words_if_common: 100.0,
};

/// Minimal pairs of sentences, and the word conflicts that follow from them.
pub(crate) struct Contrasts {
    /// The distinct words of a sentence in a minimal pair. Shorter sentences are alike by chance.
    pub sentence_words: RangeInclusive<usize>,
    /// A slot that more words can fill, such as a name's, makes no contrast.
    pub max_alternatives: usize,
    /// The translation probability from which a word counts as a translation.
    pub min_probability: f32,
    /// Two words conflict only if their own translation probability is below this share of the contrasting
    /// word's.
    pub conflict_ratio: f32,
}

pub(crate) const CONTRASTS: Contrasts =
    Contrasts { sentence_words: 4..=40, max_alternatives: 30, min_probability: 0.1, conflict_ratio: 0.5 };

/// The seed lexicon.
pub(crate) struct Seeds {
    /// Even a word's only listed translation is used in no more than this share of cases.
    pub max_probability: f32,
    /// The weight that a link between two words passes on to their subwords.
    pub subword_weight: f32,
}

pub(crate) const SEEDS: Seeds = Seeds { max_probability: 0.7, subword_weight: 0.4 };

/// Competitive linking in the training pairs.
pub(crate) struct Linking {
    /// Keys with no seed link must co-occur in this many pairs, since any two words may meet once.
    pub min_cooccurrences: f32,
    /// Their G²/2 must also exceed this.
    pub min_association: f32,
    /// The weight of a seed link's score beside G²/2.
    pub seed_weight: f32,
    /// The weight of the diagonal prior: enough to break ties in any language pair.
    pub monotonicity: f32,
}

pub(crate) const LINKING: Linking =
    Linking { min_cooccurrences: 2.0, min_association: 4.0, seed_weight: 2.0, monotonicity: 0.35 };

/// The lexicon that is estimated from seeds and link counts.
pub(crate) struct Lexicon {
    /// The occurrences that a seed probability counts as.
    pub seed_pseudocount: f32,
    /// A link with a lower seed probability has its count discounted by one.
    pub min_seed_probability: f32,
    /// Weaker links are pruned: they are evidence only in the shortest sentences.
    pub min_lift: f32,
    /// Two terms enter the induced dictionary when linked in this many pairs.
    pub min_entry_links: f32,
    /// The least weight of such an entry, which keeps out chance links of frequent words.
    pub min_entry_weight: f32,
}

pub(crate) const LEXICON: Lexicon = Lexicon {
    seed_pseudocount: 2.0,
    min_seed_probability: 0.05,
    min_lift: 5.0,
    min_entry_links: 3.0,
    min_entry_weight: 0.15,
};

/// The translation model's priors and their re-estimation.
pub(crate) struct ModelPriors {
    /// EM steps in one round. They are few, since every round fits again.
    pub em_steps: usize,
    /// Most linked words are within this share of a sentence from the diagonal.
    pub diagonal_width: f32,
    /// Scales the support from a word that has a better partner, as in a compound or a phrase.
    pub shared_support: f32,
    /// The prior share of links that follow the diagonal.
    pub monotonicity: f32,
    /// Only links with more lift re-estimate that share, since position alone chose the weak ones.
    pub reliable_lift: f32,
    /// Words are binned at these bounds by the probability that the lexicon has their translation.
    pub coverage_bounds: [f32; 3],
    /// For each bin, the prior probability that a word is aligned in a true translation.
    pub aligned_by_bin: [f32; 4],
    /// Caps that probability, so that no one missing word rules a pair out.
    pub max_aligned: f32,
    /// The observations that the prior of a word class, or of monotonicity, counts as.
    pub class_pseudocount: f32,
    /// The observations that a class's rate counts as in the estimate for one word.
    pub word_pseudocount: f32,
    /// A rarer word takes its class's rate, so that a pair cannot excuse its own unaligned words.
    pub min_occurrences: f32,
    /// The sentence length that IDF, seed scores and length deviations are measured against.
    pub typical_words: f32,
    /// Caps IDF, so that one rare word does not decide a sentence's coverage.
    pub max_idf: f32,
}

pub(crate) const MODEL: ModelPriors = ModelPriors {
    em_steps: 2,
    diagonal_width: 0.3,
    shared_support: 0.1,
    monotonicity: 0.5,
    reliable_lift: 200.0,
    coverage_bounds: [0.03, 0.2, 0.45],
    aligned_by_bin: [0.05, 0.2, 0.4, 0.6],
    max_aligned: 0.99,
    class_pseudocount: 20.0,
    word_pseudocount: 6.0,
    min_occurrences: 4.0,
    typical_words: 20.0,
    max_idf: 6.0,
};

/// The length model.
pub(crate) struct Lengths {
    /// The prior mean absolute deviation of the log length ratio.
    pub prior_deviation: f32,
    /// The training pairs that the priors count as.
    pub prior_pairs: f32,
    /// The exponent of the power-law tail, which is heavy since some translations add or drop a clause.
    pub tail_power: f32,
    /// The scale of that tail, in mean deviations.
    pub tail_scale: f32,
    /// Retrieval looks this many deviations to either side of the expected length.
    pub search_deviations: f32,
    /// It never looks less far than this, in log length.
    pub min_search_radius: f32,
}

pub(crate) const LENGTHS: Lengths = Lengths {
    prior_deviation: 0.3,
    prior_pairs: 10.0,
    tail_power: 3.0,
    tail_scale: 2.5,
    search_deviations: 4.0,
    min_search_radius: 0.5,
};

/// Candidate retrieval.
pub(crate) struct Retrieval {
    /// The candidates of each query.
    pub candidates: usize,
    /// The postings that a query reads, which bounds its time.
    pub postings_budget: RangeInclusive<usize>,
    /// Between those bounds it reads one for this many sentences, as rare words have more postings there.
    pub sentences_per_posting: usize,
    /// Past this many postings, one shared word alone makes no candidate.
    pub rare_postings: usize,
    /// A key is looked up if a translation is this many times likelier than other sentences to have it.
    pub min_odds: f32,
    /// The score that a sentence loses at the edge of the length window.
    pub length_penalty: f32,
    /// A sentence loses this share of its words' null costs, so that long ones do not match everything.
    pub null_cost_weight: f32,
    /// Two documents that share a translation have all their sentences compared, up to this many pairs.
    pub max_pairs_in_documents: usize,
}

pub(crate) const RETRIEVAL: Retrieval = Retrieval {
    candidates: 8,
    postings_budget: 1500..=8000,
    sentences_per_posting: 12,
    rare_postings: 500,
    min_odds: 1.7,
    length_penalty: 3.0,
    null_cost_weight: 0.25,
    max_pairs_in_documents: 900,
};

/// The search in large corpora.
pub(crate) struct Shortlist {
    /// Its least size. A side with no more sentences is searched in full.
    pub min_pairs: usize,
    /// It grows with the accepted pairs, so that most of it stays wrong and the translations never outgrow it.
    pub per_accepted: usize,
    /// Its size in the first round, which only has to find the first training pairs.
    pub first_pairs: usize,
    /// The shares of the usual postings that a query reads, in the first round and in later ones.
    pub postings_shares: (f32, f32),
    /// The model is taken to be new when the accepted pairs have grown by this factor.
    pub growth_to_renew: f32,
    /// A new model draws the shortlist from this many times as many of each sweep's best pairs.
    pub rescored: f32,
    /// Under an old one, a sentence keeps this many of its candidates: a match, a decoy and that one's runners-up.
    pub kept_candidates: u8,
    /// While few pairs are accepted, the second sweep waits until this round, as the model improves at little cost.
    pub latest_second_sweep: usize,
    /// There is a further sweep only if the accepted pairs have grown by this factor, and the model with them.
    pub growth_to_sweep_again: usize,
    /// It is at least this many rounds after the last.
    pub sweep_gap: usize,
    /// The most candidates that a sweep classifies for each sentence. It keeps only the best.
    pub sweep_candidates: usize,
    /// Bounds the memory of a sweep.
    pub queries_at_once: usize,
}

pub(crate) const SHORTLIST: Shortlist = Shortlist {
    min_pairs: 12_000,
    per_accepted: 3,
    first_pairs: 6000,
    postings_shares: (0.3, 0.6),
    growth_to_renew: 1.25,
    rescored: 1.5,
    kept_candidates: 6,
    latest_second_sweep: 3,
    growth_to_sweep_again: 2,
    sweep_gap: 2,
    sweep_candidates: 5,
    queries_at_once: 200_000,
};

/// The deeper search of the most promising sentences.
pub(crate) struct Focus {
    /// Among fewer sentences, any query reads at least half the postings that their number calls for, and a deeper
    /// search finds no more.
    pub min_sentences: usize,
    /// One sentence in so many takes part.
    pub one_in: usize,
    /// The multiple of the usual postings that its query reads.
    pub postings_share: f32,
    /// Added to a word's counts, so that one that is rare says little.
    pub pseudocount: f32,
}

pub(crate) const FOCUS: Focus = Focus {
    min_sentences: 2 * *RETRIEVAL.postings_budget.end() * RETRIEVAL.sentences_per_posting,
    one_in: 16,
    postings_share: 3.0,
    pseudocount: 0.5,
};

/// Feature extraction.
pub(crate) struct FeatureLimits {
    /// Caps one word's LLR, since related sentences share rare words too.
    pub max_word_llr: f32,
    /// The lower cap, which a word of middling frequency reaches.
    pub max_common_llr: f32,
    /// A word with a higher IDF is rare.
    pub common_idf: f32,
    /// A conflict all but rules a pair out, and must keep it from the training pairs before the classifier
    /// has learnt that.
    pub conflict_penalty: f32,
    /// Above this, each side has a number that the other lacks.
    pub replaced_number: f32,
    /// What that takes off the score of a template's pair: about all that a translation has over chance.
    pub sibling_penalty: f32,
    /// The support that ends a gap of unaligned words, and at which a link counts as a half.
    pub firm_support: f32,
    /// A link continues the one before if it is within this many words of it on both sides.
    pub max_run_step: usize,
}

pub(crate) const FEATURES: FeatureLimits = FeatureLimits {
    max_word_llr: 7.0,
    max_common_llr: 2.5,
    common_idf: 6.5,
    conflict_penalty: 20.0,
    replaced_number: 0.9,
    sibling_penalty: 8.0,
    firm_support: 3.0,
    max_run_step: 2,
};

/// The classifier's training set.
pub(crate) struct Training {
    /// With fewer positives, the translation model's own score is the safer one.
    pub min_positives: usize,
    /// With so many training pairs of distinctive text, the examples come from that alone.
    pub min_distinctive: usize,
    /// More positives cost time and add little.
    pub max_positives: usize,
    /// The likeliest share of the accepted pairs that are positives. The rest hold most of the errors.
    pub positive_share: f32,
    /// The hard negatives for each positive, from the best wrong candidates.
    pub hard_per_positive: usize,
    /// The runners-up on each side of a positive that are hard negatives too.
    pub runners_up: u8,
    /// The negatives that are sampled from the other candidates.
    pub easy_negatives: usize,
    /// The L2 penalty on the standardised weights, in a small corpus.
    pub l2_penalty: f64,
    /// The sentences a side between which training grows more cautious.
    pub caution: RangeInclusive<usize>,
}

pub(crate) const CLASSIFIER: Training = Training {
    min_positives: 30,
    min_distinctive: 100,
    max_positives: 2000,
    positive_share: 0.9,
    hard_per_positive: 4,
    runners_up: 3,
    easy_negatives: 1000,
    l2_penalty: 3.0,
    caution: 10_000..=70_000,
};

/// Mutual-best matching.
pub(crate) const MATCHING: MatchingParameters = MatchingParameters {
    runners_up: 4,
    // Below 1, since a score is itself a likelihood ratio.
    runner_up_weight: 0.5,
    imputed: Imputed::Quantile(0.3),
    scale: 1.0,
    // The best of many wrong pairs leads the second by about this factor.
    decoys: DecoyModel { stretch: 1.35, max_near_misses: 1.0 },
};

/// The evidence of other translations between the same two documents.
pub(crate) struct DocumentPrior {
    /// Added to each cell, so that the likelihood ratio stays near 1 until there is evidence.
    pub pseudocount: f32,
}

pub(crate) const DOCUMENT_PRIOR: DocumentPrior = DocumentPrior { pseudocount: 5.0 };

/// Self-training.
pub(crate) struct Rounds {
    /// The least where corpora are searched in full, so that each side searches twice with a trained model. Rounds
    /// are cheap there, and an early small change may be chance, while near misses are still being shed.
    pub min_in_full: usize,
    /// Bounds the time of a loop that keeps gaining a little.
    pub max_rounds: usize,
    /// The loop has converged when the expected number of pairs changes by no more than this share.
    pub min_gain: f32,
    /// The loop has drifted when it loses this share of the likelier half of the last round's pairs.
    pub max_loss: f32,
    /// More training pairs cost time and add little.
    pub max_training_pairs: usize,
    /// The loop has collapsed when the expected pairs fall below this share of a trained round's.
    pub collapse: f32,
}

pub(crate) const ROUNDS: Rounds = Rounds {
    min_in_full: 5,
    max_rounds: 10,
    min_gain: 0.03,
    max_loss: 0.15,
    max_training_pairs: 20_000,
    collapse: 0.5,
};

/// The choice of a round's training pairs.
pub(crate) struct TrainingPairs {
    /// The most that an untrained model is trusted to have found.
    pub first_pairs: usize,
    /// The most that their number is multiplied by in a round.
    pub growth: usize,
    /// The most from one template, whose siblings are the likeliest to be paired wrongly.
    pub per_template: usize,
    /// With fewer accepted pairs, the best of the other matches are trained on too.
    pub few_pairs: usize,
    /// The training pairs in that case.
    pub tentative_pairs: usize,
    /// They are at most one in this many matches, so that a small corpus does not train on noise.
    pub tentative_one_in: usize,
}

pub(crate) const TRAINING_SET: TrainingPairs = TrainingPairs {
    first_pairs: 500,
    growth: 4,
    per_template: 3,
    few_pairs: 250,
    tentative_pairs: 400,
    tentative_one_in: 6,
};

/// Sentence alignment around the matches.
pub(crate) struct Alignment {
    /// A match above this probability is an anchor.
    pub anchor_probability: f32,
    /// An anchor continues a chain that ends at most this many sentences before it.
    pub max_anchor_step: usize,
    /// The sentences that the search band reaches past the anchors.
    pub band: usize,
    /// Scales a bead's LLR down, since its words are not independent evidence.
    pub llr_scale: f32,
    /// Sentences of one story share words without being translations. This comes off each score where anchors
    /// are sparsest.
    pub max_sparsity_penalty: f32,
    /// The anchor density of parallel text, at which that penalty has fallen to 0.
    pub parallel_density: f32,
    /// The log-odds of a bead after another, at an anchor density of a half.
    pub continue_log_odds: f32,
    /// The log-odds of a bead with no anchor after a gap.
    pub open_log_odds: f32,
    /// Sentences are merged only around a 1:1 pair with a higher LLR, which saves time.
    pub min_llr_to_merge: f64,
    /// A less likely bead leaves its sentences to the matches.
    pub min_posterior: f32,
}

pub(crate) const ALIGNMENT: Alignment = Alignment {
    anchor_probability: 0.5,
    max_anchor_step: 12,
    band: 2,
    llr_scale: 0.7,
    max_sparsity_penalty: 1.5,
    parallel_density: 0.7,
    continue_log_odds: 1.0,
    open_log_odds: -3.0,
    min_llr_to_merge: -2.0,
    min_posterior: 0.4,
};

/// The candidates that a result keeps, for a later cut and for fragments.
pub(crate) struct Output {
    /// Every pair with this probability is kept.
    pub min_probability: f32,
    /// So are this many of the next best.
    pub further_pairs: usize,
    /// A pair looks like a translation if it has this many links between words, and they cover this share of
    /// each side's characters. Function words and spaces make up much of the rest.
    pub convincing: (usize, f32),
}

pub(crate) const OUTPUT: Output = Output { min_probability: 0.01, further_pairs: 500, convincing: (4, 0.55) };

/// Mining further documents.
pub(crate) struct Further {
    /// The width of a band of margins that have one probability.
    pub margin_step: f32,
    /// A margin this far past all that were seen is certain: it is about what a translation has over chance.
    pub margin_reach: f32,
    /// The old sentence of a less likely match is not worth a search of its own.
    pub min_promising: f32,
}

pub(crate) const FURTHER: Further = Further { margin_step: 0.25, margin_reach: 5.0, min_promising: 0.01 };
