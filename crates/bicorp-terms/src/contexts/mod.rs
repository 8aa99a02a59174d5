//! Context vectors. A word and its translation occur with words that translate each other. So a method counts
//! each word's context words and weights them by an association measure (here), translates the source's vector
//! through the seed lexicon (`transfer.rs`), and compares it with the target's.

mod parameters;
pub(crate) mod transfer;

use std::ops::Range;

use bicorp_math::{Accumulator, SparseRows};

use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::parameters::SAMPLES;

/// Which words count as an expression's context. Its own words never do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Context {
    /// `radius` words on each side, in the same document.
    Window { radius: usize },
    /// The same, with columns of its own for each position from `-radius` to `radius`.
    Positions { radius: usize },
    /// The words of the same sentence, each once.
    Sentence,
}

/// The counts from which an association is computed: of tokens, or under [`Context::Sentence`]
/// of sentences.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contingency {
    /// The context word in the expression's contexts.
    pub joint: f32,
    /// All of the expression's context words, or all its sentences.
    pub row: f32,
    /// The context word anywhere.
    pub column: f32,
    pub total: f32,
}

impl Contingency {
    /// What `joint` would be by chance.
    pub fn expected(self) -> f32 {
        self.row * (self.column / self.total)
    }
}

/// How to make an expression's vector. Stop words are no context words, and take no room in a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContextModel {
    pub context: Context,
    /// The weight of a context word. Those of 0 or less are left out.
    pub association: fn(Contingency) -> f32,
}

impl ContextModel {
    /// A row for each expression, and a column for each term of its corpus; under [`Context::Positions`],
    /// one such block of columns for each position.
    pub fn vectors(&self, index: &LemmaIndex, expressions: &[Expression]) -> SparseRows {
        let terms = &index.corpus_index.vocabulary().terms;
        let is_context: Vec<bool> = terms.iter().map(|term| !term.is_stop).collect();
        let (blocks, columns, total) = match self.context {
            Context::Sentence => (1, sentence_frequencies(index), index.sentences.len() as f32),
            context => {
                let counts =
                    index.term_counts.iter().zip(&is_context).map(|(count, &is_in)| count * u32::from(is_in));
                let blocks = if let Context::Positions { radius } = context { 2 * radius } else { 1 };
                (blocks, counts.clone().collect(), counts.sum::<u32>() as f32)
            }
        };
        let tokens = ContextTokens::new(index, &is_context);
        SparseRows::build(expressions.len(), blocks * terms.len(), |row, sums| {
            let expression = &expressions[row];
            let size = self.count(index, expression, &tokens, sums);
            // Without its own words a vector does not depend on its own entry in the dictionary.
            let own: Vec<u32> =
                expression.lemmas.iter().filter_map(|&lemma| index.lemmas[lemma].term).collect();
            for (column, joint) in sums.drain().collect::<Vec<_>>() {
                let term = column % terms.len() as u32;
                // A word that only sentences of the other language hold has no count.
                let frequency = columns[term as usize] as f32;
                let weight = (self.association)(Contingency {
                    joint,
                    row: size / blocks as f32,
                    column: frequency,
                    total,
                });
                if weight > 0.0 && frequency > 0.0 && !own.contains(&term) {
                    sums.add(column, weight);
                }
            }
        })
    }

