//! The file of `classify`.

use bicorp_base::{Both, Result, Side};
use bicorp_output::Output;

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
    output.table("labels.tsv", &["side", "id", "label", "score", "given"], |table| {
        for side in Side::BOTH {
            for document in documents[side] {
                let (score, given) = (format!("{:.4}", document.score), u8::from(document.given));
                table.row(&[&side, &document.id, &document.label, &score, &given])?;
            }
        }
        Ok(())
    })
}
