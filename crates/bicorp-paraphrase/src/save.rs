//! The file of `paraphrase`.

use std::fmt::Display;

use bicorp_base::Result;
use bicorp_output::Output;

use crate::paraphrases::Paraphrases;

impl Paraphrases {
    /// Writes `paraphrases.tsv`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let mut header = vec!["row", "paraphrase", "score", "first", "second"];
        header.extend(self.search.iter().flat_map(|_| ["first_id", "second_id"]));
        output.table("paraphrases.tsv", &header, |table| {
            self.pairs.iter().try_for_each(|scored| {
                let (decision, score) = (u8::from(scored.paraphrase), format!("{:.4}", scored.score));
                let mut fields: Vec<&dyn Display> = vec![&scored.pair.row, &decision, &score];
                let texts = scored.pair.texts.iter().chain(scored.documents.iter().flatten());
                fields.extend(texts.map(|text| text as &dyn Display));
                table.row(&fields)
            })
        })
    }
}
