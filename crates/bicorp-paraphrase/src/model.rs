//! The support vector machine: how it is trained, and what is kept of it.

use std::collections::BTreeMap;

use bicorp_base::{Error, Progress, Result};
use bicorp_index::{SentencePairs, WordNet};
use bicorp_math::logistic::{Example, Logistic, sigmoid};
use bicorp_math::random::seeded;
use bicorp_math::{OneVsRest, SparseRows, mean, ratio};
use bicorp_text::{Analysis, Analyzer, Language};
use foldhash::HashMap;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::associations::{Associations, associations};
use crate::features::Features;
use crate::scoring::ParaphraseOptions;
use crate::wording::WordedPairs;
use crate::wordnet::Senses;

/// The folds of cross-validation. Each costs one more training.
const FOLDS: usize = 5;

/// Of paraphrases, and of other pairs: two for each fold.
const LEAST_EXAMPLES: usize = 2 * FOLDS;

/// The machine's C, and a lexical feature's value beside measures of deviation 1. Both were chosen by
/// cross-validation on the training pairs of the Microsoft Research Paraphrase Corpus.
const COST: f32 = 0.02;
const LEXICAL_VALUE: f32 = 0.5;

/// A lexical feature that fewer examples have could only learn them by heart.
const LEAST_OCCURRENCES: usize = 2;

/// Keeps probabilities short of 0 and 1 when the examples are perfectly told apart.
const CALIBRATION_PENALTY: f64 = 1.0;

/// A classifier of sentence pairs in one language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParaphraseModel {
    pub(super) language: Language,
    pub(super) analysis: Analysis,
    pub(super) needs_wordnet: bool,
    training: Training,
    pub(super) associations: Associations,
    /// The log-odds of a paraphrase are this plus each feature times its weight.
    bias: f32,
    weights: BTreeMap<String, f32>,
}

/// What a model learnt from, and how well.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Training {
    /// The labelled pairs.
    pub pairs: usize,
    /// Those that are paraphrases.
    pub paraphrases: usize,
    /// The share that five-fold cross-validation gets right.
    pub accuracy: f32,
}

impl ParaphraseModel {
    /// Learns from labelled pairs. A model that is trained with `wordnet` needs it to score as well.
    ///
    /// # Errors
    /// If a pair has no label or a text of over 300 words, or there are under 10 pairs of either label.
    pub fn train(
        examples: &SentencePairs,
        wordnet: Option<&WordNet>,
        options: &ParaphraseOptions,
        progress: &dyn Progress,
    ) -> Result<ParaphraseModel> {
        let labels = labels(examples)?;
        progress.begin("Learning paraphrases", 0);
        let language = options.language.clone().unwrap_or_else(|| examples.detect_language());
        let analyzer = Analyzer::new(language.clone(), options.analysis);
        let pairs = WordedPairs::new(examples, &analyzer)?;
        let senses = wordnet.map(|wordnet| Senses::new(wordnet, &analyzer, pairs.vocabulary()));
        let associations = associations(&pairs, labels.len());
        let describe = |index: usize| Features::new(&pairs.pair(index), &associations, senses.as_ref());
        let features: Vec<Features> = (0..labels.len()).into_par_iter().map(describe).collect();
        let (columns, rows) = tabulate(&features);

        let margins = held_out_margins(&rows, &labels, options.seed);
        let (slope, intercept) = calibration(&margins, &labels);
        let machine = fit(&rows, &labels, &Vec::from_iter(0..labels.len()), options.seed);
        // Scaling and calibration are both linear, so they are folded into the weights.
        let (mut bias, mut weights) = (intercept + slope * machine.biases[0], BTreeMap::new());
        for (column, weight) in columns.iter().zip(machine.weights.values()) {
            let weight = slope * weight * column.scale;
            bias -= weight * column.centre;
            weights.insert(column.name.to_owned(), weight);
        }
        let is_right =
            margins.iter().zip(&labels).map(|(&margin, &label)| f64::from((margin >= 0.0) == label));
        let paraphrases = labels.iter().filter(|&&label| label).count();
        let training = Training { pairs: labels.len(), paraphrases, accuracy: mean(is_right) as f32 };
        let (analysis, needs_wordnet) = (options.analysis, wordnet.is_some());
        Ok(ParaphraseModel { language, analysis, needs_wordnet, training, associations, bias, weights })
    }

    /// What it learnt from, and how well.
    pub fn training(&self) -> Training {
        self.training
    }

    pub(super) fn probability(&self, features: &Features) -> f32 {
        let weight = |name: &str| self.weights.get(name).map_or(0.0, |&weight| f64::from(weight));
        let measured = features.measures.iter().map(|&(name, value)| weight(name) * f64::from(value));
        let sum: f64 = measured.chain(features.lexical.iter().map(|name| weight(name))).sum();
        sigmoid(self.bias + sum as f32)
    }

