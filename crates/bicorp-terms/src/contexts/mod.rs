//! Context vectors. A word and its translation keep the same company, so a method counts each word's
//! company and weighs it here, carries the source's across the dictionary (`bridge.rs`), and compares.

pub(crate) mod transfer;

use std::ops::Range;

use bicorp_math::{Accumulator, SparseRows};

use crate::index::Index;
use crate::index::expressions::Expression;

/// The occurrences of an expression that are read. More barely change its vector.
const MOST_PLACES: usize = 5000;

/// Which words count as an expression's company. Its own words never do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Context {
    /// `radius` words on each side, in the same document.
    Window { radius: usize },
    /// The same, with the word at distance d counted as 1/d.
    Fading { radius: usize },
    /// The same, with columns of its own for each position from `-radius` to `radius`.
    Positions { radius: usize },
    /// The words of the same sentence, each once.
    Sentence,
}

/// The counts from which an association is computed: of running words, or under [`Context::Sentence`]
/// of sentences.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// The context word in the expression's company.
    pub joint: f32,
    /// All of the expression's company, or all its sentences.
    pub row: f32,
    /// The context word anywhere.
    pub column: f32,
    pub total: f32,
}

impl Cell {
    /// What `joint` would be by chance.
    pub fn expected(self) -> f32 {
        self.row * (self.column / self.total)
    }
}

/// How to make an expression's vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub context: Context,
    /// Whether stop words are company. If not, they take no room in a window either.
    pub stop_words: bool,
    /// The weight of a context word. Those of 0 or less are left out.
    pub association: fn(Cell) -> f32,
}

impl Recipe {
    /// A row for each expression, and a column for each term of its corpus; under [`Context::Positions`],
    /// one such run of columns after another.
    pub fn vectors(&self, index: &Index, expressions: &[Expression]) -> SparseRows {
        let terms = &index.collection.vocabulary().terms;
        let is_company: Vec<bool> = terms.iter().map(|term| self.stop_words || !term.is_stop).collect();
        let (runs, columns, total) = match self.context {
            Context::Sentence => (1, sentence_counts(index), index.sentences.len() as f32),
            context => {
                let counts =
                    index.term_counts.iter().zip(&is_company).map(|(count, &is_in)| count * u32::from(is_in));
                let runs = if let Context::Positions { radius } = context { 2 * radius } else { 1 };
                (runs, counts.clone().collect(), counts.sum::<u32>() as f32)
            }
        };
        let company = Companions::new(index, &is_company);
        SparseRows::build(expressions.len(), runs * terms.len(), |row, sums| {
            let expression = &expressions[row];
            let seen = self.count(index, expression, &company, sums);
            // Without its own words a vector owes nothing to its own entry in the dictionary.
            let own: Vec<u32> =
                expression.lemmas.iter().filter_map(|&lemma| index.lemmas[lemma].term).collect();
            for (column, joint) in sums.drain().collect::<Vec<_>>() {
                let term = column % terms.len() as u32;
                // A word that only sentences of the other language hold has no count.
                let anywhere = columns[term as usize] as f32;
                let weight =
                    (self.association)(Cell { joint, row: seen / runs as f32, column: anywhere, total });
                if weight > 0.0 && anywhere > 0.0 && !own.contains(&term) {
                    sums.add(column, weight);
                }
            }
        })
    }

    /// Adds up an expression's company, and returns the `row` of its cells.
    fn count(
        &self,
        index: &Index,
        expression: &Expression,
        company: &Companions,
        sums: &mut Accumulator,
    ) -> f32 {
        let places = expression.spread(MOST_PLACES).map(|place| place.positions());
        let (Context::Window { radius } | Context::Fading { radius } | Context::Positions { radius }) =
            self.context
        else {
            let mut sentences: Vec<usize> = places.map(|place| index.sentence_at(place.start)).collect();
            sentences.dedup();
            for &sentence in &sentences {
                let Range { start, end } = index.sentence_positions(sentence);
                let terms = &company.terms[company.before(start)..company.before(end)];
                distinct(terms.iter().copied()).for_each(|term| sums.add(term, 1.0));
            }
            return sentences.len() as f32;
        };
        let mut seen = 0.0;
        let mut add = |step: usize, run: usize, term: u32| {
            let (run, weight) = match self.context {
                Context::Fading { .. } => (0, 1.0 / (step + 1) as f32),
                Context::Positions { .. } => (run, 1.0),
                _ => (0, 1.0),
            };
            sums.add((run * index.term_count()) as u32 + term, weight);
            seen += f64::from(weight);
        };
        for place in places {
            let document = index.document_around(place.start);
            let [first, start, end, last] = [document.start, place.start, place.end, document.end]
                .map(|position| company.before(position));
            let before = company.terms[first.max(start.saturating_sub(radius))..start].iter().rev();
            before.enumerate().for_each(|(step, &term)| add(step, radius - 1 - step, term));
            let after = company.terms[end..last.min(end + radius)].iter();
            after.enumerate().for_each(|(step, &term)| add(step, radius + step, term));
        }
        seen as f32
    }
}

/// The running words that can be company, closed up so that a window is a slice.
struct Companions {
    terms: Vec<u32>,
    /// How many of them come before each position of the corpus, and before its end.
    counts: Vec<u32>,
}

impl Companions {
    fn new(index: &Index, is_company: &[bool]) -> Companions {
        let (mut terms, mut counts, mut count) = (vec![0; index.len()], vec![0; index.len() + 1], 0);
        for (&term, after) in index.terms.iter().zip(&mut counts[1..]) {
            terms[count] = term;
            count += usize::from(is_company[term as usize]);
            *after = count as u32;
        }
        terms.truncate(count);
        Companions { terms, counts }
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
fn sentence_counts(index: &Index) -> Vec<u32> {
    let mut counts = vec![0; index.term_count()];
    for sentence in 0..index.sentences.len() {
        let terms = index.terms[index.sentence_positions(sentence)].iter().copied();
        distinct(terms).for_each(|term| counts[term as usize] += 1);
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_pair;

    /// The vector of `x` in a corpus whose terms are a, b, x, c.
    fn vector(context: Context, association: fn(Cell) -> f32) -> Vec<(u32, f32)> {
        let pair = test_pair(&["a b x c c", "b x x"], &["y"], &[]);
        let index = Index::new(&pair, bicorp_base::Side::Source, &[], Default::default());
        let x = index.find(&index.key("x").unwrap());
        Recipe { context, stop_words: true, association }.vectors(&index, &[x]).row(0).iter().collect()
    }

    #[test]
    fn each_context_counts_its_own_company() {
        let count = |cell: Cell| cell.joint;
        assert_eq!(vector(Context::Window { radius: 2 }, count), [(0, 1.0), (1, 3.0), (3, 2.0)]);
        assert_eq!(vector(Context::Fading { radius: 2 }, count), [(0, 0.5), (1, 2.5), (3, 1.5)]);
        assert_eq!(vector(Context::Positions { radius: 1 }, count), [(1, 2.0), (4 + 3, 1.0)]);
        assert_eq!(vector(Context::Sentence, count), [(0, 1.0), (1, 2.0), (3, 1.0)]);
    }

    #[test]
    fn chance_follows_the_size_of_the_company() {
        // The windows hold five words, and b and c are each two of the eight.
        assert_eq!(vector(Context::Window { radius: 1 }, Cell::expected), [(1, 1.25), (3, 1.25)]);
        assert_eq!(vector(Context::Sentence, Cell::expected), [(0, 1.0), (1, 2.0), (3, 1.0)]);
    }
}
