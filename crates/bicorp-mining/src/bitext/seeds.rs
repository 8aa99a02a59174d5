//! The translations that are known before any alignment.

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use bicorp_text::look_alikes;

use super::keys::Symbol;
use super::parameters::SEEDS;
use super::text::Text;

/// For each side, its key × the other's: the probability that it is so translated. They come from the `listed`
/// pairs of terms, names and cognates in any script, numbers and marks.
pub(super) fn seeds(texts: &Both<Text>, listed: Vec<(Both<u32>, f32)>) -> Both<SparseRows> {
    let alike = look_alikes(texts.as_ref().map(|text| text.index.vocabulary()));
    let keys = |terms: Both<u32>| Both::from_fn(|side| texts[side].keys.of_terms[terms[side] as usize]);
    let mut links: Vec<_> =
        alike.into_iter().chain(listed).map(|(terms, weight)| (keys(terms), weight)).collect();
    for (symbol, &source) in &texts.source.keys.of_symbols {
        let weight = if matches!(symbol, Symbol::Mark(_)) { SEEDS.mark_weight } else { 1.0 };
        links.extend(
            texts.target.keys.of_symbols.get(symbol).map(|&target| (Both::new(source, target), weight)),
        );
    }
    Both::in_parallel(|side| directed(texts, &links, side))
}

/// A word cannot be translated by another more often than that occurs.
fn directed(texts: &Both<Text>, links: &[(Both<u32>, f32)], side: Side) -> SparseRows {
    let cell = |&(keys, weight): &(Both<u32>, f32)| {
        let (own, other) = (keys[side], keys[side.other()]);
        let frequencies = Both::from_fn(|side| texts[side].frequencies[keys[side] as usize]);
        let share = (SEEDS.frequency_slack * frequencies[side.other()] / frequencies[side]).min(1.0);
        (frequencies.source.min(frequencies.target) > 0.0).then_some((own, other, weight * share))
    };
    let sizes = texts.as_ref().map(|text| text.keys.len());
    let mut seeds =
        SparseRows::from_cells(sizes[side], sizes[side.other()], links.iter().filter_map(cell).collect());
    seeds.update_rows(|_, _, weights| {
        let total = weights.iter().sum::<f32>().max(1.0);
        weights.iter_mut().for_each(|weight| *weight *= SEEDS.max_probability / total);
    });
    seeds
}
