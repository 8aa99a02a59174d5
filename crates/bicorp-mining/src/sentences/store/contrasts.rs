//! Minimal pairs: sentences of one corpus that differ in one word. The two words, such as `row` and `column`,
//! *contrast*.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rayon::prelude::*;

use crate::sentences::parameters::CONTRASTS;

/// The frames that are sorted at once, at 16 bytes each.
const FRAMES_AT_ONCE: usize = 1 << 21;

/// The pairs of words that are the only difference between two of `count` sentences. Ids from `first_mark` up
/// are marks.
///
/// A *frame* is a sentence's set of words less one, hashed by XOR. The words that complete one frame
/// contrast. Frames are partitioned by their hashes, so that few are held at once.
pub(super) fn contrasts<'a>(
    count: usize,
    sentence: impl Fn(usize) -> &'a [u32] + Sync,
    first_mark: usize,
) -> Vec<(u32, u32)> {
    let hash = |word: u32| FixedState::default().hash_one(word);
    let words_of = |at: usize| sentence(at).iter().copied().filter(|&word| (word as usize) < first_mark);
    // 0 for a sentence that takes no part.
    let hash_of_set = |words: &mut Vec<u32>, at: usize| {
        words.clear();
        words.extend(words_of(at));
        words.sort_unstable();
        words.dedup();
        let takes_part = CONTRASTS.sentence_words.contains(&words.len());
        if takes_part { words.iter().fold(0, |all, &word| all ^ hash(word)) } else { 0 }
    };
    let sets: Vec<u64> = (0..count).into_par_iter().map_init(Vec::new, hash_of_set).collect();
    let words: usize = (0..count).filter(|&at| sets[at] != 0).map(|at| sentence(at).len()).sum();
    let partitions = words.div_ceil(FRAMES_AT_ONCE) as u64;
    let mut contrasting = Vec::new();
    for partition in 0..partitions {
        let frames_of = |(at, &set): (usize, &u64)| {
            let frames = words_of(at).map(move |word| (set ^ hash(word), word));
            frames.filter(move |frame| ((frame.0 >> 32) * partitions) >> 32 == partition)
        };
        let mut frames: Vec<(u64, u32)> =
            sets.par_iter().enumerate().filter(|(_, set)| **set != 0).flat_map_iter(frames_of).collect();
        frames.par_sort_unstable();
        frames.dedup();
        let slots = frames.chunk_by(|one, next| one.0 == next.0);
        for slot in slots.filter(|slot| slot.len() <= CONTRASTS.max_alternatives) {
            for &(_, word) in slot {
                contrasting.extend(slot.iter().filter(|other| other.1 != word).map(|other| (word, other.1)));
            }
        }
        contrasting.par_sort_unstable();
        contrasting.dedup();
    }
    contrasting
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_that_distinguish_a_minimal_pair_contrast() {
        // Word 9 is a mark. The third sentence differs in two words, and the last two are too short.
        let sentences: [&[u32]; 5] = [&[0, 1, 2, 3], &[1, 0, 2, 4, 9], &[0, 1, 5, 6], &[0, 1, 7], &[0, 1, 8]];
        assert_eq!(contrasts(5, |at| sentences[at], 9), [(3, 4), (4, 3)]);
    }
}
