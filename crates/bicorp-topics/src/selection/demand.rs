//! A corpus on demand: cross-language retrieval, with query expansion by Rocchio's pseudo-relevance feedback.

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{CorpusIndex, CorpusPair, Document};
use bicorp_math::{Scored, SparseRows, Top, argmax, normalize, ratio};
use rayon::prelude::*;

use super::options::SelectOptions;
use super::parameters::FEEDBACK;
use super::ranking::{Ranked, Ranking};
use super::vector_space::VectorSpace;

/// A weight for each term of each language.
type Query = Both<Vec<f32>>;

pub(super) fn rank(pair: &CorpusPair, options: &SelectOptions, progress: &dyn Progress) -> Result<Ranking> {
    progress.begin("Searching", 0);
    let space = VectorSpace::new(pair);
    let (original, warnings) = build_query(pair, options)?;
    let original = with_translations(&space, &original);
    let initial_matches = search(&space, &original);
    let expansion = Both::from_fn(|side| expansion_terms(&space.documents[side], &initial_matches[side]));
    let mut query = with_translations(&space, &expansion);
    for side in Side::BOTH {
        for (weight, original) in query[side].iter_mut().zip(&original[side]) {
            *weight += FEEDBACK.query_weight * original;
        }
    }
    let matches = search(&space, &query);
    let kept = otsu_cut(&matches, pair.sizes());
    let ranked = |found: Scored| Ranked { document: found.index, score: found.score, group: None };
    Ok(Ranking { order: matches.map(|side| side.into_iter().map(ranked).collect()), kept, warnings })
}

/// The sum of the unit (1 + ln tf) × idf vectors of the keywords and examples, and a warning for each whose
/// vector is zero.
fn build_query(pair: &CorpusPair, options: &SelectOptions) -> Result<(Query, Vec<String>)> {
    let idf = pair.sides.as_ref().map(CorpusIndex::idf);
    let mut query: Query = idf.as_ref().map(|idf| vec![0.0; idf.len()]);
    let mut add = |side: Side, mut terms: Vec<u32>| {
        terms.sort_unstable();
        let runs = || terms.chunk_by(|a, b| a == b).map(|run| (run[0] as usize, run.len() as f32));
        let mut weights: Vec<f32> =
            runs().map(|(term, count)| (1.0 + count.ln()) * idf[side][term]).collect();
        normalize(&mut weights);
        runs().zip(&weights).for_each(|((term, _), weight)| query[side][term] += weight);
        weights.iter().any(|&weight| weight > 0.0)
    };
    let keywords = options.keywords.iter().filter(|keyword| !keyword.trim().is_empty());
    let keywords = keywords.map(|keyword| (keyword, keyword.clone()));
    let text = |example: &Document| format!("{}\n{}", example.title, example.text);
    let mut unknown = Vec::new();
    for (name, text) in keywords.chain(options.examples.iter().map(|example| (&example.id, text(example)))) {
        let terms = pair.sides.as_ref().map(|index| known_terms(index, &text));
        // A text is in the language whose corpus has more of its words. A name may be in both.
        let most = terms.source.len().max(terms.target.len());
        let sides = Side::BOTH.into_iter().filter(|&side| terms[side].len() == most);
        if sides.filter(|&side| add(side, terms[side].clone())).count() == 0 {
            unknown.push(format!("`{name}`"));
        }
    }
    if query.source.iter().chain(&query.target).all(|&weight| weight == 0.0) {
        let names = if unknown.is_empty() { "the keywords".into() } else { unknown.join(", ") };
        return Err(Error::nothing_matches(names));
    }
    Ok((
        query,
        unknown.iter().map(|name| format!("{name} tells no documents apart, and was ignored")).collect(),
    ))
}

/// A text's words that a corpus also has, stop words included.
fn known_terms(index: &CorpusIndex, text: &str) -> Vec<u32> {
    let words = index.analyzer.words(text);
    words.iter().filter_map(|word| index.vocabulary().find(&word.term, word.is_stop)).collect()
}

