//! Top-k selection. Ties go to the lower index, so the order of offers does not matter.

use std::cmp::Ordering;

/// Scores that are compared with the threshold at once, since most chunks hold none that reaches it.
const CHUNK: usize = 16;

/// An item and its score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    pub index: usize,
    pub score: f32,
}

impl Scored {
    #[inline]
    pub fn best_first(&self, other: &Scored) -> Ordering {
        other.score.total_cmp(&self.score).then(self.index.cmp(&other.index))
    }
}

/// Keeps the `capacity` highest scores offered.
#[derive(Clone, Debug)]
pub struct Top {
    capacity: usize,
    /// A score below this cannot be among the best.
    threshold: f32,
    kept: Vec<Scored>,
}

impl Top {
    #[inline]
    pub fn new(capacity: usize) -> Top {
        Top { capacity, threshold: f32::NEG_INFINITY, kept: Vec::new() }
    }

    /// The best of `(index, score)`, best first.
    pub fn of(capacity: usize, scores: impl IntoIterator<Item = (usize, f32)>) -> Vec<Scored> {
        let mut top = Top::new(capacity);
        scores.into_iter().for_each(|(index, score)| top.offer(index, score));
        top.into_sorted()
    }

    /// The best of the scores that are finite, by their positions.
    pub fn of_finite(capacity: usize, scores: &[f32]) -> Vec<Scored> {
        let mut top = Top::new(capacity);
        for (first, chunk) in (0..).step_by(CHUNK).zip(scores.chunks(CHUNK)) {
            if chunk.iter().fold(false, |is_any, &score| is_any | (score >= top.threshold)) {
                let finite = (first..).zip(chunk).filter(|(_, score)| score.is_finite());
                finite.for_each(|(index, &score)| top.offer(index, score));
            }
        }
        top.into_sorted()
    }

    #[inline]
    pub fn offer(&mut self, index: usize, score: f32) {
        if score >= self.threshold {
            self.kept.push(Scored { index, score });
            // Trimming only now and then keeps the cost of an offer constant.
            if self.kept.len() / 2 > self.capacity {
                self.threshold = self.kept.select_nth_unstable_by(self.capacity, Scored::best_first).1.score;
                self.kept.truncate(self.capacity);
            }
        }
    }

    pub fn into_sorted(mut self) -> Vec<Scored> {
        self.kept.sort_unstable_by(Scored::best_first);
        self.kept.truncate(self.capacity);
        self.kept.shrink_to_fit();
        self.kept
    }
}

/// The position of the first largest value; 0 if there is none.
#[inline]
pub fn argmax(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_go_to_the_lower_index_in_any_order() {
        let scores = || (0..100).map(|index| (index, (index % 10) as f32));
        for best in [Top::of(3, scores()), Top::of(3, scores().rev())] {
            assert_eq!(best.iter().map(|item| item.index).collect::<Vec<_>>(), [9, 19, 29]);
        }
    }
}
