//! From paths to a project that has their documents.

use std::path::Path;

use bicorp_base::{Both, Result};
use bicorp_index::Corpus;
use bicorp_output::Output;
use bicorp_readers::{ReadOptions, read_corpus};

use crate::pipeline::{Listener, Run, read_corpora};
use crate::project::{AddOptions, Addition, Project};

/// What `add` is asked to do.
pub struct AddJob<'a> {
    /// The new documents of either side.
    pub paths: Both<Option<&'a Path>>,
    pub reading: ReadOptions,
    pub options: AddOptions,
    /// Whether every stage is then run again.
    pub refit: bool,
}

impl AddJob<'_> {
    /// Gives what was added, and the run of any refit. `output` is the project's own folder.
    pub fn run(
        &self,
        project: &Project,
        output: &Output,
        listener: &dyn Listener,
    ) -> Result<(Addition, Option<Run>)> {
        let not_kept = project.inputs_not_kept()?.join(" and ");
        listener.begin("Reading", 0);
        let addition = project.add_into(output, self.read(project)?, &self.options, listener)?;
        listener.warn_of(&addition.warnings);
        if !not_kept.is_empty() && (self.refit || addition.number > 0) {
            listener.warn(&format!(
                "`add` worked without {not_kept}, which the run had and the project does not keep"
            ));
        }
        Ok((addition, self.refit.then(|| project.refit_into(output, listener)).transpose()?))
    }

    fn read(&self, project: &Project) -> Result<Both<Option<Corpus>>> {
        if let Both { source: Some(source), target: Some(target) } = self.paths {
            // One path that is given for both sides is parted by language.
            return Ok(read_corpora(Both::new(source, target), Some(&project.languages()?), &self.reading)?
                .map(Some));
        }
        self.paths.map(|path| path.map(|path| read_corpus(path, &self.reading)).transpose()).transpose()
    }
}
