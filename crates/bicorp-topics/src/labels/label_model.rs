//! What `classify` learnt, in a form that labels new documents with no corpus or dictionary at hand.

use std::collections::BTreeMap;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{Corpus, CorpusIndex, CorpusPair};
use bicorp_math::{Matrix, OneVsRest, Scored, argmax, softmax};
use bicorp_text::{Analysis, Analyzer, Language};
use serde::{Deserialize, Serialize};

use super::transfer::{COST, TEMPERATURE};
use super::{Classification, LabelledDocument};

/// Documents scored at a time, so that a large corpus's vectors are never all held.
const BATCH_DOCUMENTS: usize = 8192;

/// The documents of a new corpus whose words decide which language it is in.
const PROBED_DOCUMENTS: usize = 50;

/// Far above what training gives, and low enough that no score overflows.
const LARGEST_WEIGHT: f32 = 1e6;

/// A linear classifier for each of two languages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelModel {
    labels: Vec<String>,
    analysis: Analysis,
    #[serde(flatten)]
    sides: Both<Weights>,
}

/// One language's classifier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Weights {
    language: Language,
    /// One for each label.
    biases: Vec<f32>,
    /// Each word's salience, then its weight for each label. Words, unlike stems, outlive a stemmer.
    words: BTreeMap<String, Vec<f32>>,
}

impl Weights {
    /// Learns from some documents of a collection, whose `classes` are below `count`.
    pub fn train(
        collection: &CorpusIndex,
        documents: &[usize],
        classes: &[usize],
        count: usize,
        seed: u64,
    ) -> Weights {
        let salience = collection.salience();
        let vectors = collection.subject_vectors(documents, &salience);
        let OneVsRest { weights, biases } = OneVsRest::train(&vectors, classes, count, COST, seed);
        let seen = vectors.column_counts().into_iter().enumerate().filter(|&(_, holders)| holders > 0);
        let word = |(term, _)| {
            (collection.vocabulary().display(term), [&[salience[term]], weights.row(term)].concat())
        };
        Weights { language: collection.analyzer.language().clone(), biases, words: seen.map(word).collect() }
    }

    /// The best class of each of some documents, with its support.
    pub fn classes(&self, collection: &CorpusIndex, documents: &[usize]) -> Vec<Scored> {
        let terms = collection.vocabulary().terms.len();
        let (mut salience, mut weights) = (vec![0.0; terms], Matrix::zeros(terms, self.biases.len()));
        for (word, values) in &self.words {
            let (stem, is_stop) = collection.analyzer.term(word);
            if let Some(term) = collection.vocabulary().find(&stem, is_stop) {
                salience[term as usize] = values[0];
                weights.row_mut(term as usize).copy_from_slice(&values[1..]);
            }
        }
        let machine = OneVsRest { weights, biases: self.biases.clone() };
        let mut classes = Vec::new();
        for batch in documents.chunks(BATCH_DOCUMENTS) {
            let vectors = collection.subject_vectors(batch, &salience);
            let mut support = machine.scores(&vectors);
            support.update_rows(|document, row| {
                if vectors.row(document).sum() > 0.0 { softmax(row, TEMPERATURE) } else { row.fill(0.0) }
            });
            classes.extend(support.rows().map(best));
        }
        classes
    }

    /// How many distinct words of some documents it knows.
    fn known_words(&self, corpus: &Corpus, analysis: Analysis) -> usize {
        let analyzer = Analyzer::new(self.language.clone(), analysis);
        let texts =
            corpus.documents().iter().step_by(corpus.documents().len().div_ceil(PROBED_DOCUMENTS).max(1));
        let mut stems = foldhash::HashSet::default();
        for text in texts.map(|document| &document.text) {
            analyzer.find_words(text, |span| _ = stems.insert(analyzer.term(&text[span])));
        }
        self.words.keys().filter(|word| stems.contains(&analyzer.term(word))).count()
    }
}

/// The class with the most support.
pub(super) fn best(support: &[f32]) -> Scored {
    let index = argmax(support);
    Scored { index, score: support[index] }
}

impl LabelModel {
    /// Learns from all the documents of a pair, under the labels that [`classify`](super::classify()) gave them.
    ///
    /// # Errors
    /// If `classification` is of another pair.
    pub fn train(pair: &CorpusPair, classification: &Classification, seed: u64) -> Result<LabelModel> {
        let (documents, labels) = (&classification.documents, classification.labels.clone());
        let class = |document: &LabelledDocument| labels.binary_search(&document.label).ok();
        let sides = Both::from_fn(|side| {
            let classes = documents[side].iter().map(class).collect::<Option<Vec<usize>>>();
            let classes = classes
                .filter(|classes| classes.len() == pair.sizes()[side])
                .ok_or_else(|| Error::option("the classification", "of other documents", "of this pair"))?;
            let all: Vec<usize> = (0..classes.len()).collect();
            Ok(Weights::train(&pair.sides[side], &all, &classes, labels.len(), seed))
        });
        Ok(LabelModel { sides: sides.transpose()?, labels, analysis: pair.sides.source.analyzer.analysis() })
    }

    /// Of its two languages, the one whose words it finds more of in a corpus.
    #[doc(hidden)]
    pub fn language_of(&self, corpus: &Corpus) -> &Language {
        &self.sides[self.side_of(corpus)].language
    }

    fn side_of(&self, corpus: &Corpus) -> Side {
        let known = Both::in_parallel(|side| self.sides[side].known_words(corpus, self.analysis));
        if known.target > known.source { Side::Target } else { Side::Source }
    }

    /// Labels every document of a corpus in either language, whatever label it has.
    ///
    /// # Errors
    /// If the corpus has no words.
    pub fn apply(&self, corpus: Corpus) -> Result<Vec<LabelledDocument>> {
        let weights = &self.sides[self.side_of(&corpus)];
        let collection = CorpusIndex::new(corpus, Analyzer::new(weights.language.clone(), self.analysis))?;
        let classes = weights.classes(&collection, &(0..collection.len()).collect::<Vec<_>>());
        let documents = collection.documents().iter().zip(classes);
        Ok(documents
            .map(|(document, class)| LabelledDocument::new(document, &self.labels, class, false))
            .collect())
    }

    /// Whether it has a label, and every word a finite number for each. A file may have been edited.
    pub(crate) fn is_whole(&self) -> bool {
        let fits = |values: &Vec<f32>, count| {
            values.len() == count && values.iter().all(|v| v.abs() < LARGEST_WEIGHT)
        };
        let count = self.labels.len();
        let is_whole =
            |side: &Weights| fits(&side.biases, count) && side.words.values().all(|v| fits(v, count + 1));
        count > 0 && is_whole(&self.sides.source) && is_whole(&self.sides.target)
    }
}
