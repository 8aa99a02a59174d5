//! What the user decides, edits and undoes. Each is answered only once it is on the disk.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{Decision, DecisionKind};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::marks::characters_before;
use super::refusal::{Answer, Refusal};
use super::to_json;
use super::views::bitext;
use super::views::counts::Counts;
use super::views::history::ChangeRow;
use crate::{Project, RowEdit};

/// Where the history says that these changes were made.
const ORIGIN: &str = "browser";

#[derive(Deserialize)]
struct Decide {
    decisions: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    kind: DecisionKind,
    source: String,
    target: String,
    /// It must be given, if only as `null`, so that a slip undecides nothing.
    #[serde(deserialize_with = "Option::deserialize")]
    verdict: Option<Choice>,
    wording: Option<Both<Option<String>>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Choice {
    Accept,
    Reject,
    #[serde(rename = "")]
    Undecide,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Undo {
    change: Option<u64>,
}

/// A row as the page showed it, and what is to be done to it.
#[derive(Deserialize)]
struct OnRow<T> {
    row: i64,
    seen: Both<String>,
    #[serde(flatten)]
    edit: T,
}

#[derive(Deserialize)]
struct Edit {
    texts: Both<String>,
}

#[derive(Deserialize)]
struct Merge {
    next: i64,
    next_seen: Both<String>,
}

#[derive(Deserialize)]
struct Split {
    /// In UTF-16 units.
    at: Both<usize>,
}

/// Makes the change with this name, which `body` describes in JSON. Gives its number and the new counts.
///
/// # Errors
/// If it makes no sense, is about something that has changed since, or cannot be written. Then nothing is done.
pub fn change(project: &Project, name: &str, body: &[u8]) -> std::result::Result<String, Refusal> {
    let mut answer = match name {
        "decide" => json!({"change": decide(project, parse(body)?)?}),
        "undo" => undo(project, parse(body)?)?,
        "bitext/edit" => json!({"change": edit(project, parse(body)?)?}),
        "bitext/merge" => json!({"change": merge(project, parse(body)?)?}),
        "bitext/split" => json!({"change": split(project, parse(body)?)?}),
        _ => return Err(Refusal::Missing(format!("there is no change `{name}`"))),
    };
    let counts = project.snapshot(|| Counts::of(project))?;
    (answer["revision"], answer["counts"]) = (json!(counts.revisions.revision), json!(counts));
    Ok(to_json(&answer))
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Answer<T> {
    serde_json::from_slice(body)
        .map_err(|error| Refusal::Invalid(format!("the change cannot be read: {error}")))
}

fn decide(project: &Project, Decide { decisions }: Decide) -> Answer<u64> {
    if decisions.is_empty() {
        return Err(Refusal::Invalid("the change holds no decision".to_owned()));
    }
    let (mut decided, mut withdrawn) = (Vec::new(), Vec::new());
    for Item { kind, source, target, verdict, wording } in decisions {
        let verdict = verdict.unwrap_or(Choice::Undecide);
        let mut decision = Decision::new(kind, source, target, verdict == Choice::Accept);
        decision.wording = wording.filter(|_| decision.accepted).unwrap_or_default();
        if verdict == Choice::Undecide { withdrawn.push(decision) } else { decided.push(decision) }
    }
    Ok(project.revise(&decided, &withdrawn, ORIGIN)?)
}

fn undo(project: &Project, Undo { change }: Undo) -> Answer<Value> {
    let undoing = match project.undo(change, ORIGIN) {
        Err(error @ Error::InvalidOption { .. }) => return Err(Refusal::Stale(error.to_string())),
        other => other?.ok_or_else(|| Refusal::Stale("there is nothing to undo".to_owned()))?,
    };
    let undone = undoing.undoes.map(|number| project.action(number)).transpose()?;
    Ok(json!({"change": undoing.number, "undone": undone.map(ChangeRow::from)}))
}

fn edit(project: &Project, OnRow { row, seen, edit }: OnRow<Edit>) -> Answer<u64> {
    edit_rows(project, &[(row, seen)], |row| RowEdit::Edit { row, texts: edit.texts })
}

fn merge(project: &Project, OnRow { row, seen, edit }: OnRow<Merge>) -> Answer<u64> {
    edit_rows(project, &[(row, seen), (edit.next, edit.next_seen)], |row| RowEdit::Merge { row })
}

fn split(project: &Project, OnRow { row, seen, edit }: OnRow<Split>) -> Answer<u64> {
    let place = |side: Side| {
        let nowhere = || Refusal::Invalid(format!("the {side} text cannot be split at {}", edit.at[side]));
        characters_before(&seen[side], edit.at[side]).ok_or_else(nowhere)
    };
    let at = Both::from_fn(place).transpose()?;
    edit_rows(project, &[(row, seen)], |row| RowEdit::Split { row, at })
}

/// Edits some rows that follow each other, provided that they are still as they were `seen`. `edit` is given the
/// position of the first. The check and the edit are one transaction, so no other tab can come between them.
fn edit_rows(
    project: &Project,
    seen: &[(i64, Both<String>)],
    edit: impl FnOnce(usize) -> RowEdit,
) -> Answer<u64> {
    let change = project.revising(|| -> Result<Option<u64>> {
        let rows = bitext::rows(project, &Vec::from_iter(seen.iter().map(|(key, _)| *key)))?;
        let is_current = rows.iter().map(|row| &row.texts).eq(seen.iter().map(|(_, texts)| texts))
            && rows.windows(2).all(|two| two[0].position + 1 == two[1].position);
        is_current.then(|| project.edit_rows(&edit(rows[0].position as usize), None, ORIGIN)).transpose()
    })?;
    change.ok_or_else(|| {
        Refusal::Stale("this row has changed since it was shown, so nothing was done".to_owned())
    })
}
