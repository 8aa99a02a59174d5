//! The rows of a `bitext`, and the user's edits of them. `replacing` says what an edit does, and finds its place again
//! in another alignment of the same texts.

mod replacing;

use bicorp_base::{Both, Error, Result, Side, fingerprint};
use bicorp_math::mean;
use bicorp_mining::{BitextAlignment, BitextSummary};
use bicorp_output::Output;
use bicorp_text::Language;
use rusqlite::Connection;
use serde::Serialize;
use serde_json::json;

use self::replacing::Replacement;
pub(super) use self::replacing::Row;
use super::change::Change;
use super::decisions::{Action, ActionKind, begin_action, is_swapped};
use super::sql::{Json, all, both_at, built, execute, json_at};
use super::{Project, ProjectKind};

/// A correction to the rows of a `bitext`, which are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowEdit {
    /// Gives a row other texts.
    Edit { row: usize, texts: Both<String> },
    /// Joins a row and the next.
    Merge { row: usize },
    /// Parts a row after so many Unicode characters of each text. Either part of one side may be empty.
    Split { row: usize, at: Both<usize> },
}

/// What an action did to the rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RowChange {
    /// The first row that it changed, as they were numbered then.
    pub row: usize,
    /// The texts that it took out.
    pub before: Vec<Both<String>>,
    /// Those that it put in.
    pub after: Vec<Both<String>>,
}

impl Project {
    /// Keeps an alignment in its folder's project, makes the edits of earlier ones again, and writes its files. Gives
    /// the rows as they were written.
    ///
    /// # Errors
    /// If the store or the files cannot be written.
    pub fn save_bitext(alignment: &BitextAlignment, output: &Output) -> Result<BitextAlignment> {
        let project = Project::for_output(output)?;
        project.write(|change| {
            let texts: Vec<_> = alignment.rows.iter().map(|row| &row.texts).collect();
            if project.fact::<ProjectKind>("kind")?.is_none_or(|kind| kind == ProjectKind::Bitext) {
                change.start_over(ProjectKind::Bitext, &alignment.summary.languages, fingerprint(&texts))?;
            }
            change.set_rows(&alignment.summary, alignment.rows.iter().map(Row::of).collect())?;
            let edited = project.bitext()?.unwrap_or_else(|| alignment.clone());
            edited.save(output).and_then(|()| output.wait_for_disk()).map(|()| edited)
        })
    }

    /// The rows of a `bitext`, with the user's edits.
    pub fn bitext(&self) -> Result<Option<BitextAlignment>> {
        self.snapshot(|| {
            let Some(summary) = self.fact::<BitextSummary>("bitext")? else { return Ok(None) };
            let mut alignment: BitextAlignment = self
                .read(|connection| built(json!({"summary": summary, "rows": rows(connection, 0, None)?})))?;
            let (rows, summary) = (&alignment.rows, &mut alignment.summary);
            let paired = || rows.iter().filter(|row| row.is_paired());
            summary.pairs = paired().count();
            summary.precision = mean(paired().map(|row| f64::from(row.score))) as f32;
            summary.doubtful = rows.iter().filter(|row| row.is_doubtful).count();
            summary.unpaired = Both::from_fn(|side| {
                rows.iter()
                    .filter(|row| row.texts[side.other()].is_empty())
                    .map(|row| row.sentences[side].len())
                    .sum()
            });
            Ok(Some(alignment))
        })
    }

    /// Records an edit as one action, and gives its number. `seen` are the row's texts as the user saw them, if
    /// someone else may have changed it since.
    ///
    /// # Errors
    /// If there is no such row, it is not as it was seen, or the edit would leave a row with no text.
    pub fn edit_rows(&self, edit: &RowEdit, seen: Option<Both<&str>>, origin: &str) -> Result<u64> {
        let (kind, position, count) = match *edit {
            RowEdit::Edit { row, .. } => (ActionKind::Edit, row, 1),
            RowEdit::Merge { row } => (ActionKind::Merge, row, 2),
            RowEdit::Split { row, .. } => (ActionKind::Split, row, 1),
        };
        self.revising(|| {
            let refusal = |expected: &str| Error::option("the row", position, expected);
            let languages =
                self.row_languages()?.ok_or_else(|| refusal("in the results of `bicorp bitext`"))?;
            let before = self.read(|connection| rows(connection, position, Some(count as i64)))?;
            if before.len() < count {
                return Err(refusal(if count == 1 {
                    "one of the rows"
                } else {
                    "a row that has a next one"
                }));
            }
            if seen.is_some_and(|seen| Side::BOTH.iter().any(|&side| seen[side] != before[0].texts[side])) {
                return Err(refusal("as it was seen, but it has been changed since"));
            }
            let replacement = Replacement::new(edit, position, before, &languages);
            if replacement.after.iter().any(|row| row.texts == Both::default()) {
                return Err(refusal("left with some text; to be rid of a row, merge it with its neighbour"));
            }
            self.read(|connection| {
                record(connection, begin_action(connection, kind, origin, &languages, None)?, &replacement)
            })
        })
    }

