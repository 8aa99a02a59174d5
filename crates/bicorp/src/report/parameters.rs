//! How much the report shows, and how its pictures are drawn.

use std::ops::RangeInclusive;

/// The lists, whose limits keep each within a few megabytes however large the corpora are.
pub(super) struct Lists {
    pub max_sentence_pairs: usize,
    pub max_document_pairs: usize,
    /// The characters shown from the start of a paired document.
    pub document_prefix: usize,
    /// The matching sentences highlighted in a document pair.
    pub max_matches: usize,
    /// With its contexts, a term takes about 2 kB.
    pub max_terms: usize,
    /// The precision slider's steps. Below them, most pairs would be wrong.
    pub slider_percents: RangeInclusive<u8>,
}

pub(super) const LISTS: Lists = Lists {
    max_sentence_pairs: 5000,
    max_document_pairs: 1000,
    document_prefix: 1500,
    max_matches: 20,
    max_terms: 2000,
    slider_percents: 50..=99,
};

/// The map of documents, laid out from their nearest-neighbour graph.
pub(super) struct DocumentMap {
    /// The documents of each side that are drawn. More would only hide each other.
    pub max_documents: usize,
    /// The characters shown from the start of a document.
    pub document_prefix: usize,
    /// A document's neighbours in each language.
    pub neighbours: usize,
    /// Small corpora get one neighbour for this many documents, or all would be neighbours.
    pub documents_per_neighbour: usize,
    /// The weight of an edge between two topics. At 1, two dimensions cannot keep topics together.
    pub cross_topic_weight: f32,
}

pub(super) const DOCUMENT_MAP: DocumentMap = DocumentMap {
    max_documents: 1500,
    document_prefix: 200,
    neighbours: 8,
    documents_per_neighbour: 10,
    cross_topic_weight: 0.2,
};

/// The heat map of topics.
pub(super) struct HeatMapParameters {
    /// The largest topics of each side that are drawn.
    pub max_topics: usize,
    /// The share of the highest cell that is added to all, so that an empty one has a logarithm.
    pub smoothing: f32,
}

pub(super) const HEAT_MAP: HeatMapParameters = HeatMapParameters { max_topics: 30, smoothing: 0.02 };
