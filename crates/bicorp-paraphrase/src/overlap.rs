//! String similarity of two sentences: n-gram overlap and edit distance.

use std::cmp::Ordering;

use bicorp_math::ratio;

use crate::parameters::FEATURES;
use crate::words::TokenizedPair;

/// The size of the multiset intersection of two ascending lists.
pub(super) fn intersection_size<T: Ord>([first, second]: &[Vec<T>; 2]) -> usize {
    let (mut left, mut right, mut shared) = (0, 0, 0);
    while left < first.len() && right < second.len() {
        let order = first[left].cmp(&second[right]);
        shared += usize::from(order == Ordering::Equal);
        left += usize::from(order != Ordering::Greater);
        right += usize::from(order != Ordering::Less);
    }
    shared
}

/// Clipped n-gram precision, as in BLEU, in both directions: the share of each sequence's n-grams that the
/// other has too. A sequence shorter than `n` is one n-gram.
pub(super) fn coverage<T: Ord>(sequences: &[Vec<T>; 2], n: usize) -> [f32; 2] {
    let ngrams = sequences.each_ref().map(|sequence| {
        let mut ngrams: Vec<&[T]> = sequence.windows(n.min(sequence.len()).max(1)).collect();
        ngrams.sort_unstable();
        ngrams
    });
    let shared = intersection_size(&ngrams) as f32;
    ngrams.map(|ngrams| ratio(shared, ngrams.len() as f32))
}

/// Edit distance with insertions and deletions only: |a| + |b| − 2 LCS(a, b).
pub(super) fn edit_distance<T: Eq>([first, second]: &[Vec<T>; 2]) -> usize {
    // The length of the longest common subsequence of what has been read of `first` and each prefix of
    // `second`.
    let mut lcs = vec![0; second.len() + 1];
    for item in first {
        let mut diagonal = 0;
        for (at, other) in second.iter().enumerate() {
            let length = if item == other { diagonal + 1 } else { lcs[at].max(lcs[at + 1]) };
            diagonal = std::mem::replace(&mut lcs[at + 1], length);
        }
    }
    first.len() + second.len() - 2 * lcs[second.len()]
}

/// The coverage of n-grams of terms.
pub(super) fn term_coverage(pair: &TokenizedPair, n: usize) -> [f32; 2] {
    coverage(&pair.each_ref().map(|words| words.iter().map(|word| word.term).collect()), n)
}

/// The coverage of character n-grams, with a space after each word.
pub(super) fn character_coverage(pair: &TokenizedPair) -> [f32; 2] {
    let letters =
        pair.each_ref().map(|words| words.iter().flat_map(|word| word.spelling.chars().chain([' '])));
    coverage(&letters.map(Iterator::collect), FEATURES.character_ngram)
}

/// The score without a model: the mean of term coverage and character n-gram coverage, each for the sentence
/// where it is lower.
pub(super) fn unsupervised_score(pair: &TokenizedPair) -> f32 {
    [term_coverage(pair, 1), character_coverage(pair)].iter().map(|[one, other]| one.min(*other)).sum::<f32>()
        / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(texts: [&str; 2]) -> [Vec<char>; 2] {
        texts.map(|text| text.chars().collect())
    }

    #[test]
    fn a_substitution_is_a_deletion_and_an_insertion() {
        assert_eq!(edit_distance(&letters(["kitten", "sitting"])), 5);
        assert_eq!(edit_distance(&letters(["", "ab"])), 2);
    }

    #[test]
    fn an_ngram_is_covered_only_as_often_as_the_other_has_it() {
        assert_eq!(coverage(&letters(["ababa", "abc"]), 2), [0.25, 0.5]);
        assert_eq!(coverage(&letters(["a", "a"]), 3), [1.0, 1.0]);
        assert_eq!(coverage(&letters(["", "a"]), 1), [0.0, 0.0]);
    }
}
