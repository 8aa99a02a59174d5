//! The comparability of listed document pairs, where a whole matrix would cost too much.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use rayon::prelude::*;

use super::measure::Measure;

/// The comparability of each pair of documents.
pub(crate) fn pair_scores(pair: &CorpusPair, measure: Measure, pairs: &[Both<usize>]) -> Vec<f64> {
    let weights = Both::from_fn(|side| matched_weights(pair, measure, side, pairs));
    let score = |at: usize| {
        let weights = weights.as_ref().map(|side| side[at]);
        measure.combine(weights.map(|(matched, _)| matched), weights.map(|(_, total)| total))
    };
    (0..pairs.len()).map(score).collect()
}

/// For each pair, the weight of the words on `side` that the other document translates, and of all of them.
fn matched_weights(
    pair: &CorpusPair,
    measure: Measure,
    side: Side,
    pairs: &[Both<usize>],
) -> Vec<(f64, f64)> {
    let (own, other) = (&pair.translations[side], &pair.translations[side.other()]);
    let partner_of = |at: usize| pairs[at][side.other()];
    let mut order: Vec<usize> = (0..pairs.len()).collect();
    order.par_sort_by_key(|&at| partner_of(at));
    // Pairs are grouped by their other document. `translated_by` has, for each unit, the last such document
    // that translates it, so it needs no clearing between groups.
    let weigh = |translated_by: &mut Vec<usize>, run: &[usize]| {
        let partner = partner_of(run[0]);
        for &unit in other.counts.row(partner).columns {
            for &translation in other.links.row(unit as usize).columns {
                translated_by[translation as usize] = partner;
            }
        }
        let sums = |&at: &usize| {
            let (mut matched, mut total) = (0.0, 0.0);
            for (unit, count) in own.counts.row(pairs[at][side]).iter() {
                let weight = measure.weight(count.into(), own.fanout[unit as usize]);
                matched += if translated_by[unit as usize] == partner { weight } else { 0.0 };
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
    use crate::comparability::document_matrix;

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
            let singles = pair_scores(&pair, measure, &pairs);
            matrix.values().iter().zip(singles).for_each(|(&whole, single)| assert_near(whole, single));
        }
    }
}
