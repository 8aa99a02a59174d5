//! The default clustering: both languages at once, on the graph of their nearest neighbours.
//!
//! Latent vectors are smoothed over the graph and clustered by a consensus of k-means. Hard EM with naive Bayes in each
//! language then refines the clusters, and assigns the documents of a large corpus that were not sampled.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::kmeans::centres_of;
use bicorp_math::random::{sample_of, seeded};
use bicorp_math::{Graph, Matrix, SparseRows, argmax, members, softmax};
use bicorp_text::Encoder;

use super::consensus;
use super::options::ClusterOptions;
use super::parameters::{KMEANS, REFINEMENT};
use super::partition::Partition;
use super::split::split_unrelated_halves;
use crate::doubt::decide_doubts;
use crate::naive_bayes::NaiveBayes;
use crate::order::Order;
use crate::similarity::parameters::COARSE_SPACE;
use crate::similarity::{JointSpace, alpha_by_held_out_words};

pub(super) fn partition(
    pair: &CorpusPair,
    order: &Order,
    options: &ClusterOptions,
    progress: &dyn Progress,
) -> Result<Partition> {
    let clusterer = JointClusterer::new(pair, order, options, progress);
    progress.begin("Finding the topics", 0);
    let k = options.k.unwrap_or_else(|| consensus::choose_k(&clusterer.points, clusterer.seed));
    let first = consensus::partition(&clusterer.points, &clusterer.space.bilingual, k, clusterer.seed);
    let mut groups = (0..REFINEMENT.rounds).fold(first, |groups, _| clusterer.reassign(groups, k));
    let k = split_unrelated_halves(&clusterer.space, &mut groups, k, options.k.is_none());
    if let Some(encoder) = &options.encoder {
        groups = clusterer.with_doubts_decided(pair, &groups, k, &*encoder.0, progress)?;
    }
    let topics = Both::from_fn(|side| clusterer.assign_all(pair, side, &groups, k));
    Ok(Partition { k, alpha: clusterer.alpha, clusters: topics.clone(), topics })
}

/// The number of topics that the joint method would choose.
pub(super) fn choose_k(
    pair: &CorpusPair,
    order: &Order,
    options: &ClusterOptions,
    progress: &dyn Progress,
) -> usize {
    consensus::choose_k(&JointClusterer::new(pair, order, options, progress).points, options.similarity.seed)
}

/// The sampled documents of both languages, their graph and their smoothed vectors.
struct JointClusterer {
    space: JointSpace,
    alpha: f32,
    graph: Graph,
    /// The smoothed latent vectors.
    points: Matrix,
    seed: u64,
}

impl JointClusterer {
    fn new(
        pair: &CorpusPair,
        order: &Order,
        options: &ClusterOptions,
        progress: &dyn Progress,
    ) -> JointClusterer {
        let (sizes, settings, seed) = (pair.sizes(), &options.similarity, options.similarity.seed);
        progress.begin("Finding each document's neighbours", 2);
        let sample_size = settings.exact_limit.max(options.k.unwrap_or(0));
        let chosen = Both::from_fn(|side| {
            let (isolated, connected): (Vec<usize>, Vec<usize>) =
                order.documents[side].iter().partition(|&&at| pair.is_isolated(side, at));
            let is_enough = connected.len() >= options.k.unwrap_or(1).min(sizes[side]);
            let documents = if is_enough { connected } else { [connected, isolated].concat() };
            sample_of(&documents, sample_size, &mut seeded(seed, order.stream(side)))
        });
        let space = JointSpace::in_order(pair, order.clone(), chosen, &COARSE_SPACE, seed);
        progress.advance(1);

        let similarities = space.similarities(pair, settings);
        let alpha =
            settings.alpha.unwrap_or_else(|| alpha_by_held_out_words(pair, order, &similarities, seed));
        let graph = space.monolingual_edges(&similarities, alpha).with(&space.cross_lingual_edges());
        let points = space.stacked(space.latent.clone());
        let points = graph.smooth(&points, KMEANS.smoothing_steps, 1.0).normalized();
        progress.advance(1);
        JointClusterer { space, alpha, graph, points, seed }
    }

    fn model(&self, side: Side, groups: &[usize], k: usize) -> NaiveBayes {
        fit_naive_bayes(&self.space.monolingual[side], &groups[self.space.rows(side)], k)
    }

    /// One round of hard EM.
    fn reassign(&self, groups: Vec<usize>, k: usize) -> Vec<usize> {
        most_probable_topics(&groups, &self.space.stacked(self.scores(&groups, k)))
    }

