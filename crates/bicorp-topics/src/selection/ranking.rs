//! The ranked documents that each method returns.

use bicorp_base::Both;

/// What a method finds.
pub(super) struct Ranking {
    /// Each side's documents, best first. Those that must never be picked are left out.
    pub order: Both<Vec<Ranked>>,
    /// How many of them the method would keep.
    pub kept: Both<usize>,
    /// What the user should know.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ranked {
    pub document: usize,
    pub score: f32,
    /// The class or cluster that it was picked for.
    pub group: Option<String>,
}
