//! The files of `terms`.

mod tbx;

use bicorp_base::{Result, Side};
use bicorp_output::{Cell, Output, Sheet};

use self::tbx::write_tbx;
use crate::extract::FieldTerm;
use crate::glossary::{Candidate, Glossary, Standing};
use crate::index::usage::Usage;

const PAIR_COLUMNS: [&str; 15] = [
    "source",
    "target",
    "rank",
    "score",
    "confidence",
    "standing",
    "decision",
    "source_frequency",
    "target_frequency",
    "source_part_of_speech",
    "target_part_of_speech",
    "source_variants",
    "target_variants",
    "source_example",
    "target_example",
];
const TERM_COLUMNS: [&str; 8] =
    ["side", "term", "rank", "specificity", "frequency", "part_of_speech", "variants", "example"];
/// The last columns of both tables.
const EVIDENCE: [fn(&Usage) -> Cell; 4] = [frequency, part_of_speech, variants, example];

impl Glossary {
    /// Writes `terms.tsv`, `terms.csv`, `terms.xlsx` and `terms.tbx`, and `field-terms.tsv` if the terms
    /// were found rather than asked.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let pairs = self.entries.iter().flat_map(|entry| {
            (1..).zip(&entry.candidates).map(|(rank, candidate)| pair_row(&entry.source, rank, candidate))
        });
        let pairs = Sheet { header: &PAIR_COLUMNS, rows: pairs.collect() };
        pairs.save_tsv(output, "terms.tsv")?;
        pairs.save_csv(output, "terms.csv")?;
        output.file("terms.tbx", |file| write_tbx(file, self))?;
        if let Some(terms) = &self.field_terms {
            let of_side =
                |side: Side| (1..).zip(&terms[side]).map(move |(rank, term)| term_row(side, rank, term));
            let rows = Side::BOTH.into_iter().flat_map(of_side).collect();
            Sheet { header: &TERM_COLUMNS, rows }.save_tsv(output, "field-terms.tsv")?;
        }
        pairs.save_xlsx(output, "terms.xlsx")
    }
}

fn pair_row(source: &Usage, rank: usize, candidate: &Candidate) -> Vec<Cell> {
    let both = |cell: fn(&Usage) -> Cell| [source, &candidate.target].map(cell);
    let ranking = [
        Cell::Count(rank),
        Cell::Score(candidate.score),
        candidate.confidence.map_or(Cell::Empty, Cell::Score),
        Cell::Text(candidate.standing.to_string()),
        if candidate.standing == Standing::Accepted { Cell::Text("accept".into()) } else { Cell::Empty },
    ];
    let evidence = EVIDENCE.map(both).into_iter().flatten();
    both(text).into_iter().chain(ranking).chain(evidence).collect()
}

fn term_row(side: Side, rank: usize, FieldTerm { usage, specificity }: &FieldTerm) -> Vec<Cell> {
    let leading = [Cell::Text(side.to_string()), text(usage), Cell::Count(rank), Cell::Score(*specificity)];
    leading.into_iter().chain(EVIDENCE.map(|cell| cell(usage))).collect()
}

fn text(usage: &Usage) -> Cell {
    Cell::Text(usage.text.clone())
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
