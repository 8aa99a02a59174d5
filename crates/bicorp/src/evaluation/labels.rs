//! Results scored against the labels of two corpora.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::random::{sample, seeded};
use bicorp_math::ratio;
use bicorp_readers::Predictions;
use bicorp_topics::{Clustering, Labels, Similarity, SimilarityOptions};
use foldhash::HashMap;
use serde::Serialize;

use super::agreement::{Agreement, dense_ids};
use super::cross_validation::{NeighbourErrors, neighbour_errors};
use super::davies_bouldin::davies_bouldin;

/// k-NN errors in each language that has two labelled documents or more.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NeighbourEvaluation {
    /// The α used.
    pub alpha: f32,
    /// The errors.
    #[serde(flatten)]
    pub errors: Both<Option<NeighbourErrors>>,
}

/// How good some topics are.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClusterEvaluation {
    /// Agreement with the labels over both languages, which rewards a right alignment too.
    pub overall: Option<Agreement>,
    /// Agreement with the labels in each language.
    #[serde(flatten)]
    pub sides: Both<Option<Agreement>>,
    /// The Davies-Bouldin index in each language, where it was computed.
    pub davies_bouldin: Both<Option<f64>>,
}

/// How many labels are right in one language.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelEvaluation {
    /// The documents that have a true label and a predicted one.
    pub documents: usize,
    /// The share of them where the two are the same.
    pub accuracy: f64,
}

/// The leave-one-out and 10-fold errors of k-NN on mixed similarity. Past the exact limit, on a sample.
///
/// # Errors
/// If an option is out of range, or neither corpus has two labelled documents.
pub fn evaluate_neighbours(
    pair: &CorpusPair,
    options: &SimilarityOptions,
    neighbours: usize,
) -> Result<NeighbourEvaluation> {
    let (labels, alpha) = (Labels::of(pair), usable_alpha(pair, options)?);
    if options.exact_limit < 2 {
        return Err(Error::option("the exact limit", options.exact_limit, "at least 2 for an error rate"));
    }
    let errors = Both::from_fn(|side| {
        let (documents, classes) = sampled(labels.known(side), options);
        let similarity = || Similarity::new(pair, side, options).select(&documents).matrix(alpha);
        (documents.len() > 1)
            .then(|| neighbour_errors(&similarity(), &classes, neighbours, options.seed))
            .transpose()
    })
    .transpose()?;
    if errors == Both::new(None, None) {
        return Err(Error::no_labels("an error rate needs at least two labelled documents in one language"));
    }
    Ok(NeighbourEvaluation { alpha, errors })
}

/// AC and NMI of topics against the labels, and their Davies-Bouldin index.
///
/// # Errors
/// If an option is out of range, or no id of `topics` is in the corpora.
pub fn evaluate_clusters(
    pair: &CorpusPair,
    topics: &Predictions,
    options: &SimilarityOptions,
) -> Result<ClusterEvaluation> {
    let (found, alpha) = (matched(pair, topics)?, usable_alpha(pair, options)?);
    let davies_bouldin = Both::from_fn(|side| {
        let (documents, topics): (Vec<usize>, Vec<&str>) = found[side].iter().copied().unzip();
        let (documents, topics) = sampled((documents, dense_ids(topics.iter())), options);
        davies_bouldin(Similarity::new(pair, side, options).select(&documents).matrix(alpha), &topics)
    });
    Ok(ClusterEvaluation { davies_bouldin: davies_bouldin.transpose()?, ..agreement(pair, found) })
}

/// AC and NMI of a clustering, if the documents have two labels or more between them.
pub fn topic_agreement(pair: &CorpusPair, clustering: &Clustering) -> Option<ClusterEvaluation> {
    let topics = clustering
        .documents
        .as_ref()
        .map(|side| side.iter().map(|member| member.topic).enumerate().collect());
    (Labels::of(pair).names.len() > 1).then(|| agreement(pair, topics))
}

/// The accuracy of predicted labels, in each language that has true ones.
///
/// # Errors
/// If no predicted document has a true label.
pub fn evaluate_labels(pair: &CorpusPair, labels: &Predictions) -> Result<Both<Option<LabelEvaluation>>> {
    let found = matched(pair, labels)?;
    let scores = Both::from_fn(|side| {
        let items = with_gold_labels(pair, side, &found[side]);
        let right = items.iter().filter(|(gold, found)| gold == found).count();
        let accuracy = ratio(right as f64, items.len() as f64);
        (!items.is_empty()).then_some(LabelEvaluation { documents: items.len(), accuracy })
    });
    if scores == Both::new(None, None) {
        return Err(Error::no_labels(
            "the result must hold labels that were not given, and the corpora the true ones",
        ));
    }
    Ok(scores)
}

/// Without a dictionary there is no induced similarity, so α is 0 and a higher one is an error.
fn usable_alpha(pair: &CorpusPair, options: &SimilarityOptions) -> Result<f32> {
    options.validate()?;
    match (options.alpha, pair.require_dictionary()) {
        (alpha, Ok(())) => Ok(alpha.unwrap_or(SimilarityOptions::DEFAULT_ALPHA)),
        (Some(alpha), Err(error)) if alpha > 0.0 => Err(error),
        _ => Ok(0.0),
    }
}

fn sampled(
    (documents, groups): (Vec<usize>, Vec<usize>),
    options: &SimilarityOptions,
) -> (Vec<usize>, Vec<usize>) {
    let chosen = sample(documents.len(), options.exact_limit, &mut seeded(options.seed, 0));
    chosen.into_iter().map(|at| (documents[at], groups[at])).unzip()
}

/// Each predicted document's position, with its prediction.
fn matched<'a>(pair: &CorpusPair, predictions: &'a Predictions) -> Result<Both<Vec<(usize, &'a str)>>> {
    Both::from_fn(|side| {
        let documents = pair.sides[side].documents().iter().enumerate();
        let positions: HashMap<&str, usize> = documents.map(|(at, document)| (document.id.as_str(), at)).collect();
        let locate = |(id, prediction): (&String, &'a String)| match positions.get(id.as_str()) {
            Some(&position) => Ok((position, prediction.as_str())),
            None => Err(Error::malformed(
                pair.corpus(side).name(),
                format!("has no document `{id}`; give the corpora that the result was made from, in the same order"),
            )),
        };
        predictions[side].iter().map(locate).collect()
    })
    .transpose()
}

fn with_gold_labels<'a, T: Copy>(
    pair: &'a CorpusPair,
    side: Side,
    found: &[(usize, T)],
) -> Vec<(&'a str, T)> {
    let documents = pair.sides[side].documents();
    found
        .iter()
        .filter_map(|&(document, found)| Some((documents[document].label.as_deref()?, found)))
        .collect()
}

fn agreement<T: Copy + std::hash::Hash + Eq>(
    pair: &CorpusPair,
    found: Both<Vec<(usize, T)>>,
) -> ClusterEvaluation {
    let items = Both::from_fn(|side| with_gold_labels(pair, side, &found[side]));
    let score = |items: &[(&str, T)]| (!items.is_empty()).then(|| Agreement::of(items));
    ClusterEvaluation {
        overall: score(&[&items.source[..], &items.target].concat()),
        sides: items.as_ref().map(|items| score(items)),
        davies_bouldin: Both::default(),
    }
}
