//! The tuned numbers of saved models.

use crate::sentences::store::BackgroundLimits;

/// The words that a model keeps besides those of its training pairs. Rarer ones are as good as new, and the
/// file stays within some megabytes.
pub(crate) const LIMITS: BackgroundLimits =
    BackgroundLimits { terms: 60_000, numbers: 2000, contrasts: 50_000 };

/// The pairs that the classifier and the likelihood ratio are fitted to.
pub(crate) struct Sample {
    /// The true pairs. More cost time and add little.
    pub true_pairs: usize,
    /// The wrong pairs that are drawn at random. They show the scores that decide in a small batch.
    pub random_pairs: usize,
}

pub(crate) const SAMPLE: Sample = Sample { true_pairs: 3000, random_pairs: 60_000 };

/// The saved classifier.
pub(crate) struct Shrinkage {
    /// The weight of the translation model's own score in it. The trained weights tell near misses better, but
    /// hold less well on new topics.
    pub score_share: f32,
}

pub(crate) const SHRINKAGE: Shrinkage = Shrinkage { score_share: 0.5 };

/// The likelihood ratio of a score.
pub(crate) struct Ratio {
    /// The factor between the ratios of two knots.
    pub step: f32,
    /// The L2 penalty of each knot's regression, which keeps it finite where no scores overlap.
    pub l2_penalty: f64,
    /// The log ratio rises no faster with the score than its prior does. Mining accepts the easy pairs, on topics
    /// that the model knows, which makes it look steeper than it is on new text.
    pub max_slope: f32,
    /// Nor does it rise more slowly above the last knot.
    pub min_slope: f32,
    /// With no pairs, the log ratio is this multiple of the score: half of √n at a typical length n, since
    /// words are not independent evidence.
    pub prior_slope: f32,
    /// The true pairs that this prior counts as.
    pub prior_pairs: f32,
}

pub(crate) const RATIO: Ratio =
    Ratio { step: 8.0, l2_penalty: 0.1, max_slope: 2.2, min_slope: 1.0, prior_slope: 2.2, prior_pairs: 10.0 };

/// The search of new text.
pub(crate) struct Search {
    /// With no more pairs of sentences than this, all are scored.
    pub max_exhaustive: usize,
    /// The queries whose candidates are held at once.
    pub queries_at_once: usize,
    /// A candidate is dropped if its log ratio is this far below ln(sentences a side), where it cannot matter.
    pub max_shortfall: f32,
    /// Comes off every log ratio. New text tends to have fewer topics than the training text, so its wrong pairs
    /// are more alike.
    pub topic_discount: f32,
    /// Corpora seem swapped if each has this many times more words of the model's other language.
    pub swapped_ratio: f32,
}

pub(crate) const SEARCH: Search = Search {
    max_exhaustive: 40_000,
    queries_at_once: 50_000,
    max_shortfall: 10.0,
    topic_discount: 0.5,
    swapped_ratio: 2.0,
};

/// The posterior of the candidates.
pub(crate) struct Posterior {
    /// Each is a step of belief propagation and one of EM.
    pub steps: usize,
    /// The weak beta prior on the share of paired sentences: a, which is below 1 since many texts have no pair.
    pub prior_paired: f64,
    /// Its b.
    pub prior_unpaired: f64,
}

pub(crate) const POSTERIOR: Posterior = Posterior { steps: 40, prior_paired: 0.25, prior_unpaired: 1.0 };
