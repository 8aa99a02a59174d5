//! The tuned numbers of a search.

/// Far longer than a sentence that anyone looks up.
pub(super) const MAX_QUERY_CHARACTERS: usize = 1000;

/// The words that may stand between two content words of a loose phrase: a preposition and an article.
pub(super) const MAX_GAP: u32 = 2;

/// No sentence pair begins more sentences than this before a sentence that it holds.
pub(super) const MAX_EXCERPT_SENTENCES: u32 = 16;

/// Reading the pairs of so many sentences takes about as long as a further query.
pub(super) const SENTENCES_PER_QUERY: u32 = 32;

/// How the sentence pairs that hold a query vote for its translations.
pub(super) struct Evidence {
    /// The pairs that are read. More change the order only among rare translations.
    pub max_pairs: usize,
    /// If this many pairs have the query's very spelling, only they are read, since a stem may join two words.
    pub min_pairs_as_spelt: usize,
    /// A query of more content words than this is a clause, whose translation is no phrase that recurs.
    pub max_words: usize,
    /// How many more content words than the query a translation may have.
    pub extra_words: usize,
    /// The weight of a phrase that holds none of the words linked to the query's, where one with all has 1.
    pub unlinked: f32,
    /// The weight of any phrase in a pair where the query has no links.
    pub without_links: f32,
    /// What is left of the weight for a word that is linked to something else.
    pub stray: f32,
    /// The same for a phrase of twice or half the letters expected, in one pair. It fades as pairs agree. Letters tell
    /// more than words, since one compound may translate a phrase.
    pub other_length: f32,
    /// The same for each word of a phrase, so that of two with the same links the shorter wins.
    pub further_word: f32,
    /// The phrases whose frequency is looked up.
    pub shortlist: usize,
    /// A phrase that is known to translate the query weighs up to this much more.
    pub known: f32,
    /// A pair votes only for a phrase that has this share of the best one's score.
    pub min_share: f32,
}

pub(super) const EVIDENCE: Evidence = Evidence {
    max_pairs: 60,
    min_pairs_as_spelt: 3,
    max_words: 8,
    extra_words: 2,
    unlinked: 0.1,
    without_links: 0.4,
    stray: 0.25,
    other_length: 0.3,
    further_word: 0.7,
    shortlist: 40,
    known: 3.0,
    min_share: 0.02,
};

/// How the sources of translations are weighed together.
pub(super) struct Ranking {
    /// What is known of a translation counts as much as this many sentence pairs.
    pub prior_pairs: f32,
    /// The prior of a dictionary's translation that the corpus has, and of one that it lacks.
    pub listed: f32,
    pub listed_and_absent: f32,
    /// The prior of a candidate from a method that gives no probability, if it is the first.
    pub unscored: f32,
    /// The prior that phrases made from the translations of the query's words share.
    pub composed: f32,
    /// Such phrases are looked for unless the query has more pairs than this.
    pub composing_pairs: usize,
    /// The most letters between the stems of a compound: an ending and a linking element.
    pub joint_letters: usize,
    /// The translations of each word that are tried in such phrases.
    pub per_word: usize,
    /// A translation that is only proposed needs this share of the best one's score.
    pub min_share: f32,
    /// How much more frequent a spelling must be for each further letter, to be shown as the dictionary form.
    pub longer_spelling: f32,
    /// The spellings that it is chosen among. Where the pairs give fewer, the rest of the corpus is read.
    pub spellings: usize,
    /// One from there must be within so many letters a word of the pairs' own, or it may be another word.
    pub ending_letters: usize,
}

pub(super) const RANKING: Ranking = Ranking {
    prior_pairs: 2.0,
    listed: 0.3,
    listed_and_absent: 0.05,
    unscored: 0.2,
    composed: 0.5,
    composing_pairs: 5,
    joint_letters: 4,
    per_word: 5,
    min_share: 0.04,
    longer_spelling: 8.0,
    spellings: 12,
    ending_letters: 2,
};

/// The words that are offered in place of one that does not occur.
pub(super) const MAX_SUGGESTIONS: usize = 5;
