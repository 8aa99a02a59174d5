//! Translates context vectors through the seed lexicon.

use bicorp_base::Both;
use bicorp_math::{SparseRows, Top, ratio};

use crate::contexts::parameters::SINKHORN;
use crate::index::LemmaIndex;

/// What a context word with several translations gives to each.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Transfer {
    /// Its whole weight to all.
    All,
    /// An equal share of it to each that is no stop word.
    Shared,
    /// Its whole weight to the most frequent that is no stop word.
    MostFrequent,
    /// Shares under which each word of both corpora is about as frequent as its translations together.
    /// They pick the senses that the corpora use.
    Balanced,
}

/// A linear map from the source's terms to the target's.
pub(crate) struct Projection {
    /// Source term × target term.
    pub weights: SparseRows,
    is_reached: Vec<bool>,
}

impl Projection {
    pub fn new(seeds: &SparseRows, transfer: Transfer, sides: &Both<LemmaIndex>) -> Projection {
        let frequencies = sides.as_ref().map(LemmaIndex::term_frequencies);
        // No context vector has a stop word, so weight that went to one would be lost.
        let terms = &sides.target.corpus_index.vocabulary().terms;
        let translations =
            |term: usize| seeds.row(term).iter().map(|(to, _)| to as usize).filter(|&to| !terms[to].is_stop);
        let weights = match transfer {
            Transfer::All => seeds.map(|_, _| 1.0),
            Transfer::Shared => SparseRows::build(seeds.height(), seeds.width(), |term, kept| {
                let share = ratio(1.0, translations(term).count() as f32);
                translations(term).for_each(|to| kept.add(to as u32, share));
            }),
            Transfer::MostFrequent => SparseRows::build(seeds.height(), seeds.width(), |term, kept| {
                let options = translations(term).map(|to| (to, frequencies.target[to]));
                Top::of(1, options).iter().for_each(|best| kept.add(best.index as u32, 1.0));
            }),
            Transfer::Balanced => balanced(seeds, &frequencies),
        };
        Projection { is_reached: weights.column_counts().iter().map(|&count| count > 0).collect(), weights }
    }

    /// Source vectors in the target's columns. Each block of columns is translated separately.
    pub fn translate(&self, vectors: &SparseRows) -> SparseRows {
        let (from, to) = (self.weights.height(), self.weights.width());
        SparseRows::build(vectors.height(), vectors.width() / from * to, |row, sums| {
            for (column, value) in vectors.row(row).iter() {
                let (block, term) = (column as usize / from, column as usize % from);
                self.weights
                    .row(term)
                    .iter()
                    .for_each(|(term, weight)| sums.add((block * to) as u32 + term, value * weight));
            }
        })
    }

    /// Target vectors without the columns that no source word translates to.
    pub fn restrict(&self, vectors: &SparseRows) -> SparseRows {
        vectors.map(|column, value| if self.is_reached[column % self.is_reached.len()] { value } else { 0.0 })
    }
}

/// Sinkhorn scaling, with slack, of the seeds to a joint distribution p(s, t) whose marginals are the words'
/// relative frequencies. A pair's weight is √(p(s, t) / √(p(s) p(t))).
fn balanced(seeds: &SparseRows, frequencies: &Both<Vec<f32>>) -> SparseRows {
    let scales = |links: &SparseRows, frequencies: &[f32], other: &[f32]| -> Vec<f32> {
        links
            .rows()
            .zip(frequencies)
            .map(|(row, frequency)| frequency / (row.dot(other) + SINKHORN.slack))
            .collect()
    };
    let (reverse, mut rows, mut columns) = (seeds.transposed(), Vec::new(), vec![1.0; seeds.width()]);
    for _ in 0..SINKHORN.iterations {
        rows = scales(seeds, &frequencies.source, &columns);
        columns = scales(&reverse, &frequencies.target, &rows);
    }
    let mut weights = seeds.clone();
    weights.update_rows(|from, terms, values| {
        for (&to, value) in terms.iter().zip(values) {
            let joint = rows[from] * *value * columns[to as usize];
            *value = ratio(joint, (frequencies.source[from] * frequencies.target[to as usize]).sqrt()).sqrt();
        }
    });
    weights
}

#[cfg(test)]
mod tests {
    use bicorp_base::Silent;
    use bicorp_index::{Corpus, CorpusPair, Dictionary, PairOptions};

    use super::*;
    use crate::problem::Problem;
    use crate::testing::test_pair;

    #[test]
    fn transfers_share_out_an_ambiguous_word() {
        // B is the more frequent, but b accounts for it.
        let pair = test_pair(&["a b b b"], &["A B B B"], &[("a", "A"), ("a", "B"), ("b", "B")]);
        let problem = Problem::new(&pair, &[], &[], Default::default());
        let translated = |transfer| {
            let a = SparseRows::from_cells(1, 2, vec![(0, 0, 2.0)]);
            Projection::new(&problem.seeds(), transfer, &problem.sides)
                .translate(&a)
                .row(0)
                .iter()
                .collect::<Vec<_>>()
        };
        assert_eq!(translated(Transfer::All), [(0, 2.0), (1, 2.0)]);
        assert_eq!(translated(Transfer::Shared), [(0, 1.0), (1, 1.0)]);
        assert_eq!(translated(Transfer::MostFrequent), [(1, 2.0)]);
        let balanced = translated(Transfer::Balanced);
        assert!(balanced[0].1 > 3.0 * balanced[1].1, "{balanced:?}");
    }

    #[test]
    fn no_weight_goes_to_a_stop_word() {
        let entries = [("summer", "été"), ("summer", "estival")];
        let pair = {
            let texts = Both::new("summer", "Estival, il a été ce qu'il a été.");
            let corpora = texts.map(|text| Corpus::from_texts("corpus", [text]));
            let languages = Both::new("en", "fr").map(|tag| tag.parse().unwrap());
            let options = PairOptions::of(Some(languages), Default::default());
            CorpusPair::new(corpora, vec![Dictionary::from_pairs("seeds", entries)], &options, &Silent)
                .unwrap()
        };
        let problem = Problem::new(&pair, &[], &[], Default::default());
        assert_eq!(problem.seeds().row(0).iter().count(), 2);
        for transfer in [Transfer::Shared, Transfer::MostFrequent] {
            let weights = Projection::new(&problem.seeds(), transfer, &problem.sides).weights;
            assert_eq!(weights.row(0).iter().collect::<Vec<_>>(), [(0, 1.0)]);
        }
    }
}
