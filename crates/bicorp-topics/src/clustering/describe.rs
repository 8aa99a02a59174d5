//! The description of each topic, and of each document's membership in one.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::{Matrix, SparseRows, Top, median, ratio};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::keywords::{Keyword, KeywordFinder};
use super::parameters::{DESCRIPTION, KEYWORDS};
use super::partition::Partition;
use crate::comparability::{Measure, subset_scores};
use crate::order::Order;

/// A group of documents about one thing, in one language or both.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Topic {
    /// Its number, from 0.
    pub topic: usize,
    /// Its first key words, as `health/santé, virus`.
    pub label: String,
    /// The words that set it apart.
    pub keywords: Vec<Keyword>,
    /// The side that it belongs to, if the other has none of it or next to none.
    pub only_in: Option<Side>,
    /// The comparability of its source and its target documents, each taken as one text; 0 if either is
    /// empty.
    pub comparability: f64,
    /// The mean comparability of its document pairs, which does not grow with its size.
    pub pair_comparability: f32,
    /// Its part in each language.
    #[serde(flatten)]
    pub sides: Both<TopicSide>,
}

impl Topic {
    /// How many documents of the other language a topic has that is `only_in` one.
    pub fn strays(&self) -> usize {
        self.only_in.map_or(0, |side| self.sides[side.other()].size)
    }
}

/// A topic in one language.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TopicSide {
    /// Its number of documents.
    pub size: usize,
    /// Those that fit best.
    pub typical: Vec<TypicalDocument>,
}

/// A document that is representative of its topic.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TypicalDocument {
    /// Its id.
    pub id: String,
    /// Its title or first words.
    pub headline: String,
}

/// Where a document belongs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Membership {
    /// Its id.
    pub id: String,
    /// Its cluster in its own language.
    pub cluster: usize,
    /// Its nearest topic.
    pub topic: usize,
    /// The cosine of its tf-idf vector with the sum of the topic's other documents in its language.
    pub fit: f32,
    /// Whether its fit is far below the topic's median, so that it belongs to no topic.
    pub outlier: bool,
    /// The addition to a project that brought it, from 1; 0 if it was there from the start.
    #[serde(default)]
    pub added: u32,
}

/// Describes the topics, given each one's documents and the mean comparability between topics.
pub(super) fn describe(
    pair: &CorpusPair,
    order: &Order,
    measure: Measure,
    partition: &Partition,
    groups: Both<&[Vec<usize>]>,
    means: &Matrix,
) -> (Vec<Topic>, Both<Vec<Membership>>) {
    let (memberships, finder) = rayon::join(
        || Both::in_parallel(|side| memberships(pair, side, partition, groups[side])),
        || KeywordFinder::new(pair, order),
    );
    let describe_topic = |topic: usize| {
        let documents = groups.map(|groups| groups[topic].as_slice());
        let keywords = finder.find(documents, KEYWORDS.count);
        let sides = Both::from_fn(|side| {
            let fits = documents[side].iter().map(|&document| memberships[side][document].fit).enumerate();
            let typical = Top::of(DESCRIPTION.typical_documents, fits).into_iter().map(|best| {
                let document = &pair.sides[side].documents()[documents[side][best.index]];
                TypicalDocument { id: document.id.clone(), headline: document.headline() }
            });
            TopicSide { size: documents[side].len(), typical: typical.collect() }
        });
        Topic {
            topic,
            label: label(&keywords),
            keywords,
            only_in: only_in(documents.map(<[usize]>::len), pair.sizes()),
            comparability: subset_scores(pair, documents).get(measure),
            pair_comparability: means.row(topic)[topic],
            sides,
        }
    };
    ((0..groups.source.len()).into_par_iter().map(describe_topic).collect(), memberships)
}

