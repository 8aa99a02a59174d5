//! From translated tokens to pairs of fragments.

use std::collections::BTreeMap;
use std::ops::Range;

use bicorp_base::{Both, Side};

/// The stretches of tokens that translate each other, in the order of the source. A *run* is `shortest` or
/// more tokens in a row that are more likely `translated` than not. Every two runs that `links` join make a
/// pair, so a run that is linked to two is split between them.
pub(super) fn paired(
    translated: &Both<Vec<f32>>,
    links: &[Both<usize>],
    shortest: usize,
) -> Vec<Both<Range<usize>>> {
    let runs = translated.as_ref().map(|probabilities| runs(probabilities, shortest));
    let run_of = |side: Side, token: usize| runs[side].iter().position(|run| run.contains(&token));
    let joined = |link: &Both<usize>| {
        Some((Both::new(run_of(Side::Source, link.source)?, run_of(Side::Target, link.target)?), *link))
    };
    // The numbers of two runs, and a link between them.
    let bridges: Vec<(Both<usize>, Both<usize>)> = links.iter().filter_map(joined).collect();
    let mut pairs: BTreeMap<Both<usize>, Both<Range<usize>>> = BTreeMap::new();
    let mut include = |runs: Both<usize>, link: Both<usize>, side: Side, token: usize| {
        let tokens = &mut pairs.entry(runs).or_insert(link.map(|token| token..token + 1))[side];
        *tokens = tokens.start.min(token)..tokens.end.max(token + 1);
    };
    // Each token goes to the pair of the nearest link in its run.
    for side in Side::BOTH {
        for (number, run) in runs[side].iter().enumerate() {
            for token in run.clone() {
                let own = bridges.iter().filter(|(runs, _)| runs[side] == number);
                // Of two links equally near, the later: an unlinked article belongs to what follows.
                if let Some(&(runs, link)) =
                    own.min_by_key(|(_, link)| (link[side].abs_diff(token), link[side] < token))
                {
                    include(runs, link, side, token);
                }
            }
        }
    }
    let mut pairs: Vec<_> = pairs.into_values().collect();
    pairs.sort_by_key(|pair| pair.source.start);
    pairs
}

fn runs(probabilities: &[f32], shortest: usize) -> Vec<Range<usize>> {
    let is_translated = |probability: &f32| *probability > 0.5;
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in probabilities.chunk_by(|one, next| is_translated(one) == is_translated(next)) {
        if is_translated(&run[0]) && run.len() >= shortest {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_insertion_on_one_side_splits_both_and_a_short_run_is_dropped() {
        let probabilities = |marks: &str| marks.bytes().map(|mark| f32::from(mark - b'0')).collect();
        let translated = Both::new(probabilities("111111101"), probabilities("11100111101"));
        let links =
            [(0, 0), (2, 2), (4, 6), (6, 8), (8, 10)].map(|(source, target)| Both::new(source, target));
        assert_eq!(paired(&translated, &links, 3), [Both::new(0..3, 0..3), Both::new(3..7, 5..9)]);
    }
}
