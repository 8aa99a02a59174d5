//! The tuned numbers of text analysis.

/// Whether a stop ends a sentence.
pub(crate) struct Splitting {
    /// A longer word in capitals is taken for the name of a file, such as `README`.
    pub max_acronym_letters: usize,
    /// A number with a longer part is a year or a date, and not an ordinal or the number of a caption.
    pub max_label_digits: usize,
    /// A word that nothing is known of may be an abbreviation if it is this short: `ok. 40`, `Abs. 2`.
    pub max_guessed_letters: usize,
    /// How far a word, a bracket or a quotation mark is sought, in bytes. A longer aside is split like other text.
    pub reach: usize,
    /// A Thai space ends a sentence only between stretches this long, in characters. Names and items are shorter.
    pub min_thai_characters: usize,
}

pub(crate) const SPLITTING: Splitting = Splitting {
    max_acronym_letters: 5,
    max_label_digits: 3,
    max_guessed_letters: 3,
    reach: 200,
    min_thai_characters: 15,
};

/// Whether a text's lines were wrapped at a margin. Widths are in columns.
pub(crate) struct Wrapping {
    /// Narrower lines are those of lists, and wider ones are paragraphs.
    pub margins: std::ops::RangeInclusive<usize>,
    /// Where one line alone reaches the margin, a narrower one is more often a heading.
    pub min_lone_margin: usize,
    /// A line is full if the next word would take it past this share of the margin. Proportional type is uneven.
    pub full: f32,
    /// A line that passes this share of the margin was not wrapped.
    pub overlong: f32,
    /// In wrapped text no more than one line in this many is overlong: an address, or a row of a table.
    pub overlong_one_in: usize,
    /// Prose has a stop in at least one line in this many. Titles and captions, one to a line, have none.
    pub stop_one_in: usize,
}

pub(crate) const WRAPPING: Wrapping = Wrapping {
    margins: 28..=160,
    min_lone_margin: 45,
    full: 0.85,
    overlong: 1.25,
    overlong_one_in: 20,
    stop_one_in: 12,
};

/// What is learnt of a corpus's full stops.
pub(crate) struct Learning {
    /// How many stretches are read, evenly spaced over the corpus, so that learning takes a fixed time.
    pub stretches: usize,
    pub stretch_bytes: usize,
    /// Kiss and Strunk's threshold for the score of an abbreviation.
    pub min_score: f64,
    /// Their chance that a stop follows an abbreviation.
    pub stop_chance: f64,
    /// A word's stops end no sentences if at least this many should have shown it,
    pub min_expected_ends: f64,
    /// and no more than this share of them did.
    pub max_end_share: f64,
    /// A word that is seen this often with no stop, and more often than with one, is no abbreviation. As many
    /// uses in lower case show that it is no name.
    pub min_plain_count: u32,
    /// A capital opens a sentence if its word is this many times as often in lower case inside sentences.
    pub lower_case_ratio: u32,
}

pub(crate) const LEARNING: Learning = Learning {
    stretches: 64,
    stretch_bytes: 8192,
    min_score: 0.3,
    stop_chance: 0.99,
    min_expected_ends: 2.0,
    max_end_share: 0.2,
    min_plain_count: 3,
    lower_case_ratio: 10,
};

/// Detection of a text's language. The thresholds were chosen on Debian's translated messages and manuals.
pub(crate) struct Detection {
    /// How many stretches are read, evenly spaced over the text. A shorter text is read whole.
    pub stretches: usize,
    pub stretch_bytes: usize,
    /// English is sought in passages of this many words,
    pub passage_words: usize,
    /// which have at least this many of its common words. Other languages share up to three.
    pub min_english_words: usize,
    /// With less English than this, a text is a translation with parts left undone.
    pub min_english_share: f64,
    /// Text of any kind has this share of a profile's coverage. Headings and messages have less than prose.
    pub least_coverage: f64,
    /// No one word counts for more than this share of the common ones. Captions are full of `a`.
    pub max_word_share: f64,
    /// A common word counts in full if it has this share of its expected count. Quotations bring fewer.
    pub least_frequency: f64,
    /// A text must have this share of the common words that its length leads one to expect,
    pub min_found_share: f64,
    /// less this many, which a short text may lack by chance.
    pub slack: f64,
    /// The share of words that may have a letter of another alphabet.
    pub max_foreign_words: f64,
    /// The words of a close relative may be this share of the language's common ones.
    pub max_relatives: f64,
    /// With this many common words, a language is certain enough to overrule the trigrams, or to doubt the user.
    pub convincing_words: f64,
}

