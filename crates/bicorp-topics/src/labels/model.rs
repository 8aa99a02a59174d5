//! What `classify` learnt, in a form that labels new documents with no corpus or dictionary at hand.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{Corpus, CorpusIndex, CorpusPair};
use bicorp_text::{Analysis, Language};
use serde::{Deserialize, Serialize};

use super::classification::{Classification, LabelledDocument};
use super::linear::LinearClassifier;

/// A linear classifier for each of two languages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelModel {
    labels: Vec<String>,
    analysis: Analysis,
    #[serde(flatten)]
    sides: Both<LinearClassifier>,
}

impl LabelModel {
    /// Learns from all the documents of a pair, under the labels that [`classify`](crate::classify()) gave them.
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
            Ok(LinearClassifier::train(&pair.sides[side], &all, &classes, labels.len(), seed))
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
        let classifier = &self.sides[self.side_of(&corpus)];
        let index = CorpusIndex::new(corpus, classifier.analyzer(self.analysis))?;
        let classes = classifier.predict(&index, &(0..index.len()).collect::<Vec<_>>());
        let documents = index.documents().iter().zip(classes);
        Ok(documents
            .map(|(document, class)| LabelledDocument::new(document, &self.labels, class, false))
            .collect())
    }

    /// Whether it has a label, and both classifiers are valid. A file may have been edited.
    pub(crate) fn is_valid(&self) -> bool {
        let count = self.labels.len();
        count > 0 && self.sides.source.is_valid(count) && self.sides.target.is_valid(count)
    }
}
