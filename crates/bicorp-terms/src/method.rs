//! The ways of ranking a term's translations.

use bicorp_base::{Error, Progress, Result, Side};
use bicorp_index::{Corpus, CorpusPair, Document, Thesaurus};
use bicorp_math::Scored;
use serde::{Deserialize, Serialize};

use crate::baselines::{
    Task, Templates, cca, classic, compare, extended, heterogeneity, language_model, plsa, thesaurus,
    two_stage,
};
use crate::glossary::TermOptions;
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker;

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
    /// Contexts, spelling, word parts and frequency together, weighed on the dictionary's own entries.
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
    /// Déjean, Gaussier and Sadat (2002): contexts, mixed with the concepts of [`TermOptions::thesaurus`].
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

/// How well entries of the dictionary are translated when their own translations are hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldOut {
    /// Single words; none if there are too few to tell.
    pub words: Option<Trial>,
    /// Multi-word terms; none if there are too few to tell.
    pub phrases: Option<Trial>,
}

/// Precision on entries that took no part in fitting the weights. Only the dictionary's translations
/// count as right, and each entry has one that occurs in the target corpus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// The entries tried.
    pub entries: usize,
    /// The share whose first candidate is right.
    pub precision_at_1: f64,
    /// The share with a right one among the first ten.
    pub precision_at_10: f64,
}

/// What a method finds.
#[derive(Debug, Default)]
pub(crate) struct Ranking {
    /// For each query, some of the problem's candidates, best first.
    pub lists: Vec<Vec<Scored>>,
    /// Only from a method whose scores are probabilities.
    pub held_out: Option<HeldOut>,
}

impl TermMethod {
    /// Whether it fails without a dictionary, given or learnt.
    #[doc(hidden)]
    pub fn needs_dictionary(self) -> bool {
        !(self.needs_trees() || matches!(self, TermMethod::Combined | TermMethod::Heterogeneity))
    }

    fn needs_trees(self) -> bool {
        matches!(self, TermMethod::Templates | TermMethod::DependencyHeterogeneity)
    }

    /// Whether it can use sentences of these corpora that translate each other.
    #[doc(hidden)]
    pub fn reads_parallel(self, pair: &CorpusPair) -> bool {
        let is_parsed = || Side::BOTH.iter().all(|&side| is_parsed(pair.corpus(side)));
        self == TermMethod::Combined || (self == TermMethod::Templates && is_parsed())
    }

    fn needs(self, needed: impl Into<String>) -> Error {
        Error::method_needs(self.to_string(), needed.into())
    }

    fn check(self, problem: &Problem) -> Result<()> {
        let corpora = Side::BOTH.map(|side| &problem.sides[side].collection.corpus);
        if self.needs_trees()
            && let Some(Corpus { name, .. }) = corpora.into_iter().find(|corpus| !is_parsed(corpus))
        {
            let needed = format!("dependency trees, and {name} has none; parse it and give it as CoNLL-U");
            return Err(self.needs(needed));
        }
        if self.needs_dictionary() && problem.known.is_empty() {
            return Err(self.needs("a bilingual dictionary; give one with --dict"));
        }
        Ok(())
    }
}

fn is_parsed(corpus: &Corpus) -> bool {
    corpus.documents().iter().any(Document::is_parsed)
}

impl TermOptions {
    /// What the method will do without, or will ignore, on these corpora.
    #[doc(hidden)]
    pub fn warnings(&self, pair: &CorpusPair) -> Vec<String> {
        let untagged =
            Side::BOTH.map(|side| pair.corpus(side)).into_iter().find(|corpus| !corpus.is_tagged());
        let unpruned = untagged.filter(|_| self.method == TermMethod::TwoStage).map(|Corpus { name, .. }| {
            format!("{name} has no parts of speech, so `two-stage` prunes nothing; give it as CoNLL-U or vertical text")
        });
        let unread = (self.thesaurus.is_some() && self.method != TermMethod::Thesaurus).then(|| {
            "only the method `thesaurus` reads --thesaurus; give the file with --dict to use its names".into()
        });
        unpruned.into_iter().chain(unread).collect()
    }

    pub(super) fn require_thesaurus(&self) -> Result<&Thesaurus> {
        self.thesaurus.as_ref().ok_or_else(|| self.method.needs(A_THESAURUS))
    }

    /// The best `count` candidates for each of some source expressions.
    pub(crate) fn rank(
        &self,
        problem: &Problem,
        queries: &[Expression],
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Ranking> {
        let method = self.method;
        method.check(problem)?;
        let run = |rank: &dyn Fn(&Task) -> Vec<Vec<Scored>>| compare(problem, queries, count, rank);
        let lists = match method {
            TermMethod::Combined => return Ok(ranker::rank(problem, queries, count, progress)),
            TermMethod::Heterogeneity => run(&heterogeneity::of_contexts),
            TermMethod::Convec => run(&|task| classic::CONVEC.rank(task)),
            TermMethod::RelationMatrix => run(&|task| classic::RELATION_MATRIX.rank(task)),
            TermMethod::Rapp => run(&|task| classic::RAPP.rank(task)),
            TermMethod::Jaccard => run(&|task| classic::JACCARD.rank(task)),
            TermMethod::Cosine => run(&|task| classic::COSINE.rank(task)),
            TermMethod::Thesaurus => {
                let given = self.require_thesaurus()?;
                let concepts = thesaurus::concepts(problem, given);
                if concepts.source.is_empty() {
                    return Err(method.needs(format!(
                        "concepts that both corpora name, and {} has none; check that it has both languages",
                        given.name
                    )));
                }
                run(&|task| thesaurus::rank(task, &concepts))
            }
            TermMethod::Standard => run(&|task| classic::STANDARD.rank(task)),
            TermMethod::Extended => run(&extended::rank),
            TermMethod::Cca => run(&cca::rank),
            TermMethod::Plsa => run(&plsa::rank),
            TermMethod::LanguageModel => run(&language_model::rank),
            TermMethod::TwoStage => two_stage::rank(problem, queries, count),
            TermMethod::Templates => {
                let templates = Templates::pair(problem).ok_or_else(|| method.needs(PARALLEL_TEXT))?;
                run(&|task| templates.rank(task))
            }
            TermMethod::DependencyHeterogeneity => run(&heterogeneity::of_dependencies),
        };
        Ok(Ranking { lists, held_out: None })
    }
}

const A_THESAURUS: &str = "a multilingual thesaurus; give one in SKOS with --thesaurus";
const PARALLEL_TEXT: &str = "sentences that translate each other, and has too few; add a parsed parallel text to the corpora, and allow mining";
