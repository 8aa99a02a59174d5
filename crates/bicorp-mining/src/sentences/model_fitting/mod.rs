//! Fits a [`MiningModel`] to the result of mining. The translation model is trained on the accepted pairs, and the
//! classifier and the calibration on those and on `wrong_pairs`.

mod wrong_pairs;

use std::ops::Range;

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{Corpus, CorpusPair, Dictionary, Entry, PairOptions};
use bicorp_math::evenly_spaced;
use bicorp_text::Segmentation;
use foldhash::HashSet;
use rayon::prelude::*;

use self::wrong_pairs::WrongPairs;
use super::features::Features;
use super::model::{Model, seeds_from};
use super::options::MineOptions;
use super::parameters::ROUNDS;
use super::result::Mining;
use super::saved_model::parameters::{LIMITS, SAMPLE, SHRINKAGE};
use super::saved_model::{
    Contents, LikelihoodRatio, MiningModel, SavedEntry, SavedStatistics, WeightedScore, saved_links,
};
use super::steps::known_texts;
use super::store::{Background, Passage, SentenceStore, borrowed, eligible, filter_sentences, read_pair};
use super::train::Classifier;
use crate::cut::Cut;
use crate::matching::copy_groups;
use crate::score::Cleaner;

impl MiningModel {
    /// Fits a model to what mining found in a pair, in about the time of one more round.
    ///
    /// `dictionaries` and `text` are those that the pair was made with: it keeps only the entries that its
    /// own words need, and the model keeps them all. `options` are those that it was mined with.
    ///
    /// # Errors
    /// If a dictionary is not one of the pair's, or the training text is in other languages.
    pub fn fit(
        pair: &CorpusPair,
        mining: &Mining,
        dictionaries: Vec<Dictionary>,
        text: &PairOptions,
        options: &MineOptions,
        progress: &dyn Progress,
    ) -> Result<MiningModel> {
        progress.begin("Fitting the model", 0);
        let languages = Both::from_fn(|side| pair.language(side).clone());
        let dictionary = whole_dictionary(pair, dictionaries)?;
        let known_texts =
            options.training.as_ref().map_or(Ok(Vec::new()), |bitext| known_texts(pair, bitext))?;
        let stores = Both::in_parallel(|side| {
            let sentences = pair.sides[side].sentences(options.segmentation);
            SentenceStore::in_pair(pair, side, sentences, &words_of(&known_texts, pair, text, side))
        });
        let eligible = filter_sentences(&stores, &options.excluded).map(|statuses| eligible(&statuses));
        let known: Vec<_> = known_texts.par_iter().filter_map(|&texts| read_pair(&stores, texts)).collect();
        let known = borrowed(&known);

        let groups = Both::in_parallel(|side| pair.sides[side].sentence_copies(stores[side].sentences));
        let ((mut accepted, doubtful), mut joined) =
            (found_pairs(pair, mining, options.segmentation), HashSet::default());
        accepted.retain(|found| {
            joined.insert(copy_groups(&groups, found.sentences.as_ref().map(|run| run.start)))
        });
        let accepted = evenly_spaced(&accepted.iter().collect::<Vec<_>>(), ROUNDS.max_training_pairs);
        let mut trained_on: Vec<_> = accepted.iter().map(|found| found.passages(&stores)).collect();
        trained_on.extend(&known);
        let seeds = seeds_from(saved_links(&dictionary, pair, &stores), pair, &stores);
        let (model, statistics) = Model::fit(&stores, &seeds, &trained_on);

        let anchors: Vec<Both<usize>> = accepted.iter().filter_map(|found| found.single()).collect();
        let wrong =
            WrongPairs::new(&model, &eligible, &groups, &evenly_spaced(&anchors, SAMPLE.true_pairs), &known);
        let classifier = Classifier::train(&model, &wrong.examples(&model, &trained_on, accepted.len()));
        let weights = classifier.shrunk(SHRINKAGE.score_share);
        let classifier = Classifier::linear(weights.clone());

        // The pairs that were not accepted count by their probabilities, or low scores would seem never to be right.
        let mut right: Vec<_> = accepted.iter().map(|found| found.probability).collect();
        right.resize(trained_on.len(), 1.0);
        let mut right = weighted_scores(&model, &classifier, trained_on.iter().copied().zip(right), true);
        let sampled_share = accepted.len() as f32 / (mining.candidates.len() - doubtful.len()).max(1) as f32;
        let doubtful =
            doubtful.iter().map(|found| (found.passages(&stores), sampled_share * found.probability));
        right.extend(weighted_scores(&model, &classifier, doubtful, false));
        let wrong_pairs = wrong.retrieved.iter().map(|&pair| (pair, 1.0)).chain(wrong.random);
        let wrong_scores = weighted_scores(&model, &classifier, wrong_pairs, false);

        let entries: Vec<Entry> = dictionary
            .iter()
            .map(|(source, target, weight)| {
                Entry::weighted(Both::new(source, target).map(String::clone), *weight)
            })
            .collect();
        let mut texts: Vec<Both<&str>> = accepted.iter().map(|found| found.texts(&stores)).collect();
        texts.extend(known_texts);
        let cleaner = Cleaner::of(pair.sides.as_ref().map(|side| &side.analyzer), &entries, &texts, progress);

        let contents = Contents {
            cleaner,
            is_cleaner_reversed: false,
            languages,
            analysis: pair.sides.source.analyzer.analysis(),
            pairs: trained_on.len(),
            classifier: weights,
            ratio: LikelihoodRatio::fit(&right, &wrong_scores, wrong.competitors),
            stop_words: text.stop_words.clone(),
            lemmas: text.lemmas.clone(),
            adaptations: pair.sides.as_ref().map(|side| side.adaptation()),
            counts: SavedStatistics::of(&stores, &statistics),
            dictionary,
        };
        Ok(MiningModel::new("the mining model", contents))
    }
}

