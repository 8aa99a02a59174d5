//! The tuned numbers of calibration, of the cut and of the reranker, which sentences and documents share.

/// The mixture model that turns scores into probabilities.
pub(crate) struct Calibration {
    /// A fixed number of EM steps, which are cheap on a histogram.
    pub em_steps: usize,
    /// The quantile of the decoys' scores that is the baseline. No translation scores below it.
    pub baseline_quantile: f64,
    /// The scores of pseudo-decoys, so that their density exists however few there are.
    pub prior_decoys: [f32; 5],
    /// The translations that the prior of the Gaussian counts as.
    pub prior_translations: f32,
    /// Its prior mean, above the baseline.
    pub prior_mean: f32,
    /// Its prior standard deviation.
    pub prior_deviation: f32,
    /// The kernel's bandwidth at the baseline.
    pub bandwidth: f32,
    /// Its growth for each unit of score, as decoys get scarce.
    pub bandwidth_growth: f32,
    /// Added to each decoy's weight, so that some remain when every sentence has a translation.
    pub min_decoy_weight: f32,
    /// The near misses are mixed with this many decoys of any sort, since a few prove little.
    pub near_miss_smoothing: f32,
    /// The share of the decoys' stretch that near misses get: one that wins is the best of several too.
    pub near_miss_stretch: f32,
    /// The bound on near misses outside templates, where they are far rarer.
    pub max_plain_near_misses: f32,
    /// The fitted tail holds this many decoys: enough to show their density, and not far more than there are
    /// translations in a corpus that is worth mining.
    pub fitted_decoys: usize,
    /// The decoys that templates, and other texts, must each have for the others to be calibrated apart.
    pub min_stratum: usize,
    /// The ordinary pairs that every word is given, in its confusability and in the prior from words.
    pub word_pseudocount: f32,
    /// The less confusable half is calibrated apart if it has under this share of the best `min_stratum` / 2 decoys.
    /// In text of one kind it has nearly half.
    pub max_share_of_best_decoys: f32,
}

pub(crate) const CALIBRATION: Calibration = Calibration {
    em_steps: 100,
    baseline_quantile: 0.1,
    prior_decoys: [-0.5, 0.0, 0.5, 1.0, 1.5],
    prior_translations: 5.0,
    prior_mean: 6.0,
    prior_deviation: 3.0,
    bandwidth: 0.15,
    bandwidth_growth: 0.05,
    min_decoy_weight: 0.02,
    near_miss_smoothing: 100.0,
    near_miss_stretch: 0.6,
    max_plain_near_misses: 0.3,
    fitted_decoys: 2000,
    min_stratum: 1200,
    word_pseudocount: 5.0,
    max_share_of_best_decoys: 0.2,
};

/// The prior from a match's words.
pub(crate) struct WordPrior {
    /// With fewer expected translations, or fewer decoys, words would tell by chance.
    pub min_pairs: f32,
    /// More matches to learn from cost time and add little.
    pub max_matches: usize,
    /// No prior makes a less likely match matter.
    pub min_probability: f32,
    /// The L2 penalty of its regression.
    pub l2_penalty: f64,
    /// Caps its log-likelihood ratio, so that a good translation is found on any subject.
    pub max_log_ratio: f32,
}

pub(crate) const WORD_PRIOR: WordPrior = WordPrior {
    min_pairs: 50.0,
    max_matches: 10_000,
    min_probability: 0.002,
    l2_penalty: 3.0,
    max_log_ratio: 3.0,
};

/// The least probability of an accepted pair.
pub(crate) struct CutLimits {
    /// At the best expected F1, however few pairs there are.
    pub min_probability: f32,
    /// At a given precision, as a share of it. Many certain pairs would otherwise pay for some that are
    /// certainly wrong.
    pub min_share_of_precision: f32,
}

pub(crate) const CUT: CutLimits = CutLimits { min_probability: 0.25, min_share_of_precision: 1.0 / 3.0 };

/// The embedding reranker.
pub(crate) struct Reranker {
    /// Likelier pairs are not encoded, which saves time.
    pub confident: f32,
    /// This many of them are encoded all the same, to show the margins of translations.
    pub confident_examples: usize,
    /// Below probability 0.5, this many pairs are encoded for each that lies above it, and at least so many in all.
    pub unlikely_per_likely: usize,
    pub min_unlikely: usize,
    /// The nearest texts that a margin is measured against, and the most that they are sought among.
    pub neighbours: usize,
    pub max_others: usize,
    /// Words miss loose translations, so no prior has lower odds.
    pub min_prior_odds: f32,
    /// Fewer pairs cannot show two components.
    pub min_pairs: usize,
    /// The EM steps that fit the mixture.
    pub em_steps: usize,
    /// A floor on the standard deviation, so that equal margins decide nothing.
    pub min_deviation: f32,
}

pub(crate) const RERANKER: Reranker = Reranker {
    confident: 0.998,
    confident_examples: 50,
    unlikely_per_likely: 2,
    min_unlikely: 100,
    neighbours: 10,
    max_others: 4000,
    min_prior_odds: 0.02,
    min_pairs: 10,
    em_steps: 30,
    min_deviation: 0.01,
};
