//! The files of `align`.

use bicorp_base::Result;
use bicorp_output::{Cell, Output, TableFiles};

use super::{DocumentAlignment, DocumentPair};
use crate::groups::{GROUP_COLUMNS, group_fields};

const COLUMNS: [&str; 6] = ["source_id", "target_id", "score", "similarity", "sentences", "names"];

impl DocumentAlignment {
    /// Writes the pairs accepted as `documents.tsv`, `.csv` and `.xlsx`, and with their sentences as `documents.jsonl`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = [&COLUMNS[..], &GROUP_COLUMNS, &["added"]].concat();
        let mut table = TableFiles::open(output, "documents", &header)?;
        self.pairs().iter().try_for_each(|pair| table.append(row(pair)))?;
        table.finish()?;
        output.file("documents.jsonl", |file| {
            self.pairs().iter().try_for_each(|pair| writeln!(file, "{}", serde_json::to_string(pair)?))
        })
    }
}

fn row(DocumentPair { ids, score, similarity, names, sentences, groups, added }: &DocumentPair) -> Vec<Cell> {
    let cells: [Cell; COLUMNS.len()] = [
        ids.source.as_str().into(),
        ids.target.as_str().into(),
        Cell::Score(*score),
        Cell::Score(*similarity),
        Cell::Count(sentences.len()),
        Cell::Text(names.join(" ")),
    ];
    cells
        .into_iter()
        .chain(group_fields(groups).map(Cell::from))
        .chain([Cell::Count(*added as usize)])
        .collect()
}
