//! The numbers that were chosen by trial for the published methods.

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
