//! The part of two corpora that makes a better comparable corpus.
//!
//! A method only ranks each side's documents and says where it would stop. Cutting that ranking and
//! measuring it is the same for all.

mod agglomerate;
mod bridge;
mod demand;
mod enhance;
mod growth;
mod options;
mod partners;
mod refine;
mod save;
mod select;

use bicorp_base::Both;

pub use growth::Extent;
pub use options::{SelectGoal, SelectMethod, SelectOptions};
pub use select::{SelectedDocument, Selection, select};

/// What a method finds.
struct Ranking {
    /// Each side's documents, best first. Those that must never be picked are left out.
    order: Both<Vec<Ranked>>,
    /// How many of them the method would keep.
    kept: Both<usize>,
    /// What the user should know.
    warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Ranked {
    document: usize,
    score: f32,
    /// The class or cluster that it was picked for.
    group: Option<String>,
}
