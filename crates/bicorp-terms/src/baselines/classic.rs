//! The methods that are one context model, one transfer and one distance.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use bicorp_math::association::log_likelihood_ratio;

use super::distance::Distance;
use super::{Lists, Task};
use crate::contexts::transfer::{Projection, Transfer};
use crate::contexts::{Context, ContextModel, Contingency};
use crate::index::expressions::Expression;

/// The content words on each side of a word that make a window of seven.
const RADIUS: usize = 3;
pub(super) const WINDOW: Context = Context::Window { radius: RADIUS };

pub(crate) struct ContextMethod {
    pub(super) model: ContextModel,
    transfer: Transfer,
    distance: Distance,
}

/// Fung and Yee (1998).
pub(crate) const CONVEC: ContextMethod = ContextMethod {
    model: ContextModel { context: Context::Sentence, association: tf_idf },
    transfer: Transfer::Shared,
    distance: Distance::Cosine,
};

/// Fung and McKeown (1997).
pub(crate) const RELATION_MATRIX: ContextMethod = ContextMethod {
    model: ContextModel { context: Context::Sentence, association: weighted_mutual_information },
    ..CONVEC
};

/// Rapp (1999).
pub(crate) const RAPP: ContextMethod = ContextMethod {
    model: ContextModel {
        context: Context::Positions { radius: RADIUS },
        association: |counts| log_likelihood(counts, 1),
    },
    transfer: Transfer::MostFrequent,
    distance: Distance::CityBlock,
};

/// Chiao and Zweigenbaum (2002).
pub(crate) const JACCARD: ContextMethod = ContextMethod {
    model: ContextModel { context: WINDOW, association: tf_idf },
    transfer: Transfer::Shared,
    distance: Distance::Jaccard,
};
pub(crate) const COSINE: ContextMethod = ContextMethod { distance: Distance::Cosine, ..JACCARD };

/// Gaussier et al. (2004).
pub(crate) const STANDARD: ContextMethod = ContextMethod {
    model: ContextModel { context: WINDOW, association: |counts| log_likelihood(counts, 2 * RADIUS) },
    transfer: Transfer::All,
    distance: Distance::Cosine,
};

/// The frequency is a share of the corpus, so that Jaccard's coefficient can compare corpora of two sizes.
fn tf_idf(counts: Contingency) -> f32 {
    counts.joint / counts.total * (1.0 + (counts.total / counts.column).ln())
}

/// P(x, y) log₂(P(x, y) / (P(x) P(y))).
fn weighted_mutual_information(counts: Contingency) -> f32 {
    counts.joint / counts.total * (counts.joint / counts.expected()).log2()
}

/// G² among pairs of neighbours, where each token is in the context of `slots` others.
fn log_likelihood(counts: Contingency, slots: usize) -> f32 {
    let [joint, row, column, total] = [counts.joint, counts.row, counts.column, counts.total].map(f64::from);
    let ratio = log_likelihood_ratio(joint, [row, column * slots as f64], total * slots as f64) as f32;
    if ratio.is_finite() { ratio } else { 0.0 }
}

impl Task<'_> {
    /// The vectors of some expressions of each corpus, in its own columns.
    pub(super) fn vectors(&self, model: ContextModel, expressions: Both<&[Expression]>) -> Both<SparseRows> {
        Both::in_parallel(|side| model.vectors(&self.problem.sides[side], expressions[side]))
    }

    /// The same vectors in the columns of the target's seed words.
    pub(super) fn projected(&self, vectors: &Both<SparseRows>, transfer: Transfer) -> Both<SparseRows> {
        let projection = Projection::new(&self.problem.seeds(), transfer, &self.problem.sides);
        Both::new(projection.translate(&vectors.source), projection.restrict(&vectors.target))
    }
}

impl ContextMethod {
    pub fn rank(&self, task: &Task) -> Lists {
        let vectors = task.projected(&task.vectors(self.model, task.expressions()), self.transfer);
        self.distance.nearest(&vectors.source, &vectors.target, task.count)
    }
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use crate::method::TermMethod;
    use crate::testing::{asking, assert_ranks, score, test_pair};

    /// Each side has four sentences and eight words. `xx` occurs with aa twice and bb once, and `XX`
    /// with AA once and BB twice; each of those occurs nowhere else.
    fn assert_score(method: TermMethod, expected: f64) {
        let pair = test_pair(
            &["aa xx", "aa xx", "bb xx", "cc dd"],
            &["AA XX", "BB XX", "XX BB", "CC DD"],
            &[("aa", "AA"), ("bb", "BB")],
        );
        assert_ranks(&pair, &asking(method, "xx"), &[("XX", expected)]);
    }

    /// The cosine of (a, b) and (b, a).
    fn mirrored(a: f64, b: f64) -> f64 {
        2.0 * a * b / (a * a + b * b)
    }

    /// G² of a table with a, b in its first row and 0, d in its second.
    fn g2(a: f64, b: f64, d: f64) -> f64 {
        let all = a + b + d;
        2.0 * (a * (all / (a + b)).ln() + b * (b * all / (a + b) / (b + d)).ln() + d * (all / (b + d)).ln())
    }

    #[test]
    fn convec_weighs_by_sentences() {
        assert_score(TermMethod::Convec, mirrored(2.0 * (1.0 + 2f64.ln()), 1.0 + 4f64.ln()));
    }

    #[test]
    fn the_relation_matrix_weighs_mutual_information() {
        // Both words have the information log₂(4/3), and they weigh 2/4 and 1/4.
        assert_score(TermMethod::RelationMatrix, 0.8);
    }

    #[test]
    fn chiao_and_zweigenbaum_weigh_by_running_words() {
        let (a, b) = (2.0 * (1.0 + 4f64.ln()), 1.0 + 8f64.ln());
        assert_score(TermMethod::Cosine, mirrored(a, b));
        assert_score(TermMethod::Jaccard, a * b / (a * a + b * b - a * b));
    }

    #[test]
    fn the_standard_method_weighs_by_log_likelihood() {
        // Of 48 slots, xx has 3; the commoner word fills 12, 2 of them there, and the other 6 and 1.
        let counts = |seen: f64, row: f64, column: f64| 2.0 * seen * (seen * 48.0 / row / column).ln();
        let a = counts(2.0, 3.0, 12.0)
            + counts(1.0, 3.0, 36.0)
            + counts(10.0, 45.0, 12.0)
            + counts(35.0, 45.0, 36.0);
        let b = counts(1.0, 3.0, 6.0)
            + counts(2.0, 3.0, 42.0)
            + counts(5.0, 45.0, 6.0)
            + counts(40.0, 45.0, 42.0);
        assert_score(TermMethod::Standard, mirrored(a, b));
    }

    #[test]
    fn rapp_tells_left_from_right() {
        // Of 21 words, xx has aa before it once and bb twice. For XX the place of BB differs.
        let pair = test_pair(
            &["p q aa xx r s t", "p q bb xx r s t", "p q bb xx r s t"],
            &["P Q AA XX R S T", "P Q R XX BB S T", "P Q R XX BB S T"],
            &[("aa", "AA"), ("bb", "BB")],
        );
        let (a, b) = (g2(1.0, 2.0, 18.0), g2(2.0, 1.0, 18.0));
        assert_near(score(&pair, TermMethod::Rapp, "xx", "XX"), -2.0 * b / (a + b));
    }
}
