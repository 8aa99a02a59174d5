//! A store for a folder that has only result files: one of the first release, or of a command other than `run`.
//!
//! `table` reads a TSV file, and `results` makes each stage's result from its files. `pairs_alone` lets such a project
//! be searched.

mod pairs_alone;
mod results;
mod table;

use std::path::Path;

use bicorp_base::{Result, Side, fingerprint};
use bicorp_index::Document;

use self::results::Results;
use super::change::Change;
use super::index::Indexed;
use super::{Project, ProjectKind};

pub(super) const LACKING: &str = "this folder has results but not the documents that they came from, so only its \
    sentence pairs and terms can be searched, and no document can be read or added; for those, give it to `bicorp run` \
    with -o and the corpora, which keeps your decisions";

/// The files whose results are imported, and imported again whenever one has changed.
const FILES: [&str; 5] =
    ["mining.json", "documents.jsonl", "terms.tsv", "clusters.tsv", "comparability.json"];
/// This is imported only once, since `bitext` writes to the store too.
const ROWS: &str = "bitext.tsv";

pub(super) fn are_in(folder: &Path) -> bool {
    !stamps(folder).is_empty() || folder.join(ROWS).is_file()
}

/// The name, the size and the time of each of the files that a folder has.
fn stamps(folder: &Path) -> Vec<String> {
    let stamp = |name: &str| {
        let file = folder.join(name).metadata().ok()?;
        let time = file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        Some(format!("{name} {} {}", file.len(), time.unwrap_or_default().as_nanos()))
    };
    FILES.into_iter().filter_map(stamp).collect()
}

impl Project {
    /// A store in memory for a folder that cannot take one. It refuses decisions, since it could not keep them.
    pub(super) fn of_unwritable_tables(folder: &Path) -> Result<Project> {
        let project = Project::in_memory(folder)?;
        project.import_tables()?;
        project.read(|connection| connection.pragma_update(None, "query_only", true)).map(|()| project)
    }

    /// Keeps the decisions that the first release ran with, since only its report has them and a run replaces that.
    pub(super) fn import_released_decisions(&self) -> Result<()> {
        let is_new = self.fact::<ProjectKind>("kind")?.is_none();
        let released = is_new.then(|| results::released_decisions(&self.folder)).flatten();
        released
            .iter()
            .try_for_each(|(languages, given)| self.import_decisions_for(languages, given).map(drop))
    }

    /// Brings the store up to date with the folder's files, unless it holds a run.
    pub(super) fn import_tables(&self) -> Result<()> {
        let kind = self.fact::<ProjectKind>("kind")?;
        if matches!(kind, Some(ProjectKind::Run | ProjectKind::Topics)) {
            return Ok(());
        }
        let stamps = stamps(&self.folder);
        let has_changed = !stamps.is_empty() && self.fact("imported")?.as_ref() != Some(&stamps);
        let lacks_rows = self.folder.join(ROWS).is_file() && self.row_languages()?.is_none();
        if !has_changed && !lacks_rows {
            return Ok(());
        }
        let results = Results::read(&self.folder)?;
        let rows = lacks_rows.then(|| results::rows(&self.folder)).transpose()?;
        self.write(|change| {
            // A run may have been saved while the files were read.
            if self.fact("kind")? != kind {
                return Ok(());
            }
            let kind = if stamps.is_empty() { ProjectKind::Bitext } else { ProjectKind::Tables };
            change.start_over(kind, &results.languages, fingerprint(&stamps))?;
            change.set_fact("imported", &stamps)?;
            results.write(change)?;
            rows.into_iter().try_for_each(|(summary, rows)| change.set_rows(&summary, rows))
        })
    }
}

impl Results {
    fn write(&self, change: &Change) -> Result<()> {
        self.left_out.iter().try_for_each(|warning| change.set_fact("left_out", warning))?;
        self.comparison.iter().try_for_each(|comparison| change.set_fact("comparison", comparison))?;
        if let Some(clustering) = &self.clustering {
            for side in Side::BOTH {
                let bare = |id: &String| {
                    let mut document = Document::new(id, "");
                    document.title = self.headlines[side].get(id).unwrap_or(id).clone();
                    document
                };
                let documents =
                    Vec::from_iter(clustering.documents[side].iter().map(|member| bare(&member.id)));
                let documents = documents.iter().collect();
                let keys = change
                    .add_documents(side, &Indexed { documents, sentences: Vec::new(), words: Vec::new() })?;
                keys.into_iter().try_for_each(|key| change.place(key, [0.0, 0.0], &[]))?;
            }
            change.set_clustering(clustering)?;
        }
        self.mining.iter().try_for_each(|mining| change.set_mining(mining))?;
        self.alignment.iter().try_for_each(|alignment| change.set_alignment(alignment))?;
        self.glossary.iter().try_for_each(|glossary| change.set_glossary(glossary))?;
        change.project.import_decisions(&self.decisions).map(drop)
    }
}
