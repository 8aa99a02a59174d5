//! The options of `mine`.

use std::sync::Arc;

use bicorp_base::{Error, Result};
use bicorp_index::Bitext;
use bicorp_text::{Encoder, Segmentation};
use serde::{Deserialize, Serialize};

use super::saved_model::MiningModel;
use crate::cut::check_precision;

/// How to tell translations from other pairs.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum MineMethod {
    /// A classifier and a lexicon that train themselves, round by round.
    #[default]
    Bootstrap,
    /// Munteanu, Fraser and Marcu (2004): a word-overlap filter, then a maximum-entropy classifier.
    Munteanu,
    /// Fung and Cheung (2004): cosines of documents and sentences, through a lexicon that grows.
    FungCheung,
}

/// How to mine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MineOptions {
    /// How to tell translations from other pairs.
    pub method: MineMethod,
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
    /// Keep as much as possible at this expected precision. When absent, the cut has the best expected F1.
    pub precision: Option<f32>,
    /// Parallel text to learn from, besides what is mined.
    pub training: Option<Bitext>,
    /// Texts in either language, such as a test set, whose lines and sentences must not be in the result.
    pub excluded: Vec<String>,
    /// Decides the pairs that words leave in doubt. Without one, the documents' vectors do, if there are any.
    pub encoder: Option<Arc<dyn Encoder>>,
    /// A model to apply, in place of training. The corpora must be analysed by its `pair_options`.
    pub model: Option<MiningModel>,
}

impl MineOptions {
    /// The default options, with this segmentation.
    #[doc(hidden)]
    pub fn segmented(segmentation: Segmentation) -> MineOptions {
        MineOptions { segmentation, ..MineOptions::default() }
    }

    /// Checks the options.
    ///
    /// # Errors
    /// If the precision is not between 0 and 1, or there is a model and also training text or another method.
    pub fn validate(&self) -> Result<()> {
        if self.model.is_some() && self.method != MineMethod::default() {
            return Err(Error::option("the method", self.method, "the default one, with a saved model"));
        }
        if let (Some(_), Some(training)) = (&self.model, &self.training) {
            return Err(Error::option("the training text", &training.name, "left out, with a saved model"));
        }
        check_precision(self.precision)
    }
}
