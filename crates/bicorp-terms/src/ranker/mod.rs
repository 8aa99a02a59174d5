//! The default method: a conditional logit model over all features, trained on the dictionary's own entries.
//!
//! No feature of an expression depends on its own entry, so every entry is a training example without being
//! taken out of the dictionary. A first round translates the frequent words, and a second uses that induced
//! lexicon as well as the dictionary.
//!
//! | File | Job |
//! |---|---|
//! | `lexicon.rs` | The translation probabilities that a round starts from |
//! | `features/` | Each query's shortlist of candidates, and their features |
//! | `priors.rs`, `fit_priors.rs` | The weights before training, and how they are fitted |
//! | `train.rs` | The training set, the fit and its cross-validation |
//! | `fragments.rs` | Moves probability from a fragment to the term that contains it |

mod features;
mod fit_priors;
mod fragments;
mod lexicon;
mod parameters;
mod priors;
mod train;

use bicorp_base::Progress;
use bicorp_math::choice::probabilities;
use bicorp_math::{Scored, Top, dot};
use foldhash::HashSet;
use rayon::prelude::*;

use self::features::vector::{Shortlist, Weights};
use self::features::{FeatureExtractor, FeatureIndex};
#[doc(hidden)]
pub use self::fit_priors::fit_prior_weights;
use self::fragments::complete_fragments;
use self::lexicon::TranslationProbability;
pub use self::train::{HeldOut, Trial};
use self::train::{Prior, TrainingSet};
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::INDUCTION;

/// Queries whose shortlists are held in memory at a time.
const BATCH: usize = 2048;

/// The `count` likeliest candidates of each query with their probabilities, and the precision to expect.
pub(crate) fn rank(
    problem: &Problem,
    queries: &[Expression],
    count: usize,
    progress: &dyn Progress,
) -> (Vec<Vec<Scored>>, HeldOut) {
    progress.begin("Translating terms", 3);
    let (ranker, priors) = (Ranker::new(problem), Prior::built_in());
    progress.advance(1);

    let lexicon = ranker.induce_lexicon(queries, &priors);
    progress.advance(1);

    let extractor = FeatureExtractor::new(&ranker.index, &lexicon);
    let (weights, held_out) = ranker.training_set.fit_and_validate(&extractor, &priors);
    let lists = map_scored(&extractor, queries, &weights, |query, candidates, scores| {
        let mut confidences = confidences(problem, query, candidates, scores);
        complete_fragments(&ranker.index, query, candidates, &mut confidences);
        Top::of(count, candidates.iter().copied().zip(confidences))
    });
    progress.advance(1);
    (lists, held_out)
}

/// What both rounds share.
struct Ranker<'a> {
    /// The most frequent source words.
    frequent: Vec<Expression>,
    training_set: TrainingSet,
    index: FeatureIndex<'a>,
}

impl<'a> Ranker<'a> {
    fn new(problem: &'a Problem) -> Ranker<'a> {
        let words = problem.sides.source.words();
        let frequent = words[..words.len().min(INDUCTION.frequent_words)].to_vec();
        let (training_set, index) =
            rayon::join(|| TrainingSet::new(problem, &words), || FeatureIndex::new(problem, &frequent));
        Ranker { frequent, training_set, index }
    }

    /// The first round. It translates the frequent words and the parts of the queries and training phrases;
    /// other words keep the dictionary's translations.
    fn induce_lexicon(&self, queries: &[Expression], priors: &[Prior; 2]) -> Vec<TranslationProbability> {
        let problem = self.index.problem;
        let mut lexicon = TranslationProbability::from_dictionary(problem);
        let extractor = FeatureExtractor::new(&self.index, &lexicon);
        let weights = self.training_set.fit(&extractor, priors);

        let frequent = self.frequent.iter().map(|word| &word.lemmas[..]);
        let keys = frequent.chain(self.training_set.phrases.iter().chain(queries).flat_map(parts));
        let mut seen = HashSet::default();
        let sources: Vec<Expression> =
            keys.filter(|&key| seen.insert(key)).map(|key| problem.sides.source.find(key)).collect();
        let induced = map_scored(&extractor, &sources, &weights, |source, candidates, scores| {
            best_translations(problem, source, candidates, scores)
        });
        lexicon.retain(|translation| !seen.contains(&translation.source[..]));
        lexicon.extend(induced.into_iter().flatten());
        lexicon
    }
}

/// An expression's words and, if it has more than two, its bigrams.
fn parts(expression: &Expression) -> impl Iterator<Item = &[u32]> {
    expression.lemmas.chunks(1).chain(expression.lemmas.windows(2).filter(|_| expression.lemmas.len() > 2))
}

/// Calls `read` with each query, its candidates and their log-odds by the corpora alone.
fn map_scored<T: Send>(
    extractor: &FeatureExtractor,
    queries: &[Expression],
    weights: &Weights,
    read: impl Fn(&Expression, &[usize], &[f32]) -> T + Sync,
) -> Vec<T> {
    let problem = extractor.index.problem;
    let of_query = |(query, list): (&Expression, Shortlist)| {
        let weights = &weights[usize::from(query.is_phrase())];
        let scores: Vec<f32> = list.features.iter().map(|features| dot(features, weights)).collect();
        read(query, &list.candidates, &scores)
    };
    let of_batch = |batch: &[Expression]| -> Vec<_> {
        let lists = extractor.shortlists(batch, |query| problem.listed(&query.lemmas).unwrap_or_default());
        batch.par_iter().zip(lists).map(of_query).collect()
    };
    queries.chunks(BATCH).flat_map(of_batch).collect()
}

/// The best candidates by the sum of their probabilities with and without the dictionary.
fn best_translations(
    problem: &Problem,
    source: &Expression,
    candidates: &[usize],
    scores: &[f32],
) -> Vec<TranslationProbability> {
    let (with_dictionary, by_corpora) =
        (confidences(problem, source, candidates, scores), probabilities(scores));
    let sums = by_corpora.iter().zip(&with_dictionary).map(|(a, b)| a + b);
    let translation = |Scored { index, .. }| TranslationProbability {
        source: source.lemmas.clone(),
        candidate: candidates[index],
        probability: with_dictionary[index],
        corpus_probability: by_corpora[index],
    };
    Top::of(INDUCTION.translations_per_word, sums.enumerate()).into_iter().map(translation).collect()
}

/// The probability of each candidate, with a bonus for those that the dictionary lists.
fn confidences(problem: &Problem, query: &Expression, candidates: &[usize], scores: &[f32]) -> Vec<f32> {
    let listed = problem.listed(&query.lemmas).unwrap_or_default();
    let with_bonus =
        |(id, score): (&usize, &f32)| score + INDUCTION.listed_log_odds * f32::from(listed.contains(id));
    probabilities(&candidates.iter().zip(scores).map(with_bonus).collect::<Vec<_>>())
}
