//! Training: a linear SVM on standardised features, calibrated by Platt scaling of cross-validated margins.

use std::collections::BTreeMap;

use bicorp_base::{Error, Progress, Result};
use bicorp_index::{SentencePairs, WordNet};
use bicorp_math::logistic::{Example, Logistic};
use bicorp_math::random::seeded;
use bicorp_math::{OneVsRest, SparseRows, mean, ratio};
use bicorp_text::{Analyzer, Edition};
use foldhash::HashMap;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::associations::associations;
use crate::features::Features;
use crate::model::{ParaphraseModel, Training};
use crate::options::ParaphraseOptions;
use crate::parameters::TRAINING;
use crate::wordnet::Senses;
use crate::words::TokenizedPairs;

/// The fewest examples of each label: two for each fold.
const MIN_EXAMPLES: usize = 2 * TRAINING.folds;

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
        let pairs = TokenizedPairs::new(examples, &analyzer)?;
        let senses = wordnet.map(|wordnet| Senses::new(wordnet, &analyzer, pairs.vocabulary()));
        let associations = associations(&pairs, labels.len());
        let extract = |index: usize| Features::new(&pairs.pair(index), &associations, senses.as_ref());
        let features: Vec<Features> = (0..labels.len()).into_par_iter().map(extract).collect();
        let (columns, rows) = design_matrix(&features);

        let margins = cross_validated_margins(&rows, &labels, options.seed);
        let (slope, intercept) = platt_scaling(&margins, &labels);
        let svm = fit(&rows, &labels, &Vec::from_iter(0..labels.len()), options.seed);
        // Scaling and calibration are both linear, so they are folded into the weights.
        let (mut bias, mut weights) = (intercept + slope * svm.biases[0], BTreeMap::new());
        for (column, weight) in columns.iter().zip(svm.weights.values()) {
            let weight = slope * weight * column.scale;
            bias -= weight * column.centre;
            weights.insert(column.name.to_owned(), weight);
        }
        let is_correct =
            margins.iter().zip(&labels).map(|(&margin, &label)| f64::from((margin >= 0.0) == label));
        let paraphrases = labels.iter().filter(|&&label| label).count();
        let training = Training { pairs: labels.len(), paraphrases, accuracy: mean(is_correct) as f32 };
        let (analysis, edition, needs_wordnet) = (options.analysis, Edition::LATEST, wordnet.is_some());
        Ok(ParaphraseModel {
            language,
            analysis,
            edition,
            needs_wordnet,
            training,
            associations,
            bias,
            weights,
        })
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
    if others.min(paraphrases) < MIN_EXAMPLES {
        return Err(refuse(format!(
            "{paraphrases} paraphrases and {others} other pairs are too few to train on; \
             give at least {MIN_EXAMPLES} of each"
        )));
    }
    Ok(labels)
}

/// A column of the design matrix: (value − `centre`) × `scale`.
struct Column<'a> {
    name: &'a str,
    centre: f32,
    scale: f32,
}

/// The numeric features standardised to mean 0 and deviation 1, then the lexical features that recur.
fn design_matrix(examples: &[Features]) -> (Vec<Column<'_>>, SparseRows) {
    let standardised = |(at, &(name, _)): (usize, &(&'static str, f32))| {
        let values = || examples.iter().map(|features| f64::from(features.numeric[at].1));
        let centre = mean(values());
        let deviation = mean(values().map(|value| (value - centre).powi(2))).sqrt();
        Column { name, centre: centre as f32, scale: ratio(1.0, deviation) as f32 }
    };
    let mut columns: Vec<Column> = examples[0].numeric.iter().enumerate().map(standardised).collect();
    let (mut occurrences, mut column_of): (HashMap<&str, usize>, HashMap<&str, u32>) = Default::default();
    for name in examples.iter().flat_map(|features| &features.lexical) {
        let count = occurrences.entry(name).or_default();
        *count += 1;
        if *count == TRAINING.min_feature_count {
            column_of.insert(name, columns.len() as u32);
            columns.push(Column { name, centre: 0.0, scale: TRAINING.lexical_value });
        }
    }
    let rows = SparseRows::build(examples.len(), columns.len(), |example, row| {
        let Features { numeric, lexical } = &examples[example];
        let present = lexical.iter().filter_map(|name| Some((*column_of.get(name.as_str())?, 1.0)));
        for (column, value) in (0..).zip(numeric.iter().map(|feature| feature.1)).chain(present) {
            let Column { centre, scale, .. } = columns[column as usize];
            row.add(column, (value - centre) * scale);
        }
    });
    (columns, rows)
}

/// A binary SVM whose one class is the paraphrases, trained on the `chosen` rows.
fn fit(rows: &SparseRows, labels: &[bool], chosen: &[usize], seed: u64) -> OneVsRest {
    let classes: Vec<usize> = chosen.iter().map(|&row| usize::from(!labels[row])).collect();
    OneVsRest::train(&rows.select(chosen), &classes, 1, TRAINING.cost, seed)
}

/// Each example's margin under stratified cross-validation.
fn cross_validated_margins(rows: &SparseRows, labels: &[bool], seed: u64) -> Vec<f32> {
    let mut order = Vec::from_iter(0..labels.len());
    order.shuffle(&mut seeded(seed, 1));
    order.sort_by_key(|&example| labels[example]);
    let mut folds = vec![0; labels.len()];
    order.iter().enumerate().for_each(|(rank, &example)| folds[example] = rank % TRAINING.folds);
    let margins_without = |fold: usize| {
        let chosen: Vec<usize> = (0..labels.len()).filter(|&example| folds[example] != fold).collect();
        fit(rows, labels, &chosen, seed).scores(rows)
    };
    let margins: Vec<_> = (0..TRAINING.folds).into_par_iter().map(margins_without).collect();
    folds.iter().enumerate().map(|(example, &fold)| margins[fold].row(example)[0]).collect()
}

/// Platt scaling: the slope and intercept from margins to log-odds. A negative slope becomes 0.
fn platt_scaling(margins: &[f32], labels: &[bool]) -> (f32, f32) {
    let example = |(features, &label): (_, &bool)| Example { features, label: label.into(), weight: 1.0 };
    let examples: Vec<Example> = margins.chunks(1).zip(labels).map(example).collect();
    let Logistic { weights, bias } = Logistic::fit(&examples, TRAINING.calibration_penalty);
    (weights[0].max(0.0), bias)
}
