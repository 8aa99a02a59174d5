//! The numbers that were chosen by trial, grouped by step. The ranker's prior weights are in
//! `ranker/priors.rs`.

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

/// Sinkhorn scaling of the seed lexicon.
pub(crate) struct Sinkhorn {
    /// The weights have converged by then.
    pub iterations: usize,
    /// Lets a word keep the mass that its translations cannot take: √(a relative frequency of 1 in 10,000).
    pub slack: f32,
}

pub(crate) const SINKHORN: Sinkhorn = Sinkhorn { iterations: 20, slack: 0.01 };

/// The default ranker's two rounds.
pub(crate) struct Induction {
    /// The most frequent source words, which the first round translates and on which hubness is measured.
    pub frequent_words: usize,
    /// The translations of a word that the first round passes to the second.
    pub translations_per_word: usize,
    /// An induced pair joins the seed lexicon above this probability.
    pub min_seed_probability: f32,
    /// What being in the dictionary adds to a candidate's log-odds.
    pub listed_log_odds: f32,
    /// How well a dictionary pair translates a part of a term, when the corpora do not support it.
    pub listed_strength: f32,
    /// A candidate is a fragment of a longer one if it is nested there in this much more of its occurrences
    /// than the query is in any longer term.
    pub min_fragment_nesting: f32,
}

pub(crate) const INDUCTION: Induction = Induction {
    frequent_words: 3000,
    translations_per_word: 5,
    min_seed_probability: 0.4,
    listed_log_odds: 3.5,
    listed_strength: 0.5,
    min_fragment_nesting: 0.5,
};

/// How many candidates each source of evidence puts on a query's shortlist.
pub(crate) struct Retrieval {
    pub by_context: usize,
    pub by_spelling: usize,
    pub by_composition: usize,
    pub by_parallel_sentences: usize,
}

pub(crate) const RETRIEVAL: Retrieval =
    Retrieval { by_context: 60, by_spelling: 12, by_composition: 40, by_parallel_sentences: 10 };

/// The features from context vectors.
pub(crate) struct ContextFeatures {
    /// The wide window shows a word's topic, and the narrow one what it combines with.
    pub wide_radius: usize,
    pub narrow_radius: usize,
    /// Only frequent candidates get vectors: those of the rest are noise, and most of the work.
    pub min_frequency: usize,
    pub max_candidates: usize,
    /// The k of CSLS: a word's hubness is its mean cosine with this many nearest neighbours.
    pub csls_neighbours: usize,
    /// Added to a vector's squared length: about what a few strongly associated context words give.
    pub shrinkage: f32,
    /// Cosines differ by about a tenth, and a feature should vary by about 1.
    pub cosine_scale: f32,
    /// The frequency at which a word's vector counts half.
    pub half_reliable_frequency: f32,
}

pub(crate) const CONTEXT: ContextFeatures = ContextFeatures {
    wide_radius: 12,
    narrow_radius: 2,
    min_frequency: 3,
    max_candidates: 50_000,
    csls_neighbours: 10,
    shrinkage: 4.0,
    cosine_scale: 10.0,
    half_reliable_frequency: 20.0,
};

/// Function-word profiles.
pub(crate) struct FunctionWords {
    /// This many of a corpus's most frequent terms are taken for its function words.
    pub count: usize,
    /// The ridge penalty of the map between the languages, in training pairs' worth of evidence.
    pub ridge: f32,
}

pub(crate) const FUNCTION_WORDS: FunctionWords = FunctionWords { count: 46, ridge: 3.0 };

/// The features from spelling.
pub(crate) struct SpellingFeatures {
    /// The words that are kept for each n-gram. One that more words have says little.
    pub max_postings: usize,
    /// Unrelated words are seldom more similar than this,
    pub chance_similarity: f32,
    /// or share a longer prefix.
    pub chance_prefix: f32,
    /// The letters of a suffix.
    pub suffix_letters: usize,
    /// The common prefix that two words need for the rest to be a suffix change.
    pub min_root_letters: usize,
    /// The entries that any two suffixes are taken to have by chance.
    pub suffix_smoothing: f32,
}

pub(crate) const SPELLING: SpellingFeatures = SpellingFeatures {
    max_postings: 3000,
    chance_similarity: 0.6,
    chance_prefix: 2.0,
    suffix_letters: 2,
    min_root_letters: 4,
    suffix_smoothing: 2.0,
};

/// Compound splitting and compositional translation.
pub(crate) struct CompositionFeatures {
    /// The shortest half of a compound: three Latin letters, or one Chinese character.
    pub min_half_bytes: usize,
    /// The longest linking element, like the `s` of `Leistungskurve`.
    pub max_linking_letters: usize,
    /// Longer words are noise, and are not split.
    pub max_compound_bytes: usize,
    /// Favours the frequent among candidates with the same parts.
    pub frequency_weight: f32,
    /// The vote of a multi-word entry whose other words are not all aligned.
    pub ambiguous_vote: f32,
}

pub(crate) const COMPOSITION: CompositionFeatures = CompositionFeatures {
    min_half_bytes: 3,
    max_linking_letters: 2,
    max_compound_bytes: 80,
    frequency_weight: 0.03,
    ambiguous_vote: 0.25,
};

/// The features from parallel sentences.
pub(crate) struct ParallelFeatures {
    /// The number of sentence pairs at which the evidence counts half.
    pub half_reliable_pairs: f32,
}

pub(crate) const PARALLEL: ParallelFeatures = ParallelFeatures { half_reliable_pairs: 1.5 };

