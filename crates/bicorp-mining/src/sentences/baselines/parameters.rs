//! The tuned numbers of the baselines. The papers' own figures are beside their code.

/// The lexicon of whole words, and glossing with it.
pub(crate) struct Glosses {
    /// Two words are learnt when aligned this often, since one link is as often wrong as right.
    pub min_links: u32,
    /// The least share of their occurrences that those links make up.
    pub min_weight: f32,
    /// The odds that a word of a translation has no counterpart.
    pub null_odds: f32,
}

pub(crate) const GLOSSES: Glosses = Glosses { min_links: 2, min_weight: 0.1, null_odds: 0.1 };

/// The search for similar texts, pruned so that a query's time does not grow with the corpus.
pub(crate) struct Search {
    /// The heaviest words of a text that make its query.
    pub query_words: usize,
    /// The texts that are kept in each posting list.
    pub max_postings: usize,
    /// The candidates of each source sentence, in place of all pairs of the matched documents.
    pub sentences: usize,
}

pub(crate) const SEARCH: Search = Search { query_words: 40, max_postings: 200, sentences: 30 };

/// Munteanu, Fraser and Marcu's classifier.
pub(crate) struct Munteanu {
    /// It is trained on the Cartesian product of this many pairs, which takes quadratic time.
    pub training_pairs: usize,
    /// The L2 penalty on the standardised weights.
    pub l2_penalty: f64,
    /// The share of a connected span's words that may have no link.
    pub max_unlinked_in_span: f32,
}

pub(crate) const MUNTEANU: Munteanu =
    Munteanu { training_pairs: 1000, l2_penalty: 1.0, max_unlinked_in_span: 0.2 };

/// Fung and Cheung's bootstrapping.
pub(crate) struct FungCheung {
    /// The most similar documents of the same language, itself included, that are matched along with a
    /// document.
    pub neighbours: usize,
    /// Brings cosines to the scale that calibration expects.
    pub cosine_scale: f32,
}

pub(crate) const FUNG_CHEUNG: FungCheung = FungCheung { neighbours: 3, cosine_scale: 15.0 };
