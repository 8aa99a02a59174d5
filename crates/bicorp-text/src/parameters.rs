//! The tuned numbers of text analysis.

/// Corrections to the sentence splitter.
pub(crate) struct Splitting {
    /// A longer word in capitals is taken for the name of a file, such as `README`.
    pub max_acronym_bytes: usize,
    /// A dotted number with a longer part is a date, and not the number of a caption.
    pub max_label_digits: usize,
}

pub(crate) const SPLITTING: Splitting = Splitting { max_acronym_bytes: 5, max_label_digits: 3 };

/// The sample from which a corpus's language is detected. Detection is slow, and needs little text.
pub(crate) struct Detection {
    /// Texts, evenly spaced over the corpus.
    pub texts: usize,
    /// Characters from the start of each.
    pub characters: usize,
}

pub(crate) const DETECTION: Detection = Detection { texts: 50, characters: 400 };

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
