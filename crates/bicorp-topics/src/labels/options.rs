//! How to classify, and the checks of that.

use bicorp_base::{Result, check_positive};
use bicorp_text::SharedEncoder;
use serde::Serialize;

use crate::similarity::SimilarityOptions;

/// How labels are found.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum ClassifyMethod {
    /// A linear SVM on bilingual vectors, adapted to each language by self-training and label propagation.
    #[default]
    Joint,
    /// Marteau and Ke's: the nearest labelled documents by mixed similarity.
    Knn,
}

/// How to classify.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassifyOptions {
    /// The method.
    pub method: ClassifyMethod,
    /// How many neighbours vote, with k-NN.
    pub neighbours: usize,
    /// The measure, α and seed.
    pub similarity: SimilarityOptions,
    /// Decides the documents that the default method leaves in doubt.
    pub encoder: Option<SharedEncoder>,
}

impl Default for ClassifyOptions {
    fn default() -> Self {
        ClassifyOptions {
            method: ClassifyMethod::default(),
            neighbours: 1,
            similarity: SimilarityOptions::default(),
            encoder: None,
        }
    }
}

impl ClassifyOptions {
    /// Checks the values, which callers may want done before reading any input.
    ///
    /// # Errors
    /// If one is outside its range.
    pub fn validate(&self) -> Result<()> {
        check_positive("the number of neighbours", self.neighbours)?;
        self.similarity.validate()
    }
}
