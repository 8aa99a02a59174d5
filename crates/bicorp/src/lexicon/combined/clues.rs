//! What can be said for a candidate. Each clue is scaled to vary by about 1.

use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, EnumCount, VariantArray)]
pub(super) enum Clue {
    /// Always 1: the odds of any candidate against there being none.
    Constant,
    /// The cosine of the wide contexts, less the hubness of both words.
    Wide,
    /// The cosine of the wide contexts, as a share of the query's best.
    WideShare,
    /// How near the candidate is to source words at large.
    Hubness,
    /// How much nearer the query is than the candidate's nearest other source word.
    Lead,
    /// The cosine of the next two words on each side.
    Near,
    /// The same for an average source word.
    NearHubness,
    /// How alike the stop words around the two are, which tells nouns from verbs.
    Manner,
    /// How often words that end so translate each other.
    Endings,
    /// The log of the ratio of their frequencies, and its size.
    Rarer,
    FrequencyGap,
    /// The log of the candidate's count.
    Frequency,
    /// How alike the spellings are, and how far beyond chance.
    Spelling,
    Cognate,
    /// The candidate is a word of the source language, quoted.
    Quoted,
    /// How far other source words account for the candidate's frequency.
    Taken,
    /// The query is like another word that the candidate translates.
    Synonym,
    /// The two stand in the two halves of longer entries.
    InEntries,
    /// The shares of the query's parts, and of the candidate's, that the other translates.
    SourceParts,
    TargetParts,
    /// How well the worst part of either is translated.
    AllParts,
    /// 1 if the parts keep their order, −1 if they reverse it.
    Order,
    /// The words that the candidate has more, and fewer.
    Longer,
    Shorter,
    /// The share of the candidate's occurrences that are not beside another content word.
    Free,
    /// The share that lie inside one longer term.
    Nested,
}

pub(super) const CLUES: usize = Clue::COUNT;

/// A value, or a weight, for each [`Clue`].
pub(super) type Clues = [f32; CLUES];

/// The weights that hold until the dictionary shows better.
pub(super) fn prior(of_phrases: bool) -> Clues {
    let weights = |clue: Clue| match clue {
        Clue::Constant => [-4.0, -6.0],
        Clue::Wide => [1.0, 1.0],
        Clue::WideShare => [1.0, 1.0],
        Clue::Hubness => [0.0, 0.0],
        Clue::Lead => [0.3, 0.3],
        Clue::Near => [0.5, 0.5],
        Clue::NearHubness => [-0.5, -0.5],
        Clue::Manner => [1.0, 1.0],
        Clue::Endings => [0.5, 0.0],
        Clue::Rarer => [0.0, 0.0],
        Clue::FrequencyGap => [-0.5, -0.3],
        Clue::Frequency => [0.2, 0.4],
        Clue::Spelling => [1.0, 1.0],
        Clue::Cognate => [4.0, 1.0],
        Clue::Quoted => [-2.0, -3.0],
        Clue::Taken => [-1.0, -0.5],
        Clue::Synonym => [0.5, 0.5],
        Clue::InEntries => [2.0, 0.0],
        Clue::SourceParts => [1.0, 3.0],
        Clue::TargetParts => [1.0, 3.0],
        Clue::AllParts => [2.0, 3.0],
        Clue::Order => [0.0, 0.0],
        Clue::Longer => [-2.0, -1.0],
        Clue::Shorter => [0.0, -1.0],
        Clue::Free => [0.0, 1.0],
        Clue::Nested => [-1.0, -1.0],
    };
    std::array::from_fn(|at| weights(Clue::VARIANTS[at])[usize::from(of_phrases)])
}
