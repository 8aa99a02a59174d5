//! Which documents of two languages are more comparable than chance would have them.
//!
//! A pruned search through the dictionary proposes a few partners for each document, and only those
//! pairs are measured, so the cost is linear.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::random::{sample, seeded};
use bicorp_math::{SparseRows, Top, mean, median, ratio};
use rayon::prelude::*;

use super::bridge::Bridge;
use crate::comparability::{Measure, document_matrix};
use crate::similarity::SimilarityOptions;

/// The pruned search: documents kept for a term, terms of a query, and partners proposed.
const LONGEST_POSTING: usize = 150;
const QUERY_TERMS: usize = 50;
const PARTNERS: usize = 10;

/// Random documents of the other language that tell what a document usually scores.
const STRANGERS: usize = 200;

/// Two documents, as positions in the lists given, and how far their comparability stands out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub ends: Both<usize>,
    /// In standard deviations above what each scores with strangers: the lesser of the two.
    pub strength: f32,
}

/// Links between some documents of each language. Those of a `pooled` side seek no partners of their own,
/// and the strangers come from the first `originals` of each side, so a pool cannot lower the bar.
pub(super) fn links(
    pair: &CorpusPair,
    bridge: &Bridge,
    documents: Both<&[usize]>,
    pooled: Option<Side>,
    originals: Both<usize>,
    options: &SimilarityOptions,
) -> Vec<Link> {
    let seeking = Side::BOTH.into_iter().filter(|&side| Some(side) != pooled);
    let mut ends: Vec<_> = seeking.flat_map(|side| proposed(bridge, side, documents)).collect();
    ends.par_sort_unstable();
    ends.dedup();
    let pairs: Vec<_> = ends.iter().map(|ends| Both::from_fn(|side| documents[side][ends[side]])).collect();
    let usual =
        Both::from_fn(|side| usual_scores(pair, side, documents[side], originals[side.other()], options));
    // A scrap of text hardly varies, so one lucky word would lift it by many of its own deviations.
    let medians = usual.as_ref().map(|usual| median(usual.iter().map(|&(_, deviation)| deviation as f32)));
    let least_deviation = f64::from(medians.source.max(medians.target));
    let link = |(ends, score): (Both<usize>, f64)| {
        let [source, target] = Side::BOTH.map(|side| {
            let (centre, deviation) = usual[side][ends[side]];
            ratio(score - centre, deviation.max(least_deviation)) as f32
        });
        Link { ends, strength: source.min(target) }
    };
    ends.into_iter().zip(comparabilities(pair, options.measure, &pairs)).map(link).collect()
}

/// For each document of `side`, those of the other whose terms best match its heaviest, translated.
fn proposed(bridge: &Bridge, side: Side, documents: Both<&[usize]>) -> Vec<Both<usize>> {
    let index =
        PrunedIndex::new(&bridge.vectors[side.other()].select(documents[side.other()]), LONGEST_POSTING);
    let queries = SparseRows::build(documents[side].len(), bridge.across[side].width(), |at, query| {
        let terms = bridge.vectors[side].row(documents[side][at]).iter();
        for term in Top::of(QUERY_TERMS, terms.map(|(term, weight)| (term as usize, weight))) {
            query.add_row(bridge.across[side].row(term.index), term.score);
        }
    });
    let search = |sums: &mut _, at: usize| {
        let found = index.candidates(queries.row(at), QUERY_TERMS, PARTNERS, sums);
        found.into_iter().map(move |other| Both::from_fn(|end| if end == side { at } else { other.index }))
    };
    (0..queries.height()).into_par_iter().map_init(|| index.accumulator(), search).flatten_iter().collect()
}

