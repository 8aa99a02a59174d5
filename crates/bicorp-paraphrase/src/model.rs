//! A trained model: a linear function from named features to log-odds.
//!
//! The names of its fields are keys of `paraphrase-model.json`.

use std::collections::BTreeMap;

use bicorp_math::logistic::sigmoid;
use bicorp_text::{Analysis, Edition, Language};
use serde::{Deserialize, Serialize};

use crate::associations::Associations;
use crate::features::Features;

/// A classifier of sentence pairs in one language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParaphraseModel {
    pub(super) language: Language,
    pub(super) analysis: Analysis,
    #[serde(default)]
    pub(super) edition: Edition,
    pub(super) needs_wordnet: bool,
    pub(super) training: Training,
    pub(super) associations: Associations,
    /// The log-odds of a paraphrase are this plus each feature times its weight.
    pub(super) bias: f32,
    pub(super) weights: BTreeMap<String, f32>,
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
    /// What it learnt from, and how well.
    pub fn training(&self) -> Training {
        self.training
    }

    /// σ(bias + Σ weight × feature). A feature that the model lacks weighs 0.
    pub(super) fn probability(&self, features: &Features) -> f32 {
        let weight = |name: &str| self.weights.get(name).map_or(0.0, |&weight| f64::from(weight));
        let numeric = features.numeric.iter().map(|&(name, value)| weight(name) * f64::from(value));
        let sum: f64 = numeric.chain(features.lexical.iter().map(|name| weight(name))).sum();
        sigmoid(self.bias + sum as f32)
    }

    /// Whether a model that was read from a file can be used.
    pub(crate) fn is_valid(&self) -> bool {
        self.weights.values().chain([&self.bias]).all(|weight| weight.is_finite())
    }
}
