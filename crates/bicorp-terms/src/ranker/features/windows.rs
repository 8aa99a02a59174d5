//! One corpus's context vectors, made one at a time. Only the context words that have a translation are counted, so
//! the counts stay in the processor's cache.

use std::cmp::Reverse;

use super::context_vector::Counts;
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::ranker::parameters::Window;

/// The columns of the tokens between documents, and of the words that have no column of their own.
const PADDING: u16 = 0;
const UNTRANSLATED: u16 = 1;
const FIRST_WORD: usize = 2;

/// The context words of one corpus: a column for each, the most frequent first.
pub(super) struct Columns {
    pub of_term: Vec<u16>,
    pub terms: Vec<u32>,
}

impl Columns {
    pub fn new(index: &LemmaIndex, is_translated: impl Fn(usize) -> bool) -> Columns {
        let mut terms: Vec<u32> = (0..index.vocabulary_size() as u32).collect();
        terms.retain(|&term| index.term_counts[term as usize] > 0 && is_translated(term as usize));
        terms.sort_by_key(|&term| Reverse(index.term_counts[term as usize]));
        terms.splice(..0, [u32::MAX; FIRST_WORD]);
        terms.truncate(u16::MAX.into());
        let mut of_term = vec![UNTRANSLATED; index.vocabulary_size()];
        (0..).zip(&terms).skip(FIRST_WORD).for_each(|(column, &term)| of_term[term as usize] = column);
        Columns { of_term, terms }
    }

    pub fn get(&self, term: u32) -> Option<usize> {
        Some(self.of_term[term as usize]).filter(|&column| column != UNTRANSLATED).map(usize::from)
    }
}

/// The tokens that take room in a window, stored contiguously so that a window is a slice.
pub(super) struct Windows {
    pub window: Window,
    /// Their columns, with padding around each document.
    tokens: Vec<u16>,
    /// How many of them come before each position of the corpus.
    before: Vec<u32>,
    /// Each column's share of the tokens; infinite where it is no context word.
    shares: Vec<f32>,
}

impl Windows {
    pub fn new(index: &LemmaIndex, columns: &Columns, window: Window) -> Windows {
        let terms = &index.corpus_index.vocabulary().terms;
        let takes_room: Vec<bool> = terms.iter().map(|term| window.stop_words || !term.is_stop).collect();
        let (starts, gap) = (index.corpus_index.tokens.starts(), window.radius + 1);
        let (mut tokens, mut before) =
            (vec![PADDING; index.len() + gap * starts.len()], vec![0; index.len()]);
        let mut count = gap;
        for document in starts.windows(2).map(|ends| ends[0]..ends[1]) {
            for (&term, before) in index.terms[document.clone()].iter().zip(&mut before[document]) {
                (*before, tokens[count]) = (count as u32, columns.of_term[term as usize]);
                count += usize::from(takes_room[term as usize]);
            }
            tokens[count] = PADDING;
            count += gap;
        }
        tokens.truncate(count);

        let counts = index.term_counts.iter().zip(&takes_room);
        let total: u32 = counts.map(|(count, &takes_room)| count * u32::from(takes_room)).sum();
        let share = |&term: &u32| {
            let count = index.term_counts.get(term as usize);
            count.map_or(f32::INFINITY, |&count| count as f32 / total.max(1) as f32)
        };
        Windows { window, tokens, before, shares: columns.terms.iter().map(share).collect() }
    }

    /// The weight of each context word of an expression, with the word at distance d counted as 1/d. Its own words
    /// are left out, so that its vector does not depend on its own entry in the dictionary.
    pub fn weights(
        &self,
        index: &LemmaIndex,
        columns: &Columns,
        expression: &Expression,
        counts: &mut Counts,
    ) -> Vec<(u16, f32)> {
        let radius = self.window.radius;
        let weights: Vec<f32> = (1..=radius).map(|distance| 1.0 / distance as f32).collect();
        // These reads miss the cache, and in a loop of their own they wait together.
        let spans = expression.sample(self.window.occurrences).map(|occurrence| {
            let positions = occurrence.positions();
            let (start, end) =
                (self.before[positions.start] as usize, self.before[positions.end - 1] as usize + 1);
            (start, end, [self.tokens[start - radius], self.tokens[end + radius - 1]])
        });
        let spans: Vec<_> = spans.collect();
        for &(start, end, outermost) in &spans {
            let (before, after) = (self.tokens[start + 1 - radius..start].iter().rev(), &self.tokens[end..]);
            let inner = before.zip(after).zip(&weights);
            counts.add(inner.flat_map(|((&before, &after), &weight)| [(before, weight), (after, weight)]));
            counts.add(outermost.into_iter().map(|column| (column, weights[radius - 1])));
        }
        let size = (2 * spans.len()) as f32 * weights.iter().sum::<f32>() - counts.sums[usize::from(PADDING)];
        for term in expression.lemmas.iter().filter_map(|&lemma| index.lemmas[lemma].term) {
            counts.sums[usize::from(columns.of_term[term as usize])] = 0.0;
        }
        let expected = |column: u16| size * self.shares[usize::from(column)];
        let mut entries = counts.take(|column, observed| observed > expected(column));
        for (column, value) in &mut entries {
            *value = damped_log_likelihood(*value, expected(*column));
        }
        entries.retain(|entry| entry.1 > 0.0);
        entries
    }
}

/// ln(1 + the Poisson log-likelihood ratio O ln(O / E) − O + E).
fn damped_log_likelihood(observed: f32, expected: f32) -> f32 {
    (1.0 + observed * (observed / expected).ln() - observed + expected).ln()
}

#[cfg(test)]
mod tests {
    use bicorp_base::Side;

    use super::*;
    use crate::ranker::parameters::CONTEXT;
    use crate::testing::test_pair;

    #[test]
    fn a_window_ends_with_its_document_and_counts_near_words_more() {
        let pair = test_pair(&["a b x", "c c c c c c c c c c c c c"], &["y"], &[]);
        let index = LemmaIndex::new(&pair, Side::Source, &[], Default::default());
        let columns = Columns::new(&index, |_| true);
        let windows = Windows::new(&index, &columns, Window { radius: 2, ..CONTEXT.wide });
        let x = index.find(&index.key("x").unwrap());
        let weights = windows.weights(&index, &columns, &x, &mut Counts::new());
        let by_term: Vec<_> =
            weights.iter().map(|&(column, weight)| (columns.terms[column as usize], weight)).collect();
        assert_eq!(
            by_term,
            [(1, damped_log_likelihood(1.0, 1.5 / 16.0)), (0, damped_log_likelihood(0.5, 1.5 / 16.0))]
        );
    }
}
