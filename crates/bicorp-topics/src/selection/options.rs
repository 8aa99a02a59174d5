//! What to select, and how.

use bicorp_base::{Both, Error, Result, check_fraction, check_positive};
use bicorp_index::Document;
use serde::Serialize;

use crate::similarity::SimilarityOptions;

/// How documents are ranked.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum SelectMethod {
    /// After Li, Gaussier and Aizawa: homogeneous bilingual clusters, enriched from a pool if there is one.
    Enhance,
    /// Marteau and Ke's: the best-connected documents of each class.
    Refine,
    /// The documents that match keywords or examples.
    Demand,
}

/// Where a ranking is cut.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SelectGoal {
    /// After this many documents of each language.
    Size(usize),
    /// As near to the method's own cut-off as this comparability allows.
    Comparability(f32),
}

/// How to select.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelectOptions {
    /// The method. When absent it is `Demand` if there are keywords or examples, and else `Enhance`.
    pub method: Option<SelectMethod>,
    /// The size or comparability to reach; when absent, the method decides.
    pub goal: Option<SelectGoal>,
    /// For `Demand`: words or phrases in either language.
    pub keywords: Vec<String>,
    /// For `Demand`: documents in either language, which need not be in the corpora.
    pub examples: Vec<Document>,
    /// For `Enhance`: how many documents at the end of each corpus are an outside pool, as
    /// [`Corpus::followed_by`](bicorp_index::Corpus::followed_by) puts them.
    pub pool: Both<usize>,
    /// For `Refine`: the similarity from which two documents are neighbours.
    pub threshold: f32,
    /// For `Refine`: the documents kept for each class in each language.
    pub per_class: usize,
    /// For `Refine`: random documents added to each class, as a share of `per_class`.
    pub noise: f32,
    /// The measure and seed, and how topics are found where `Refine` has no labels.
    pub similarity: SimilarityOptions,
}

impl Default for SelectOptions {
    fn default() -> Self {
        SelectOptions {
            method: None,
            goal: None,
            keywords: Vec::new(),
            examples: Vec::new(),
            pool: Both::default(),
            threshold: 0.5,
            per_class: 100,
            noise: 0.0,
            similarity: SimilarityOptions::default(),
        }
    }
}

impl SelectOptions {
    /// Checks the values, which callers may want done before reading any input.
    ///
    /// # Errors
    /// If one is outside its range, or the method does not go with the keywords, examples or pool.
    pub fn validate(&self) -> Result<()> {
        match self.goal {
            Some(SelectGoal::Size(size)) => check_positive("the size", size)?,
            Some(SelectGoal::Comparability(min_score)) => check_fraction("the comparability", min_score)?,
            None => {}
        }
        check_fraction("the threshold", self.threshold)?;
        check_fraction("the noise", self.noise)?;
        check_positive("the number of documents per class", self.per_class)?;
        let method = self.chosen_method();
        if self.has_query() != (method == SelectMethod::Demand) {
            let expected = "demand when there are keywords or examples, and only then";
            return Err(Error::option("the method", method, expected));
        }
        if self.pool != Both::default() && method != SelectMethod::Enhance {
            return Err(Error::option("the method", method, "enhance when there is a pool"));
        }
        self.similarity.validate()
    }

    pub(super) fn chosen_method(&self) -> SelectMethod {
        self.method.unwrap_or(if self.has_query() { SelectMethod::Demand } else { SelectMethod::Enhance })
    }

    fn has_query(&self) -> bool {
        !self.keywords.is_empty() || !self.examples.is_empty()
    }
}