/// Every entry, source language first, once and at its highest weight.
fn whole_dictionary(pair: &CorpusPair, dictionaries: Vec<Dictionary>) -> Result<Vec<SavedEntry>> {
    let saved = |words: Both<String>, weight: f32| (words.source, words.target, weight);
    // A dictionary that was learnt from these pairs would be evidence for them twice.
    let linked = pair.entries.iter().map(|(_, entry)| entry).filter(|_| !pair.is_dictionary_learnt());
    let linked = linked.chain(pair.seeds.iter().flat_map(Dictionary::entries));
    let mut entries: Vec<SavedEntry> = linked.map(|entry| saved(entry.words.clone(), entry.weight)).collect();
    let mut uses = pair.inputs().dictionaries;
    for mut dictionary in dictionaries {
        let position = uses.iter().position(|used| used.name == dictionary.name);
        let unknown =
            || Error::option("the dictionary", &dictionary.name, "one that the corpora were analysed with");
        let is_reversed = uses.remove(position.ok_or_else(unknown)?).reversed;
        dictionary.choose_languages(Both::from_fn(|side| pair.language(side)));
        let oriented =
            |Entry { words, weight, .. }| saved(if is_reversed { words.swapped() } else { words }, weight);
        entries.extend(dictionary.entries.into_iter().map(oriented));
    }
    entries.retain(|entry| entry.2.is_finite() && entry.2 > 0.0);
    entries.par_sort_unstable_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)).then(b.2.total_cmp(&a.2)));
    entries.dedup_by(|next, kept| (&next.0, &next.1) == (&kept.0, &kept.1));
    Ok(entries)
}

/// The words of one side of the user's parallel text, so that the model learns those that the corpora lack.
fn words_of(known: &[Both<&str>], pair: &CorpusPair, text: &PairOptions, side: Side) -> Background {
    let mut options = text.clone();
    options.languages = Some(Both::from_fn(|side| pair.language(side).clone()));
    options.adaptations = Some(pair.sides.as_ref().map(|side| side.adaptation()));
    let corpus = Corpus::from_texts("", known.iter().map(|texts| texts[side]));
    // Analysis fails only where there are no words.
    let Ok(index) = options.analyse(corpus, side) else { return Background::default() };
    Background::of(&SentenceStore::new(&index, index.sentences(Segmentation::Lines)), |_| true, LIMITS).0
}

/// A candidate of the mining result.
struct Found {
    sentences: Both<Range<usize>>,
    probability: f32,
}

impl Found {
    fn passages<'a>(&self, stores: &'a Both<SentenceStore>) -> Both<Passage<'a>> {
        Both::from_fn(|side| stores[side].passage(self.sentences[side].clone()))
    }

    fn texts<'a>(&self, stores: &Both<SentenceStore<'a>>) -> Both<&'a str> {
        Both::from_fn(|side| stores[side].text_of(self.sentences[side].clone()))
    }

    /// Its sentences, if it has one a side.
    fn single(&self) -> Option<Both<usize>> {
        let is_single = Side::BOTH.iter().all(|&side| self.sentences[side].len() == 1);
        is_single.then(|| self.sentences.as_ref().map(|sentences| sentences.start))
    }
}

/// The candidates above the default cut, whatever precision was asked for, and those below it.
fn found_pairs(pair: &CorpusPair, mining: &Mining, segmentation: Segmentation) -> (Vec<Found>, Vec<Found>) {
    let mut found = Vec::new();
    for (locations, mined) in mining.locations(pair).into_iter().zip(&mining.candidates) {
        let Some(locations) = locations else { continue };
        let sentences =
            Both::from_fn(|side| pair.sides[side].sentences(segmentation).overlapping(&locations[side]));
        if !sentences.source.is_empty() && !sentences.target.is_empty() {
            found.push(Found { sentences, probability: mined.score });
        }
    }
    let cut = Cut::new(&found.iter().map(|found| found.probability).collect::<Vec<_>>(), None);
    let below = found.split_off(cut.pairs);
    (found, below)
}

/// Scores weighted pairs. Training pairs must be `held_out`.
fn weighted_scores<'a>(
    model: &Model,
    classifier: &Classifier,
    pairs: impl Iterator<Item = (Both<Passage<'a>>, f32)>,
    held_out: bool,
) -> Vec<WeightedScore> {
    let (pairs, weights): (Vec<_>, Vec<_>) = pairs.unzip();
    let scored =
        |(features, weight): (&Features, f32)| WeightedScore { score: classifier.score(features), weight };
    model.features_of_pairs(&pairs, |_| held_out).iter().zip(weights).map(scored).collect()
}
