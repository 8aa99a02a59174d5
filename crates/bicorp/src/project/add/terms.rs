//! The glossary's frequencies and examples, after documents have come and gone. Its terms and their order stay.

use bicorp_base::{Both, Result, Side};
use bicorp_terms::{Candidate, Glossary, GlossaryEntry, Usage};
use foldhash::HashSet;
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::heirs::holders;
use super::incoming::Incoming;
use super::occurrences::Occurrences;
use crate::project::Project;
use crate::project::change::Change;
use crate::project::sql::{Json, all, execute, json_at};

/// The rows that change, and the glossary's lists of each side's own terms.
#[derive(Default)]
pub(super) struct Recount {
    terms: Vec<(i64, GlossaryEntry)>,
    candidates: Vec<(i64, Candidate)>,
    glossary: Option<Glossary>,
}

impl Recount {
    pub fn new(project: &Project, incoming: &Incoming) -> Result<Recount> {
        let Some(mut glossary) = project.fact::<Glossary>("glossary")? else { return Ok(Recount::default()) };
        let mut terms = rows::<GlossaryEntry>(project, "entry FROM terms")?;
        let mut candidates = rows::<Candidate>(project, "candidate FROM candidates")?;
        let mut usages: Both<Vec<&mut Usage>> = Both::new(
            terms.iter_mut().map(|(_, entry)| &mut entry.source).collect(),
            candidates.iter_mut().map(|(_, candidate)| &mut candidate.target).collect(),
        );
        if let Some(Both { source, target }) = &mut glossary.field_terms {
            usages.source.extend(source.iter_mut().map(|term| &mut term.usage));
            usages.target.extend(target.iter_mut().map(|term| &mut term.usage));
        }
        let changed =
            Both::from_fn(|side| recount(project, incoming, side, &mut usages[side])).transpose()?;
        let Both { mut source, mut target } = changed.map(Vec::into_iter);
        terms.retain(|_| source.next() == Some(true));
        candidates.retain(|_| target.next() == Some(true));
        Ok(Recount { terms, candidates, glossary: Some(glossary) })
    }

    /// Gives the number of terms and translations that changed.
    pub fn write(&self, change: &Change) -> Result<usize> {
        self.glossary.iter().try_for_each(|glossary| change.set_fact("glossary", glossary))?;
        change.with(|connection| {
            for (row, entry) in &self.terms {
                let statement = "UPDATE terms SET frequency = ?, entry = ? WHERE id = ?";
                execute(connection, statement, (entry.source.frequency, Json(entry), row))?;
            }
            for (row, candidate) in &self.candidates {
                execute(
                    connection,
                    "UPDATE candidates SET candidate = ? WHERE id = ?",
                    (Json(candidate), row),
                )?;
            }
            Ok(self.terms.len() + self.candidates.len())
        })
    }
}

/// The keys and values of a column of JSON. Those that a decision brings are counted when it is applied.
fn rows<T: DeserializeOwned>(project: &Project, column: &str) -> Result<Vec<(i64, T)>> {
    let query = format!("SELECT id, {column} WHERE NOT by_hand");
    project.read(|connection| all(connection, &query, [], |row| Ok((row.get(0)?, json_at(row, 1)?))))
}

/// Brings one side's usages up to date, and tells which changed.
fn recount(
    project: &Project,
    incoming: &Incoming,
    side: Side,
    usages: &mut [&mut Usage],
) -> Result<Vec<bool>> {
    let (own, segmentation) = (&incoming.sides[side], project.segmentation()?);
    let gone: HashSet<String> = own.leaving_ids().into_iter().collect();
    let is_orphan =
        |usage: &Usage| usage.example.as_ref().is_some_and(|example| gone.contains(&example.document));
    let sought = usages
        .iter()
        .filter(|usage| is_orphan(usage))
        .flat_map(|usage| usage.variants.iter().chain([&usage.text]));
    let heirs = holders(project, incoming, side, &sought.cloned().collect::<Vec<_>>())?;
    let leaving = incoming.analyse_leaving(side);
    let [new, leaving, heirs] = [&own.new, &leaving, &heirs]
        .map(|index| index.as_ref().map(|index| Occurrences::new(index, segmentation)));

    let update = |usage: &mut &mut Usage| {
        let (before, was_orphan) = (usage.frequency, is_orphan(usage));
        let count = |within: &Option<Occurrences>| within.as_ref().map_or(0, |within| within.of(usage).len());
        usage.frequency = (before + count(&new)).saturating_sub(count(&leaving));
        let example = |within: &Option<Occurrences>, usage: &Usage| {
            within.as_ref().and_then(|within| within.example(usage))
        };
        if was_orphan {
            usage.example = example(&heirs, usage);
            // With no example left, what remains was counted in spellings that the glossary does not list.
            usage.frequency = if usage.example.is_some() { usage.frequency.max(1) } else { 0 };
        } else if usage.example.is_none() && usage.frequency > before {
            usage.example = example(&new, usage);
        }
        was_orphan || usage.frequency != before
    };
    Ok(usages.par_iter_mut().map(update).collect())
}
