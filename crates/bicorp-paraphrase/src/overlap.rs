//! How much two sequences have in common.

use std::cmp::Ordering;

use bicorp_math::ratio;

use crate::wording::WordedPair;

/// The length of the runs of letters that are compared: long enough to be part of a word, and no more.
const LETTER_RUN: usize = 3;

/// The items that two ascending lists share, repeats counted.
pub(super) fn shared<T: Ord>([first, second]: &[Vec<T>; 2]) -> usize {
    let (mut left, mut right, mut shared) = (0, 0, 0);
    while left < first.len() && right < second.len() {
        let order = first[left].cmp(&second[right]);
        shared += usize::from(order == Ordering::Equal);
        left += usize::from(order != Ordering::Greater);
        right += usize::from(order != Ordering::Less);
    }
    shared
}

/// The share of each sequence's runs of `length` items that the other has too. A shorter one is one run.
pub(super) fn coverage<T: Ord>(sequences: &[Vec<T>; 2], length: usize) -> [f32; 2] {
    let runs = sequences.each_ref().map(|sequence| {
        let mut runs: Vec<&[T]> = sequence.windows(length.min(sequence.len()).max(1)).collect();
        runs.sort_unstable();
        runs
    });
    let shared = shared(&runs) as f32;
    runs.map(|runs| ratio(shared, runs.len() as f32))
}

/// The fewest insertions and deletions that turn one sequence into the other.
pub(super) fn edit_distance<T: Eq>([first, second]: &[Vec<T>; 2]) -> usize {
    // The longest common subsequence of what has been read of `first`, and of each beginning of `second`.
    let mut longest = vec![0; second.len() + 1];
    for item in first {
        let mut diagonal = 0;
        for (at, other) in second.iter().enumerate() {
            let length = if item == other { diagonal + 1 } else { longest[at].max(longest[at + 1]) };
            diagonal = std::mem::replace(&mut longest[at + 1], length);
        }
    }
    first.len() + second.len() - 2 * longest[second.len()]
}

pub(super) fn term_coverage(pair: &WordedPair, length: usize) -> [f32; 2] {
    coverage(&pair.each_ref().map(|words| words.iter().map(|word| word.term).collect()), length)
}

pub(super) fn letter_coverage(pair: &WordedPair) -> [f32; 2] {
    let letters =
        pair.each_ref().map(|words| words.iter().flat_map(|word| word.spelling.chars().chain([' '])));
    coverage(&letters.map(Iterator::collect), LETTER_RUN)
}

/// The score without a model: how much of the less covered sentence the other has, in words and in letters.
pub(super) fn unsupervised_score(pair: &WordedPair) -> f32 {
    [term_coverage(pair, 1), letter_coverage(pair)].iter().map(|[one, other]| one.min(*other)).sum::<f32>()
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
    fn a_run_is_covered_only_as_often_as_the_other_has_it() {
        assert_eq!(coverage(&letters(["ababa", "abc"]), 2), [0.25, 0.5]);
        assert_eq!(coverage(&letters(["a", "a"]), 3), [1.0, 1.0]);
        assert_eq!(coverage(&letters(["", "a"]), 1), [0.0, 0.0]);
    }
}
