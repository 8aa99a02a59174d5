//! A table of accepted and rejected pairs, which people edit and keep.

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Decision, DecisionKind};
use bicorp_output::unescape_formula;
use foldhash::HashSet;

use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{TableRow, find_header, rows};

/// A row above the header may give the version after these words. Without one it is 1.
const TITLE: &str = "bicorp decisions";
const VERSION: &str = "1";

/// Reads a TSV or CSV table with the columns `source`, `target`, `decision` and, unless all rows are
/// terms, `kind`. Rows with no decision are passed over, and of two on one pair the later stands.
///
/// # Errors
/// If it cannot be opened, lacks a column, is of a later version, or has an unreadable row.
pub fn read_decisions(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Decision>> {
    let path = path.as_ref();
    let file = Decoded::read(path, options)?;
    let version = file.lines().next().and_then(|(_, line)| line.split_once(TITLE));
    let version = version.map(|(_, rest)| rest.trim_matches(|c: char| !c.is_alphanumeric()));
    if let Some(version) = version.filter(|&version| version.parse::<u32>().is_ok() && version != VERSION) {
        let problem =
            format!("holds decisions of version {version}, and this bicorp reads {VERSION}; update bicorp");
        return Err(Error::malformed(path, problem));
    }
    let columns = |row: &TableRow| {
        Some([row.column(&["source"])?, row.column(&["target"])?, row.column(&["decision"])?])
    };
    let no_header =
        || Error::malformed(path, "needs a header with the columns `source`, `target` and `decision`");
    let (separator, position) = find_header(&file, |row| columns(row).is_some()).ok_or_else(no_header)?;
    let mut rows = rows(&file, separator).skip(position);
    let header = rows.next().ok_or_else(no_header)?;
    let ([source, target, verdict], kind) =
        (columns(&header).ok_or_else(no_header)?, header.column(&["kind"]));
    let decision = |row: &TableRow| {
        row.check(&file)?;
        let kind = match kind.map_or("", |kind| row.get(kind)) {
            "" => DecisionKind::Term,
            kind => kind.parse().map_err(|_| "the kind must be `term`, `sentence` or `document`")?,
        };
        let accepted = match &*row.get(verdict).to_lowercase() {
            "accept" | "accepted" | "yes" | "y" | "true" | "1" => true,
            "reject" | "rejected" | "no" | "n" | "false" | "0" => false,
            other => {
                return Err(format!("the decision is `{other}`; it must be `accept`, `reject` or empty"));
            }
        };
        if row.get(source).is_empty() || row.get(target).is_empty() {
            return Err("expected a source and a target".into());
        }
        Ok(Decision::new(
            kind,
            unescape_formula(row.get(source)),
            unescape_formula(row.get(target)),
            accepted,
        ))
    };
    let decided = rows.filter(|row| !row.get(verdict).is_empty()).map(|row| (row.line, decision(&row)));
    // Each row is someone's work, so none is skipped.
    let strict = ReadOptions { strict: true, ..options.clone() };
    let mut decisions = Records::from_lines(decided).accept(path, &strict)?.read;
    let mut seen = HashSet::default();
    decisions.reverse();
    decisions.retain(|decision| seen.insert((decision.kind, decision.pair.clone())));
    decisions.reverse();
    Ok(decisions)
}