pub(crate) const DETECTION: Detection = Detection {
    stretches: 64,
    stretch_bytes: 512,
    passage_words: 40,
    min_english_words: 4,
    min_english_share: 0.6,
    least_coverage: 0.6,
    max_word_share: 0.15,
    least_frequency: 0.1,
    min_found_share: 0.75,
    slack: 1.0,
    max_foreign_words: 0.03,
    max_relatives: 0.03,
    convincing_words: 5.0,
};

/// Language identification by stop words, between the two languages of a pair.
pub(crate) struct Identification {
    /// A passage in the other language has at least this many of its stop words. A name seldom brings two.
    pub min_foreign_words: usize,
    /// It also has more than this many times as many as of its own, which a quoted title seldom brings.
    pub foreign_ratio: usize,
    /// A language with a shorter stop list may well use stop words of the other that its own list lacks.
    pub min_stop_list: usize,
    /// So may one whose list shares one word in this many with the other, as Danish and Norwegian do.
    pub shared_one_in: usize,
}

pub(crate) const IDENTIFICATION: Identification =
    Identification { min_foreign_words: 2, foreign_ratio: 2, min_stop_list: 50, shared_one_in: 6 };

/// Finding the function words of a language that has no stop list.
pub(crate) struct FunctionWords {
    /// The commonest words of a smaller corpus are those of its few subjects.
    pub min_corpus_words: f64,
    /// The least share of the running words. Below it, short nouns outnumber function words.
    pub min_share: f64,
    /// The fewest occurrences, which matter in a small corpus.
    pub min_count: f64,
    /// A longer word may be the corpus's subject, as `wind` is. To lose that costs more than to keep a preposition.
    pub max_letters: usize,
}

pub(crate) const FUNCTION_WORDS: FunctionWords =
    FunctionWords { min_corpus_words: 500.0, min_share: 0.001, min_count: 10.0, max_letters: 3 };

/// The costs of edits between two spellings, where inserting or deleting a consonant costs 1.
pub(crate) struct EditCosts {
    /// Inserting or deleting a vowel.
    pub vowel: f32,
    /// The same between the Latin script and another, which may add vowels, as Japanese does, or leave them
    /// out, as Arabic does.
    pub cross_script_vowel: f32,
    /// Substituting a vowel for a vowel, a consonant for one of its sound class, and any other letter.
    pub vowel_substitution: f32,
    pub same_class_substitution: f32,
    pub substitution: f32,
    /// The factor on letters past the end of the other word, since suffixes differ most.
    pub suffix_factor: f32,
    /// Added to every distance, so that short words must be more alike than long ones.
    pub offset: f32,
}

pub(crate) const COSTS: EditCosts = EditCosts {
    vowel: 0.6,
    cross_script_vowel: 0.35,
    vowel_substitution: 0.35,
    same_class_substitution: 0.5,
    substitution: 1.2,
    suffix_factor: 0.6,
    offset: 0.3,
};

/// How `look_alikes` pairs two vocabularies.
pub(crate) struct Cognates {
    /// Shorter words match by chance. Longer ones are noise, and cost their length squared.
    pub min_letters: usize,
    pub max_letters: usize,
    /// A word is compared with this many others, retrieved by this many of its rarest n-grams.
    pub candidates: usize,
    pub query_ngrams: usize,
    /// The words that are kept for each n-gram.
    pub max_postings: usize,
    /// A pair's weight is 0 up to this similarity and then grows with this power, since weak similarity is
    /// mostly chance.
    pub min_similarity: f32,
    pub weight_power: f32,
    /// The weights of `25` for `25th`, and of `1` for `1,000`.
    pub suffixed_number_weight: f32,
    pub partial_number_weight: f32,
}

pub(crate) const COGNATES: Cognates = Cognates {
    min_letters: 3,
    max_letters: 24,
    candidates: 10,
    query_ngrams: 10,
    max_postings: 100,
    min_similarity: 0.6,
    weight_power: 1.5,
    suffixed_number_weight: 0.5,
    partial_number_weight: 0.3,
};
