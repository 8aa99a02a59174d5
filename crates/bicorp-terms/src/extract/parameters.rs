//! The numbers that were chosen by trial for finding terms.

/// The termhood features.
pub(crate) struct TermhoodWindow {
    /// The neighbours that are read on each side.
    pub radius: usize,
    /// A word belongs to the other language if it is this many times as frequent there.
    pub foreign_ratio: f32,
}

pub(crate) const TERMHOOD: TermhoodWindow = TermhoodWindow { radius: 3, foreign_ratio: 8.0 };

/// The specificity by which terms are extracted.
pub(crate) struct Extraction {
    /// A term recurs.
    pub min_frequency: usize,
    /// Residual idf is counted in passages of this many tokens, which are about one thing each.
    pub passage_tokens: usize,
    /// The burstiness of a word like `however`, and that beyond which all words of a field count alike.
    pub min_burstiness: f32,
    pub max_burstiness: f32,
    /// Occurrences are boilerplate if this many words on each side are the same.
    pub boilerplate_radius: usize,
    /// A noun follows an article or a linker in at least this share of its uses.
    pub noun_determiner_share: f32,
    /// The factors for a term that never does, for a name or an identifier such as `sdb2`, for a phrase with
    /// an article inside, and for a single word.
    pub no_determiner_factor: f32,
    pub name_factor: f32,
    pub inner_article_factor: f32,
    pub single_word_factor: f32,
    /// Words of fewer bytes are mostly symbols, units and abbreviations.
    pub full_word_bytes: f32,
}

pub(crate) const EXTRACTION: Extraction = Extraction {
    min_frequency: 2,
    passage_tokens: 300,
    min_burstiness: 0.05,
    max_burstiness: 0.6,
    boilerplate_radius: 2,
    noun_determiner_share: 0.25,
    no_determiner_factor: 0.3,
    name_factor: 0.2,
    inner_article_factor: 0.5,
    single_word_factor: 0.8,
    full_word_bytes: 4.0,
};