/// Fitting the ranker's weights on the dictionary.
pub(crate) struct Training {
    /// The most words, and the most phrases. More no longer move the weights.
    pub max_examples: usize,
    /// Rarer entries are mostly used in senses that the other corpus lacks.
    pub min_frequency: usize,
    /// A precision from fewer entries would be chance.
    pub min_held_out: usize,
    /// The L2 penalty on the distance from the prior weights: for words, and for phrases, which are fewer.
    pub penalties: [f64; 2],
    /// The L2 penalty when the prior weights themselves are fitted. A weaker one overfits the rare features.
    pub from_scratch_penalty: f64,
}

pub(crate) const TRAINING: Training = Training {
    max_examples: 1500,
    min_frequency: 3,
    min_held_out: 30,
    penalties: [1.0, 4.0],
    from_scratch_penalty: 1.0,
};

/// Our choices in the published methods, where their descriptions leave one open.
pub(crate) struct Baselines {
    /// A candidate must occur once more for each this many tokens: a rarer one has too little context.
    pub tokens_per_occurrence: usize,
    /// This frequency gives context enough in a corpus of any size.
    pub sufficient_frequency: usize,
    /// The most seed pairs that a method learns from, which bounds its time.
    pub max_seed_pairs: usize,
    /// `extended`: the seed pairs nearest to a word, whose similarities are kept.
    pub extended_nearest_pairs: usize,
    /// `two-stage`: the translations from the corpora that a word of a phrase gets, besides the dictionary's,
    pub two_stage_alternatives: usize,
    /// and the combinations of them that are kept.
    pub two_stage_max_combinations: usize,
}

pub(crate) const BASELINES: Baselines = Baselines {
    tokens_per_occurrence: 100_000,
    sufficient_frequency: 20,
    max_seed_pairs: 4000,
    extended_nearest_pairs: 100,
    two_stage_alternatives: 5,
    two_stage_max_combinations: 10_000,
};

/// The baseline `cca`.
pub(crate) struct Cca {
    /// The principal directions of each language that are analysed, and the canonical ones that are kept.
    pub principal_directions: usize,
    pub canonical_directions: usize,
    /// Added to each direction's sum of squares, or weak directions would correlate by chance.
    pub ridge: f32,
}

pub(crate) const CCA: Cca = Cca { principal_directions: 400, canonical_directions: 200, ridge: 1.0 };

/// The baseline `plsa`.
pub(crate) struct Plsa {
    /// The latent classes. Time and memory grow with their number.
    pub classes: usize,
    /// Iterations of EM: to learn the classes, and to fold a word in.
    pub training_iterations: usize,
    pub folding_iterations: usize,
    /// Added to each expected count, so that no probability is 0.
    pub smoothing: f32,
}

pub(crate) const PLSA: Plsa =
    Plsa { classes: 32, training_iterations: 30, folding_iterations: 10, smoothing: 0.01 };

/// The baseline `language-model`.
pub(crate) struct LanguageModel {
    /// The words on each side that make a context.
    pub radius: usize,
    /// Jelinek-Mercer smoothing: the weight of a candidate's own context; the rest is the whole corpus's.
    pub document_weight: f32,
    /// A candidate must be among this many best of both rankings.
    pub depth: usize,
    /// Iterations of EM for the transliteration model.
    pub iterations: usize,
    /// A letter's pseudo-counts there: for becoming itself, and for all the pieces of each length.
    pub same_letter_count: f64,
    pub piece_length_count: f64,
}

pub(crate) const LANGUAGE_MODEL: LanguageModel = LanguageModel {
    radius: 10,
    document_weight: 0.6,
    depth: 300,
    iterations: 5,
    same_letter_count: 3.0,
    piece_length_count: 1.0,
};

/// The baseline `thesaurus`.
pub(crate) struct ThesaurusMixture {
    /// The concepts nearest to a source word, among which P(c|s) is shared.
    pub nearest_concepts: usize,
    /// The thesaurus's weight is tried from 0 to 1 in this many steps,
    pub weight_steps: usize,
    /// on this many of the dictionary's entries,
    pub held_out: usize,
    /// by the reciprocal rank down to this rank.
    pub max_rank: usize,
}

pub(crate) const THESAURUS: ThesaurusMixture =
    ThesaurusMixture { nearest_concepts: 20, weight_steps: 10, held_out: 256, max_rank: 20 };

/// The baseline `templates`.
pub(crate) struct TemplatePairing {
    /// Two templates are paired if Dice's coefficient is above this, and they co-occur at least this often.
    pub min_dice: f32,
    pub min_cooccurrences: f32,
    /// The sentence pairs that are read, which bounds the time.
    pub max_sentences: usize,
}

pub(crate) const TEMPLATES: TemplatePairing =
    TemplatePairing { min_dice: 0.3, min_cooccurrences: 2.0, max_sentences: 20_000 };

/// What a glossary shows.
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
    /// After a term's first translation, less likely ones only cost their reader time.
    pub min_confidence: f32,
    /// A termbase holds the translations that are this likely, and the first if the dictionary has it or the
    /// method gives no confidence.
    pub min_termbase_confidence: f32,
}

pub(crate) const PRESENTATION: Presentation = Presentation {
    capitals_ratio: 4,
    inflection_ratio: 8.0,
    max_variants: 5,
    example_words: 18.0,
    prose_weight: 2.0,
    cited_words: 40,
    min_confidence: 0.005,
    min_termbase_confidence: 0.2,
};
