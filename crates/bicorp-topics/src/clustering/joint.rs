//! The default clustering: both languages at once, on the graph of their nearest neighbours.
//!
//! Latent vectors are smoothed over the graph and cut by k-means. Then each language's own words correct
//! the cut, and place the documents that a large corpus left out of the graph.

use bicorp_base::{Both, Progress, Side};
use bicorp_index::CorpusPair;
use bicorp_math::kmeans::{centres_of, kmeans, silhouette};
use bicorp_math::random::{sample_of, seeded};
use bicorp_math::{Graph, Matrix, Scored, argmax, members};
use rayon::prelude::*;

use super::halves::part_strangers;
use super::{ClusterOptions, Partition};
use crate::similarity::{JointSpace, alpha_by_hidden_words};
use crate::word_model::{WordModel, information};

/// Rounds of smoothing before k-means: enough for a document to meet its topic's other stories.
const SMOOTHING_STEPS: usize = 5;

/// Starts of k-means, of which the one that says most about the words is kept.
const STARTS: u64 = 20;

/// The numbers of topics that are tried, the starts for each, and how many in a row may bring nothing.
const TOPIC_COUNTS: [usize; 17] = [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 35, 42, 50];
const TRIAL_STARTS: u64 = 6;
const PATIENCE: usize = 4;

/// The silhouette that one more topic must add. Without a price, every running story is a topic.
const TOPIC_PRICE: f32 = 0.005;

/// Rounds of correction by words, and in each the steps and reach of smoothing.
const CORRECTIONS: usize = 3;
const CORRECTION_STEPS: usize = 3;
const CORRECTION_REACH: f32 = 0.5;

/// How strongly a topic that is rare in one language repels that language's documents.
const LANGUAGE_PRIOR: f32 = 0.08;

/// Rounds in which the documents outside the graph are placed again, by a model that has learnt from them.
const REFITS: usize = 2;

pub(super) fn partition(pair: &CorpusPair, options: &ClusterOptions, progress: &dyn Progress) -> Partition {
    let cutter = Cutter::new(pair, options, progress);
    progress.begin("Finding the topics", 0);
    let k = options.k.unwrap_or_else(|| cutter.count_topics());
    let mut groups = (0..CORRECTIONS).fold(cutter.cut(k), |groups, _| cutter.correct(groups, k));
    let k = part_strangers(&cutter.space, &mut groups, k, options.k.is_none());
    let topics = Both::from_fn(|side| cutter.place_all(pair, side, &groups, k));
    Partition { k, alpha: cutter.alpha, clusters: topics.clone(), topics }
}

/// The number of topics that the two corpora seem to have between them.
pub(super) fn count_topics(pair: &CorpusPair, options: &ClusterOptions, progress: &dyn Progress) -> usize {
    Cutter::new(pair, options, progress).count_topics()
}

struct Cutter {
    space: JointSpace,
    alpha: f32,
    graph: Graph,
    /// The smoothed latent vectors.
    points: Matrix,
    seed: u64,
}

impl Cutter {
    fn new(pair: &CorpusPair, options: &ClusterOptions, progress: &dyn Progress) -> Cutter {
        let (sizes, settings, seed) = (pair.sizes(), &options.similarity, options.similarity.seed);
        progress.begin("Finding each document's neighbours", 2);
        let most = settings.exact_limit.max(options.k.unwrap_or(0));
        let chosen = Both::from_fn(|side| {
            let (isolated, placeable): (Vec<usize>, Vec<usize>) =
                (0..sizes[side]).partition(|&at| pair.is_isolated(side, at));
            let is_enough = placeable.len() >= options.k.unwrap_or(1).min(sizes[side]);
            let documents = if is_enough { placeable } else { [placeable, isolated].concat() };
            sample_of(&documents, most, &mut seeded(seed, side as u64))
        });
        let space = JointSpace::new(pair, chosen, seed);
        progress.advance(1);

        let similarities = space.similarities(pair, settings);
        let alpha = settings.alpha.unwrap_or_else(|| alpha_by_hidden_words(pair, &similarities, seed));
        let graph = space.native_edges(&similarities, alpha).with(&space.cross_edges());
        let mut points = space.latent.source.clone();
        points.append(space.latent.target.clone());
        let points = graph.smooth(&points, SMOOTHING_STEPS, 1.0).normalized();
        progress.advance(1);
        Cutter { space, alpha, graph, points, seed }
    }

