//! How often each word occurs.

use bicorp_index::CorpusIndex;
use bicorp_math::ratio;
use bicorp_text::Vocabulary;

use super::marks::MARKS;
use super::numbers::Numbers;

pub(crate) struct WordCounts {
    pub counts: Vec<f64>,
    /// The running words. A number counts as the tokens that it covers.
    pub total: f64,
}

impl WordCounts {
    /// The counts in the whole corpus, of which `words` may be a part.
    pub fn new(index: &CorpusIndex, vocabulary: &Vocabulary, numbers: &Numbers, words: &[u32]) -> WordCounts {
        let tokens = |of: &Vocabulary| of.terms.iter().map(|term| f64::from(term.count)).sum::<f64>();
        let mut counts: Vec<f64> = vocabulary.terms.iter().map(|term| term.count.into()).collect();
        counts.extend(numbers.counts.iter().map(|counted| f64::from(counted.1)));
        let mut marks = [0.0; MARKS];
        words
            .iter()
            .filter_map(|&word| (word as usize).checked_sub(counts.len()))
            .for_each(|mark| marks[mark] += 1.0);
        let scale = ratio(tokens(index.vocabulary()), words.len() as f64 - marks.iter().sum::<f64>());
        let marks = marks.map(|count| count * scale);
        counts.extend(marks);
        WordCounts { counts, total: tokens(vocabulary) + marks.iter().sum::<f64>() }
    }

    /// Adds another text's marks, and its tokens that are not among the words.
    pub fn add(&mut self, marks: &[f64], other_tokens: f64) {
        let first_mark = self.counts.len() - MARKS;
        self.counts[first_mark..].iter_mut().zip(marks).for_each(|(own, count)| *own += count);
        self.total += marks.iter().sum::<f64>() + other_tokens;
    }
}
