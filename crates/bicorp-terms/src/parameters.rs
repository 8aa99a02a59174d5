//! The numbers that were chosen by trial for the glossary. Each step has its own `parameters.rs`.

/// Which translations a glossary shows.
pub(crate) struct Listing {
    /// After a term's first translation, less likely ones only cost their reader time.
    pub min_confidence: f32,
    /// A termbase is taken on trust, so it holds a translation that nobody has reviewed only if it is likelier than not.
    pub min_termbase_confidence: f32,
}

pub(crate) const LISTING: Listing = Listing { min_confidence: 0.005, min_termbase_confidence: 0.5 };

/// How the uses of a term in a translation memory choose its translation.
pub(crate) struct Voting {
    /// The most uses of one term that vote.
    pub uses: usize,
    /// What a content word with no link counts against two spans, where one linked elsewhere counts 1.
    pub unlinked: f32,
    /// The exponent of the share of a candidate's uses that translate the term. It tells a whole term from its head.
    pub exclusiveness: f32,
    /// The votes that any candidate has against it,
    pub prior_doubt: f32,
    /// and what each use that did not vote for it adds to them. It is under 1, since a term may have two translations.
    pub dissent: f32,
}

pub(crate) const VOTING: Voting =
    Voting { uses: 300, unlinked: 0.5, exclusiveness: 0.5, prior_doubt: 0.5, dissent: 0.4 };
