//! The sentences that deserve a deeper search: those whose words are most like the words of the pairs found so far.

use bicorp_math::Top;
use foldhash::HashSet;
use rayon::prelude::*;

use crate::sentences::parameters::FOCUS;

/// The `count` most promising of the `eligible` sentences that are not yet `paired`. A word scores
/// ln(its count in the paired sentences / the count that its frequency predicts), and a sentence the sum over its
/// words, divided by the root of their number.
pub(super) fn promising<'a>(
    words: impl Fn(usize) -> &'a [u32] + Sync,
    vocabulary: usize,
    eligible: &[usize],
    paired: &HashSet<usize>,
    count: usize,
) -> Vec<usize> {
    let mut counts = vec![[0_u32; 2]; vocabulary];
    for sentence in eligible {
        let is_paired = paired.contains(sentence);
        words(*sentence).iter().for_each(|&word| counts[word as usize][usize::from(is_paired)] += 1);
    }
    let odds = paired.len() as f32 / (eligible.len() - paired.len()).max(1) as f32;
    let log_ratio = |&[others, own]: &[u32; 2]| {
        ((own as f32 + FOCUS.pseudocount) / (odds * others as f32 + FOCUS.pseudocount)).ln()
    };
    let log_ratios: Vec<f32> = counts.iter().map(log_ratio).collect();
    let score = |&sentence: &usize| {
        let words = words(sentence);
        let sum: f32 = words.iter().map(|&word| log_ratios[word as usize]).sum();
        (sentence, sum / (words.len() as f32 + 1.0).sqrt())
    };
    let scores: Vec<_> =
        eligible.par_iter().filter(|sentence| !paired.contains(sentence)).map(score).collect();
    Top::of(count, scores).into_iter().map(|best| best.index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpaired_sentences_rank_by_the_words_that_they_share_with_the_paired() {
        let texts = [[0, 1], [0, 2], [3, 4], [3, 1], [2, 1], [4, 3]];
        let found = promising(|at| &texts[at][..], 5, &[0, 1, 2, 3, 4, 5], &[0, 1].into_iter().collect(), 2);
        assert_eq!(found, [4, 3]);
    }
}