    /// Counts an expression's context words, and returns the `row` of their contingency tables.
    fn count(
        &self,
        index: &LemmaIndex,
        expression: &Expression,
        tokens: &ContextTokens,
        sums: &mut Accumulator,
    ) -> f32 {
        let occurrences = expression.sample(SAMPLES.context_vector).map(|occurrence| occurrence.positions());
        let (Context::Window { radius } | Context::Positions { radius }) = self.context else {
            let mut sentences: Vec<usize> =
                occurrences.map(|occurrence| index.sentence_at(occurrence.start)).collect();
            sentences.dedup();
            for &sentence in &sentences {
                let Range { start, end } = index.sentence_positions(sentence);
                let terms = &tokens.terms[tokens.before(start)..tokens.before(end)];
                distinct(terms.iter().copied()).for_each(|term| sums.add(term, 1.0));
            }
            return sentences.len() as f32;
        };
        let mut size = 0_u32;
        let mut add = |block: usize, term: u32| {
            let block = if let Context::Positions { .. } = self.context { block } else { 0 };
            sums.add((block * index.vocabulary_size()) as u32 + term, 1.0);
            size += 1;
        };
        for occurrence in occurrences {
            let document = index.document_around(occurrence.start);
            let [first, start, end, last] = [document.start, occurrence.start, occurrence.end, document.end]
                .map(|position| tokens.before(position));
            let before = tokens.terms[first.max(start.saturating_sub(radius))..start].iter().rev();
            before.enumerate().for_each(|(step, &term)| add(radius - 1 - step, term));
            let after = tokens.terms[end..last.min(end + radius)].iter();
            after.enumerate().for_each(|(step, &term)| add(radius + step, term));
        }
        size as f32
    }
}

/// The tokens that can be context words, stored contiguously so that a window is a slice.
struct ContextTokens {
    terms: Vec<u32>,
    /// How many of them come before each position of the corpus, and before its end.
    counts: Vec<u32>,
}

impl ContextTokens {
    fn new(index: &LemmaIndex, is_context: &[bool]) -> ContextTokens {
        let (mut terms, mut counts, mut count) = (vec![0; index.len()], vec![0; index.len() + 1], 0);
        for (&term, after) in index.terms.iter().zip(&mut counts[1..]) {
            terms[count] = term;
            count += usize::from(is_context[term as usize]);
            *after = count as u32;
        }
        terms.truncate(count);
        ContextTokens { terms, counts }
    }

    #[inline]
    fn before(&self, position: usize) -> usize {
        self.counts[position] as usize
    }
}

fn distinct(terms: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
    let mut terms: Vec<u32> = terms.collect();
    terms.sort_unstable();
    terms.dedup();
    terms.into_iter()
}

/// The number of sentences that hold each term.
fn sentence_frequencies(index: &LemmaIndex) -> Vec<u32> {
    let mut counts = vec![0; index.vocabulary_size()];
    for sentence in 0..index.sentences.len() {
        let terms = index.terms[index.sentence_positions(sentence)].iter().copied();
        distinct(terms).for_each(|term| counts[term as usize] += 1);
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test_pair;

    /// The vector of `x` in a corpus whose terms are a, b, x, c.
    fn vector(context: Context, association: fn(Contingency) -> f32) -> Vec<(u32, f32)> {
        let pair = test_pair(&["a b x c c", "b x x"], &["y"], &[]);
        let index = LemmaIndex::new(&pair, bicorp_base::Side::Source, &[], Default::default());
        let x = index.find(&index.key("x").unwrap());
        ContextModel { context, association }.vectors(&index, &[x]).row(0).iter().collect()
    }

    #[test]
    fn each_context_counts_its_own_words() {
        let count = |counts: Contingency| counts.joint;
        assert_eq!(vector(Context::Window { radius: 2 }, count), [(0, 1.0), (1, 3.0), (3, 2.0)]);
        assert_eq!(vector(Context::Positions { radius: 1 }, count), [(1, 2.0), (4 + 3, 1.0)]);
        assert_eq!(vector(Context::Sentence, count), [(0, 1.0), (1, 2.0), (3, 1.0)]);
    }

    #[test]
    fn expected_counts_follow_the_size_of_the_context() {
        // The windows hold five words, and b and c are each two of the eight.
        assert_eq!(vector(Context::Window { radius: 1 }, Contingency::expected), [(1, 1.25), (3, 1.25)]);
        assert_eq!(vector(Context::Sentence, Contingency::expected), [(0, 1.0), (1, 2.0), (3, 1.0)]);
    }
}
