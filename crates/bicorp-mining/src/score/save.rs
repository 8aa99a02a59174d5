//! The files of `score`.

use bicorp_base::{Both, Result};
use bicorp_index::{Bitext, MosesWriter, TextPair, TmxWriter};
use bicorp_output::{Cell, Output, TableFiles};
use bicorp_text::Language;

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
        Bitext::new("the pairs kept", kept(&self.pairs)).in_languages(self.languages())
    }

    fn languages(&self) -> Both<Language> {
        self.inputs.corpora.as_ref().map(|corpus| corpus.language.clone())
    }

    /// Writes the pairs kept as `sentences.tsv`, `.tmx` and Moses files, and the others as `rejected.tsv`.
    /// Both tables are also written as `.csv` and `.xlsx`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let mut files = ScoreFiles::open(output, self.languages(), self.cut.pairs > 0)?;
        files.append(&self.pairs)?;
        files.finish()
    }
}

fn kept(pairs: &[ScoredPair]) -> Vec<TextPair> {
    let kept = pairs.iter().filter(|scored| scored.verdict == Verdict::Kept);
    kept.map(|scored| scored.pair.clone().with("x-score", scored.written_score())).collect()
}

/// Those files, written in parts.
pub(super) struct ScoreFiles<'a> {
    kept: TableFiles<'a>,
    rejected: TableFiles<'a>,
    tmx: TmxWriter<'a>,
    moses: MosesWriter<'a>,
}

impl<'a> ScoreFiles<'a> {
    pub fn open(output: &'a Output, languages: Both<Language>, has_properties: bool) -> Result<Self> {
        Ok(ScoreFiles {
            kept: TableFiles::open(output, "sentences", &KEPT_COLUMNS)?,
            rejected: TableFiles::open(output, "rejected", &REJECTED_COLUMNS)?,
            tmx: TmxWriter::open(output, "sentences.tmx", languages.clone())?,
            moses: MosesWriter::open(output, "sentences", languages, has_properties)?,
        })
    }

    pub fn append(&mut self, pairs: &[ScoredPair]) -> Result<()> {
        for scored in pairs {
            let (row, texts) = (scored.pair.row, &scored.pair.texts);
            // A kept pair's row is the id of both its sides.
            let (table, id_or_reason) = match scored.verdict {
                Verdict::Kept => (&mut self.kept, Cell::Count(row)),
                reason => (&mut self.rejected, Cell::Text(reason.to_string())),
            };
            let score = scored.score.map_or(Cell::Empty, Cell::Score);
            table.append(vec![
                Cell::Count(row),
                id_or_reason,
                score,
                (*texts.source).into(),
                (*texts.target).into(),
            ])?;
        }
        let kept = kept(pairs);
        self.tmx.append(&kept)?;
        self.moses.append(&kept)
    }

    pub fn finish(self) -> Result<()> {
        self.kept.finish()?;
        self.rejected.finish()?;
        self.tmx.finish()?;
        self.moses.finish()
    }
}
