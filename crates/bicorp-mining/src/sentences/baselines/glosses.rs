//! A lexicon of whole words, and the search for texts that are similar when glossed with it.

use bicorp_base::{Both, Side, Silent};
use bicorp_index::CorpusPair;
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{Scored, SparseRows, Top};
use bicorp_text::same_symbols;
use foldhash::HashSet;
use rayon::prelude::*;

use super::parameters::{GLOSSES, SEARCH};
use crate::sentences::model::{dictionary_links, mark_links};
use crate::sentences::store::{Passage, SentenceStore, WordKind, documents_of};
use crate::sentences::train::Miner;
use crate::words::{align_words, linked_words};

/// A word is glossed with this many of its translations.
const TRANSLATIONS_PER_WORD: usize = 5;
/// The documents that are matched with each source document.
const MATCHED_DOCUMENTS: usize = 20;

/// Source word × target word: how far they translate each other, from 0 to 1.
pub(super) struct WordTable(pub SparseRows);

impl WordTable {
    /// The dictionary, the words and marks that are the same in both languages, and `learnt` words.
    pub fn new(pair: &CorpusPair, stores: &Both<SentenceStore>, learnt: &[(Both<u32>, f32)]) -> WordTable {
        let same = same_symbols(pair.sides.as_ref().map(|side| side.vocabulary()));
        let links = [dictionary_links(pair), same, mark_links(pair, stores), learnt.to_vec()].concat();
        let cells = links.into_iter().map(|(words, weight)| (words.source, words.target, weight)).collect();
        WordTable(SparseRows::from_cells(stores.source.kinds.len(), stores.target.kinds.len(), cells))
    }

    /// The terms that word alignment by EM finds in some translations.
    pub fn learn(&self, stores: &Both<SentenceStore>, pairs: &[Both<Passage>]) -> Vec<(Both<u32>, f32)> {
        let words: Vec<_> = pairs.iter().map(|pair| pair.map(|passage| passage.words.to_vec())).collect();
        let is_known = |words: Both<u32>| self.0.row(words.source as usize).get(words.target) > 0.0;
        let mut linked = linked_words(&words, &align_words(&words, is_known, GLOSSES.null_odds, &Silent));
        linked.retain(|linked| {
            let are_words = Side::BOTH.iter().all(|&side| stores[side].is_word(linked.words[side]));
            are_words && linked.links >= GLOSSES.min_links && linked.weight >= GLOSSES.min_weight
        });
        linked.into_iter().map(|linked| (linked.words, linked.weight)).collect()
    }

    /// The tf-idf vectors of each side's texts in the target's words, given their counts of their own.
    fn vectors(&self, counts: &Both<SparseRows>) -> Both<SparseRows> {
        let document_frequencies = counts.target.column_counts();
        let glosses = SparseRows::build(self.0.height(), self.0.width(), |word, glosses| {
            let used = self.0.row(word).iter().filter(|&(other, _)| document_frequencies[other as usize] > 0);
            let likelihoods = used.map(|(other, weight)| {
                (other as usize, weight * document_frequencies[other as usize] as f32)
            });
            let best = Top::of(TRANSLATIONS_PER_WORD, likelihoods);
            let total: f32 = best.iter().map(|gloss| gloss.score).sum();
            best.iter().for_each(|gloss| glosses.add(gloss.index as u32, gloss.score / total));
        });
        let weigh = |word: usize, count: f32| {
            count.sqrt() * (1.0 + counts.target.height() as f32 / document_frequencies[word] as f32).ln()
        };
        Both::new(&counts.source.times(&glosses), &counts.target).map(|counts| counts.map(weigh).normalized())
    }
}

/// The vectors of both sides' documents, and of the sentences that take part.
pub(super) struct Glossed {
    pub documents: Both<SparseRows>,
    sentences: Both<SparseRows>,
}

impl Glossed {
    pub fn new(miner: &Miner, table: &WordTable) -> Glossed {
        let sentences = Both::from_fn(|side| {
            let store = &miner.stores[side];
            SparseRows::build(store.len(), store.kinds.len(), |sentence, counts| {
                if miner.eligible[side].binary_search(&sentence).is_ok() {
                    let is_lexical = |word: &&u32| {
                        !matches!(store.kinds[**word as usize], WordKind::Function | WordKind::Mark)
                    };
                    store
                        .sentence(sentence)
                        .words
                        .iter()
                        .filter(is_lexical)
                        .for_each(|&word| counts.add(word, 1.0));
                }
            })
        });
        let documents = Both::from_fn(|side| {
            let store = &miner.stores[side];
            let cells = (0..).zip(store.sentences).map(|(at, sentence)| (sentence.document as u32, at, 1.0));
            SparseRows::from_cells(store.index.len(), store.len(), cells.collect()).times(&sentences[side])
        });
        Glossed { documents: table.vectors(&documents), sentences: table.vectors(&sentences) }
    }

    /// Each source document with the target documents most like it.
    pub fn matched_documents(&self) -> HashSet<Both<usize>> {
        most_similar(self.documents.as_ref(), MATCHED_DOCUMENTS).into_iter().collect()
    }

    /// Each source sentence with the target sentences most like it, if their documents are matched.
    pub fn matched_sentences(
        &self,
        stores: &Both<SentenceStore>,
        matched: &HashSet<Both<usize>>,
    ) -> Vec<Both<usize>> {
        let mut pairs = most_similar(self.sentences.as_ref(), SEARCH.sentences);
        pairs.retain(|&pair| matched.contains(&documents_of(stores, pair)));
        pairs
    }

    pub fn cosine(&self, pair: Both<usize>) -> f32 {
        let target = self.sentences.target.row(pair.target);
        self.sentences.source.row(pair.source).iter().map(|(word, weight)| weight * target.get(word)).sum()
    }
}

/// Each source row with its `count` nearest target rows, nearest first.
pub(super) fn most_similar(vectors: Both<&SparseRows>, count: usize) -> Vec<Both<usize>> {
    let index = PrunedIndex::new(vectors.target, SEARCH.max_postings);
    let search = |sums: &mut _, source: usize| {
        let found = index.candidates(vectors.source.row(source), SEARCH.query_words, count, sums);
        found.into_iter().map(move |Scored { index, .. }| Both::new(source, index))
    };
    (0..vectors.source.height())
        .into_par_iter()
        .map_init(|| index.accumulator(), search)
        .flatten_iter()
        .collect()
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn a_word_is_shared_among_its_translations_and_rare_ones_weigh_more() {
        // Source word 0 has the translations 0 and 1, which two target texts and one hold.
        let table = WordTable(SparseRows::from_cells(1, 2, vec![(0, 0, 1.0), (0, 1, 1.0)]));
        let source = SparseRows::from_cells(1, 1, vec![(0, 0, 3.0)]);
        let target = SparseRows::from_cells(2, 2, vec![(0, 0, 1.0), (1, 0, 1.0), (1, 1, 1.0)]);
        let glossed = table.vectors(&Both::new(source, target)).source;
        let expected = [2.0_f64.sqrt() * 2.0_f64.ln(), 3.0_f64.ln()];
        assert_near(glossed.row(0).get(0), expected[0] / expected[0].hypot(expected[1]));
    }
}
