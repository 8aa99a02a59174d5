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

/// Choosing a spelling's paradigm. The scores count in forms that occur, and were tried on manuals in Russian,
/// Ukrainian, Czech and Finnish against the lemmas of `simplemma`.
pub(crate) struct Paradigms {
    /// One fewer will do before an ending: `ось`.
    pub min_stem_letters: usize,
    pub max_ending_letters: usize,
    /// The singular, and the first so many cases, are each this many times as frequent as the rest.
    pub frequent_cases: usize,
    pub frequent_ratio: f32,
    /// What it is worth that the dictionary has a word's dictionary form, and that the corpus has.
    pub listed_score: f32,
    pub citation_score: f32,
    /// The cost of all its forms being absent, or of that one, times the log of its frequency.
    pub missing_cost: f32,
    /// Where nouns are capitalised, the cost of the wrong casing. A word is in lower case above this share.
    pub wrong_case_cost: f32,
    pub lower_case_share: f32,
    /// There too, the cost of taking an unlisted adjective's only form for its dictionary form.
    pub lone_bare_cost: f32,
    /// A word with this score is an example for others,
    pub sure_score: f32,
    /// which end in up to this many of the same letters.
    pub analogy_letters: usize,
    pub analogy_weight: f32,
    /// The examples that the share for fewer letters counts as, the share with no letters, and the least share.
    pub smoothing: f32,
    pub first_share: f32,
    pub least_share: f32,
    /// Below this score no dictionary form is built,
    pub min_score: f32,
    /// nor, in a language with few cases, from fewer forms: German `suche` and `suchen` are no adjective.
    pub min_forms_to_build: u32,
    /// A form of an adjective is a noun if it is this many times as frequent as the masculine,
    pub substantive_ratio: u32,
    /// and is listed, or occurs this often where the masculine is not listed either.
    pub min_substantives: u32,
}

pub(crate) const PARADIGMS: Paradigms = Paradigms {
    min_stem_letters: 3,
    max_ending_letters: 10,
    frequent_cases: 2,
    frequent_ratio: 3.0,
    listed_score: 2.0,
    citation_score: 0.5,
    missing_cost: 0.3,
    wrong_case_cost: 2.5,
    lower_case_share: 0.2,
    lone_bare_cost: 1.5,
    sure_score: 2.5,
    analogy_letters: 4,
    analogy_weight: 0.4,
    smoothing: 2.0,
    first_share: 0.05,
    least_share: 0.005,
    min_score: 0.3,
    min_forms_to_build: 3,
    substantive_ratio: 2,
    min_substantives: 3,
};

/// Finding a noun's gender. An article or an adjective that allows a gender in the singular is one vote.
pub(crate) struct Gender {
    /// The vote of one that allows it only if the noun is plural, as `die Fenster` does the neuter.
    pub plural_votes: f32,
    /// The votes of its paradigm, which only break a tie,
    pub paradigm_votes: f32,
    /// and of a compound's last part, which has at least so many letters.
    pub part_votes: f32,
    pub min_part_letters: usize,
}

pub(crate) const GENDER: Gender =
    Gender { plural_votes: 0.8, paradigm_votes: 0.5, part_votes: 0.9, min_part_letters: 4 };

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
    pub gender: usize,
    pub examples: usize,
    pub context_vector: usize,
}

pub(crate) const SAMPLES: Samples =
    Samples { part_of_speech: 200, variants: 500, gender: 60, examples: 40, context_vector: 5000 };

/// How a term is shown.
pub(crate) struct Presentation {
    /// A word is shown in lower case unless another casing is this many times as frequent.
    pub capitals_ratio: u32,
    /// An inflected word must make a phrase this many times as frequent to be shown, as in `human rights`.
    pub inflection_ratio: f32,
    /// A term is listed in the plural if that has so many uses, and so many times those of the singular.
    pub min_plurals: f32,
    pub plural_ratio: f32,
    /// The further uses that a heading counts as.
    pub heading_weight: f32,
    /// A built form needs this many times the votes of an attested one, and that this many times a headword's.
    pub attested_ratio: f32,
    pub headword_ratio: f32,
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
    min_plurals: 4.0,
    plural_ratio: 20.0,
    heading_weight: 1.0,
    attested_ratio: 1.5,
    headword_ratio: 4.0,
    max_variants: 5,
    example_words: 18.0,
    prose_weight: 2.0,
    cited_words: 40,
};
