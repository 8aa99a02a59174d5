//! The files of `align`.

use bicorp_base::Result;
use bicorp_output::Output;

use super::{DocumentAlignment, DocumentPair};
use crate::groups::{GROUP_COLUMNS, group_fields};

impl DocumentAlignment {
    /// Writes the pairs accepted as `documents.tsv`, and with their sentences as `documents.jsonl`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = ["source_id", "target_id", "score", "similarity", "sentences", "names"];
        output.table("documents.tsv", &[&header[..], &GROUP_COLUMNS].concat(), |table| {
            self.pairs().iter().try_for_each(
                |DocumentPair { ids, score, similarity, names, sentences, groups }| {
                    let [source_group, target_group, source_template, target_template] =
                        &group_fields(groups);
                    let [score, similarity] = [score, similarity].map(|value| format!("{value:.4}"));
                    table.row(&[
                        &ids.source,
                        &ids.target,
                        &score,
                        &similarity,
                        &sentences.len(),
                        &names.join(" "),
                        source_group,
                        target_group,
                        source_template,
                        target_template,
                    ])
                },
            )
        })?;
        output.file("documents.jsonl", |file| {
            self.pairs().iter().try_for_each(|pair| writeln!(file, "{}", serde_json::to_string(pair)?))
        })
    }
}
