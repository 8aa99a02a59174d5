//! What `add` did.

use bicorp_base::{Both, Result};
use bicorp_text::Language;
use serde::Serialize;

use super::incoming::{Incoming, IncomingSide};
use crate::project::Project;

/// What adding, replacing and removing documents did to a project.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Addition {
    /// The number that marks what it brought, in the column `added`; 0 if it brought no document.
    pub number: u32,
    /// The project's languages.
    pub languages: Both<Language>,
    /// Each side's documents.
    pub documents: Both<AddedDocuments>,
    /// The document pairs; absent if the run found only topics.
    pub document_pairs: Option<AddedPairs>,
    /// The same for sentences.
    pub sentence_pairs: Option<AddedPairs>,
    /// The terms and translations whose frequency or example changed.
    pub terms_recounted: usize,
    /// The documents that came or went since the models were fitted, as a share of those that they were fitted to.
    pub changed_share: f32,
    /// Whether that is so large that [`Project::refit`] is likely to find more.
    pub is_refit_advised: bool,
    /// What the user should know of the input.
    pub warnings: Vec<String>,
}

/// What became of one side's documents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AddedDocuments {
    /// Those with new ids.
    pub added: usize,
    /// Those that took the place of one with their id.
    pub replaced: usize,
    /// Those that the project already had, just as they are.
    pub unchanged: usize,
    /// Those that were removed.
    pub removed: usize,
    /// All that it has now.
    pub total: usize,
}

/// What became of one kind of pair. Only those above the cut are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AddedPairs {
    /// Those that were found with the new documents.
    pub found: usize,
    /// Those that were passed over, since their earlier half is in another pair already.
    pub passed_over: usize,
    /// Those that went with a removed or replaced document.
    pub removed: usize,
    /// All that there are now.
    pub total: usize,
}

impl Addition {
    /// Its counts of documents, and of the pairs that the project has so far.
    pub(super) fn of(project: &Project, incoming: &Incoming) -> Result<Addition> {
        let pairs = |stage: &str, table: &str| -> Result<_> {
            let total = project.accepted_scores(table)?.len();
            let is_there = project.fact::<serde::de::IgnoredAny>(stage)?.is_some();
            Ok(is_there.then_some(AddedPairs { total, ..AddedPairs::default() }))
        };
        Ok(Addition {
            number: 0,
            languages: project.languages()?,
            documents: incoming.sides.as_ref().map(IncomingSide::counts),
            document_pairs: pairs("alignment", "document_pairs")?,
            sentence_pairs: pairs("mining", "sentence_pairs")?,
            terms_recounted: 0,
            changed_share: 0.0,
            is_refit_advised: false,
            warnings: incoming.warnings.clone(),
        })
    }
}
