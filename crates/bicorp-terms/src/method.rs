//! The names of the methods that rank a term's translations, and what each needs.

use bicorp_base::{Error, Side};
use bicorp_index::{Corpus, CorpusPair, Document};
use serde::{Deserialize, Serialize};

/// A way of ranking a term's translations.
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
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum TermMethod {
    /// Contexts, spelling, word parts and frequency together, with weights fitted on the dictionary.
    #[default]
    Combined,
    /// Fung (1995): how varied the words before and after are. It needs no dictionary.
    Heterogeneity,
    /// Fung and Yee (1998): tf-idf of the seed words in the same sentence.
    Convec,
    /// Fung and McKeown (1997): weighted mutual information with each seed word.
    RelationMatrix,
    /// Rapp (1999): log-likelihood ratios for each position, and the city-block distance.
    Rapp,
    /// Chiao and Zweigenbaum (2002): a window of seven words, and Jaccard's coefficient.
    Jaccard,
    /// The same with the cosine.
    Cosine,
    /// Déjean, Gaussier and Sadat (2002): contexts, mixed with the concepts of the
    /// [thesaurus](crate::TermOptions::thesaurus).
    Thesaurus,
    /// Gaussier et al. (2004): the dot product through the dictionary.
    Standard,
    /// Gaussier et al. (2004): a word as its similarities to the dictionary's words.
    Extended,
    /// Gaussier et al. (2004): canonical correlation analysis.
    Cca,
    /// Gaussier et al. (2004): multilingual probabilistic latent semantic analysis.
    Plsa,
    /// Shao and Ng (2004): a language model of each candidate's contexts, and transliteration.
    LanguageModel,
    /// Sadat, Yoshikawa and Uemura (2003): both directions, pruned by part of speech, and phrases by their use.
    TwoStage,
    /// Otero (2007): syntactic templates, paired on parallel sentences. It needs parsed corpora.
    Templates,
    /// Yu and Tsujii (2009): how varied the heads and modifiers are. It needs parsed corpora.
    DependencyHeterogeneity,
}

impl TermMethod {
    /// Whether it fails without a dictionary, given or learnt.
    #[doc(hidden)]
    pub fn needs_dictionary(self) -> bool {
        !(self.needs_trees() || matches!(self, TermMethod::Combined | TermMethod::Heterogeneity))
    }

    pub(crate) fn needs_trees(self) -> bool {
        matches!(self, TermMethod::Templates | TermMethod::DependencyHeterogeneity)
    }

    /// Whether it can use sentences of these corpora that translate each other.
    #[doc(hidden)]
    pub fn reads_parallel(self, pair: &CorpusPair) -> bool {
        let is_parsed = || Side::BOTH.iter().all(|&side| is_parsed(pair.corpus(side)));
        self == TermMethod::Combined || (self == TermMethod::Templates && is_parsed())
    }

    pub(crate) fn needs(self, needed: impl Into<String>) -> Error {
        Error::method_needs(self.to_string(), needed.into())
    }
}

pub(crate) fn is_parsed(corpus: &Corpus) -> bool {
    corpus.documents().iter().any(Document::is_parsed)
}
