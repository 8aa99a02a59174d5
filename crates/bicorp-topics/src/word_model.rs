//! Each group's own distribution of words in one language: multinomial naive Bayes.
//!
//! It reads every word of a document, also those that no dictionary has, and places any number of
//! documents at a cost linear in their length.

use bicorp_math::{Matrix, SparseRows, members, ratio};

/// The weight of the whole corpus's distribution in each group's, against that of an average group.
const SHRINKAGE: f32 = 1.5;

pub(super) struct WordModel {
    /// Term × group: the summed weights of the group's documents.
    counts: SparseRows,
    /// The same cells as log ratios to the background.
    evidence: SparseRows,
    /// Each term's weight in the background that every group is shrunk towards.
    background: Vec<f32>,
    /// The sums of each group's counts, and of the background.
    totals: Vec<f32>,
    background_total: f32,
}

impl WordModel {
    /// Learns from documents whose `groups` are below `count`.
    pub fn new(documents: &SparseRows, groups: &[usize], count: usize) -> WordModel {
        let by_group = by_group(documents, groups, count);
        let (totals, counts): (Vec<f32>, _) =
            (by_group.rows().map(|row| row.sum()).collect(), by_group.transposed());
        let share = SHRINKAGE / count as f32;
        let background: Vec<f32> = counts.rows().map(|row| share * row.sum()).collect();
        let mut evidence = counts.clone();
        evidence.update_rows(|term, _, counts| {
            counts.iter_mut().for_each(|count| *count = ratio(*count, background[term]).ln_1p());
        });
        WordModel {
            counts,
            evidence,
            background,
            background_total: share * totals.iter().sum::<f32>(),
            totals,
        }
    }

    /// Document × group: the mean log-likelihood ratio of its words against the whole corpus. `groups` names
    /// the group of documents that the model learnt from, which then do not count for themselves.
    pub fn scores(&self, documents: &SparseRows, groups: Option<&[usize]>) -> Matrix {
        let mut scores = Matrix::zeros(documents.height(), self.totals.len());
        scores.update_rows(|document, scores| {
            let (words, own) = (documents.row(document), groups.map(|groups| groups[document]));
            let mut length = 0.0;
            for (term, weight) in words.iter().map(|(term, weight)| (term as usize, weight)) {
                let (counts, background) = (self.counts.row(term), self.background[term]);
                // A word that no other document has says nothing.
                if counts.values.iter().sum::<f32>() <= own.map_or(0.0, |_| weight) {
                    continue;
                }
                length += weight;
                for ((group, count), evidence) in counts.iter().zip(self.evidence.row(term).values) {
                    let is_own = own == Some(group as usize);
                    let evidence =
                        if is_own { (1.0 + (count - weight).max(0.0) / background).ln() } else { *evidence };
                    scores[group as usize] += weight * evidence;
                }
            }
            for (group, score) in scores.iter_mut().enumerate().filter(|_| length > 0.0) {
                let total = self.totals[group] - if own == Some(group) { words.sum() } else { 0.0 };
                *score = *score / length - (total / self.background_total).ln_1p();
            }
        });
        scores
    }
}

/// The mutual information, in nats, of the words of some documents and their `groups`.
pub(super) fn information(documents: &SparseRows, groups: &[usize], count: usize) -> f64 {
    let spread = |weight: f64| if weight > 0.0 { weight * f64::from((weight as f32).ln()) } else { 0.0 };
    let (mut terms, mut within) = (vec![0.0; documents.width()], 0.0);
    for group in members(groups, count) {
        let cells = documents.sum_of(group);
        within += cells.iter().copied().map(spread).sum::<f64>() - spread(cells.iter().sum());
        terms.iter_mut().zip(cells).for_each(|(term, cell)| *term += cell);
    }
    let total: f64 = terms.iter().sum();
    ratio(within - terms.into_iter().map(spread).sum::<f64>() + spread(total), total)
}

/// Group × term: the summed weights of each group's documents.
pub(super) fn by_group(documents: &SparseRows, groups: &[usize], count: usize) -> SparseRows {
    let members = groups.iter().zip(0..).map(|(&group, row)| (group as u32, row, 1.0)).collect();
    SparseRows::from_cells(count, groups.len(), members).times(documents)
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn two_groups_with_a_word_each_by_hand() {
        let documents =
            SparseRows::from_cells(4, 2, vec![(0, 0, 1.0), (1, 0, 1.0), (2, 1, 1.0), (3, 1, 1.0)]);
        let model = WordModel::new(&documents, &[0, 0, 1, 1], 2);
        assert_near(information(&documents, &[0, 0, 1, 1], 2), 2_f64.ln());
        // The background gives each word 1.5, so the first group has (2 + 1.5) / (2 + 3) against 1 / 2.
        let scores = model.scores(&documents, None);
        assert_near(scores.row(0)[0], 1.4_f64.ln());
        assert_near(scores.row(0)[1], 0.6_f64.ln());
        assert_near(model.scores(&documents, Some(&[0, 0, 1, 1])).row(0)[0], 1.25_f64.ln());
    }
}
