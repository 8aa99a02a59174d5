//! Adding documents to a project, replacing them and removing them, with no model fitted again.
//!
//! [`Project::add`] reads only the stored documents that are near the new ones, and then changes rows in place:
//!
//! - `kept`: the models and options that a run leaves for this.
//! - `incoming`: which of the given documents are new, and which stored ones leave. `language` checks them.
//! - `retrieval`, `working_set`: the stored documents that are near the new ones, analysed together with them.
//! - `pairs`: their sentence and document pairs. `topics`: their topics, places and neighbours.
//! - `heirs`: other homes for the pairs and examples of the documents that leave.
//! - `terms`, `occurrences`: the glossary's frequencies and examples.
//! - `totals`: the counts and names elsewhere in the results. `addition` is the summary of it all.
//!
//! `refit` runs every stage on the project's own documents. `document_map` makes a run's map. The tuned numbers are in
//! `parameters`.

mod addition;
mod document_map;
mod heirs;
mod incoming;
mod kept;
mod language;
mod occurrences;
mod pairs;
mod parameters;
mod refit;
mod retrieval;
mod terms;
mod topics;
mod totals;
mod working_set;

use bicorp_base::{Both, Error, Progress, Result, Side, fingerprint};
use bicorp_index::Corpus;
use bicorp_output::Output;

pub use self::addition::{AddedDocuments, AddedPairs, Addition};
pub(super) use self::document_map::DocumentMap;
use self::heirs::Heirs;
use self::incoming::Incoming;
pub(crate) use self::kept::Kept;
use self::pairs::NewPairs;
use self::terms::Recount;
use self::topics::Placements;
use self::working_set::WorkingSet;
use super::change::Change;
use super::index::Indexed;
use super::{Project, ProjectKind};

/// What to do besides adding.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AddOptions {
    /// The ids of the documents to remove from each side.
    pub remove: Both<Vec<String>>,
    /// Whether documents that are only numbered from 1 replace those with the same numbers. Otherwise a number that is
    /// taken is changed, since the documents of any file without ids have those.
    pub replace_numbered: bool,
}

impl Project {
    /// Adds documents to either side, in place of any that have their ids, and removes others. They are mined, paired
    /// and given topics by the models of the run, what was found and decided before is kept, and every result file is
    /// brought up to date. If it fails, nothing changes.
    ///
    /// # Errors
    /// If the project holds no documents, a corpus is in the wrong language, a document to remove is not there, a side
    /// would be left empty, or another run is writing to the folder.
    pub fn add(
        &self,
        documents: Both<Option<Corpus>>,
        options: &AddOptions,
        progress: &dyn Progress,
    ) -> Result<Addition> {
        self.add_into(&Output::create(self.folder())?, documents, options, progress)
    }

    /// The same, given its own folder, whose lock keeps other runs from changing the documents meanwhile.
    #[doc(hidden)]
    pub fn add_into(
        &self,
        output: &Output,
        documents: Both<Option<Corpus>>,
        options: &AddOptions,
        progress: &dyn Progress,
    ) -> Result<Addition> {
        progress.begin("Reading the project", 0);
        let kept = Kept::read(self)?;
        let incoming = self.snapshot(|| Incoming::new(self, documents, options))?;
        let heirs = self.snapshot(|| Heirs::find(self, &incoming))?;
        let recount = Recount::new(self, &incoming)?;

        progress.begin("Finding the documents that are like the new ones", 0);
        let working_set = self.snapshot(|| WorkingSet::gather(self, &incoming, &kept))?;
        progress.begin("Pairing and placing them", 0);
        let found = working_set.as_ref().map(|set| -> Result<_> {
            let pairs = NewPairs::find(self, set, &incoming, &heirs, &kept)?;
            Ok((set, pairs, Placements::find(self, set, &incoming, &kept)?))
        });
        let found = found.transpose()?;

        progress.begin("Writing", 0);
        self.write_and_save(output, |change| {
            let mut addition = Addition::of(self, &incoming)?;
            if !incoming.changes_anything() {
                return Ok(addition);
            }
            for side in Side::BOTH {
                change.remove_documents(side, &incoming.sides[side].leaving_ids())?;
            }
            if let Some((set, pairs, placements)) = &found {
                addition.number = change.begin_addition()?;
                let indexed = Both::in_parallel(|side| {
                    Indexed::new(&set.pair.sides[side], &set.new_documents(side), set.segmentation)
                });
                let keys = Both::from_fn(|side| change.add_documents(side, &indexed[side])).transpose()?;
                placements.write(change, set, &keys)?;
                pairs.iter().try_for_each(|pairs| pairs.write(change, &mut addition))?;
            }
            heirs.write(change)?;
            addition.terms_recounted = recount.write(change)?;
            totals::update(change, &incoming, kept.settings.documents, &mut addition).map(|()| addition)
        })
    }

    /// The files are written under temporary names, the store commits, and then they take their own.
    fn write_and_save<T>(&self, output: &Output, work: impl FnOnce(&Change) -> Result<T>) -> Result<T> {
        let (origin, mut done) = (fingerprint(&(self.id()?, self.results_revision()?)), None);
        output.transaction(origin, |output| {
            self.write(|change| {
                done = Some(work(change)?);
                self.save(output)
            })
        })?;
        Ok(done.expect("the transaction did its work"))
    }

    fn require_documents(&self) -> Result<()> {
        let problem = match self.kind()? {
            ProjectKind::Run | ProjectKind::Topics => return Ok(()),
            ProjectKind::Bitext => {
                "holds an aligned text, and no corpora; give a folder that `bicorp run` wrote"
            }
            ProjectKind::Tables => {
                "holds results without their documents; do `bicorp run` into it once more, with the old documents and \
                 the new. Its decisions are kept, and further documents can be added after that"
            }
        };
        Err(Error::malformed(self.folder(), problem))
    }
}
