//! A saved model in the words of some new text.

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusPair, Sentence};
use bicorp_text::Segmentation;

use super::MiningModel;
use super::dictionary::saved_links;
use super::ratio::LikelihoodRatio;
use crate::sentences::model::{Model, dictionary_links, seeds_from};
use crate::sentences::store::SentenceStore;
use crate::sentences::train::Classifier;

pub(crate) struct BoundModel<'a> {
    pub model: Model<'a>,
    pub(super) classifier: Classifier,
    /// What gives the probabilities. Without it, the text's own decoys do.
    pub(super) ratio: Option<&'a LikelihoodRatio>,
}

impl MiningModel {
    /// The terms of a pair that it links, by its dictionary or its training, with weights.
    pub(crate) fn word_pairs(
        &self,
        pair: &CorpusPair,
        segmentation: Segmentation,
    ) -> Result<Vec<(Both<u32>, f32)>> {
        let model = self.for_corpora(pair)?;
        let stores = model.stores(pair, pair.sides.as_ref().map(|side| &side.sentences(segmentation)[..]));
        Ok(model.bind(pair, &stores).model.learnt)
    }

    /// Stores of some sentences that have the model's words and counts too. The pair must be in the model's
    /// languages, in its order.
    pub(crate) fn stores<'a>(
        &self,
        pair: &'a CorpusPair,
        sentences: Both<&'a [Sentence]>,
    ) -> Both<SentenceStore<'a>> {
        Both::in_parallel(|side| {
            SentenceStore::in_pair(pair, side, sentences[side], &self.contents.counts.words[side])
        })
    }

    /// Binds it to its own [`MiningModel::stores`]. Dictionaries of the pair add to the model's.
    pub(crate) fn bind<'a>(
        &'a self,
        pair: &CorpusPair,
        stores: &'a Both<SentenceStore<'a>>,
    ) -> BoundModel<'a> {
        let contents = &*self.contents;
        let listed = saved_links(&contents.dictionary, pair, stores);
        let (seeds, statistics) = rayon::join(
            || seeds_from([listed.clone(), dictionary_links(pair)].concat(), pair, stores),
            || contents.counts.in_keys_of(stores),
        );
        let mut model = Model::from_statistics(stores, &seeds, &statistics);

        // The result's dictionary is the model's, as far as this text has its words.
        let is_in_text = |side: Side, word: u32| {
            (word as usize) < pair.sides[side].vocabulary().terms.len() && stores[side].is_word(word)
        };
        model.learnt.extend(listed);
        model.learnt.retain(|(words, _)| Side::BOTH.iter().all(|&side| is_in_text(side, words[side])));
        model.learnt.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        model.learnt.dedup_by_key(|link| link.0);
        BoundModel {
            model,
            classifier: Classifier::linear(contents.classifier.clone()),
            ratio: (!self.is_for_shortlist).then_some(&contents.ratio),
        }
    }
}
