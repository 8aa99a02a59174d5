//! The training snapshot: what one round has learnt, in a form that can be sent to every block.

use bicorp_base::{Both, Result};
use bicorp_index::{Corpus, CorpusPair, Dictionary};
use bicorp_text::Segmentation;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sentences::induced_lexicon;
use crate::sentences::model::{Model, seeds};
use crate::sentences::store::{OwnedPassage, SentenceStore, borrowed, read_pair};
use crate::sentences::train::{Classifier, Examples};

/// The texts that the next round is trained on.
pub struct TrainingTexts {
    pub(super) trained_on: Vec<Both<usize>>,
    pub(super) training_texts: Vec<Both<String>>,
    /// How many of the training pairs, from the first, were accepted.
    pub(super) accepted: usize,
    pub(super) examples: Examples<Both<String>>,
}

/// What every block is sent. Each rebuilds the same translation model from the training pairs and the shared
/// vocabulary.
#[derive(Default, Serialize, Deserialize)]
pub struct TrainingSnapshot {
    pub(super) trained_on: Vec<Both<usize>>,
    pub(super) training_texts: Vec<Both<String>>,
    pub(super) classifier: Classifier,
    pub(super) dictionary: Option<Dictionary>,
}

impl TrainingSnapshot {
    /// `analyse` makes a pair of the sample's texts, with the vocabulary of the whole corpora.
    pub fn fit(
        sample: TrainingTexts,
        analyse: impl FnOnce(Both<Corpus>) -> Result<CorpusPair>,
    ) -> Result<TrainingSnapshot> {
        let TrainingTexts { trained_on, training_texts, accepted, examples } = sample;
        let all = || training_texts.iter().chain(&examples.hard).chain(&examples.easy);
        let pair =
            analyse(Both::from_fn(|side| Corpus::from_texts("the sample", all().map(|texts| &texts[side]))))?;
        let stores = SentenceStore::both(&pair, Segmentation::Lines);
        let (model, _) = Model::with_tentative(
            &stores,
            &seeds(&pair, &stores),
            &borrowed(&read(&stores, &training_texts)),
            accepted,
        );
        let classifier = Classifier::train(&model, &examples.map(|texts| read(&stores, texts)).map(borrowed));
        Ok(TrainingSnapshot {
            trained_on,
            training_texts,
            classifier,
            dictionary: Some(induced_lexicon::dictionary(&pair, &model.learnt)),
        })
    }

    pub(super) fn learnt_words(&self) -> usize {
        self.dictionary.as_ref().map_or(0, |dictionary| dictionary.entries().len())
    }
}

pub(super) fn read(stores: &Both<SentenceStore>, pairs: &[Both<String>]) -> Vec<Both<OwnedPassage>> {
    pairs.par_iter().filter_map(|texts| read_pair(stores, texts.as_ref().map(String::as_str))).collect()
}
