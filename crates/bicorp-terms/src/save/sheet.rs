//! The table of translations. It comes back as the next round's decisions, so it holds the earlier ones.

use bicorp_base::{Both, Side};
use bicorp_index::Decision;
use bicorp_output::{Cell, Sheet};
use foldhash::{HashMap, HashSet};

use super::EVIDENCE;
use crate::glossary::{Candidate, Glossary, Standing};
use crate::index::usage::Usage;

/// Only `terms.tsv` has the last.
const COLUMNS: [&str; 24] = [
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
    "source_abbreviations",
    "target_abbreviations",
    "source_form",
    "target_form",
    "source_wording",
    "target_wording",
    "source_language",
    "target_language",
    "rejected",
];
const SOURCE_WORDING: usize = 19;
const SHEET_WIDTH: usize = COLUMNS.len() - 1;

impl Glossary {
    /// For people: a row for each candidate, then one with no rank for each decision that those do not show.
    #[doc(hidden)]
    pub fn sheet(&self) -> Sheet<'static> {
        let rows =
            self.candidates().map(|(source, rank, candidate)| self.candidate_row(source, rank, candidate));
        let rows = rows.chain(self.unshown().map(|decision| self.decision_row(decision)));
        Sheet { header: &COLUMNS[..SHEET_WIDTH], rows: rows.collect() }
    }

    fn unshown(&self) -> impl Iterator<Item = &Decision> {
        let accepted = self.candidates().filter(|(_, _, candidate)| candidate.standing == Standing::Accepted);
        let shown: HashSet<Both<&str>> = accepted
            .flat_map(|(source, _, it)| [&*it.target.text, ""].map(|target| Both::new(&*source.text, target)))
            .collect();
        self.decisions.iter().filter(move |it| {
            !it.accepted
                || it.wording.source.is_some()
                || !shown.contains(&it.pair.as_ref().map(String::as_str))
        })
    }

    /// For programs, which take every pair in it for a candidate. So a term's rejected translations are a column of
    /// its first row, and only decisions on a term alone have rows.
    pub(super) fn table(&self) -> Sheet<'static> {
        let mut rejected: HashMap<String, Vec<&str>> = HashMap::default();
        for decision in self.decisions.iter().filter(|it| !it.accepted && it.lone_side().is_none()) {
            rejected.entry(decision.pair.source.to_lowercase()).or_default().push(&decision.pair.target);
        }
        let candidate_rows = self.candidates().map(|(source, rank, candidate)| {
            let names = [&source.text].into_iter().chain(&source.variants);
            let rejected: Vec<&str> =
                names.filter_map(|name| rejected.remove(&name.to_lowercase())).flatten().collect();
            (self.candidate_row(source, rank, candidate), Cell::Text(rejected.join(" | ")))
        });
        let lone = self.unshown().filter(|decision| decision.lone_side().is_some());
        let rows = candidate_rows.chain(lone.map(|decision| (self.decision_row(decision), Cell::Empty)));
        Sheet {
            header: &COLUMNS,
            rows: rows.map(|(row, last)| row.into_iter().chain([last]).collect()).collect(),
        }
    }

    fn candidates(&self) -> impl Iterator<Item = (&Usage, usize, &Candidate)> {
        self.entries
            .iter()
            .flat_map(|entry| (1..).zip(&entry.candidates).map(|(rank, it)| (&entry.source, rank, it)))
    }

    fn candidate_row(&self, source: &Usage, rank: usize, candidate: &Candidate) -> Vec<Cell> {
        let leading = [
            (*source.text).into(),
            (*candidate.target.text).into(),
            Cell::Count(rank),
            Cell::Score(candidate.score),
            candidate.confidence.map_or(Cell::Empty, Cell::Score),
            Cell::Text(candidate.standing.to_string()),
            if candidate.standing == Standing::Accepted { "accept".into() } else { Cell::Empty },
        ];
        self.row(
            leading
                .into_iter()
                .chain(EVIDENCE.into_iter().flat_map(|cell| [source, &candidate.target].map(cell))),
        )
    }

    fn decision_row(&self, decision: &Decision) -> Vec<Cell> {
        let Both { source, target } = decision.pair.clone().map(Cell::Text);
        let standing = if decision.accepted { "accepted" } else { "rejected" };
        let mut row = self.row([
            source,
            target,
            Cell::Empty,
            Cell::Empty,
            Cell::Empty,
            standing.into(),
            decision.verdict().into(),
        ]);
        row[SOURCE_WORDING] = decision.wording.source.clone().map_or(Cell::Empty, Cell::Text);
        row
    }

    /// The leading cells, empty ones, and the languages.
    fn row(&self, leading: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut row: Vec<Cell> = leading.into_iter().collect();
        row.resize_with(SHEET_WIDTH - 2, || Cell::Empty);
        row.extend(Side::BOTH.map(|side| Cell::Text(self.languages[side].to_string())));
        row
    }
}