    /// Gives the number of the new action.
    pub(super) fn undo_rows(&self, action: &Action, origin: &str) -> Result<u64> {
        let refusal =
            || Error::option("the action to undo", action.number, "one whose rows have not changed since");
        let languages = self.row_languages()?.ok_or_else(refusal)?;
        let is_swapped = is_swapped(&action.languages, &languages).ok_or_else(refusal)?;
        let undone = self.read(|connection| {
            let rows = rows(connection, 0, None)?;
            let Some(done) = replacements(connection, action.number)?.pop() else { return Ok(None) };
            let done = done.swapped_if(is_swapped);
            // One that could not be made again in this alignment has nothing to take back.
            let is_idle = || self.idle().is_ok_and(|idle| idle.contains(&action.number));
            let inverse = done.inverse().fitted(&rows);
            let Some(inverse) = inverse.or_else(|| is_idle().then(Replacement::default)) else {
                return Ok(None);
            };
            let number = begin_action(connection, ActionKind::Undo, origin, &languages, Some(action.number))?;
            record(connection, number, &inverse).map(Some)
        })?;
        let idle: Vec<u64> = self.idle()?.into_iter().filter(|&number| number != action.number).collect();
        self.set_fact("idle_edits", &idle)?;
        undone.ok_or_else(refusal)
    }

    pub(super) fn row_languages(&self) -> Result<Option<Both<Language>>> {
        Ok(self.fact::<BitextSummary>("bitext")?.map(|summary| summary.languages))
    }

    /// The actions whose rows the latest alignment lacks.
    fn idle(&self) -> Result<Vec<u64>> {
        Ok(self.fact("idle_edits")?.unwrap_or_default())
    }

    pub(super) fn idle_edits(&self) -> Result<Option<String>> {
        let count = self.idle()?.len();
        Ok((count > 0).then(|| {
            format!("edits of rows that this alignment lacks: {count}; they stay in the project's history")
        }))
    }
}

impl Change<'_> {
    /// Replaces the rows by these, and makes each edit again that has not been undone.
    pub(super) fn set_rows(&self, summary: &BitextSummary, mut rows: Vec<Row>) -> Result<()> {
        let mut idle = Vec::new();
        for action in self.project.history(0, usize::MAX)?.into_iter().rev() {
            if action.rows.is_empty() || action.is_undone || action.undoes.is_some() {
                continue;
            }
            let is_swapped = is_swapped(&action.languages, &summary.languages);
            for done in self.with(|connection| replacements(connection, action.number))? {
                match is_swapped.and_then(|is_swapped| done.swapped_if(is_swapped).fitted(&rows)) {
                    Some(Replacement { position, before, after }) => {
                        rows.splice(position..position + before.len(), after);
                    }
                    None => idle.push(action.number),
                }
            }
        }
        self.set_fact("bitext", summary)?;
        self.set_fact("idle_edits", &idle)?;
        self.with(|connection| {
            connection.execute("DELETE FROM bitext_rows", [])?;
            insert(connection, 0, &rows)
        })
    }
}

pub(super) fn changes_of(connection: &Connection, action: u64) -> rusqlite::Result<Vec<RowChange>> {
    let texts = |rows: Vec<Row>| rows.into_iter().map(|row| row.texts).collect();
    let change = |Replacement { position, before, after }| RowChange {
        row: position,
        before: texts(before),
        after: texts(after),
    };
    Ok(replacements(connection, action)?.into_iter().map(change).collect())
}

fn replacements(connection: &Connection, action: u64) -> rusqlite::Result<Vec<Replacement>> {
    let query = "SELECT detail FROM history WHERE action = ? AND kind = 'rows' ORDER BY id";
    all(connection, query, [action], |row| json_at(row, 0))
}

/// Makes a replacement, and enters it in the history under an action, whose number it gives back.
fn record(connection: &Connection, action: u64, replacement: &Replacement) -> rusqlite::Result<u64> {
    let Replacement { position, before, after } = replacement;
    let text = |side: Side| after.iter().map(|row| &*row.texts[side]).collect::<Vec<_>>().join("\n");
    let statement = "INSERT INTO history (action, kind, source, target, detail) VALUES (?, 'rows', ?, ?, ?)";
    execute(connection, statement, (action, text(Side::Source), text(Side::Target), Json(replacement)))?;
    let (end, growth) = (position + before.len(), after.len() as i64 - before.len() as i64);
    execute(connection, "DELETE FROM bitext_rows WHERE position >= ? AND position < ?", (position, end))?;
    execute(
        connection,
        "UPDATE bitext_rows SET position = position + ?1 WHERE ?1 != 0 AND position >= ?2",
        (growth, end),
    )?;
    insert(connection, *position, after).map(|()| action)
}

fn insert(connection: &Connection, first: usize, rows: &[Row]) -> rusqlite::Result<()> {
    let mut insert =
        connection.prepare("INSERT INTO bitext_rows VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    (first..).zip(rows).try_for_each(
        |(position, Row { ids, sentences, texts, score, is_doubtful, is_edited })| {
            let Both { source, target } = sentences.as_ref().map(Json);
            let values = (
                position,
                score,
                is_doubtful,
                is_edited,
                &ids.source,
                &ids.target,
                source,
                target,
                &texts.source,
                &texts.target,
            );
            insert.execute(values).map(drop)
        },
    )
}

/// So many rows from one on, or else all.
fn rows(connection: &Connection, first: usize, count: Option<i64>) -> rusqlite::Result<Vec<Row>> {
    let query = "SELECT source_name, target_name, source_sentences, target_sentences, source_text, target_text, score,
                 doubtful, edited FROM bitext_rows WHERE position >= ? ORDER BY position LIMIT ?";
    all(connection, query, [i64::try_from(first).unwrap_or(i64::MAX), count.unwrap_or(-1)], |row| {
        Ok(Row {
            ids: both_at(row, 0)?,
            sentences: Both::new(json_at(row, 2)?, json_at(row, 3)?),
            texts: both_at(row, 4)?,
            score: row.get(6)?,
            is_doubtful: row.get(7)?,
            is_edited: row.get(8)?,
        })
    })
}
