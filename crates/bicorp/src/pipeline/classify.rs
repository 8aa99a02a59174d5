//! The file of `classify`.

use crate::formats::Output;
use crate::topics::Classification;
use crate::{Result, Side};

impl Classification {
    /// Writes `labels.tsv`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        output.table("labels.tsv", &["side", "id", "label", "score", "given"], |table| {
            for side in Side::BOTH {
                for document in &self.documents[side] {
                    let (score, given) = (format!("{:.4}", document.score), u8::from(document.given));
                    table.row(&[&side, &document.id, &document.label, &score, &given])?;
                }
            }
            Ok(())
        })
    }
}
