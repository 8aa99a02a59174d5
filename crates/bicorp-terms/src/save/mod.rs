//! The files of `terms`: `sheet` is the table of translations, and `tbx` the termbase.

mod sheet;
mod tbx;

use bicorp_base::{Result, Side};
use bicorp_output::{Cell, Output, Sheet, TbxVersion};

use crate::extract::FieldTerm;
use crate::glossary::Glossary;
use crate::index::usage::Usage;

const TERM_COLUMNS: [&str; 10] = [
    "side",
    "term",
    "rank",
    "specificity",
    "frequency",
    "part_of_speech",
    "variants",
    "example",
    "abbreviations",
    "form",
];
/// What both tables say of a term, in the order of their columns.
const EVIDENCE: [fn(&Usage) -> Cell; 6] = [frequency, part_of_speech, variants, example, abbreviations, form];

impl Glossary {
    /// Writes `terms.tsv`, `terms.csv`, `terms.xlsx`, `terms.tbx` and `terms-v3.tbx`, and `field-terms.tsv` if the
    /// terms were found rather than asked.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        self.table().save_tsv(output, "terms.tsv")?;
        let sheet = self.sheet();
        sheet.save_csv(output, "terms.csv")?;
        output.file("terms.tbx", |file| self.write_tbx(file, TbxVersion::Two))?;
        output.file("terms-v3.tbx", |file| self.write_tbx(file, TbxVersion::Three))?;
        if let Some(terms) = &self.field_terms {
            write_field_terms(output, &Side::BOTH.map(|side| (side, &terms[side][..])))?;
        }
        sheet.save_xlsx(output, "terms.xlsx")
    }
}

pub(crate) fn write_field_terms(output: &Output, sides: &[(Side, &[FieldTerm])]) -> Result<()> {
    let rows = sides
        .iter()
        .flat_map(|&(side, terms)| (1..).zip(terms).map(move |(rank, term)| term_row(side, rank, term)));
    Sheet { header: &TERM_COLUMNS, rows: rows.collect() }.save_tsv(output, "field-terms.tsv")
}

fn term_row(side: Side, rank: usize, FieldTerm { usage, specificity }: &FieldTerm) -> Vec<Cell> {
    let leading =
        [Cell::Text(side.to_string()), (*usage.text).into(), Cell::Count(rank), Cell::Score(*specificity)];
    leading.into_iter().chain(EVIDENCE.map(|cell| cell(usage))).collect()
}

fn frequency(usage: &Usage) -> Cell {
    Cell::Count(usage.frequency)
}

fn part_of_speech(usage: &Usage) -> Cell {
    usage.part_of_speech.map_or(Cell::Empty, |tag| Cell::Text(tag.to_string()))
}

fn variants(usage: &Usage) -> Cell {
    Cell::Text(usage.variants.join(", "))
}

fn example(usage: &Usage) -> Cell {
    usage.example.as_ref().map_or(Cell::Empty, |example| Cell::Text(example.sentence()))
}

fn abbreviations(usage: &Usage) -> Cell {
    Cell::Text(usage.abbreviations.join(", "))
}

fn form(usage: &Usage) -> Cell {
    if usage.is_built { "built".into() } else { Cell::Empty }
}
