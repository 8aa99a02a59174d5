//! A table of accepted and rejected pairs, which people edit and keep.

use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{DECISION_FORMATS, DECISIONS_TITLE, Decision, DecisionKind};
use bicorp_output::unescape_formula;
use bicorp_text::Language;
use foldhash::HashSet;

use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{TableRow, find_header, rows};

/// Reads a table with the columns `source`, `target`, `decision` and, unless all rows are terms, `kind`. Rows with
/// no decision and no wording are passed over, and of two on one pair the later stands.
///
/// # Errors
/// If it cannot be opened, lacks a column, is of a later version, or has an unreadable row.
pub fn read_decisions(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Decision>> {
    let path = path.as_ref();
    let file = Decoded::read(path, options)?;
    check_version(&file, path)?;
    let no_header =
        || Error::malformed(path, "needs a header with the columns `source`, `target` and `decision`");
    let (separator, position) = find_header(&file, |row| Layout::of(row).is_some()).ok_or_else(no_header)?;
    let mut rows = rows(&file, separator).skip(position);
    let layout = rows.next().as_ref().and_then(Layout::of).ok_or_else(no_header)?;
    let mut rows: Vec<TableRow> = rows.collect();
    rows.sort_by_key(|row| !layout.is_carried(row));
    let decided = rows.iter().filter(|row| layout.is_decided(row));
    let decided = decided.map(|row| (row.line, row.check(&file).and_then(|()| layout.decision(row))));
    // Each row is someone's work, so none is skipped.
    let decided = Records::from_lines(decided).accept_all(path)?;

    let mut decisions: Vec<_> =
        rows.iter().flat_map(|row| layout.earlier_rejections(row)).chain(decided).collect();
    let mut seen = HashSet::default();
    decisions.reverse();
    decisions.retain(|decision| seen.insert((decision.kind, decision.pair.clone())));
    decisions.reverse();
    // Nobody fills in the languages of a row that they add.
    let stated = rows.iter().find_map(|row| layout.stated_languages(row));
    for decision in decisions.iter_mut().filter(|decision| decision.languages.is_none()) {
        decision.languages.clone_from(&stated);
    }
    Ok(decisions)
}

/// A row above the header may give the version. Without one it is the first.
fn check_version(file: &Decoded, path: &Path) -> Result<()> {
    let version = file.lines().next().and_then(|(_, line)| line.split_once(DECISIONS_TITLE));
    let version = version.map(|(_, rest)| rest.trim_matches(|c: char| !c.is_alphanumeric()));
    match version.filter(|version| version.parse::<u32>().is_ok() && !DECISION_FORMATS.contains(version)) {
        Some(version) => {
            let known = DECISION_FORMATS.join(" and ");
            let problem =
                format!("holds decisions of version {version}, and this bicorp reads {known}; update bicorp");
            Err(Error::malformed(path, problem))
        }
        None => Ok(()),
    }
}

/// Where a table has its columns.
struct Layout {
    halves: Both<usize>,
    verdict: usize,
    kind: Option<usize>,
    wordings: Both<Option<usize>>,
    languages: Both<Option<usize>>,
    rejected: Option<usize>,
    rank: Option<usize>,
    standing: Option<usize>,
}

impl Layout {
    fn of(header: &TableRow) -> Option<Layout> {
        let of_sides = |name: &str| {
            Both::from_fn(|side| header.column(&[&format!("{side}_{name}"), &format!("{side} {name}")]))
        };
        Some(Layout {
            halves: Both::new(header.column(&["source"])?, header.column(&["target"])?),
            verdict: header.column(&["decision"])?,
            kind: header.column(&["kind"]),
            wordings: of_sides("wording"),
            languages: of_sides("language"),
            rejected: header.column(&["rejected"]),
            rank: header.column(&["rank"]),
            standing: header.column(&["standing"]),
        })
    }

    /// Whether a sheet has the row from an earlier round. It then gives way to the others, wherever it is.
    fn is_carried(&self, row: &TableRow) -> bool {
        text(row, self.standing).is_some() && text(row, self.rank).is_none()
    }

    fn is_decided(&self, row: &TableRow) -> bool {
        [Some(self.verdict), self.wordings.source, self.wordings.target]
            .iter()
            .any(|&at| text(row, at).is_some())
    }

    fn decision(&self, row: &TableRow) -> std::result::Result<Decision, String> {
        let kind = text(row, self.kind).map_or(Ok(DecisionKind::Term), str::parse);
        let kind = kind.map_err(|_| "the kind must be `term`, `sentence` or `document`")?;
        let Both { source, target } = self.halves.map(|at| text(row, Some(at)).unwrap_or_default());
        let mut decision = Decision::new(kind, source, target, true);
        decision.wording = self.wordings.map(|at| text(row, at).map(str::to_owned));
        match &*row.get(self.verdict).to_lowercase().replace(['-', '_'], " ") {
            "" | "accept" | "accepted" | "yes" | "y" | "true" | "1" => {}
            // A translation typed beside a rejected one takes its place.
            "reject" | "rejected" | "no" | "n" | "false" | "0" if decision.wording.target.is_some() => {}
            "reject" | "rejected" | "no" | "n" | "false" | "0" => {
                decision.accepted = false;
                if decision.lone_side().is_some() {
                    return Err("expected a source and a target; to drop a term, write `not a term`".into());
                }
            }
            "not a term" | "not term" | "no term" if kind == DecisionKind::Term => {
                let side = if source.is_empty() { Side::Target } else { Side::Source };
                decision = Decision::not_a_term(side, &decision.pair[side]);
            }
            other => {
                return Err(format!(
                    "the decision is `{other}`; it must be `accept`, `reject`, `not a term` or empty"
                ));
            }
        }
        let is_whole = if kind == DecisionKind::Term {
            !(source.is_empty() && target.is_empty())
        } else {
            decision.lone_side().is_none()
        };
        decision.languages = self.stated_languages(row);
        if is_whole { Ok(decision) } else { Err("expected a source and a target".into()) }
    }

    /// The translations that `terms.tsv` lists beside a term as rejected in an earlier round.
    fn earlier_rejections(&self, row: &TableRow) -> impl Iterator<Item = Decision> {
        let source = text(row, Some(self.halves.source));
        let targets = text(row, self.rejected).into_iter().flat_map(|cell| cell.split(" | "));
        targets.filter_map(move |target| {
            let mut decision = Decision::new(DecisionKind::Term, source?, target.trim(), false);
            decision.languages = self.stated_languages(row);
            Some(decision)
        })
    }

    fn stated_languages(&self, row: &TableRow) -> Option<Both<Language>> {
        self.languages.map(|at| text(row, at).and_then(|tag| tag.parse().ok())).complete()
    }
}

/// A field, if the table has its column and it is filled.
fn text(row: &TableRow, column: Option<usize>) -> Option<&str> {
    column.map(|at| unescape_formula(row.get(at))).filter(|field| !field.is_empty())
}