    /// Whether a model that was read from a file can be used.
    pub(crate) fn is_whole(&self) -> bool {
        self.weights.values().chain([&self.bias]).all(|weight| weight.is_finite())
    }
}

fn labels(examples: &SentencePairs) -> Result<Vec<bool>> {
    let refuse = |problem: String| Error::malformed(&examples.name, problem);
    let labels = examples.pairs().iter().map(|pair| pair.label.ok_or(pair.row));
    let labels: Vec<bool> = labels.collect::<std::result::Result<_, _>>().map_err(|row| {
        refuse(format!("row {row} has no label; to train, give each pair 1 or 0 in a column `label`"))
    })?;
    let [others, paraphrases] =
        [false, true].map(|kind| labels.iter().filter(|&&label| label == kind).count());
    if others.min(paraphrases) < LEAST_EXAMPLES {
        return Err(refuse(format!(
            "{paraphrases} paraphrases and {others} other pairs are too few to train on; \
             give at least {LEAST_EXAMPLES} of each"
        )));
    }
    Ok(labels)
}

/// A feature as the machine gets it: its value less `centre`, times `scale`.
struct Column<'a> {
    name: &'a str,
    centre: f32,
    scale: f32,
}

/// The measures at mean 0 and deviation 1, then the lexical features that recur.
fn tabulate(examples: &[Features]) -> (Vec<Column<'_>>, SparseRows) {
    let standardised = |(at, &(name, _)): (usize, &(&'static str, f32))| {
        let values = || examples.iter().map(|features| f64::from(features.measures[at].1));
        let centre = mean(values());
        let deviation = mean(values().map(|value| (value - centre).powi(2))).sqrt();
        Column { name, centre: centre as f32, scale: ratio(1.0, deviation) as f32 }
    };
    let mut columns: Vec<Column> = examples[0].measures.iter().enumerate().map(standardised).collect();
    let (mut occurrences, mut places): (HashMap<&str, usize>, HashMap<&str, u32>) = Default::default();
    for name in examples.iter().flat_map(|features| &features.lexical) {
        let count = occurrences.entry(name).or_default();
        *count += 1;
        if *count == LEAST_OCCURRENCES {
            places.insert(name, columns.len() as u32);
            columns.push(Column { name, centre: 0.0, scale: LEXICAL_VALUE });
        }
    }
    let rows = SparseRows::build(examples.len(), columns.len(), |example, row| {
        let Features { measures, lexical } = &examples[example];
        let present = lexical.iter().filter_map(|name| Some((*places.get(name.as_str())?, 1.0)));
        for (place, value) in (0..).zip(measures.iter().map(|measure| measure.1)).chain(present) {
            let Column { centre, scale, .. } = columns[place as usize];
            row.add(place, (value - centre) * scale);
        }
    });
    (columns, rows)
}

/// A machine with one class, the paraphrases, learnt from the `chosen` rows.
fn fit(rows: &SparseRows, labels: &[bool], chosen: &[usize], seed: u64) -> OneVsRest {
    let classes: Vec<usize> = chosen.iter().map(|&row| usize::from(!labels[row])).collect();
    OneVsRest::train(&rows.select(chosen), &classes, 1, COST, seed)
}

/// Each example's margin by a machine that has not seen it. Every fold has its share of each label.
fn held_out_margins(rows: &SparseRows, labels: &[bool], seed: u64) -> Vec<f32> {
    let mut order = Vec::from_iter(0..labels.len());
    order.shuffle(&mut seeded(seed, 1));
    order.sort_by_key(|&example| labels[example]);
    let mut folds = vec![0; labels.len()];
    order.iter().enumerate().for_each(|(rank, &example)| folds[example] = rank % FOLDS);
    let without = |fold: usize| {
        let chosen: Vec<usize> = (0..labels.len()).filter(|&example| folds[example] != fold).collect();
        fit(rows, labels, &chosen, seed).scores(rows)
    };
    let margins: Vec<_> = (0..FOLDS).into_par_iter().map(without).collect();
    folds.iter().enumerate().map(|(example, &fold)| margins[fold].row(example)[0]).collect()
}

/// Platt's slope and intercept, from margins to log-odds. Margins that mislead count for nothing.
fn calibration(margins: &[f32], labels: &[bool]) -> (f32, f32) {
    let example = |(features, &label): (_, &bool)| Example { features, label: label.into(), weight: 1.0 };
    let examples: Vec<Example> = margins.chunks(1).zip(labels).map(example).collect();
    let Logistic { weights, bias } = Logistic::fit(&examples, CALIBRATION_PENALTY);
    (weights[0].max(0.0), bias)
}
