//! The features of a candidate translation, by name. Each is scaled to vary by about 1.

use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, EnumCount, VariantArray)]
pub(crate) enum Feature {
    /// Always 1: the log-odds of any candidate against there being no translation.
    Bias,
    /// CSLS of the wide context vectors: twice their cosine, less the hubness of both words.
    Csls,
    /// The same, weighted by how frequent both words are.
    WeightedCsls,
    /// The candidate's hubness less the query's.
    Hubness,
    /// The wide cosine, less that of the candidate's nearest other source word.
    Margin,
    /// The cosine of the narrow context vectors.
    NarrowCosine,
    /// The candidate is too rare to have context vectors.
    NoContextVector,
    /// Dice's coefficient of the two over the parallel sentences.
    ParallelDice,
    /// The share of the query's parallel sentences that lack the candidate.
    ParallelAbsence,
    /// The cosine of the function-word profiles, which tells nouns from verbs.
    FunctionWordProfile,
    /// Both corpora are tagged, and the two have different parts of speech.
    TagMismatch,
    /// Only one of the two is a stop word.
    StopWordMismatch,
    /// The pointwise mutual information of the two suffixes in the dictionary.
    SuffixPmi,
    /// The log-ratio of the relative frequencies, if the candidate is the less frequent.
    LessFrequent,
    /// The same if it is the more frequent.
    MoreFrequent,
    /// The square of half that.
    MoreFrequentSquared,
    /// How far the candidate is less frequent than a translation usually is.
    Scarce,
    /// The log of the candidate's frequency.
    LogFrequency,
    /// The similarity of the spellings, by weighted edit distance.
    SpellingSimilarity,
    /// How far that is above chance.
    Cognate,
    /// The root of the length of their common prefix beyond chance.
    CommonPrefix,
    /// How many other entries change what follows that prefix in the same way.
    RegularSuffixChange,
    /// The log of how much more frequent the candidate's spelling is in the source corpus.
    Loanword,
    /// The same beyond 1, if the candidate is the query's own words: a quotation rather than a loan.
    Untranslated,
    /// The share of its occurrences that are near words of the source language.
    ForeignContext,
    /// How much more often it is capitalised than the query.
    Capitalised,
    /// How far other source words account for the candidate's frequency.
    ExplainedFrequency,
    /// The query's context is like that of the main other word that the candidate translates.
    Synonym,
    /// Multi-word entries of the dictionary align the two.
    MultiWordEntries,
    /// How well the query's parts are translated by the candidate's, on average.
    SourceCoverage,
    /// The converse.
    TargetCoverage,
    /// How well the worst part of either is translated.
    MinCoverage,
    /// Every word of both is accounted for.
    Whole,
    /// Every word of the candidate is, and some of the query is not.
    PartialTranslation,
    /// The converse.
    Overfull,
    /// The log of how much more frequent another whole translation is.
    RarerWhole,
    /// The parts keep or reverse their order, as those of the dictionary's entries do.
    WordOrder,
    /// They keep it inside a compound.
    CompoundOrder,
    /// How many more words the candidate has left over than the query.
    ExtraWords,
    /// How many fewer.
    MissingWords,
    /// Only one of the two has an abbreviation that its corpus defines.
    AbbreviationMismatch,
    /// The share of the candidate's occurrences that are not beside another content word.
    FreeStanding,
    /// The share that lie inside one longer term.
    Nested,
    /// The share with an article inside.
    InnerArticle,
    /// The share with a linking word that the dictionary's phrases seldom have.
    UnusualLink,
}

pub(crate) const FEATURES: usize = Feature::COUNT;

/// A value, or a weight, for each [`Feature`].
pub(crate) type Features = [f32; FEATURES];

/// The weights for single words, and those for phrases.
pub(crate) type Weights = [Features; 2];

/// One query's candidates, and the features of each.
pub(crate) struct Shortlist {
    pub candidates: Vec<usize>,
    pub features: Vec<Features>,
}

impl Shortlist {
    /// All features start at 0.
    pub fn new(mut candidates: Vec<usize>) -> Shortlist {
        candidates.sort_unstable();
        candidates.dedup();
        Shortlist { features: vec![[0.0; FEATURES]; candidates.len()], candidates }
    }

    /// Sets some features of each candidate, in order.
    pub fn set<const N: usize>(&mut self, mut values: impl FnMut(usize) -> [(Feature, f32); N]) {
        self.set_where(|candidate| Some(values(candidate)));
    }

    /// The same, where a candidate has them.
    pub fn set_where<const N: usize>(
        &mut self,
        mut values: impl FnMut(usize) -> Option<[(Feature, f32); N]>,
    ) {
        for (&candidate, features) in self.candidates.iter().zip(&mut self.features) {
            for (feature, value) in values(candidate).into_iter().flatten() {
                features[feature as usize] = value;
            }
        }
    }
}