    fn count_topics(&self) -> usize {
        let (mut best, mut misses) = (Scored { index: 1, score: 0.0 }, 0);
        for k in TOPIC_COUNTS.into_iter().filter(|&k| 2 * k <= self.space.len()) {
            let attempt =
                |start| silhouette(&self.points, &kmeans(&self.points, k, &mut seeded(self.seed, start)), k);
            let score = (0..TRIAL_STARTS).into_par_iter().map(attempt).reduce(|| 0.0, f32::max)
                - TOPIC_PRICE * k as f32;
            (best, misses) =
                if score > best.score { (Scored { index: k, score }, 0) } else { (best, misses + 1) };
            if misses == PATIENCE {
                break;
            }
        }
        best.index
    }

    fn cut(&self, k: usize) -> Vec<usize> {
        let attempt = |start| {
            let groups = kmeans(&self.points, k, &mut seeded(self.seed, start));
            (information(&self.space.bilingual, &groups, k) as f32, groups)
        };
        let (merits, mut cuts): (Vec<f32>, Vec<_>) = (0..STARTS).into_par_iter().map(attempt).unzip();
        cuts.swap_remove(argmax(&merits))
    }

    fn model(&self, side: Side, groups: &[usize], k: usize) -> WordModel {
        WordModel::new(&self.space.own[side], &groups[self.space.rows(side)], k)
    }

    /// Moves each document to the topic that best predicts its words, any vector of the user's, and its neighbours'.
    fn correct(&self, groups: Vec<usize>, k: usize) -> Vec<usize> {
        let Both { source: mut scores, target } = Both::in_parallel(|side| {
            self.model(side, &groups, k).scores(&self.space.own[side], Some(&groups[self.space.rows(side)]))
        });
        scores.append(target);
        if let Some(given) = &self.space.given {
            let centres = centres_of(given, &groups, k);
            scores.update_blocks(|rows, block| given.add_products(rows, &centres, k, 1.0, block));
        }
        let scores = self.graph.smooth(&scores, CORRECTION_STEPS, CORRECTION_REACH);
        let moved = Side::BOTH.into_iter().flat_map(|side| {
            let (priors, scores) = (self.priors(side, &groups, k), &scores);
            self.space.rows(side).map(move |row| best(scores.row(row), &priors))
        });
        keep_all_topics(&groups, moved.collect(), k)
    }

    /// For each topic, how much more of this language than of both it holds.
    fn priors(&self, side: Side, groups: &[usize], k: usize) -> Vec<f32> {
        let shares = |groups: &[usize]| -> Vec<f32> {
            members(groups, k).iter().map(|group| (group.len() as f32 + 0.5) / groups.len() as f32).collect()
        };
        let (own, all) = (shares(&groups[self.space.rows(side)]), shares(groups));
        own.iter().zip(all).map(|(own, all)| LANGUAGE_PRIOR * (own / all).ln()).collect()
    }

    /// The topic of every document of a side, in the graph or not.
    fn place_all(&self, pair: &CorpusPair, side: Side, groups: &[usize], k: usize) -> Vec<usize> {
        let (fitted, own) = (&self.space.documents[side], &groups[self.space.rows(side)]);
        let (mut topics, priors) = (vec![0; pair.sides[side].len()], self.priors(side, groups, k));
        let keep_fitted =
            |topics: &mut [usize]| fitted.iter().zip(own).for_each(|(&at, &group)| topics[at] = group);
        keep_fitted(&mut topics);
        if fitted.len() == topics.len() {
            return topics;
        }
        let vectors = pair.sides[side]
            .subject_vectors(&(0..topics.len()).collect::<Vec<_>>(), &self.space.salience[side]);
        for round in 0..=REFITS {
            let scores = match round {
                0 => self.model(side, groups, k).scores(&vectors, None),
                _ => WordModel::new(&vectors, &topics, k).scores(&vectors, Some(&topics)),
            };
            topics = scores.rows().map(|row| best(row, &priors)).collect();
            keep_fitted(&mut topics);
        }
        topics
    }
}

fn best(scores: &[f32], priors: &[f32]) -> usize {
    argmax(&scores.iter().zip(priors).map(|(score, prior)| score + prior).collect::<Vec<_>>())
}

/// Undoes the moves out of any topic that they would empty, since the user asked for that many.
fn keep_all_topics(before: &[usize], mut after: Vec<usize>, k: usize) -> Vec<usize> {
    let had = members(before, k);
    loop {
        let has = members(&after, k);
        let Some(emptied) = (0..k).find(|&topic| has[topic].is_empty() && !had[topic].is_empty()) else {
            return after;
        };
        had[emptied].iter().for_each(|&document| after[document] = emptied);
    }
}
