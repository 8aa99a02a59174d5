//! The default method: a conditional logit model over all features, trained on the dictionary's own entries.
//!
//! No feature of an expression depends on its own entry, so every entry is a training example without being
//! taken out of the dictionary. Fitting translates the frequent words in a first round, and that induced lexicon
//! then serves beside the dictionary. A term's answer does not depend on which other terms are asked.
//!
//! | File | Job |
//! |---|---|
//! | `term_ranker.rs` | The public value, which owns its corpora |
//! | `query.rs` | A term to translate |
//! | `induction.rs`, `lexicon.rs` | The first round, and the tables that are made of its translations |
//! | `pieces.rs` | The words inside compounds |
//! | `features/` | Each query's shortlist of candidates, and their features |
//! | `priors.rs`, `fit_priors.rs` | The weights before training, and how they are fitted |
//! | `train.rs` | The training set, the fit and its cross-validation |
//! | `fragments.rs` | Moves probability from a part of the translation to the whole |

mod features;
mod fit_priors;
mod fragments;
mod induction;
mod lexicon;
mod parameters;
mod pieces;
mod priors;
pub(crate) mod query;
mod term_ranker;
mod train;

use bicorp_base::Progress;
use bicorp_math::choice::probabilities;
use bicorp_math::{Scored, Top, dot, load_balanced};
use rayon::prelude::*;

use self::features::context::ContextSpace;
use self::features::vector::{Shortlist, Weights};
use self::features::{FeatureExtractor, FeatureIndex, Scratch};
#[doc(hidden)]
pub use self::fit_priors::fit_prior_weights;
use self::fragments::complete_fragments;
#[doc(hidden)]
pub use self::induction::InducedTranslation;
use self::lexicon::{Lexicon, TranslationProbability};
use self::parameters::{INDUCTION, RETRIEVAL, TRAINING};
use self::query::Query;
pub use self::term_ranker::TermRanker;
pub use self::train::{HeldOut, Trial};
use self::train::{Prior, TrainingSet, cross_validate};
use crate::index::expressions::Expression;
use crate::problem::Problem;

/// The two kinds of query, which have weights of their own.
const WORDS: usize = 0;
const PHRASES: usize = 1;

/// The method, fitted to one problem. Every call must be given that problem.
pub(crate) struct Ranker {
    index: FeatureIndex,
    space: ContextSpace,
    lexicon: Lexicon,
    weights: Weights,
    /// What the first round found.
    induced: Vec<TranslationProbability>,
    pub held_out: HeldOut,
}

impl Ranker {
    pub fn fit(problem: &Problem, progress: &dyn Progress) -> Ranker {
        let priors = Prior::built_in();
        progress.begin("Translating terms", 3);
        let (mut ranker, training_set) = Ranker::untrained(problem, &priors);
        progress.advance(1);
        ranker.first_round(problem, &training_set, &priors[WORDS]);
        progress.advance(1);

        // The words come first, since their weights translate the parts of the phrases.
        let [words, phrases] = [WORDS, PHRASES].map(|kind| {
            let examples = ranker.examples(problem, &training_set.sources[kind]);
            let prior = &priors[kind];
            let (weights, trial) = rayon::join(|| prior.fit(&examples), || cross_validate(&examples, prior));
            ranker.weights[kind] = weights;
            trial
        });
        ranker.held_out = HeldOut { words, phrases };
        progress.advance(1);
        ranker
    }

    /// The ranker that has the dictionary and the prior weights only.
    fn untrained(problem: &Problem, priors: &[Prior; 2]) -> (Ranker, TrainingSet) {
        let (words, seeds) = rayon::join(|| problem.sides.source.words(), || problem.seeds());
        let frequent = &words[..words.len().min(INDUCTION.frequent_words)];
        let (training_set, index) =
            rayon::join(|| TrainingSet::new(problem, &words), || FeatureIndex::new(problem, frequent, seeds));
        let lexicon = Lexicon::new(problem, &index, &[], &training_set.bigrams);
        let space = ContextSpace::new(problem, &lexicon.seeds, &index.frequent);
        let weights = priors.each_ref().map(|prior| prior.mean);
        let ranker =
            Ranker { index, space, lexicon, weights, induced: Vec::new(), held_out: HeldOut::default() };
        (ranker, training_set)
    }

    /// Translates the frequent words, and adds them to the lexicon.
    fn first_round(&mut self, problem: &Problem, training_set: &TrainingSet, prior: &Prior) {
        let sample: Vec<Expression> =
            training_set.sources[WORDS].iter().step_by(TRAINING.first_round_step).cloned().collect();
        self.weights[WORDS] = prior.fit(&self.examples(problem, &sample));
        self.induced = self.induce(problem);
        self.lexicon = Lexicon::new(problem, &self.index, &self.induced, &training_set.bigrams);
        if self.space.gain(problem, &self.lexicon.seeds) > INDUCTION.min_coverage_gain {
            self.space = ContextSpace::new(problem, &self.lexicon.seeds, &self.index.frequent);
        }
    }

    /// The `count` likeliest candidates of each query, with their probabilities.
    pub fn rank(&self, problem: &Problem, queries: &[Query], count: usize) -> Vec<Vec<Scored>> {
        self.map(problem, queries, |query, scratch| {
            let parts = self.translate_parts(problem, query, scratch);
            let list = self.extractor(problem).shortlist(query, &parts, query.listed, &RETRIEVAL, scratch);
            let mut confidences = confidences(query, &list, &self.scores(query, &list));
            complete_fragments(problem, &self.index, query, &list, &mut confidences);
            Top::of(count, list.candidates.into_iter().zip(confidences))
        })
    }

    fn extractor<'a>(&'a self, problem: &'a Problem) -> FeatureExtractor<'a> {
        FeatureExtractor { problem, index: &self.index, space: &self.space, lexicon: &self.lexicon }
    }

    /// Each candidate's log-odds by the corpora alone.
    fn scores(&self, query: &Query, list: &Shortlist) -> Vec<f32> {
        let weights = &self.weights[if query.is_phrase() { PHRASES } else { WORDS }];
        list.features.iter().map(|features| dot(features, weights)).collect()
    }

    /// Works through some items in parallel, with scratch space for each thread.
    fn map<T: Sync, U: Send>(
        &self,
        problem: &Problem,
        items: &[T],
        work: impl Fn(&T, &mut Scratch) -> U + Sync,
    ) -> Vec<U> {
        let scratch = || self.extractor(problem).scratch();
        load_balanced(items.par_iter()).map_init(scratch, |scratch, item| work(item, scratch)).collect()
    }
}

/// The probability of each candidate, with a bonus for those that the dictionary lists.
fn confidences(query: &Query, list: &Shortlist, scores: &[f32]) -> Vec<f32> {
    let with_bonus = |(id, score): (&usize, &f32)| {
        score + INDUCTION.listed_log_odds * f32::from(query.listed.contains(id))
    };
    probabilities(&list.candidates.iter().zip(scores).map(with_bonus).collect::<Vec<_>>())
}
