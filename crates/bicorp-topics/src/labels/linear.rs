//! A one-versus-rest linear SVM for one language, keyed by words so that it applies to any corpus.

use std::collections::BTreeMap;

use bicorp_index::{Corpus, CorpusIndex};
use bicorp_math::{Matrix, OneVsRest, Scored, argmax, softmax};
use bicorp_text::{Adaptation, Analysis, Analyzer, Edition, Language};
use serde::{Deserialize, Serialize};

use super::parameters::{SAMPLING, SVM};
use crate::similarity::{salience, salience_vectors};

/// Documents scored at a time, so that a large corpus's vectors are never all held.
const BATCH_DOCUMENTS: usize = 8192;

/// Far above what training gives, and low enough that no score overflows.
const MAX_WEIGHT: f32 = 1e6;

/// One language's classifier. The field names are keys of `label-model.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LinearClassifier {
    pub language: Language,
    #[serde(default)]
    edition: Edition,
    #[serde(default)]
    adaptation: Adaptation,
    /// One for each label.
    biases: Vec<f32>,
    /// Each word's term weight, then its SVM weight for each label. Words, unlike stems, stay valid when a
    /// stemmer changes.
    words: BTreeMap<String, Vec<f32>>,
}

impl LinearClassifier {
    /// Trains on some documents of a corpus, whose `classes` are below `count`.
    pub fn train(
        index: &CorpusIndex,
        documents: &[usize],
        classes: &[usize],
        count: usize,
        seed: u64,
    ) -> LinearClassifier {
        let term_weights = salience(index);
        let vectors = salience_vectors(index, documents, &term_weights);
        let OneVsRest { weights, biases } = OneVsRest::train(&vectors, classes, count, SVM.cost, seed);
        let seen = vectors.column_counts().into_iter().enumerate().filter(|&(_, frequency)| frequency > 0);
        let word = |(term, _)| {
            (index.vocabulary().display(term), [&[term_weights[term]], weights.row(term)].concat())
        };
        LinearClassifier {
            language: index.analyzer.language().clone(),
            edition: Edition::LATEST,
            adaptation: index.adaptation(),
            biases,
            words: seen.map(word).collect(),
        }
    }

    /// An analyzer that reads words as they were read in training.
    pub fn analyzer(&self, analysis: Analysis) -> Analyzer {
        Analyzer::of_edition(self.language.clone(), analysis, self.edition)
            .with_adaptation(self.adaptation.clone())
    }

    /// The best class of each of some documents, with its softmax probability; 0 if it has no known word.
    pub fn predict(&self, index: &CorpusIndex, documents: &[usize]) -> Vec<Scored> {
        let terms = index.vocabulary().terms.len();
        let (mut term_weights, mut weights) = (vec![0.0; terms], Matrix::zeros(terms, self.biases.len()));
        for (word, values) in &self.words {
            let (stem, is_stop) = index.analyzer.term(word);
            if let Some(term) = index.vocabulary().find(&stem, is_stop) {
                term_weights[term as usize] = values[0];
                weights.row_mut(term as usize).copy_from_slice(&values[1..]);
            }
        }
        let svm = OneVsRest { weights, biases: self.biases.clone() };
        let mut classes = Vec::new();
        for batch in documents.chunks(BATCH_DOCUMENTS) {
            let vectors = salience_vectors(index, batch, &term_weights);
            let mut probabilities = svm.scores(&vectors);
            probabilities.update_rows(|document, row| {
                if vectors.row(document).sum() > 0.0 { softmax(row, SVM.temperature) } else { row.fill(0.0) }
            });
            classes.extend(probabilities.rows().map(best_class));
        }
        classes
    }

    /// How many of its words occur in a sample of a corpus.
    pub fn known_words(&self, corpus: &Corpus, analysis: Analysis) -> usize {
        let analyzer = self.analyzer(analysis);
        let texts = corpus
            .documents()
            .iter()
            .step_by(corpus.documents().len().div_ceil(SAMPLING.language_documents).max(1));
        let mut stems = foldhash::HashSet::default();
        for text in texts.map(|document| &document.text) {
            analyzer.find_words(text, |span| _ = stems.insert(analyzer.term(&text[span])));
        }
        self.words.keys().filter(|word| stems.contains(&analyzer.term(word))).count()
    }

    /// Whether it has a bias for each of `classes`, and every word a full row, all of them in range.
    pub fn is_valid(&self, classes: usize) -> bool {
        let is_row = |values: &[f32], length: usize| {
            values.len() == length && values.iter().all(|value| value.abs() < MAX_WEIGHT)
        };
        is_row(&self.biases, classes) && self.words.values().all(|values| is_row(values, classes + 1))
    }
}

/// The class with the highest probability.
pub(super) fn best_class(probabilities: &[f32]) -> Scored {
    let index = argmax(probabilities);
    Scored { index, score: probabilities[index] }
}
