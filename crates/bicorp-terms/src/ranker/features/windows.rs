//! One corpus's context vectors, made one at a time. Only the context words that have a translation are counted, so
//! the counts stay in the processor's cache.

use std::cmp::Reverse;

use bicorp_math::Row;

use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::ranker::parameters::{CONTEXT, Window};

/// The columns of the tokens between documents, and of the words that have no column of their own.
const PADDING: u16 = 0;
const UNTRANSLATED: u16 = 1;

/// The context words of one corpus: a column for each, the most frequent first.
pub(super) struct Columns {
    pub of_term: Vec<u16>,
    pub terms: Vec<u32>,
}

impl Columns {
    pub fn new(index: &LemmaIndex, is_translated: impl Fn(usize) -> bool) -> Columns {
        let mut terms: Vec<u32> = (0..index.term_count() as u32).collect();
        terms.retain(|&term| index.term_counts[term as usize] > 0 && is_translated(term as usize));
        terms.sort_by_key(|&term| Reverse(index.term_counts[term as usize]));
        terms.splice(..0, [u32::MAX; 2]);
        terms.truncate(u16::MAX.into());
        let mut of_term = vec![UNTRANSLATED; index.term_count()];
        (0..).zip(&terms).skip(2).for_each(|(column, &term)| of_term[term as usize] = column);
        Columns { of_term, terms }
    }

    pub fn get(&self, term: u32) -> Option<usize> {
        Some(self.of_term[term as usize]).filter(|&column| column != UNTRANSLATED).map(usize::from)
    }
}

/// A sparse vector whose largest entries come first.
#[derive(Default)]
pub(super) struct Vector {
    columns: Vec<u32>,
    values: Vec<f32>,
}

impl Vector {
    /// The largest entries, as v / √(‖v‖² + shrinkage): nearly of length 1, but shorter if they are few.
    pub fn new(mut entries: Vec<(u32, f32)>, window: &Window) -> Vector {
        keep_largest(&mut entries, window.entries);
        put_largest_first(&mut entries, CONTEXT.searched_entries);
        let length = (entries.iter().map(|entry| entry.1 * entry.1).sum::<f32>() + CONTEXT.shrinkage).sqrt();
        let (columns, values) = entries.iter().map(|&(column, value)| (column, value / length)).unzip();
        Vector { columns, values }
    }

    fn row(&self) -> Row<'_> {
        Row { columns: &self.columns, values: &self.values }
    }

    /// The entries that a search reads.
    pub fn largest(&self) -> impl Iterator<Item = (u32, f32)> {
        self.row().iter().take(CONTEXT.searched_entries)
    }

    /// Lends it as a dense vector. `dense` is all zeros before and after.
    pub fn with_dense<T>(&self, dense: &mut [f32], read: impl FnOnce(&[f32]) -> T) -> T {
        self.row().iter().for_each(|(column, value)| dense[column as usize] = value);
        let result = read(dense);
        self.columns.iter().for_each(|&column| dense[column as usize] = 0.0);
        result
    }

    /// The dot product, in four sums that need not wait for each other.
    pub fn dot(&self, dense: &[f32]) -> f32 {
        let ((columns, last_columns), (values, last_values)) =
            (self.columns.as_chunks::<4>(), self.values.as_chunks::<4>());
        let mut sums = [0.0; 4];
        for (columns, values) in columns.iter().zip(values) {
            (0..4).for_each(|at| sums[at] += values[at] * dense[columns[at] as usize]);
        }
        sums.iter().sum::<f32>() + Row { columns: last_columns, values: last_values }.dot(dense)
    }
}

pub(super) fn keep_largest(entries: &mut Vec<(u32, f32)>, count: usize) {
    put_largest_first(entries, count);
    entries.truncate(count);
}

fn put_largest_first(entries: &mut [(u32, f32)], count: usize) {
    if entries.len() > count {
        // Positive numbers are in the order of their bits.
        entries.select_nth_unstable_by_key(count, |entry| {
            Reverse(u64::from(entry.1.to_bits()) << 32 | u64::from(entry.0))
        });
    }
}

/// Sums of positive numbers by column, in the order in which the columns were first met.
pub(super) struct Counts {
    sums: Vec<f32>,
    met: Vec<u16>,
    count: usize,
}

impl Counts {
    pub fn new(width: usize) -> Counts {
        Counts { sums: vec![0.0; width], met: vec![0; width + 1], count: 0 }
    }

    #[inline]
    pub fn add(&mut self, column: u16, value: f32) {
        let sum = &mut self.sums[usize::from(column)];
        self.met[self.count] = column;
        self.count += usize::from(sum.to_bits() == 0);
        *sum += value;
    }

    /// Read to the end, it empties `self`.
    pub fn drain(&mut self) -> impl Iterator<Item = (u32, f32)> {
        let met = self.met[..std::mem::take(&mut self.count)].iter();
        met.map(|&column| (u32::from(column), std::mem::take(&mut self.sums[usize::from(column)])))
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
    ) -> Vec<(u32, f32)> {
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
            for ((&before, &after), &weight) in before.zip(after).zip(&weights) {
                counts.add(before, weight);
                counts.add(after, weight);
            }
            outermost.into_iter().for_each(|column| counts.add(column, weights[radius - 1]));
        }
        let size = (2 * spans.len()) as f32 * weights.iter().sum::<f32>() - counts.sums[usize::from(PADDING)];
        for term in expression.lemmas.iter().filter_map(|&lemma| index.lemmas[lemma].term) {
            counts.sums[usize::from(columns.of_term[term as usize])] = 0.0;
        }
        let mut entries: Vec<(u32, f32)> = counts.drain().collect();
        entries.retain(|&(column, observed)| observed > size * self.shares[column as usize]);
        for (column, value) in &mut entries {
            *value = damped_log_likelihood(*value, size * self.shares[*column as usize]);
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
    use crate::testing::test_pair;

    #[test]
    fn a_window_ends_with_its_document_and_counts_near_words_more() {
        let pair = test_pair(&["a b x", "c c c c c c c c c c c c c"], &["y"], &[]);
        let index = LemmaIndex::new(&pair, Side::Source, &[], Default::default());
        let columns = Columns::new(&index, |_| true);
        let windows = Windows::new(&index, &columns, Window { radius: 2, ..CONTEXT.wide });
        let x = index.find(&index.key("x").unwrap());
        let weights = windows.weights(&index, &columns, &x, &mut Counts::new(columns.terms.len()));
        let by_term: Vec<_> =
            weights.iter().map(|&(column, weight)| (columns.terms[column as usize], weight)).collect();
        assert_eq!(
            by_term,
            [(1, damped_log_likelihood(1.0, 1.5 / 16.0)), (0, damped_log_likelihood(0.5, 1.5 / 16.0))]
        );
    }
}
