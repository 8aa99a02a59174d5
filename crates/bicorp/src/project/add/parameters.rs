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