impl super::Clustering {
    /// Tells anew which side each topic belongs to, after its sizes have changed.
    #[doc(hidden)]
    pub fn update_sides(&mut self) {
        let totals = Both::from_fn(|side| self.topics.iter().map(|topic| topic.sides[side].size).sum());
        for topic in &mut self.topics {
            topic.only_in = only_in(topic.sides.as_ref().map(|side| side.size), totals);
        }
    }
}

/// The side that has nearly all of a topic of these `sizes`, in corpora of these `totals`.
fn only_in(sizes: Both<usize>, totals: Both<usize>) -> Option<Side> {
    let share = |side: Side| sizes[side] as f64 / totals[side] as f64;
    let dominates = |side: Side| {
        share(side) > DESCRIPTION.one_sided_ratio * share(side.other())
            && sizes[side] as f64 > DESCRIPTION.one_sided_ratio * sizes[side.other()] as f64
    };
    Side::BOTH.into_iter().find(|&side| dominates(side))
}

fn label(keywords: &[Keyword]) -> String {
    let text = |keyword: &Keyword| match (&keyword.source, &keyword.target) {
        (Some(source), Some(target)) if source.to_lowercase() != target.to_lowercase() => {
            format!("{source}/{target}")
        }
        (source, target) => source.as_ref().or(target.as_ref()).cloned().unwrap_or_default(),
    };
    keywords.iter().take(KEYWORDS.in_label).map(text).collect::<Vec<_>>().join(", ")
}

fn memberships(
    pair: &CorpusPair,
    side: Side,
    partition: &Partition,
    groups: &[Vec<usize>],
) -> Vec<Membership> {
    let vectors = pair.sides[side].tf_idf();
    let mut memberships = vec![Membership::default(); vectors.height()];
    for (topic, group) in groups.iter().enumerate() {
        let fits = leave_one_out_fits(&vectors, group);
        let min_fit = DESCRIPTION.outlier_fit * median(fits.iter().copied());
        for (&document, fit) in group.iter().zip(fits) {
            let (id, cluster) =
                (pair.sides[side].documents()[document].id.clone(), partition.clusters[side][document]);
            let outlier = fit < min_fit || pair.is_isolated(side, document);
            memberships[document] = Membership { id, cluster, topic, fit, outlier, added: 0 };
        }
    }
    memberships
}

/// Each member's cosine with the centroid of the others. Including the member would favour small groups.
fn leave_one_out_fits(vectors: &SparseRows, group: &[usize]) -> Vec<f32> {
    let sum = vectors.sum_of(group.iter().copied());
    let sum_squared: f64 = sum.iter().map(|value| value * value).sum();
    let fit = |&document: &usize| {
        let (mut dot_with_rest, mut own_squared) = (0.0, 0.0);
        for (term, weight) in vectors.row(document).iter() {
            let weight = f64::from(weight);
            dot_with_rest += weight * (sum[term as usize] - weight);
            own_squared += weight * weight;
        }
        let rest_squared = (sum_squared - 2.0 * dot_with_rest - own_squared).max(0.0);
        ratio(dot_with_rest, rest_squared.sqrt()) as f32
    };
    group.iter().map(fit).collect()
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn fit_leaves_the_document_itself_out() {
        let vectors = SparseRows::from_cells(3, 2, vec![(0, 0, 1.0), (1, 0, 1.0), (2, 1, 1.0)]);
        let found = leave_one_out_fits(&vectors, &[0, 1, 2]);
        assert_near(found[0], 0.5_f64.sqrt());
        assert_eq!(found[2], 0.0);
        assert_eq!(leave_one_out_fits(&vectors, &[2]), [0.0]);
    }

    #[test]
    fn a_label_spends_one_slot_on_a_word_in_both_languages() {
        let keyword =
            |source: &str, target: Option<&str>| Both::new(Some(source.into()), target.map(Into::into));
        let keywords = [keyword("wind", Some("vent")), keyword("Virus", Some("virus")), keyword("NHS", None)];
        assert_eq!(label(&keywords), "wind/vent, Virus, NHS");
    }
}
