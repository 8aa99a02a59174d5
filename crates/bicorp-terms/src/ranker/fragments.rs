//! Candidates that are only a part of the translation. They have the whole's contexts and sentences, and more
//! occurrences, so most features prefer them. Training does not mend that, since a general dictionary often gives one
//! word for two. The dictionary's own translations are left as they are.

use bicorp_math::{Top, ratio};

use super::features::FeatureIndex;
use super::features::composition::expanded;
use super::features::vector::{Feature, Shortlist};
use super::parameters::FRAGMENTS;
use super::query::{Query, Word};
use crate::index::expressions::Expression;
use crate::problem::Problem;

/// Moves probability to the candidates that account for every word, and for no more.
pub(super) fn complete_fragments(
    problem: &Problem,
    index: &FeatureIndex,
    query: &Query,
    list: &Shortlist,
    probabilities: &mut [f32],
) {
    let query_nesting = index.nesting(problem, query);
    let expression = |at: usize| &problem.candidates[list.candidates[at]];
    let feature = |at: usize, feature: Feature| list.features[at][feature as usize];
    let mut shortest_first: Vec<usize> = (0..list.candidates.len()).collect();
    shortest_first.sort_by_key(|&at| expression(at).lemmas.len());
    for &at in shortest_first.iter().filter(|&&at| !query.listed.contains(&list.candidates[at])) {
        let part = expression(at);
        let others = || shortest_first.iter().rev().copied();

        // It leaves a word of the query out, as `infarctus du myocarde` does of `acute myocardial infarction`.
        let partial = feature(at, Feature::PartialTranslation);
        let completing = others().filter(|&whole| {
            partial > 0.0
                && feature(whole, Feature::Whole) >= FRAGMENTS.min_wholeness
                && feature(whole, Feature::LessFrequent) <= FRAGMENTS.max_frequency_ratio.ln()
                && (contains(expression(whole), part) || has_piece(problem, index, expression(whole), part))
        });
        if let Some(whole) = Top::of(1, completing.map(|whole| (whole, probabilities[whole]))).pop() {
            let moved = (partial * probabilities[at]).min((FRAGMENTS.max_gain - 1.0) * whole.score);
            probabilities[whole.index] += moved;
            probabilities[at] -= moved;
        }
        // A single word may merely look like a compound.
        if query.is_phrase() {
            probabilities[at] = probabilities[at].min(1.0 - partial * (1.0 - FRAGMENTS.max_probability));
        }

        // It has a word too many inside, as `поле базы данных` for `data field` beside `поле данных`.
        let is_enough = |&shorter: &usize| {
            let (words, own) = (&expression(shorter).lemmas, &part.lemmas);
            query.is_phrase()
                && words.len() == query.words.len()
                && (words.first(), words.last()) == (own.first(), own.last())
                && contains(part, expression(shorter))
                && feature(shorter, Feature::Whole) >= FRAGMENTS.min_wholeness
                && FRAGMENTS.max_rarity * expression(shorter).count() >= part.count()
        };
        if let Some(shorter) = others().find(is_enough) {
            let moved = probabilities[at].min((FRAGMENTS.max_gain - 1.0) * probabilities[shorter]);
            probabilities[shorter] += moved;
            probabilities[at] -= moved;
        }

        // It abbreviates the translation, as `IC` does that of `heart failure`.
        if feature(at, Feature::AbbreviationMismatch) > 0.0
            && let Some(long_form) = expanded(&problem.sides.target, &part.lemmas)
            && let Some(whole) = others().find(|&whole| expression(whole).lemmas == long_form)
        {
            probabilities[whole] += std::mem::take(&mut probabilities[at]);
        }

        // It seldom occurs outside one longer term, as `pare` outside `pare-feu`.
        let longer = others().filter(|&whole| contains(expression(whole), part));
        let Some(whole) = longer.max_by_key(|&whole| expression(whole).count()) else { continue };
        // One occurrence is left out, since a rare word's few prove nothing.
        let nesting =
            ratio(expression(whole).count() as f32 - 1.0, part.count() as f32).min(1.0) - query_nesting;
        if nesting > FRAGMENTS.min_nesting {
            probabilities[whole] += nesting * probabilities[at];
            probabilities[at] *= 1.0 - nesting;
        }
    }
}

/// Whether one has the other's words in their order, and more.
fn contains(whole: &Expression, part: &Expression) -> bool {
    let mut words = whole.lemmas.iter();
    whole.lemmas.len() > part.lemmas.len() && part.lemmas.iter().all(|lemma| words.any(|word| word == lemma))
}

/// Whether a part is one word, and a piece of a compound in the whole.
fn has_piece(problem: &Problem, index: &FeatureIndex, whole: &Expression, part: &Expression) -> bool {
    let target = &problem.sides.target;
    let [word] = part.lemmas[..] else { return false };
    let compounds =
        whole.lemmas.iter().filter(|&&lemma| target.lemmas[lemma].term != target.lemmas[word].term);
    let mut pieces = compounds.flat_map(|&lemma| index.pieces.target.of_word(&Word::of_lemma(target, lemma)));
    pieces.any(|piece| Some(piece.unit) == target.lemmas[word].term)
}
