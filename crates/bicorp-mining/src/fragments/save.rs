//! The file of `fragments`.

use bicorp_base::{Result, Side};
use bicorp_output::{Cell, Output, Sheet};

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
        Sheet { header: &COLUMNS, rows: self.fragments.iter().map(row).collect() }
            .save_tsv(output, "fragments.tsv")
    }
}

fn row(Fragment { row, spans, texts, score, excerpts }: &Fragment) -> Vec<Cell> {
    let [(source_id, source_field), (target_id, target_field)] = Side::BOTH.map(|side| {
        let excerpt = excerpts.as_ref().map(|excerpts| &excerpts[side]);
        excerpt.map_or(("", ""), |excerpt| (&excerpt.id, if excerpt.in_title { "title" } else { "text" }))
    });
    let places = [*row, spans.source.start, spans.source.end, spans.target.start, spans.target.end];
    let texts = [&texts.source, &texts.target, source_id, target_id, source_field, target_field];
    places.map(Cell::Count).into_iter().chain([Cell::Score(*score)]).chain(texts.map(Cell::from)).collect()
}
