//! `report.html`: the page with the rows of its views in it, as one file that needs no network.
//!
//! `rows` gives each list's rows, `budget` cuts the lists where they are too long, and `paths` keeps this computer's
//! folders out of them.

mod budget;
mod paths;
mod rows;

use bicorp_base::Result;
use bicorp_output::Output;
use foldhash::HashSet;
use serde_json::{Value, json};

use self::budget::{Part, fit};
use self::paths::Paths;
use super::parameters::SNAPSHOT;
use super::views::counts::Revisions;
use super::views::map::Map;
use super::views::summary::Summary;
use super::{assets, to_json};
use crate::Project;

/// Writes `report.html`.
pub(crate) fn save(project: &Project, output: &Output) -> Result<()> {
    let snapshot = Snapshot::within(project, SNAPSHOT.budget)?;
    output.file("report.html", |file| assets::write_page(file, snapshot.json()))
}

/// The data of `report.html` in JSON, with lists of at most `budget` bytes.
///
/// # Errors
/// If the store cannot be read.
pub fn snapshot_within(project: &Project, budget: usize) -> Result<String> {
    Snapshot::within(project, budget).map(|snapshot| snapshot.json().collect())
}

/// Its rows are written one by one, since joining them would copy tens of megabytes.
struct Snapshot {
    /// The JSON before the lists, and that after them.
    head: String,
    tail: String,
    parts: [Part; 5],
}

impl Snapshot {
    fn within(project: &Project, budget: usize) -> Result<Snapshot> {
        project.snapshot(|| Snapshot::read(project, budget))
    }

    /// In pieces.
    fn json(&self) -> impl Iterator<Item = &str> {
        let lists = self.parts.iter().flat_map(|part| {
            let rows = part.rows.iter().flat_map(|row| [",", &*row.json]).skip(1);
            [",\"", part.name, "\":["].into_iter().chain(rows).chain(["]"])
        });
        [&*self.head].into_iter().chain(lists).chain([&*self.tail])
    }

    fn read(project: &Project, budget: usize) -> Result<Snapshot> {
        let (paths, mut summary) = (Paths::of(project)?, Summary::of(project)?);
        let (document_pairs, paired) = rows::document_pairs(project, &paths, budget)?;
        let mut parts = [
            rows::documents(project, &paths, &summary, &paired, budget)?,
            document_pairs,
            rows::sentences(project, &paths, budget)?,
            rows::terms(project, &paths, budget)?,
            rows::decisions(project, &paths, budget)?,
        ];
        fit(&mut parts, budget);
        let [documents, document_pairs, ..] = &mut parts;
        let held: HashSet<i64> = documents.rows.iter().map(|row| row.key).collect();
        // A pair's texts are those of its documents.
        let has_texts = |documents: &&Vec<i64>| documents.iter().all(|key| held.contains(key));
        document_pairs.rows.truncate(paired.iter().take_while(has_texts).count());
        documents.rows.sort_by_key(|row| row.key);

        // These count the project's writes, and two runs on the same input must give the same file.
        (summary.revisions, summary.counts.revisions, summary.counts.undo) =
            (Revisions::default(), Revisions::default(), None);
        paths.hide_in_summary(&mut summary);
        let map = Map::new(project, |key| held.contains(&key))?;
        let head = format!(r#"{{"summary":{},"map":{}"#, to_json(&summary), to_json(&map));
        Ok(Snapshot { head, tail: format!(r#","holds":{}}}"#, holdings(&parts, budget)), parts })
    }
}

/// Exactly what is held.
fn holdings(parts: &[Part], budget: usize) -> Value {
    let cut = parts.iter().filter(|part| part.rows.len() < part.all);
    let cut = Vec::from_iter(cut.map(|part| {
        format!(
            "{} of {} {} ({})",
            thousands(part.rows.len()),
            thousands(part.all),
            part.name.replace('_', " "),
            part.held_first
        )
    }));
    let note = (!cut.is_empty()).then(|| {
        format!(
            "The project is too large for one file. This one holds {}, and all of the rest. Its lists, map, search and \
             downloads see only what it holds; `bicorp serve` shows everything.",
            cut.join("; ")
        )
    });
    let counts = parts.iter().map(|part| (part.name, json!({"held": part.rows.len(), "all": part.all})));
    json!({"whole": cut.is_empty(), "budget": budget, "parts": Value::from_iter(counts), "note": note})
}

fn thousands(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", thousands(number / 1000), number % 1000)
    }
}
