//! Everything that was decided, edited and undone, the latest first.

use bicorp_base::Both;
use bicorp_index::{Decision, DecisionKind};
use serde::Serialize;

use super::columns::Verdict;
use crate::report::list::{Page, count};
use crate::report::parameters::LISTS;
use crate::report::query::{Query, Window};
use crate::report::refusal::Answer;
use crate::{Action, ActionKind, Project, RowChange};

#[derive(Serialize)]
pub(in crate::report) struct ChangeRow {
    change: u64,
    time: u64,
    action: ActionKind,
    origin: String,
    undoes: Option<u64>,
    undone: bool,
    /// How many pairs and rows it changed.
    count: usize,
    /// The first of those pairs.
    items: Vec<Item>,
    rows: Vec<RowChange>,
}

#[derive(Serialize)]
struct Item {
    kind: DecisionKind,
    #[serde(flatten)]
    pair: Both<String>,
    /// None if it was left undecided.
    verdict: Option<Verdict>,
    wording: Both<Option<String>>,
}

impl From<Action> for ChangeRow {
    fn from(action: Action) -> ChangeRow {
        let count = action.decided.len() + action.withdrawn.len() + action.rows.len();
        let item = |Decision { kind, pair, accepted, wording, .. }, stands: bool| Item {
            kind,
            pair,
            verdict: stands.then_some(accepted.into()),
            wording,
        };
        let decided = action.decided.into_iter().map(|decision| item(decision, true));
        let withdrawn = action.withdrawn.into_iter().map(|decision| item(decision, false));
        ChangeRow {
            change: action.number,
            time: action.time,
            action: action.kind,
            origin: action.origin,
            undoes: action.undoes,
            undone: action.is_undone,
            count,
            items: decided.chain(withdrawn).take(LISTS.change_items).collect(),
            rows: action.rows,
        }
    }
}

pub(super) fn page(project: &Project, query: &Query) -> Answer<Page<ChangeRow>> {
    let Window { offset, limit } = query.window("offset")?;
    let rows = project.history(offset, limit)?.into_iter().map(ChangeRow::from).collect();
    Ok(Page::unfiltered(count(project, "actions")?, offset, rows))
}
