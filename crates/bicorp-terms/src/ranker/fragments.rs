//! A word that seldom occurs outside one longer term has that term's contexts and sentences, and more
//! occurrences, so every clue prefers `pare` to `pare-feu`.

use bicorp_math::ratio;

use super::features::Groundwork;
use crate::index::expressions::Expression;

/// A candidate is a fragment of a longer one that holds this much more of its occurrences than any longer
/// term holds of the query's.
const LEAST_BOUND: f32 = 0.5;

/// Hands each fragment's share on to its whole, as far as it occurs there. The dictionary's words keep theirs.
pub(super) fn complete_fragments(
    ground: &Groundwork,
    query: &Expression,
    candidates: &[usize],
    shares: &mut [f32],
) {
    let Groundwork { problem, observers, .. } = ground;
    let (listed, nested) =
        (problem.listed(&query.lemmas).unwrap_or_default(), observers.source.habits(query).nested);
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    let expression = |at: usize| &problem.candidates[candidates[at]];
    order.sort_by_key(|&at| expression(at).lemmas.len());
    for &at in order.iter().filter(|&&at| !listed.contains(&candidates[at])) {
        let part = expression(at);
        let holds_it = |whole: &Expression| {
            whole.lemmas.len() > part.lemmas.len()
                && whole.lemmas.windows(part.lemmas.len()).any(|run| run == part.lemmas)
        };
        let wholes = order.iter().rev().copied().filter(|&whole| holds_it(expression(whole)));
        let Some(whole) = wholes.max_by_key(|&whole| expression(whole).count()) else { continue };
        // One occurrence is left out, since a rare word's few prove nothing.
        let bound = ratio(expression(whole).count() as f32 - 1.0, part.count() as f32).min(1.0) - nested;
        if bound > LEAST_BOUND {
            shares[whole] += bound * shares[at];
            shares[at] *= 1.0 - bound;
        }
    }
}
