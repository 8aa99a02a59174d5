//! The tuned numbers of document similarity.

/// Term weights that bring out a document's subject.
pub(super) struct Salience {
    /// The content words at the start of a document, its title and opening, which tend to name the subject.
    pub lead_words: usize,
    /// What each of those adds to its term's frequency.
    pub lead_bonus: f32,
    /// The exponent of burstiness. It is low, because names recur within documents too.
    pub burstiness_power: f32,
}

pub(super) const SALIENCE: Salience = Salience { lead_words: 20, lead_bonus: 2.0, burstiness_power: 0.25 };

/// When and how large input is sampled.
pub(super) struct Sampling {
    /// The default of the most documents a side that are compared exactly. Their matrix takes 100 MB, and
    /// about a second.
    pub exact_limit: usize,
    /// The sampled columns of the comparability matrix from which induced similarity is estimated.
    pub landmarks: usize,
}

pub(super) const SAMPLING: Sampling = Sampling { exact_limit: 5000, landmarks: 512 };

/// Approximate nearest neighbours from a pruned inverted index. These bound the cost of a query.
pub(super) struct Retrieval {
    /// The documents kept for each term.
    pub max_postings: usize,
    /// The terms of a query that are looked up.
    pub query_terms: usize,
    /// The fewest candidates to score in full.
    pub candidates: usize,
}

pub(super) const RETRIEVAL: Retrieval = Retrieval { max_postings: 150, query_terms: 40, candidates: 60 };

/// The neighbours of every document. These bound the cost of a query.
pub(super) struct KeyWordSearch {
    /// The terms that a document keeps.
    pub terms: usize,
    /// The documents kept for each term, and the terms of a query that are looked up.
    pub max_postings: usize,
    pub query_terms: usize,
    /// The candidates that are scored in full.
    pub candidates: usize,
    /// Bounds the memory of whole and translated vectors.
    pub documents_at_once: usize,
}

pub(super) const KEY_WORDS: KeyWordSearch =
    KeyWordSearch { terms: 64, max_postings: 40, query_terms: 20, candidates: 12, documents_at_once: 8192 };

/// What is kept of the topics for later documents.
pub(super) struct KeptTopics {
    /// The heaviest terms of a centroid. The others add next to nothing to a cosine.
    pub terms: usize,
    /// A term in no more than one of this many documents is as good as new, and its frequency is not kept.
    pub rare_one_in: usize,
}

pub(super) const CENTROIDS: KeptTopics = KeptTopics { terms: 1000, rare_one_in: 10_000 };

/// The grid search for α.
pub(super) struct AlphaSearch {
    /// Ascending, so that a tie goes to the native similarity.
    pub grid: [f32; 6],
    /// The documents a side on which each α is tried. The cost grows with its square.
    pub sample_size: usize,
    /// The nearest neighbours with which each document is compared.
    pub neighbours: usize,
    /// A small sample takes one neighbour for this many documents, or all would be neighbours.
    pub documents_per_neighbour: usize,
    /// With fewer labelled documents, cross-validation would choose by chance.
    pub min_labelled: usize,
}

pub(super) const ALPHA_SEARCH: AlphaSearch = AlphaSearch {
    grid: [0.0, 0.1, 0.25, 0.5, 0.75, 0.9],
    sample_size: 1000,
    neighbours: 10,
    documents_per_neighbour: 5,
    min_labelled: 50,
};

/// Cross-language latent semantic indexing.
pub(crate) struct LatentSpace {
    /// The rank of the SVD. With fewer dimensions, small topics merge.
    pub dimensions: usize,
    /// A small corpus gets one dimension for this many documents. With more, nothing would be generalised.
    pub documents_per_dimension: usize,
    /// The terms that a translated document keeps. A long one has a thousand, most of them from rare senses.
    pub translated_terms: usize,
}

pub(super) const FINE_SPACE: LatentSpace =
    LatentSpace { dimensions: 128, documents_per_dimension: 4, translated_terms: 300 };

/// Clustering does as well with this, at half the cost.
pub(crate) const COARSE_SPACE: LatentSpace =
    LatentSpace { dimensions: 80, translated_terms: 100, ..FINE_SPACE };

/// Induced similarity from a truncated SVD of the comparability.
pub(crate) struct InducedRank {
    /// A matrix with no more rows or columns than this is used whole.
    pub max_whole_columns: usize,
    /// On news the cosines are off by about 0.004 on average.
    pub rank: usize,
}

pub(crate) const INDUCED_RANK: InducedRank = InducedRank { max_whole_columns: 500, rank: 64 };

/// The k-nearest-neighbour graph.
pub(super) struct KnnGraph {
    /// A document's edges within its language. It has half as many into the other.
    pub neighbours: usize,
    /// In a corpus of fewer documents that many edges would leave the topic, so k falls with the square root
    /// of its size.
    pub full_size: usize,
    /// Cross-lingual edges lose this share of their median weight. A document whose topic the other language
    /// lacks has nearest neighbours there too, and they must not pull it into their topic.
    pub cross_lingual_discount: f32,
    /// The weight of term similarity against latent similarity, whose values spread about twice as wide.
    pub lexical_weight: f32,
}

pub(super) const KNN_GRAPH: KnnGraph =
    KnnGraph { neighbours: 20, full_size: 1000, cross_lingual_discount: 0.5, lexical_weight: 2.0 };

/// The words that share subjects across the languages, where the dictionary was learnt.
pub(super) struct RelatedWords {
    /// The rank of each language's latent space, which is lower where it has few documents.
    pub dimensions: usize,
    pub documents_per_dimension: usize,
    /// The commonest words of each side that are linked, if they are in this many documents.
    pub words: usize,
    pub min_documents: u32,
    /// The times that the spaces are turned, each by the links of the last. More gain little.
    pub rounds: usize,
    /// The links of each word. One alone would often be to a word of a neighbouring subject.
    pub links: usize,
    /// The nearest words that measure how far a word is a hub.
    pub hub_neighbours: usize,
    /// The greatest weight of a link, where a sure translation has 1.
    pub weight: f32,
    /// The share of that weight that a word loses if it has a sure translation.
    pub translated_discount: f32,
}

pub(super) const RELATED_WORDS: RelatedWords = RelatedWords {
    dimensions: 100,
    documents_per_dimension: 8,
    words: 3000,
    min_documents: 4,
    rounds: 3,
    links: 3,
    hub_neighbours: 10,
    weight: 0.5,
    translated_discount: 0.5,
};

/// An encoder's opinion of the documents whose class is unsure.
pub(crate) struct Doubt {
    /// A document whose class is likelier than this is not in doubt.
    pub confident: f32,
    /// The most sure documents that show a class, on each side.
    pub examples: usize,
    /// The weight of the encoder's evidence. Below 1, since words and vectors read the same text.
    pub weight: f32,
    /// A floor on the standard deviation, so that equal cosines decide nothing.
    pub min_deviation: f64,
}

pub(crate) const DOUBT: Doubt = Doubt { confident: 0.8, examples: 30, weight: 0.5, min_deviation: 0.01 };
