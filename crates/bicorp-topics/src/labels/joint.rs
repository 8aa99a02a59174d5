//! The default classifier: cross-lingual transfer by an SVM, then self-training in each language.
//!
//! A linear SVM is trained on the bilingual vectors of the labelled documents. Each language then adds what a
//! dictionary cannot carry: naive Bayes on its own terms, its class priors, and label propagation over its
//! nearest-neighbour graph.

use bicorp_base::{Both, Progress, Side};
use bicorp_index::CorpusPair;
use bicorp_math::random::{sample_of, seeded};
use bicorp_math::{Graph, Matrix, OneVsRest, Scored, argmax, members, softmax};

use super::classes::Labels;
use super::linear::{LinearClassifier, best_class};
use super::parameters::{SELF_TRAINING, SVM};
use crate::naive_bayes::NaiveBayes;
use crate::similarity::{JointSpace, SimilarityOptions, alpha_by_held_out_words, alpha_by_labels};

/// The predictions for the documents that were fitted together: all, or a sample of a large corpus.
pub(super) struct JointFit {
    pub alpha: f32,
    pub documents: Both<Vec<usize>>,
    /// Document × class: the softmax of the scores, or 1 for a given label.
    pub probabilities: Both<Matrix>,
}

/// Labels the documents of both languages, or a sample of a large corpus, transductively.
pub(super) fn fit(
    pair: &CorpusPair,
    labels: &Labels,
    options: &SimilarityOptions,
    progress: &dyn Progress,
) -> JointFit {
    progress.begin("Labelling", 3);
    let space =
        JointSpace::new(pair, Both::from_fn(|side| stratified_sample(labels, side, options)), options.seed);
    let given: Both<Vec<Option<usize>>> =
        Both::from_fn(|side| space.documents[side].iter().map(|&at| labels.classes[side][at]).collect());
    progress.advance(1);

    let similarities = space.similarities(pair, options);
    let alpha = options
        .alpha
        .or_else(|| alpha_by_labels(&similarities, &given, options.seed))
        .unwrap_or_else(|| alpha_by_held_out_words(pair, &space.order, &similarities, options.seed));
    let graph = space.monolingual_edges(&similarities, alpha);
    progress.advance(1);

    let given = [given.source, given.target].concat();
    let train = |training_labels: &[Option<usize>]| {
        let (rows, classes): (Vec<usize>, Vec<usize>) =
            training_labels.iter().enumerate().filter_map(|(row, class)| Some((row, (*class)?))).unzip();
        let svm = OneVsRest::train(
            &space.bilingual.select(&rows),
            &classes,
            labels.names.len(),
            SVM.cost,
            options.seed,
        );
        self_train(&space, &graph, &given, &svm.scores(&space.bilingual))
    };
    let mut scores = train(&given);
    // A few labels transfer badly, so the rest of their language is pseudo-labelled, and the SVM trained
    // again.
    let mut pseudo_labels = given.clone();
    for rows in Side::BOTH.map(|side| space.rows(side)) {
        if given[rows.clone()].iter().any(Option::is_some) {
            rows.for_each(|row| _ = pseudo_labels[row].get_or_insert(argmax(scores.row(row))));
        }
    }
    if pseudo_labels != given {
        scores = train(&pseudo_labels);
    }
    progress.advance(1);

    let probabilities = Both::from_fn(|side| {
        let mut probabilities = scores.select(&space.rows(side).collect::<Vec<_>>());
        probabilities.update_rows(|at, row| match given[space.rows(side).start + at] {
            Some(class) => row.iter_mut().enumerate().for_each(|(of, cell)| *cell = f32::from(of == class)),
            None => softmax(row, SVM.temperature),
        });
        probabilities
    });
    JointFit { alpha, documents: space.documents, probabilities }
}

