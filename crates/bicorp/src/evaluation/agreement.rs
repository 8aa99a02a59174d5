//! How well clusters agree with true classes: Marteau and Ke's equations 6 and 7.

use std::hash::Hash;

use bicorp_math::assignment::best_assignment;
use bicorp_math::{Matrix, group_count, ratio};
use foldhash::HashMap;
use serde::Serialize;

/// The agreement of some documents' clusters with their labels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// The documents that have both.
    pub documents: usize,
    /// Their accuracy, under the best one-to-one assignment of clusters to classes.
    pub ac: f64,
    /// Their normalised mutual information.
    pub nmi: f64,
}

impl Agreement {
    /// The agreement of `(class, cluster)` pairs.
    pub fn of<A: Hash + Eq, B: Hash + Eq>(items: &[(A, B)]) -> Agreement {
        Agreement { documents: items.len(), ac: accuracy(items), nmi: nmi(items) }
    }
}

/// AC: the share of `(class, cluster)` items that are right under the best one-to-one assignment of clusters to classes.
fn accuracy<A: Hash + Eq, B: Hash + Eq>(items: &[(A, B)]) -> f64 {
    let (classes, clusters) =
        (dense_ids(items.iter().map(|item| &item.0)), dense_ids(items.iter().map(|item| &item.1)));
    let mut table = Matrix::zeros(group_count(&classes), group_count(&clusters));
    classes.iter().zip(&clusters).for_each(|(&class, &cluster)| table.row_mut(class)[cluster] += 1.0);
    let right =
        best_assignment(&table).into_iter().map(|(class, cluster)| f64::from(table.row(class)[cluster]));
    ratio(right.sum(), items.len() as f64)
}

/// NMI = I(class; cluster) / ((H(class) + H(cluster)) / 2), where I = H(class) + H(cluster) − H(both).
fn nmi<A: Hash + Eq, B: Hash + Eq>(items: &[(A, B)]) -> f64 {
    let marginals = entropy(items.iter().map(|item| &item.0)) + entropy(items.iter().map(|item| &item.1));
    ratio(marginals - entropy(items.iter()), marginals / 2.0).clamp(0.0, 1.0)
}

fn entropy(values: impl Iterator<Item = impl Hash + Eq>) -> f64 {
    let numbers = dense_ids(values);
    let mut counts = vec![0.0; numbers.len()];
    numbers.iter().for_each(|&number| counts[number] += 1.0);
    let shares = counts.iter().filter(|&&count| count > 0.0).map(|count| count / numbers.len() as f64);
    shares.map(|share| -share * share.ln()).sum()
}

/// Each value as the rank of its first occurrence.
pub(super) fn dense_ids(values: impl Iterator<Item = impl Hash + Eq>) -> Vec<usize> {
    let mut numbers = HashMap::default();
    values
        .map(|value| {
            let next = numbers.len();
            *numbers.entry(value).or_insert(next)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    fn items(classes: &str, clusters: &str) -> Vec<(char, char)> {
        classes.chars().zip(clusters.chars()).collect()
    }

    #[test]
    fn accuracy_gives_each_class_one_cluster() {
        // Both clusters are mostly `a`. The best assignment is x = b, y = a: 2 + 2 right.
        assert_near(accuracy(&items("aaabbaa", "xxxxxyy")), 4.0 / 7.0);
        assert_near(accuracy(&items("aaaa", "xxyz")), 0.5);
    }

    #[test]
    fn nmi_of_a_worked_case() {
        // In bits, H(class) = 1, H(cluster) = 0.811278 and their joint entropy is 1.5.
        assert_near(nmi(&items("aabb", "xxxy")), 0.311278 / 0.905639);
    }

    #[test]
    fn nmi_runs_from_independent_to_identical() {
        assert_near(nmi(&items("aabb", "xyxy")), 0.0);
        assert_near(nmi(&items("aabc", "yyxz")), 1.0);
        assert_eq!(nmi(&items("aa", "xx")), 0.0);
        assert_eq!(Agreement::of(&items("", "")), Agreement { documents: 0, ac: 0.0, nmi: 0.0 });
    }
}
