//! The numbers that were chosen by trial for finding terms.

use super::score::Features;

/// Which phrases are considered.
pub(super) struct Candidates {
    /// A phrase recurs,
    pub min_phrase_count: usize,
    /// and at least once in this many tokens. Rarer ones reach no list, and are most of the work.
    pub tokens_per_occurrence: usize,
}

pub(super) const CANDIDATES: Candidates = Candidates { min_phrase_count: 2, tokens_per_occurrence: 300_000 };

/// Frequencies in general language.
pub(super) struct General {
    /// The relative frequency, in its own language, of a word in the list's first band,
    pub first_band_frequency: f32,
    /// and of one that is in no band.
    pub least_frequency: f32,
    /// The list counts as a reference corpus of this many words, so it fills the gaps of a small one.
    pub prior_words: f32,
}

pub(super) const GENERAL: General =
    General { first_band_frequency: 7.5e-4, least_frequency: 2e-6, prior_words: 50_000.0 };

/// Telling prose from tables, bibliographies and other languages.
pub(super) struct Prose {
    /// The words that are read on each side of a word.
    pub radius: usize,
    /// It is not in prose if they hold this many more numbers and lone letters than stop words.
    pub excess_symbols: usize,
    /// A word belongs to the pair's other language if it is this many times as frequent there.
    pub foreign_ratio: f32,
    /// A longer word in capitals is a heading or a surname.
    pub max_acronym_letters: usize,
}

pub(super) const PROSE: Prose =
    Prose { radius: 4, excess_symbols: 3, foreign_ratio: 8.0, max_acronym_letters: 5 };

/// Reading the uses of an expression.
pub(super) struct Reading {
    /// The occurrences that are read. More barely change a share, and take most of the time.
    pub sample: usize,
    /// Occurrences are boilerplate if this many words on each side are the same.
    pub boilerplate_radius: usize,
    /// So many uses in one document count in full, or one for so many tokens of the mean document.
    pub min_document_limit: usize,
    pub tokens_per_full_use: usize,
}

pub(super) const USES: Reading =
    Reading { sample: 64, boilerplate_radius: 2, min_document_limit: 10, tokens_per_full_use: 1000 };

/// The signs that single words give.
pub(super) struct WordSigns {
    /// Residual idf is counted in passages of this many tokens, which are about one thing each.
    pub passage_tokens: usize,
    /// Beyond this burstiness all words of a field count alike, and names would count most.
    pub max_burstiness: f32,
    /// A word with more uses than there are passages is the corpus's subject if it has this many,
    pub min_subject_count: f32,
    /// and is e to this power times as frequent as in general language.
    pub min_subject_keyness: f32,
    /// A key word is used this often, and e to this power times as often as in general language.
    pub min_part_count: usize,
    pub min_part_keyness: f32,
    /// The letters of a compound's key part, and of the rest. Shorter ones match by chance.
    pub min_part_letters: usize,
    pub min_rest_letters: usize,
    /// No part is looked for further into a word, which bounds the time that a garbled one takes.
    pub max_compound_letters: usize,
    /// The last letters that tell a word's class, and how many of its own uses they are worth.
    pub ending_letters: usize,
    pub prior_uses: f32,
    /// A noun follows an article or a linking word in at least this share of its uses.
    pub noun_determined_share: f32,
}

pub(super) const WORDS: WordSigns = WordSigns {
    passage_tokens: 300,
    max_burstiness: 0.8,
    min_subject_count: 10.0,
    min_subject_keyness: 4.0,
    min_part_count: 3,
    min_part_keyness: 3.0,
    min_part_letters: 4,
    min_rest_letters: 3,
    max_compound_letters: 40,
    ending_letters: 3,
    prior_uses: 3.0,
    noun_determined_share: 0.25,
};

/// Which expressions name one concept.
pub(super) struct Concepts {
    /// A phrase is of the kind `A of B` if more than this share of its uses are.
    pub linked_share: f32,
    /// Shorter words that differ in such a letter, or in an accent, are mostly different words.
    pub min_english_letters: usize,
    pub min_accented_letters: usize,
    /// The last letters, in which an accent marks an inflection.
    pub ending_letters: usize,
}

pub(super) const CONCEPTS: Concepts =
    Concepts { linked_share: 0.5, min_english_letters: 6, min_accented_letters: 8, ending_letters: 3 };

/// The parts of the score that are not weights.
pub(super) struct Score {
    /// A compound counts as used this many times more for each unit by which its part is a key word,
    pub key_part_uses: f32,
    /// and a concept this many times more if its authors took the trouble to abbreviate it.
    pub definition_uses: f32,
    /// What is used this often, and always inside the same longer phrase, is only a piece of that.
    pub min_piece_count: usize,
    /// The share of its uses that is left to a word no commoner here than in general language.
    pub least_surplus: f32,
    /// The share of bounded uses that is given to what has no use at all under this name.
    pub least_bounded: f32,
    /// An article inside a phrase counts as this many words, since terms seldom have one.
    pub article_length: f32,
    /// The words past the second that count against a phrase. One with more is there because the text defines it.
    pub max_further_words: usize,
    /// Below this score nothing is listed, so that a short text gives a short list,
    pub min_log_odds: f32,
    /// and below this one no word that is used once, since in a short text most words are.
    pub min_single_use_log_odds: f32,
}

pub(super) const SCORE: Score = Score {
    key_part_uses: 4.0,
    definition_uses: 5.0,
    min_piece_count: 3,
    least_surplus: 0.05,
    least_bounded: 0.005,
    article_length: 2.0,
    max_further_words: 2,
    min_log_odds: -3.0,
    min_single_use_log_odds: -2.0,
};

/// The weights are rounded from a logistic regression on ACTER's dressage and corruption, in three languages. Those
/// of `frequency`, `bounded` and `name` are greater than it gives: its annotators marked every adjective and name,
/// and a glossary should open with the field's commonest nouns.
pub(super) const WORD_WEIGHTS: Features = Features {
    constant: -0.9,
    frequency: 0.65,
    generality: -0.5,
    burstiness: 1.2,
    bounded: 0.45,
    verbal: -3.2,
    closing: 0.1,
    name: -0.35,
    length: 0.0,
};

/// A phrase is far rarer in general language than its words are, so its frequency says more and their generality less.
pub(super) const PHRASE_WEIGHTS: Features = Features {
    constant: -1.8,
    frequency: 1.0,
    generality: -0.2,
    burstiness: 1.7,
    bounded: 0.5,
    verbal: -3.2,
    closing: 1.0,
    name: -0.35,
    length: -0.7,
};
