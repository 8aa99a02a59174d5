//! The file of `fragments`.

use crate::Result;
use crate::bitext::{Fragment, Fragments};
use crate::formats::Output;

impl Fragments {
    /// Writes `fragments.tsv`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = [
            "row",
            "source_start",
            "source_end",
            "target_start",
            "target_end",
            "score",
            "source_text",
            "target_text",
        ];
        output.table("fragments.tsv", &header, |table| {
            self.fragments.iter().try_for_each(|Fragment { row, spans, texts, score }| {
                let (source, target, score) = (&spans.source, &spans.target, format!("{score:.4}"));
                table.row(&[
                    row,
                    &source.start,
                    &source.end,
                    &target.start,
                    &target.end,
                    &score,
                    &texts.source,
                    &texts.target,
                ])
            })
        })
    }
}
