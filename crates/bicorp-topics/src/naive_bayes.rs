//! Multinomial naive Bayes in one language, with Dirichlet smoothing towards the corpus's distribution.
//!
//! It uses every word of a document, also those that no dictionary has, at a cost linear in the text. With c
//! the weight of term t in group g, b its pseudo-count, and C and B their sums over all terms,
//!
//! ln(P(t | g) / P(t)) = ln(1 + c / b) − ln(1 + C / B).

use bicorp_math::{Matrix, SparseRows, members, ratio};

pub(super) struct NaiveBayes {
    /// Term × group: the summed weights of the group's documents.
    counts: SparseRows,
    /// ln(1 + c / b) for the same cells.
    log_ratios: SparseRows,
    /// b: each term's pseudo-count, in proportion to its weight in the corpus.
    background: Vec<f32>,
    /// C for each group, and B.
    totals: Vec<f32>,
    background_total: f32,
}

impl NaiveBayes {
    /// Fits to documents whose `groups` are below `count`. The pseudo-counts sum to `smoothing` times the
    /// weight of an average group.
    pub fn fit(documents: &SparseRows, groups: &[usize], count: usize, smoothing: f32) -> NaiveBayes {
        let sums = group_sums(documents, groups, count);
        let (totals, counts): (Vec<f32>, _) = (sums.rows().map(|row| row.sum()).collect(), sums.transposed());
        let share = smoothing / count as f32;
        let background: Vec<f32> = counts.rows().map(|row| share * row.sum()).collect();
        let mut log_ratios = counts.clone();
        log_ratios.update_rows(|term, _, counts| {
            counts.iter_mut().for_each(|count| *count = ratio(*count, background[term]).ln_1p());
        });
        NaiveBayes {
            counts,
            log_ratios,
            background,
            background_total: share * totals.iter().sum::<f32>(),
            totals,
        }
    }

    /// Document × group: the mean log-likelihood ratio of its words against the whole corpus. For the
    /// training documents, pass their `groups`: each is then scored with itself left out.
    pub fn scores(&self, documents: &SparseRows, groups: Option<&[usize]>) -> Matrix {
        let mut scores = Matrix::zeros(documents.height(), self.totals.len());
        scores.update_rows(|document, scores| {
            let (words, own_group) = (documents.row(document), groups.map(|groups| groups[document]));
            let mut length = 0.0;
            for (term, weight) in words.iter().map(|(term, weight)| (term as usize, weight)) {
                let (counts, background) = (self.counts.row(term), self.background[term]);
                // A word that no other document has is no evidence.
                if counts.values.iter().sum::<f32>() <= own_group.map_or(0.0, |_| weight) {
                    continue;
                }
                length += weight;
                for ((group, count), log_ratio) in counts.iter().zip(self.log_ratios.row(term).values) {
                    let is_own = own_group == Some(group as usize);
                    let log_ratio =
                        if is_own { (1.0 + (count - weight).max(0.0) / background).ln() } else { *log_ratio };
                    scores[group as usize] += weight * log_ratio;
                }
            }
            for (group, score) in scores.iter_mut().enumerate().filter(|_| length > 0.0) {
                let total = self.totals[group] - if own_group == Some(group) { words.sum() } else { 0.0 };
                *score = *score / length - (total / self.background_total).ln_1p();
            }
        });
        scores
    }
}

/// The mutual information, in nats, of terms and `groups`: Σ p(t, g) ln(p(t, g) / (p(t) p(g))).
pub(super) fn mutual_information(documents: &SparseRows, groups: &[usize], count: usize) -> f64 {
    let (mut term_totals, mut within) = (vec![0.0; documents.width()], 0.0);
    for group in members(groups, count) {
        let cells = documents.sum_of(group);
        within += cells.iter().copied().map(x_ln_x).sum::<f64>() - x_ln_x(cells.iter().sum());
        term_totals.iter_mut().zip(cells).for_each(|(term, cell)| *term += cell);
    }
    let total: f64 = term_totals.iter().sum();
    ratio(within - term_totals.into_iter().map(x_ln_x).sum::<f64>() + x_ln_x(total), total)
}

/// x ln x, with 0 at 0. The logarithm is taken in single precision.
fn x_ln_x(x: f64) -> f64 {
    if x > 0.0 { x * f64::from((x as f32).ln()) } else { 0.0 }
}

/// Group × term: the summed weights of each group's documents.
pub(super) fn group_sums(documents: &SparseRows, groups: &[usize], count: usize) -> SparseRows {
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
        let model = NaiveBayes::fit(&documents, &[0, 0, 1, 1], 2, 1.5);
        assert_near(mutual_information(&documents, &[0, 0, 1, 1], 2), 2_f64.ln());
        // The background gives each word 1.5, so the first group has (2 + 1.5) / (2 + 3) against 1 / 2.
        let scores = model.scores(&documents, None);
        assert_near(scores.row(0)[0], 1.4_f64.ln());
        assert_near(scores.row(0)[1], 0.6_f64.ln());
        assert_near(model.scores(&documents, Some(&[0, 0, 1, 1])).row(0)[0], 1.25_f64.ln());
    }
}