/// The mean and standard deviation of each document's comparability with strangers from the first `others`.
fn usual_scores(
    pair: &CorpusPair,
    side: Side,
    documents: &[usize],
    others: usize,
    options: &SimilarityOptions,
) -> Vec<(f64, f64)> {
    let strangers = sample(others, STRANGERS, &mut seeded(options.seed, side as u64));
    let spread = |scores: &[f32]| {
        let centre = mean(scores.iter().map(|&score| score.into()));
        (centre, mean(scores.iter().map(|&score| (f64::from(score) - centre).powi(2))).sqrt())
    };
    document_matrix(pair, options.measure, side, documents, &strangers).rows().map(spread).collect()
}

/// The comparability of each pair of documents.
fn comparabilities(pair: &CorpusPair, measure: Measure, pairs: &[Both<usize>]) -> Vec<f64> {
    let weights = Both::from_fn(|side| translated_weights(pair, measure, side, pairs));
    let score = |at: usize| {
        let weights = weights.as_ref().map(|side| side[at]);
        measure.combine(weights.map(|(matched, _)| matched), weights.map(|(_, total)| total))
    };
    (0..pairs.len()).map(score).collect()
}

/// For each pair, the weight of the words on `side` that its partner translates, and of all of them.
fn translated_weights(
    pair: &CorpusPair,
    measure: Measure,
    side: Side,
    pairs: &[Both<usize>],
) -> Vec<(f64, f64)> {
    let (own, other) = (&pair.translations[side], &pair.translations[side.other()]);
    let partner_of = |at: usize| pairs[at][side.other()];
    let mut order: Vec<usize> = (0..pairs.len()).collect();
    order.par_sort_by_key(|&at| partner_of(at));
    // `translator` holds, for each unit, the last partner found to translate it, so it needs no clearing.
    let weigh = |translator: &mut Vec<usize>, run: &[usize]| {
        let partner = partner_of(run[0]);
        for &unit in other.counts.row(partner).columns {
            other
                .links
                .row(unit as usize)
                .columns
                .iter()
                .for_each(|&unit| translator[unit as usize] = partner);
        }
        let sums = |&at: &usize| {
            let (mut matched, mut total) = (0.0, 0.0);
            for (unit, count) in own.counts.row(pairs[at][side]).iter() {
                let weight = measure.weight(count.into(), own.fanout[unit as usize]);
                matched += if translator[unit as usize] == partner { weight } else { 0.0 };
                total += weight;
            }
            (at, (matched, total))
        };
        run.iter().map(sums).collect::<Vec<_>>()
    };
    let runs = order.par_chunk_by(|&a, &b| partner_of(a) == partner_of(b));
    let mut weights: Vec<_> =
        runs.map_init(|| vec![usize::MAX; own.fanout.len()], weigh).flatten_iter().collect();
    weights.par_sort_unstable_by_key(|(at, _)| *at);
    weights.into_iter().map(|(_, weights)| weights).collect()
}

#[cfg(test)]
mod tests {
    use bicorp_base::Silent;
    use bicorp_index::{Corpus, Dictionary, PairOptions};
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn single_pairs_score_as_the_whole_matrix_does() {
        let texts =
            Both::new(["wind wind rain", "cat sun", "rain sun wind"], ["vent chat", "pluie", "brise soleil"]);
        let entries =
            [("wind", "vent"), ("wind", "brise"), ("rain", "pluie"), ("cat", "chat"), ("sun", "soleil")];
        let (corpora, dictionary) =
            (texts.map(|texts| Corpus::from_texts("c", texts)), Dictionary::from_pairs("d", entries));
        let pair = CorpusPair::new(corpora, vec![dictionary], &PairOptions::default(), &Silent).unwrap();
        let pairs: Vec<_> = (0..9).map(|at| Both::new(at / 3, at % 3)).collect();
        for measure in [Measure::Lg, Measure::Va1, Measure::Va2, Measure::Mef] {
            let matrix = document_matrix(&pair, measure, Side::Source, &[0, 1, 2], &[0, 1, 2]);
            let singles = comparabilities(&pair, measure, &pairs);
            matrix.values().iter().zip(singles).for_each(|(&whole, single)| assert_near(whole, single));
        }
    }
}
