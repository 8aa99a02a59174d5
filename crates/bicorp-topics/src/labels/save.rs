//! The file of `classify`.

use bicorp_base::{Both, Result, Side};
use bicorp_output::{Cell, Output, Sheet};

use super::classification::{Classification, LabelledDocument};

impl Classification {
    /// Writes `labels.tsv`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        save_labels(self.documents.as_ref().map(Vec::as_slice), output)
    }
}

/// Writes `labels.tsv` for the documents that a [`LabelModel`](crate::LabelModel) labelled.
///
/// # Errors
/// If it cannot be written.
pub fn save_labels(documents: Both<&[LabelledDocument]>, output: &Output) -> Result<()> {
    let row = |side: Side, LabelledDocument { id, label, score, given }: &LabelledDocument| {
        vec![
            Cell::Text(side.to_string()),
            Cell::Text(id.clone()),
            Cell::Text(label.clone()),
            Cell::Score(*score),
            (*given).into(),
        ]
    };
    let rows = Side::BOTH.into_iter().flat_map(|side| documents[side].iter().map(move |one| row(side, one)));
    Sheet { header: &["side", "id", "label", "score", "given"], rows: rows.collect() }
        .save_tsv(output, "labels.tsv")
}
