//! The file of `experiment lexicon`.

use bicorp_base::Result;
use bicorp_output::Output;

use crate::evaluation::lexicon::LexiconComparison;

impl LexiconComparison {
    /// Writes `lexicon.tsv`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = ["method", "precision_at_1", "precision_at_10", "mean_reciprocal_rank", "seconds"];
        output.table("lexicon.tsv", &header, |table| {
            self.methods.iter().try_for_each(|row| {
                let scores = [row.precision_at_1, row.precision_at_10, row.mean_reciprocal_rank];
                let [first, ten, reciprocal] = scores.map(|score| format!("{score:.4}"));
                table.row(&[&row.method, &first, &ten, &reciprocal, &format!("{:.2}", row.seconds)])
            })
        })
    }
}
