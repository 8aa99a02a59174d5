//! The numbers that were chosen by trial for lemmas, expressions and their display.

/// Finding inflections without a tagger.
pub(crate) struct Lemmatization {
    /// Spellings of one stem that are tried as the base of the others. Agglutinating languages have thousands.
    pub max_bases: usize,
    /// A suffix change is an inflection if at least this many unlisted words show it,
    pub min_cases: u32,
    /// and the dictionary lists at most this share of the changed words.
    pub max_listed_share: f32,
    /// A form this many times as frequent as its supposed base is a lemma: if the dictionary lacks the base,
    /// and if it has it.
    pub max_frequency_ratio: [u32; 2],
    /// So is a noun (`l'éolienne`, `the building`): a form that follows an article in this share of its uses,
    pub noun_article_share: f32,
    /// this many times as often as is usual for its suffix,
    pub noun_article_ratio: f32,
    /// and this many times in all.
    pub min_articles: u32,
    /// The longest plural suffix, in letters.
    pub max_plural_letters: usize,
}

pub(crate) const LEMMATIZATION: Lemmatization = Lemmatization {
    max_bases: 20,
    min_cases: 3,
    max_listed_share: 0.4,
    max_frequency_ratio: [2, 10],
    noun_article_share: 0.25,
    noun_article_ratio: 2.0,
    min_articles: 5,
    max_plural_letters: 2,
};

/// Which words and phrases of a corpus are listed.
pub(crate) struct Expressions {
    /// Content words in a phrase that nobody asked for.
    pub max_phrase_words: usize,
    /// Consecutive stop words inside a phrase, as in `de la`.
    pub max_link_words: usize,
    /// The most frequent words and phrases that are kept, which bounds time and memory.
    pub max_words: usize,
    pub max_phrases: usize,
    /// A phrase must occur once more for each this many tokens, or chance phrases would swamp the rest.
    pub tokens_per_occurrence: usize,
    /// How many words from its head a dependent is looked for.
    pub max_dependency_length: usize,
}

pub(crate) const EXPRESSIONS: Expressions = Expressions {
    max_phrase_words: 4,
    max_link_words: 2,
    max_words: 100_000,
    max_phrases: 100_000,
    tokens_per_occurrence: 1_000_000,
    max_dependency_length: 30,
};

/// What can be an abbreviation and its long form.
pub(crate) struct Abbreviating {
    /// The letters of a short form.
    pub max_letters: usize,
    /// The words of a long form,
    pub max_words: usize,
    /// and its content words that give no letter.
    pub max_skipped_words: usize,
    /// A long form has at least this many times the letters of its short form.
    pub min_length_ratio: usize,
}

pub(crate) const ABBREVIATIONS: Abbreviating =
    Abbreviating { max_letters: 10, max_words: 10, max_skipped_words: 1, min_length_ratio: 2 };

/// How many occurrences of an expression are sampled for each purpose. More barely change the answer.
pub(crate) struct Samples {
    pub part_of_speech: usize,
    pub variants: usize,
    pub examples: usize,
    pub termhood: usize,
    pub context_vector: usize,
    pub function_words: usize,
}

pub(crate) const SAMPLES: Samples = Samples {
    part_of_speech: 200,
    variants: 500,
    examples: 40,
    termhood: 400,
    context_vector: 5000,
    function_words: 300,
};

/// How a term is shown.
pub(crate) struct Presentation {
    /// A word is shown in lower case unless another casing is this many times as frequent.
    pub capitals_ratio: u32,
    /// An inflected word must make a phrase this many times as frequent to be shown, as in `human rights`.
    pub inflection_ratio: f32,
    /// The variants that are listed.
    pub max_variants: usize,
    /// The words of an ideal example sentence,
    pub example_words: f32,
    /// and how much being prose counts beside being of that length.
    pub prose_weight: f32,
    /// The most words that are cited on each side of a term.
    pub cited_words: usize,
}

pub(crate) const PRESENTATION: Presentation = Presentation {
    capitals_ratio: 4,
    inflection_ratio: 8.0,
    max_variants: 5,
    example_words: 18.0,
    prose_weight: 2.0,
    cited_words: 40,
};
