//! Nested candidates. A word that seldom occurs outside one longer term has that term's contexts and
//! sentences, and more occurrences, so every feature prefers `pare` to `pare-feu`.

use bicorp_math::ratio;

use super::features::FeatureIndex;
use super::query::Query;
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::INDUCTION;

/// Moves each fragment's probability to the term that contains it, as far as it occurs there. The dictionary's
/// translations keep theirs.
pub(super) fn complete_fragments(
    problem: &Problem,
    index: &FeatureIndex,
    query: &Query,
    candidates: &[usize],
    probabilities: &mut [f32],
) {
    let query_nesting = index.nesting(problem, query);
    let expression = |at: usize| &problem.candidates[candidates[at]];
    let mut shortest_first: Vec<usize> = (0..candidates.len()).collect();
    shortest_first.sort_by_key(|&at| expression(at).lemmas.len());
    for &at in shortest_first.iter().filter(|&&at| !query.listed.contains(&candidates[at])) {
        let part = expression(at);
        let wholes = shortest_first.iter().rev().copied().filter(|&whole| contains(expression(whole), part));
        let Some(whole) = wholes.max_by_key(|&whole| expression(whole).count()) else { continue };
        // One occurrence is left out, since a rare word's few prove nothing.
        let nesting =
            ratio(expression(whole).count() as f32 - 1.0, part.count() as f32).min(1.0) - query_nesting;
        if nesting > INDUCTION.min_fragment_nesting {
            probabilities[whole] += nesting * probabilities[at];
            probabilities[at] *= 1.0 - nesting;
        }
    }
}

fn contains(whole: &Expression, part: &Expression) -> bool {
    whole.lemmas.len() > part.lemmas.len()
        && whole.lemmas.windows(part.lemmas.len()).any(|run| run == part.lemmas)
}
