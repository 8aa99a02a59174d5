//! The file of `paraphrase`.

use bicorp_base::Result;
use bicorp_output::{Cell, Output, Sheet};

use crate::paraphrases::Paraphrases;

impl Paraphrases {
    /// Writes `paraphrases.tsv`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let mut header = vec!["row", "paraphrase", "score", "first", "second"];
        header.extend(self.search.iter().flat_map(|_| ["first_id", "second_id"]));
        let rows = self.pairs.iter().map(|scored| {
            let judged = [Cell::Count(scored.pair.row), scored.paraphrase.into(), Cell::Score(scored.score)];
            let texts = scored.pair.texts.iter().chain(scored.documents.iter().flatten());
            judged.into_iter().chain(texts.cloned().map(Cell::Text)).collect()
        });
        Sheet { header: &header, rows: rows.collect() }.save_tsv(output, "paraphrases.tsv")
    }
}
