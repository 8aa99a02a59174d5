//! The options of `terms`.

use std::sync::Arc;

use bicorp_base::{Both, Result, Side, check_positive};
use bicorp_index::{Corpus, CorpusPair, Decision, Location, Thesaurus};
use bicorp_text::Segmentation;

use crate::extract::references_by_side;
use crate::method::TermMethod;

const A_THESAURUS: &str = "a multilingual thesaurus; give one in SKOS with --thesaurus";

/// Which terms to translate, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TermOptions {
    /// How translations are ranked.
    pub method: TermMethod,
    /// The source terms to translate. Without them, the corpus's own are found.
    pub words: Option<Vec<String>>,
    /// How many terms are found on each side.
    pub count: usize,
    /// The most translations of a term.
    pub candidates: usize,
    /// Whether terms that the dictionary has are found too.
    pub include_known: bool,
    /// Corpora of general language to weigh the terms against. Each serves the side whose language it is in.
    pub references: Vec<Arc<Corpus>>,
    /// Earlier decisions. Accepted pairs join the dictionary and come first; rejected ones are left out.
    pub decisions: Vec<Decision>,
    /// Sentences of the corpora that translate each other, for the methods that use them. When absent they are mined.
    pub parallel: Option<Vec<Both<String>>>,
    /// Where the pairs that mining accepted lie.
    #[doc(hidden)]
    pub mined: Vec<Both<Location>>,
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
    /// The concepts for [`TermMethod::Thesaurus`].
    pub thesaurus: Option<Thesaurus>,
}

impl Default for TermOptions {
    fn default() -> Self {
        TermOptions {
            method: TermMethod::default(),
            words: None,
            count: 500,
            candidates: 5,
            include_known: true,
            references: Vec::new(),
            decisions: Vec::new(),
            parallel: None,
            mined: Vec::new(),
            segmentation: Segmentation::default(),
            thesaurus: None,
        }
    }
}

impl TermOptions {
    /// Checks the options before any long work.
    ///
    /// # Errors
    /// If a count is 0, or the method lacks its thesaurus.
    pub fn validate(&self) -> Result<()> {
        if self.method == TermMethod::Thesaurus {
            self.require_thesaurus()?;
        }
        check_positive("the number of terms", self.count)?;
        check_positive("the number of candidates", self.candidates)
    }

    /// Checks, before any long work, that each reference corpus is in one of the pair's languages.
    #[doc(hidden)]
    pub fn check_references(&self, pair: &CorpusPair) -> Result<()> {
        references_by_side(&self.references, Side::BOTH.map(|side| pair.language(side))).map(drop)
    }

    /// What the method will do without, or will ignore, on these corpora.
    #[doc(hidden)]
    pub fn warnings(&self, pair: &CorpusPair) -> Vec<String> {
        let untagged =
            Side::BOTH.map(|side| pair.corpus(side)).into_iter().find(|corpus| !corpus.is_tagged());
        let unpruned = untagged.filter(|_| self.method == TermMethod::TwoStage).map(|Corpus { name, .. }| {
            format!("{name} has no parts of speech, so `two-stage` prunes nothing; give it as CoNLL-U or vertical text")
        });
        let ignored = (self.thesaurus.is_some() && self.method != TermMethod::Thesaurus).then(|| {
            "only the method `thesaurus` reads --thesaurus; give the file with --dict to use its names".into()
        });
        unpruned.into_iter().chain(ignored).collect()
    }

    pub(crate) fn require_thesaurus(&self) -> Result<&Thesaurus> {
        self.thesaurus.as_ref().ok_or_else(|| self.method.needs(A_THESAURUS))
    }
}
