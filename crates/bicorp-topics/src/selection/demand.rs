//! A corpus on demand: a query in both languages, widened by what it finds (Rocchio's feedback).

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{CorpusIndex, CorpusPair, Document};
use bicorp_math::{Scored, SparseRows, Top, argmax, normalize, ratio};
use rayon::prelude::*;

use super::bridge::Bridge;
use super::options::SelectOptions;
use super::{Ranked, Ranking};

/// A weight for each term of each language.
type Query = Both<Vec<f32>>;

/// The best matches of each language that widen the query. They do so once: further rounds drift to
/// whichever story has the most near-copies.
const FEEDBACK_DOCUMENTS: usize = 100;

/// The weight of what was asked against what it found: enough to keep its own matches in front.
const ASKED_WEIGHT: f32 = 0.5;

pub(super) fn rank(pair: &CorpusPair, options: &SelectOptions, progress: &dyn Progress) -> Result<Ranking> {
    progress.begin("Searching", 0);
    let bridge = Bridge::new(pair);
    let (asked, warnings) = asked(pair, options)?;
    let asked = in_both_languages(&bridge, &asked);
    let first = search(&bridge, &asked);
    let found = Both::from_fn(|side| typical_terms(&bridge.vectors[side], &first[side]));
    let mut query = in_both_languages(&bridge, &found);
    for side in Side::BOTH {
        query[side].iter_mut().zip(&asked[side]).for_each(|(weight, asked)| *weight += ASKED_WEIGHT * asked);
    }
    let matches = search(&bridge, &query);
    let kept = clear_matches(&matches, pair.sizes());
    let ranked = |found: Scored| Ranked { document: found.index, score: found.score, group: None };
    Ok(Ranking { order: matches.map(|side| side.into_iter().map(ranked).collect()), kept, warnings })
}

/// The terms of the keywords and examples, each of which weighs the same, and a warning for any that has none.
fn asked(pair: &CorpusPair, options: &SelectOptions) -> Result<(Query, Vec<String>)> {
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
        let terms = pair.sides.as_ref().map(|collection| known_terms(collection, &text));
        // A text is in the language that knows more of its words. A name may be in both.
        let most = terms.source.len().max(terms.target.len());
        let sides = Side::BOTH.into_iter().filter(|&side| terms[side].len() == most);
        if sides.filter(|&side| add(side, terms[side].clone())).count() == 0 {
            unknown.push(format!("`{name}`"));
        }
    }
    if query.source.iter().chain(&query.target).all(|&weight| weight == 0.0) {
        let asked = if unknown.is_empty() { "the keywords".into() } else { unknown.join(", ") };
        return Err(Error::nothing_matches(asked));
    }
    Ok((
        query,
        unknown.iter().map(|name| format!("{name} tells no documents apart, and was ignored")).collect(),
    ))
}

/// A text's words that a corpus also has, stop words included.
fn known_terms(collection: &CorpusIndex, text: &str) -> Vec<u32> {
    let words = collection.analyzer.words(text);
    words.iter().filter_map(|word| collection.vocabulary().find(&word.term, word.is_stop)).collect()
}

/// Each language's weights with the other's translated, at length 1.
fn in_both_languages(bridge: &Bridge, query: &Query) -> Query {
    Both::from_fn(|side| {
        let mut weights = query[side].clone();
        for (links, weight) in bridge.across[side.other()].rows().zip(&query[side.other()]) {
            links.iter().for_each(|(term, share)| weights[term as usize] += weight * share);
        }
        normalize(&mut weights);
        weights
    })
}

/// The documents that share a term with the query, best first.
fn search(bridge: &Bridge, query: &Query) -> Both<Vec<Scored>> {
    Both::from_fn(|side| {
        let vectors = &bridge.vectors[side];
        let scores = (0..vectors.height()).into_par_iter().map(|at| (at, vectors.row(at).dot(&query[side])));
        Top::of(vectors.height(), scores.filter(|(_, score)| *score > 0.0).collect::<Vec<_>>())
    })
}

/// How much more each term weighs in the best matches than usual. Better matches count for more.
fn typical_terms(vectors: &SparseRows, matches: &[Scored]) -> Vec<f32> {
    let (mut weights, mut total) = (vec![0.0; vectors.width()], 0.0);
    for found in matches.iter().take(FEEDBACK_DOCUMENTS) {
        total += found.score;
        vectors
            .row(found.index)
            .iter()
            .for_each(|(term, weight)| weights[term as usize] += found.score * weight);
    }
    let usual =
        vectors.sum_of(0..vectors.height()).into_iter().map(|sum| sum as f32 / vectors.height() as f32);
    weights.iter().zip(usual).map(|(weight, usual)| (weight - total * usual).max(0.0)).collect()
}

/// How many matches of each side lie above the cut that best parts all scores in two (Otsu's method). The
/// rest of the `documents` score 0. With one cut for both, a side that lacks the subject gives little.
fn clear_matches(matches: &Both<Vec<Scored>>, documents: Both<usize>) -> Both<usize> {
    let mut scores: Vec<f32> =
        matches.source.iter().chain(&matches.target).map(|found| found.score).collect();
    scores.sort_by(|a, b| b.total_cmp(a));
    let (total, mut above) = (scores.iter().map(|&score| f64::from(score)).sum::<f64>(), 0.0);
    let separation = |(at, &score): (usize, &f32)| {
        above += f64::from(score);
        let (upper, lower) = ((at + 1) as f64, (documents.source + documents.target - at - 1) as f64);
        (upper * lower * (above / upper - ratio(total - above, lower)).powi(2)) as f32
    };
    let separations: Vec<f32> = scores.iter().enumerate().map(separation).collect();
    let least = scores.get(argmax(&separations)).copied().unwrap_or_default();
    matches.as_ref().map(|side| side.partition_point(|found| found.score >= least))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(source: &[f32], target: &[f32], documents: usize) -> Both<usize> {
        let matches = Both::new(source, target).map(|scores| Top::of(9, scores.iter().copied().enumerate()));
        clear_matches(&matches, Both::new(documents, documents))
    }

    #[test]
    fn one_cut_for_both_sides_falls_in_the_gap() {
        assert_eq!(cut(&[0.5, 0.45, 0.4, 0.02], &[0.03, 0.01], 8), Both::new(3, 0));
        assert_eq!(cut(&[0.5], &[0.4], 100), Both::new(1, 1));
        assert_eq!(cut(&[], &[], 5), Both::new(0, 0));
    }
}