    /// One more, in which the encoder has a say where the scores are close.
    fn with_doubts_decided(
        &self,
        pair: &CorpusPair,
        groups: &[usize],
        k: usize,
        encoder: &dyn Encoder,
        progress: &dyn Progress,
    ) -> Result<Vec<usize>> {
        let mut probabilities = self.scores(groups, k).map(|mut scores| {
            scores.update_rows(|_, row| softmax(row, REFINEMENT.temperature));
            scores
        });
        decide_doubts(pair, &self.space.documents, &mut probabilities, encoder, progress)?;
        Ok(most_probable_topics(groups, &self.space.stacked(probabilities)))
    }

    /// A document's score for a topic is its leave-one-out naive Bayes score, plus the cosine of any embedding with
    /// the topic's centroid, smoothed over the graph; and then the topic's prior in its language.
    fn scores(&self, groups: &[usize], k: usize) -> Both<Matrix> {
        let mut scores = self.space.stacked(Both::in_parallel(|side| {
            self.model(side, groups, k)
                .scores(&self.space.monolingual[side], Some(&groups[self.space.rows(side)]))
        }));
        if let Some(embeddings) = &self.space.embeddings {
            let centres = centres_of(embeddings, groups, k);
            scores.update_blocks(|rows, block| embeddings.add_products(rows, &centres, k, 1.0, block));
        }
        let scores = self.graph.smooth(&scores, REFINEMENT.smoothing_steps, REFINEMENT.neighbour_weight);
        Both::from_fn(|side| {
            let (log_priors, rows) = (self.log_priors(side, groups, k), self.space.rows(side));
            Matrix::from_fn(rows.len(), k, |row, topic| {
                scores.row(rows.start + row)[topic] + log_priors[topic]
            })
        })
    }

    /// For each topic, weight × ln(P(topic | language) / P(topic)), with half a document added to each count.
    fn log_priors(&self, side: Side, groups: &[usize], k: usize) -> Vec<f32> {
        let shares = |groups: &[usize]| -> Vec<f32> {
            members(groups, k).iter().map(|group| (group.len() as f32 + 0.5) / groups.len() as f32).collect()
        };
        let (own, all) = (shares(&groups[self.space.rows(side)]), shares(groups));
        let prior = |(topic, members): (usize, &Vec<usize>)| {
            // The half documents alone would favour an empty topic in both languages.
            if members.is_empty() { 0.0 } else { REFINEMENT.prior_weight * (own[topic] / all[topic]).ln() }
        };
        members(groups, k).iter().enumerate().map(prior).collect()
    }

    /// The topic of every document of a side, sampled or not.
    fn assign_all(&self, pair: &CorpusPair, side: Side, groups: &[usize], k: usize) -> Vec<usize> {
        let (sampled, own) = (&self.space.documents[side], &groups[self.space.rows(side)]);
        let (mut topics, log_priors) = (vec![0; pair.sides[side].len()], self.log_priors(side, groups, k));
        let restore_sampled =
            |topics: &mut [usize]| sampled.iter().zip(own).for_each(|(&at, &group)| topics[at] = group);
        restore_sampled(&mut topics);
        if sampled.len() == topics.len() {
            return topics;
        }
        let order = &self.space.order;
        let vectors = self.space.term_vectors(pair, side, &order.documents[side]);
        for round in 0..=REFINEMENT.out_of_sample_rounds {
            let in_order: Vec<usize> =
                order.documents[side].iter().map(|&document| topics[document]).collect();
            let scores = match round {
                0 => self.model(side, groups, k).scores(&vectors, None),
                _ => fit_naive_bayes(&vectors, &in_order, k).scores(&vectors, Some(&in_order)),
            };
            let found: Vec<usize> = scores.rows().map(|row| most_probable(row, &log_priors)).collect();
            topics = order.restored(side, &found);
            restore_sampled(&mut topics);
        }
        topics
    }
}

fn fit_naive_bayes(vectors: &SparseRows, topics: &[usize], k: usize) -> NaiveBayes {
    NaiveBayes::fit(vectors, topics, k, REFINEMENT.dirichlet_smoothing)
}

/// The maximum a posteriori topic.
fn most_probable(scores: &[f32], log_priors: &[f32]) -> usize {
    argmax(&scores.iter().zip(log_priors).map(|(score, prior)| score + prior).collect::<Vec<_>>())
}

fn most_probable_topics(groups: &[usize], scores: &Matrix) -> Vec<usize> {
    restore_emptied_topics(groups, scores.rows().map(argmax).collect(), scores.width())
}

/// Undoes the moves out of any topic that they would empty, since the user asked for that many.
fn restore_emptied_topics(before: &[usize], mut after: Vec<usize>, k: usize) -> Vec<usize> {
    let members_before = members(before, k);
    loop {
        let members_after = members(&after, k);
        let Some(emptied) =
            (0..k).find(|&topic| members_after[topic].is_empty() && !members_before[topic].is_empty())
        else {
            return after;
        };
        members_before[emptied].iter().for_each(|&document| after[document] = emptied);
    }
}
