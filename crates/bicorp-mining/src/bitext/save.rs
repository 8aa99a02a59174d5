//! The files of `bitext`.

use bicorp_base::{Both, Result, Side};
use bicorp_index::{Bitext, TextPair};
use bicorp_output::{Cell, Output, Sheet};
use bicorp_text::Language;

use super::{AlignedRow, BitextAlignment};

const COLUMNS: [&str; 6] = ["source_id", "target_id", "score", "source_text", "target_text", "doubtful"];

impl BitextAlignment {
    /// The rows that have both sides, with their scores and documents as properties.
    pub fn bitext(&self) -> Bitext {
        let unit = |(number, row): (usize, &AlignedRow)| {
            let unit = TextPair::new(number, row.texts.as_ref())
                .with("x-score", format!("{:.4}", row.score))
                .with("x-source-id", &row.ids.source)
                .with("x-target-id", &row.ids.target);
            if row.is_doubtful { unit.with("x-doubtful", "yes") } else { unit }
        };
        let units = (1..).zip(&self.rows).filter(|(_, row)| row.is_paired()).map(unit);
        Bitext::new("the aligned texts", units.collect()).in_languages(self.summary.languages.clone())
    }

    /// Writes every row to `bitext.tsv` and `bitext.xlsx`, and the pairs to `bitext.tmx`. For one text and its
    /// translation, it writes `ladder.txt` too.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let cells = |row: &AlignedRow| {
            let [ids, texts] = [&row.ids, &row.texts].map(|both| both.clone().map(Cell::Text));
            vec![ids.source, ids.target, Cell::Score(row.score), texts.source, texts.target, doubt(row)]
        };
        Sheet { header: &COLUMNS, rows: self.rows.iter().map(cells).collect() }
            .save_tsv(output, "bitext.tsv")?;
        self.bitext().save_tmx(output, "bitext.tmx")?;
        self.save_sheet(output)?;
        if !self.summary.is_one_text {
            return Ok(());
        }
        output.file("ladder.txt", |file| {
            let mut rungs = self.rows.iter().map(|row| &row.sentences);
            rungs.try_for_each(|Both { source, target }| writeln!(file, "{source:?}:{target:?}"))
        })
    }

    /// The texts are headed by their languages where a reader of the sheet can tell those again.
    fn save_sheet(&self, output: &Output) -> Result<()> {
        let languages = &self.summary.languages;
        let tags = languages.clone().map(String::from);
        let is_readable = |&side: &Side| {
            Language::from_heading(&tags[side]).is_some_and(|named| named.code() == languages[side].code())
        };
        let headings =
            match Side::BOTH.iter().all(is_readable) && !tags.source.eq_ignore_ascii_case(&tags.target) {
                true => [&*tags.source, &*tags.target],
                false => ["source_text", "target_text"],
            };
        let cells = |row: &AlignedRow| {
            let text = |side: Side| Cell::Passage(row.texts[side].clone());
            vec![text(Side::Source), text(Side::Target), doubt(row)]
        };
        let sheet = Sheet {
            header: &[headings[0], headings[1], "doubtful"],
            rows: self.rows.iter().map(cells).collect(),
        };
        sheet.save_xlsx(output, "bitext.xlsx")
    }
}

fn doubt(row: &AlignedRow) -> Cell {
    if row.is_doubtful { Cell::Text("yes".into()) } else { Cell::Empty }
}
