//! The file of `fragments`.

use std::fmt::Display;

use bicorp_base::{Result, Side};
use bicorp_output::Output;

use super::{Fragment, Fragments};

const COLUMNS: [&str; 12] = [
    "row",
    "source_start",
    "source_end",
    "target_start",
    "target_end",
    "score",
    "source_text",
    "target_text",
    "source_id",
    "target_id",
    "source_field",
    "target_field",
];

impl Fragments {
    /// Writes `fragments.tsv`. Its last four columns are filled for fragments of documents.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        output.table("fragments.tsv", &COLUMNS, |table| {
            self.fragments.iter().try_for_each(|Fragment { row, spans, texts, score, excerpts }| {
                let [(source_id, source_field), (target_id, target_field)] = Side::BOTH.map(|side| {
                    let excerpt = excerpts.as_ref().map(|excerpts| &excerpts[side]);
                    excerpt.map_or(("", ""), |excerpt| {
                        (&excerpt.id, if excerpt.in_title { "title" } else { "text" })
                    })
                });
                let fields: [&dyn Display; COLUMNS.len()] = [
                    row,
                    &spans.source.start,
                    &spans.source.end,
                    &spans.target.start,
                    &spans.target.end,
                    &format!("{score:.4}"),
                    &texts.source,
                    &texts.target,
                    &source_id,
                    &target_id,
                    &source_field,
                    &target_field,
                ];
                table.row(&fields)
            })
        })
    }
}