/// A side's documents, or a sample in which the labelled ones, stratified by class, have at least half the
/// places if they can fill them.
fn stratified_sample(labels: &Labels, side: Side, options: &SimilarityOptions) -> Vec<usize> {
    let (limit, mut random) = (options.exact_limit, seeded(options.seed, side as u64));
    let ((labelled, classes), unlabelled) = (labels.known(side), labels.unlabelled(side));
    let labelled_quota = limit.saturating_sub(unlabelled.len()).max(limit.div_ceil(2)).min(labelled.len());
    let of_class = |members: &Vec<usize>| {
        sample_of(members, (members.len() * labelled_quota).div_ceil(labelled.len().max(1)), &mut random)
    };
    let mut chosen: Vec<usize> =
        members(&classes, labels.names.len()).iter().flat_map(of_class).map(|at| labelled[at]).collect();
    chosen.extend(sample_of(&unlabelled, limit - labelled_quota, &mut random));
    chosen.sort_unstable();
    chosen
}

/// Self-training. Each round fits naive Bayes to the current labels of each language, and propagates SVM
/// score + leave-one-out naive Bayes score + weight × ln(1 + class size) over the graph.
fn self_train(space: &JointSpace, graph: &Graph, given: &[Option<usize>], svm_scores: &Matrix) -> Matrix {
    let count = svm_scores.width();
    let propagate =
        |scores: &Matrix| graph.smooth(scores, SELF_TRAINING.smoothing_steps, SELF_TRAINING.neighbour_weight);
    let mut scores = propagate(svm_scores);
    for _ in 0..SELF_TRAINING.rounds {
        let classes: Vec<usize> = given
            .iter()
            .zip(scores.rows())
            .map(|(class, row)| class.unwrap_or_else(|| argmax(row)))
            .collect();
        scores = Matrix::zeros(0, count);
        for side in Side::BOTH {
            let (documents, rows) = (&space.monolingual[side], space.rows(side));
            let classes = &classes[rows.clone()];
            let log_priors: Vec<f32> =
                members(classes, count).iter().map(|class| (class.len() as f32).ln_1p()).collect();
            let model = NaiveBayes::fit(documents, classes, count, SELF_TRAINING.dirichlet_smoothing);
            let mut side_scores = model.scores(documents, Some(classes));
            side_scores.update_rows(|row, scores| {
                for ((score, svm_score), log_prior) in
                    scores.iter_mut().zip(svm_scores.row(rows.start + row)).zip(&log_priors)
                {
                    *score = svm_score + *score + SELF_TRAINING.prior_weight * log_prior;
                }
            });
            scores.append(side_scores);
        }
        scores = propagate(&scores);
    }
    scores
}

/// The class of each unlabelled document of a side. Those outside the fitted sample are labelled by an SVM
/// that is trained on the sample and on every given label.
pub(super) fn predict(
    pair: &CorpusPair,
    side: Side,
    labels: &Labels,
    fit: &JointFit,
    seed: u64,
) -> Vec<Option<Scored>> {
    let mut predicted: Vec<_> =
        labels.classes[side].iter().map(|class| Some(Scored { index: (*class)?, score: 1.0 })).collect();
    for (&document, probabilities) in fit.documents[side].iter().zip(fit.probabilities[side].rows()) {
        predicted[document].get_or_insert(best_class(probabilities));
    }
    let (labelled, rest): (Vec<usize>, Vec<usize>) =
        (0..predicted.len()).partition(|&at| predicted[at].is_some());
    if !rest.is_empty() {
        let classes: Vec<usize> = predicted.iter().flatten().map(|class| class.index).collect();
        let classifier =
            LinearClassifier::train(&pair.sides[side], &labelled, &classes, labels.names.len(), seed);
        for (&at, class) in rest.iter().zip(classifier.predict(&pair.sides[side], &rest)) {
            predicted[at] = Some(class);
        }
    }
    labels.unlabelled(side).into_iter().map(|document| predicted[document]).collect()
}
