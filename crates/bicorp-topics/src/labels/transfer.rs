//! The default classifier: labels carried through the dictionary, then settled in each language.
//!
//! A linear machine learns from the labelled documents of both languages at once. Its scores are then
//! weighed with each language's own words, neighbours and class shares, which a dictionary cannot carry.

use bicorp_base::{Both, Progress, Side};
use bicorp_index::CorpusPair;
use bicorp_math::random::{sample_of, seeded};
use bicorp_math::{Graph, Matrix, OneVsRest, argmax, members, softmax};

use crate::neighbours::Labels;
use crate::similarity::{JointSpace, SimilarityOptions, alpha_by_hidden_words, alpha_by_labels};
use crate::word_model::WordModel;

/// The machines' cost of an error: the usual one for unit vectors of text.
pub(super) const COST: f32 = 0.5;

/// Rounds of learning from the labels found so far, and in each the steps and reach of smoothing.
const ROUNDS: usize = 5;
const STEPS: usize = 3;
const REACH: f32 = 0.5;

/// The weight of a class's log share of a language, beside the machine's score and that of the words.
const SHARES_WEIGHT: f32 = 0.1;

/// The difference of scores that makes one label e times as likely as another.
pub(super) const TEMPERATURE: f32 = 0.2;

/// The labels of the documents that were weighed together: all, or a sample of a large corpus.
pub(super) struct Transfer {
    pub alpha: f32,
    pub documents: Both<Vec<usize>>,
    /// Document × class: the support for each label, which sums to 1.
    pub support: Both<Matrix>,
}

pub(super) fn transfer(
    pair: &CorpusPair,
    labels: &Labels,
    options: &SimilarityOptions,
    progress: &dyn Progress,
) -> Transfer {
    progress.begin("Labelling", 3);
    let space = JointSpace::new(pair, Both::from_fn(|side| choose(labels, side, options)), options.seed);
    let given: Both<Vec<Option<usize>>> =
        Both::from_fn(|side| space.documents[side].iter().map(|&at| labels.classes[side][at]).collect());
    progress.advance(1);

    let similarities = space.similarities(pair, options);
    let alpha = options
        .alpha
        .or_else(|| alpha_by_labels(&similarities, &given, options.seed))
        .unwrap_or_else(|| alpha_by_hidden_words(pair, &similarities, options.seed));
    let graph = space.native_edges(&similarities, alpha);
    progress.advance(1);

    let given = [given.source, given.target].concat();
    let learn_from = |taught: &[Option<usize>]| {
        let (rows, classes): (Vec<usize>, Vec<usize>) =
            taught.iter().enumerate().filter_map(|(row, class)| Some((row, (*class)?))).unzip();
        let machine = OneVsRest::train(
            &space.bilingual.select(&rows),
            &classes,
            labels.names.len(),
            COST,
            options.seed,
        );
        settle(&space, &graph, &given, &machine.scores(&space.bilingual))
    };
    let mut scores = learn_from(&given);
    // A few labels cross badly, so they first spread in their own language, which then teaches the other.
    let mut taught = given.clone();
    for rows in Side::BOTH.map(|side| space.rows(side)) {
        if given[rows.clone()].iter().any(Option::is_some) {
            rows.for_each(|row| _ = taught[row].get_or_insert(argmax(scores.row(row))));
        }
    }
    if taught != given {
        scores = learn_from(&taught);
    }
    progress.advance(1);

    let support = Both::from_fn(|side| {
        let mut support = scores.select(&space.rows(side).collect::<Vec<_>>());
        support.update_rows(|_, row| softmax(row, TEMPERATURE));
        support
    });
    Transfer { alpha, documents: space.documents, support }
}

/// A side's documents, or a sample of them in which labelled ones of every class come first.
fn choose(labels: &Labels, side: Side, options: &SimilarityOptions) -> Vec<usize> {
    let (limit, mut random) = (options.exact_limit, seeded(options.seed, side as u64));
    let ((known, classes), unknown) = (labels.known(side), labels.unknown(side));
    let room = limit.saturating_sub(unknown.len()).max(limit.div_ceil(2)).min(known.len());
    let of_class = |members: &Vec<usize>| {
        sample_of(members, (members.len() * room).div_ceil(known.len().max(1)), &mut random)
    };
    let mut chosen: Vec<usize> =
        members(&classes, labels.names.len()).iter().flat_map(of_class).map(|at| known[at]).collect();
    chosen.extend(sample_of(&unknown, limit - room, &mut random));
    chosen.sort_unstable();
    chosen
}

/// The machine's scores, corrected round by round with what the labels found so far say of each language.
fn settle(space: &JointSpace, graph: &Graph, given: &[Option<usize>], learnt: &Matrix) -> Matrix {
    let count = learnt.width();
    let mut scores = graph.smooth(learnt, STEPS, REACH);
    for _ in 0..ROUNDS {
        let classes: Vec<usize> = given
            .iter()
            .zip(scores.rows())
            .map(|(class, row)| class.unwrap_or_else(|| argmax(row)))
            .collect();
        scores = Matrix::zeros(0, count);
        for side in Side::BOTH {
            let (documents, rows) = (&space.own[side], space.rows(side));
            let classes = &classes[rows.clone()];
            let shares: Vec<f32> =
                members(classes, count).iter().map(|class| (class.len() as f32).ln_1p()).collect();
            let mut own = WordModel::new(documents, classes, count).scores(documents, Some(classes));
            own.update_rows(|row, scores| {
                for ((score, learnt), share) in
                    scores.iter_mut().zip(learnt.row(rows.start + row)).zip(&shares)
                {
                    *score = learnt + *score + SHARES_WEIGHT * share;
                }
            });
            scores.append(own);
        }
        scores = graph.smooth(&scores, STEPS, REACH);
    }
    scores
}
