//! The tuned numbers of the map, and of adding documents.

/// The map of documents, laid out from their nearest-neighbour graph.
pub(super) struct Layout {
    /// The documents of each side that are laid out by force. The others are placed among them.
    pub max_documents: usize,
    /// Such a document's edges into each language.
    pub edges: usize,
    /// Small corpora get one edge for this many documents, or all would be neighbours.
    pub documents_per_edge: usize,
    /// The weight of an edge between two topics. At 1, two dimensions cannot keep topics together.
    pub cross_topic_weight: f32,
    /// A neighbour further than this from the nearest one does not pull a document, which would land between them.
    pub reach: f32,
    /// How far a document lies from its neighbours' mean at most: about the gap between two that were laid out.
    pub scatter: f32,
}

pub(super) const LAYOUT: Layout = Layout {
    max_documents: 1500,
    edges: 8,
    documents_per_edge: 10,
    cross_topic_weight: 0.2,
    reach: 1.5,
    scatter: 0.2,
};

/// The neighbours that a document keeps in each language.
pub(super) const NEIGHBOURS: usize = 5;

/// The stored documents that are read beside the new ones.
pub(super) struct Retrieval {
    /// The heaviest terms of a new document that make its query.
    pub query_terms: usize,
    /// A term that more documents hold costs much to look up, and says little.
    pub max_document_frequency: u32,
    /// A translation's weight in a query, by where it is from. Mining has seen which sense the corpora use.
    pub listed_weight: f32,
    pub mined_weight: f32,
    /// The documents read for each new one: of the other language, where its partner may be, and of its own.
    pub other_side: usize,
    pub own_side: usize,
    /// Short documents are told apart less well, so more are read until they have this many characters, or are
    /// this many times as many.
    pub characters: usize,
    pub max_factor: usize,
    /// With fewer documents a side, the matching has too few decoys to tell what a wrong pair scores.
    pub min_documents: usize,
}

pub(super) const RETRIEVAL: Retrieval = Retrieval {
    query_terms: 30,
    max_document_frequency: 1000,
    listed_weight: 0.5,
    mined_weight: 1.0,
    other_side: 8,
    own_side: 5,
    characters: 4000,
    max_factor: 5,
    min_documents: 150,
};

/// The topic of a new document.
pub(super) struct Topics {
    /// The weight of its neighbours' mean vote beside its cosine with a centroid, as the clustering also smooths
    /// over neighbours.
    pub neighbour_weight: f32,
    /// These two are as in the clustering: the share of its topic's median fit below which a document is an
    /// outlier, and the typical documents of each side.
    pub outlier_fit: f32,
    pub typical_documents: usize,
    /// The documents of a large topic that its median fit is taken from.
    pub sampled_documents: usize,
}

pub(super) const TOPICS: Topics =
    Topics { neighbour_weight: 1.0, outlier_fit: 0.4, typical_documents: 5, sampled_documents: 1000 };

/// A term's example, and the other homes of a removed document's text.
pub(super) struct Examples {
    /// The length of a good one, and the most words that it shows on either side of the term.
    pub words: usize,
    /// The documents that are read in search of a text whose own has gone.
    pub documents: usize,
    /// A text of more words is sought by its content words alone.
    pub phrase_words: usize,
}

pub(super) const EXAMPLES: Examples = Examples { words: 20, documents: 3, phrase_words: 5 };

/// The test of a file's language.
pub(super) struct LanguageTest {
    /// Its commonest words, most of which any corpus in its language has too.
    pub words: usize,
    /// Fewer distinct words than this tell nothing.
    pub min_words: usize,
    /// It is in the other side's language if that side uses them this many times as often.
    pub other_side_ratio: f64,
}

pub(super) const LANGUAGE_TEST: LanguageTest =
    LanguageTest { words: 30, min_words: 8, other_side_ratio: 3.0 };

/// A refit is advised once the documents that came or went since the run are this share of those that it had.
pub(super) const REFIT_SHARE: f32 = 0.25;
