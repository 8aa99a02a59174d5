//! What can be said for a candidate. Each clue is scaled to vary by about 1.

use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, EnumCount, VariantArray)]
pub(crate) enum Clue {
    /// Always 1: the odds of any candidate against there being none.
    Constant,
    /// The cosine of the wide contexts, less the hubness of both words.
    Wide,
    /// The same, where both are frequent enough for it to be trusted.
    TellingWide,
    /// How near the candidate is to source words at large.
    Hubness,
    /// How much nearer the query is than the candidate's nearest other source word.
    Lead,
    /// The cosine of the next two words on each side.
    Near,
    /// The candidate is too rare for any of those.
    Rare,
    /// How often the two are in sentences that translate each other, and how often the query is there alone.
    Together,
    Apart,
    /// How alike the stop words around the two are, which tells nouns from verbs.
    Manner,
    /// Both corpora are tagged, and the two are of different classes.
    OtherClass,
    /// How often words that end so translate each other.
    Endings,
    /// By how much, in logs, the candidate is rarer than the query, or commoner.
    Rarer,
    Commoner,
    /// The square of that.
    FarCommoner,
    /// The log of the candidate's count.
    Frequency,
    /// How alike the spellings are, and how far beyond chance.
    Spelling,
    Cognate,
    /// The length of their common beginning, and how many entries change the rest in the same way.
    SameStart,
    RegularChange,
    /// The candidate is more frequent in the source corpus, or stands among words that are.
    Borrowed,
    Quoted,
    /// It has a capital more often than the query.
    Name,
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
    /// The candidate is shorter, and translates some parts only.
    Fragment,
    /// The parts keep or reverse their order, as those of the dictionary's entries do.
    Order,
    /// The words that the candidate has more, and fewer.
    Longer,
    Shorter,
    /// The share of the candidate's occurrences that are not beside another content word.
    Free,
    /// The share that lie inside one longer term.
    Nested,
    /// The share with an article inside.
    Loose,
}

pub(crate) const CLUES: usize = Clue::COUNT;

/// A value, or a weight, for each [`Clue`].
pub(crate) type Clues = [f32; CLUES];

/// The weights that hold until the user's dictionary shows better: rounded from a fit on the entries of an
/// English-French dictionary over news, except those for parallel sentences and tags, which are estimates.
pub(crate) fn prior(of_phrases: bool) -> Clues {
    let weights = |clue: Clue| match clue {
        Clue::Constant => [-7.2, -8.0],
        Clue::Wide => [0.0, 0.7],
        Clue::TellingWide => [1.6, 1.2],
        Clue::Hubness => [-0.4, -0.6],
        Clue::Lead => [0.9, 0.1],
        Clue::Near => [0.4, 0.3],
        Clue::Rare => [-1.3, -2.5],
        Clue::Together => [6.0, 6.0],
        Clue::Apart => [-1.0, -1.0],
        Clue::Manner => [3.5, 1.6],
        Clue::OtherClass => [-1.5, -1.5],
        Clue::Endings => [0.7, 0.0],
        Clue::Rarer => [0.0, -0.4],
        Clue::Commoner => [-0.5, 0.0],
        Clue::FarCommoner => [0.1, -0.1],
        Clue::Frequency => [0.5, 0.4],
        Clue::Spelling => [2.4, 1.7],
        Clue::Cognate => [1.3, 1.1],
        Clue::SameStart => [1.0, 0.2],
        Clue::RegularChange => [1.7, 0.0],
        Clue::Borrowed => [-0.3, 0.0],
        Clue::Quoted => [-0.8, -1.2],
        Clue::Name => [-2.5, -1.1],
        Clue::Taken => [-0.9, 0.0],
        Clue::Synonym => [0.4, 0.0],
        Clue::InEntries => [2.5, 0.0],
        Clue::SourceParts => [0.3, 3.6],
        Clue::TargetParts => [0.7, 3.2],
        Clue::AllParts => [2.6, 2.4],
        Clue::Fragment => [-2.5, -0.8],
        Clue::Order => [2.5, 1.6],
        Clue::Longer => [-2.0, -1.5],
        Clue::Shorter => [0.0, 0.0],
        Clue::Free => [0.6, 0.7],
        Clue::Nested => [-0.7, -1.3],
        Clue::Loose => [-1.3, -0.8],
    };
    std::array::from_fn(|at| weights(Clue::VARIANTS[at])[usize::from(of_phrases)])
}
