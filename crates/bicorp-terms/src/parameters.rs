//! The numbers that were chosen by trial for the glossary. Each step has its own `parameters.rs`.

/// Which translations a glossary shows.
pub(crate) struct Listing {
    /// After a term's first translation, less likely ones only cost their reader time.
    pub min_confidence: f32,
    /// A termbase holds the translations that are this likely, and the first if the dictionary has it or the
    /// method gives no confidence.
    pub min_termbase_confidence: f32,
}

pub(crate) const LISTING: Listing = Listing { min_confidence: 0.005, min_termbase_confidence: 0.2 };