/// Each language's weights plus the translation of the other's, at length 1.
fn with_translations(space: &VectorSpace, query: &Query) -> Query {
    Both::from_fn(|side| {
        let mut weights = query[side].clone();
        for (links, weight) in space.translation_matrix[side.other()].rows().zip(&query[side.other()]) {
            links.iter().for_each(|(term, share)| weights[term as usize] += weight * share);
        }
        normalize(&mut weights);
        weights
    })
}

/// The documents that share a term with the query, best first.
fn search(space: &VectorSpace, query: &Query) -> Both<Vec<Scored>> {
    Both::from_fn(|side| {
        let vectors = &space.documents[side];
        let scores = (0..vectors.height()).into_par_iter().map(|at| (at, vectors.row(at).dot(&query[side])));
        Top::of(vectors.height(), scores.filter(|(_, score)| *score > 0.0).collect::<Vec<_>>())
    })
}

/// Σ score(d) × (d − centroid) over the best matches d, where the centroid is the corpus's. Negative weights
/// become 0.
fn expansion_terms(vectors: &SparseRows, matches: &[Scored]) -> Vec<f32> {
    let (mut weights, mut total) = (vec![0.0; vectors.width()], 0.0);
    for found in matches.iter().take(FEEDBACK.documents) {
        total += found.score;
        for (term, weight) in vectors.row(found.index).iter() {
            weights[term as usize] += found.score * weight;
        }
    }
    let centroid =
        vectors.sum_of(0..vectors.height()).into_iter().map(|sum| sum as f32 / vectors.height() as f32);
    weights.iter().zip(centroid).map(|(weight, centroid)| (weight - total * centroid).max(0.0)).collect()
}

/// How many matches of each side reach Otsu's threshold, which maximises the between-class variance of all
/// scores. The rest of the `documents` score 0. With one threshold for both, a side that lacks the subject
/// gives little.
fn otsu_cut(matches: &Both<Vec<Scored>>, documents: Both<usize>) -> Both<usize> {
    let mut scores: Vec<f32> =
        matches.source.iter().chain(&matches.target).map(|found| found.score).collect();
    scores.sort_by(|a, b| b.total_cmp(a));
    let (total, mut above) = (scores.iter().map(|&score| f64::from(score)).sum::<f64>(), 0.0);
    let variance = |(at, &score): (usize, &f32)| {
        above += f64::from(score);
        let (upper, lower) = ((at + 1) as f64, (documents.source + documents.target - at - 1) as f64);
        between_class_variance([upper, lower], [above, total - above]) as f32
    };
    let variances: Vec<f32> = scores.iter().enumerate().map(variance).collect();
    let threshold = scores.get(argmax(&variances)).copied().unwrap_or_default();
    matches.as_ref().map(|side| side.partition_point(|found| found.score >= threshold))
}

/// n₁ n₂ (μ₁ − μ₂)² for two classes of these sizes and sums, which is in proportion to Otsu's criterion.
fn between_class_variance([upper, lower]: [f64; 2], [upper_sum, lower_sum]: [f64; 2]) -> f64 {
    upper * lower * (upper_sum / upper - ratio(lower_sum, lower)).powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(source: &[f32], target: &[f32], documents: usize) -> Both<usize> {
        let matches = Both::new(source, target).map(|scores| Top::of(9, scores.iter().copied().enumerate()));
        otsu_cut(&matches, Both::new(documents, documents))
    }

    #[test]
    fn one_cut_for_both_sides_falls_in_the_gap() {
        assert_eq!(cut(&[0.5, 0.45, 0.4, 0.02], &[0.03, 0.01], 8), Both::new(3, 0));
        assert_eq!(cut(&[0.5], &[0.4], 100), Both::new(1, 1));
        assert_eq!(cut(&[], &[], 5), Both::new(0, 0));
    }
}
