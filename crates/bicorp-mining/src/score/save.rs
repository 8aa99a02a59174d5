//! The files of `score`.

use bicorp_base::Result;
use bicorp_index::Bitext;
use bicorp_output::Output;

use super::{ScoredPair, Scoring, Verdict};

const KEPT_COLUMNS: [&str; 5] = ["source_id", "target_id", "score", "source_text", "target_text"];
const REJECTED_COLUMNS: [&str; 5] = ["row", "reason", "score", "source_text", "target_text"];

impl ScoredPair {
    fn written_score(&self) -> String {
        self.score.map_or_else(String::new, |score| format!("{score:.4}"))
    }
}

impl Scoring {
    /// The pairs kept, in input order, with their scores added to their properties.
    pub fn bitext(&self) -> Bitext {
        let kept = self.pairs.iter().filter(|scored| scored.verdict == Verdict::Kept);
        let pairs = kept.map(|scored| scored.pair.clone().with("x-score", scored.written_score())).collect();
        let languages = self.inputs.corpora.as_ref().map(|corpus| corpus.language.clone());
        Bitext::new("the pairs kept", pairs).in_languages(languages)
    }

    /// Writes the pairs kept as `sentences.tsv`, `.tmx` and Moses files, and the others as `rejected.tsv`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let (kept, rejected): (Vec<_>, Vec<_>) =
            self.pairs.iter().partition(|scored| scored.verdict == Verdict::Kept);
        output.table("sentences.tsv", &KEPT_COLUMNS, |table| {
            kept.iter().try_for_each(|scored| {
                let (row, texts) = (scored.pair.row, &scored.pair.texts);
                table.row(&[&row, &row, &scored.written_score(), &texts.source, &texts.target])
            })
        })?;
        output.table("rejected.tsv", &REJECTED_COLUMNS, |table| {
            rejected.iter().try_for_each(|scored| {
                let (row, texts) = (scored.pair.row, &scored.pair.texts);
                table.row(&[&row, &scored.verdict, &scored.written_score(), &texts.source, &texts.target])
            })
        })?;
        let bitext = self.bitext();
        bitext.save_tmx(output, "sentences.tmx")?;
        bitext.save_moses(output, "sentences")
    }
}
