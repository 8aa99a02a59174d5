//! A new run on a project's own documents, and the guard that keeps another run from dropping the added ones.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{Corpus, CorpusPair};
use bicorp_output::Output;
use foldhash::HashSet;

use super::kept::Settings;
use crate::pipeline::{Run, run};
use crate::project::Project;
use crate::project::sql::{all, name_of};

impl Project {
    /// Runs every stage again on the documents that the project has now, with its dictionary, its decisions and the
    /// options of its run, and rewrites every result file. The files that the documents came from are not needed.
    ///
    /// # Errors
    /// Those of [`run`], and if the project holds no documents or another run is writing to the folder.
    pub fn refit(&self, progress: &dyn Progress) -> Result<Run> {
        self.refit_into(&Output::create(self.folder())?, progress)
    }

    /// The same, given its own folder.
    #[doc(hidden)]
    pub fn refit_into(&self, output: &Output, progress: &dyn Progress) -> Result<Run> {
        progress.begin("Reading the project", 0);
        let settings = Settings::read(self)?;
        let corpus = |side: Side| {
            self.corpus(side).map(|corpus| Corpus::new(format!("the {side} side"), corpus.documents))
        };
        let corpora = Both::from_fn(corpus).transpose()?;
        let dictionaries =
            Vec::from_iter(settings.is_dictionary_given.then(|| self.dictionary()).transpose()?);
        let mut analysis = self.pair_options()?;
        analysis.adaptations.take_if(|_| !settings.is_analysis_fixed);
        let mut pair = CorpusPair::new(corpora, dictionaries, &analysis, progress)?;
        pair.deprecated = self.fact("deprecated")?.unwrap_or_default();
        settings.encoder_words.iter().for_each(|words| pair.set_seeds(words.clone()));

        let mut options = settings.run_options();
        options.mine.segmentation = self.segmentation()?;
        options.terms.decisions = self.decisions()?;
        let mut run = run(&mut pair, &options, progress)?;
        progress.begin("Writing", 0);
        output.transaction(pair.origin, |output| run.save_in(self, output))?;
        run.take_decisions(self).map(|()| run)
    }

    /// What the run was given that the project does not hold, such as an encoder. `add` and `refit` do without it.
    #[doc(hidden)]
    pub fn inputs_not_kept(&self) -> Result<Vec<String>> {
        Ok(Settings::read(self)?.not_kept)
    }

    /// How many of the documents that were added are not in some corpora, and would be lost to a run on those.
    #[doc(hidden)]
    pub fn added_documents_missing_from(&self, pair: &CorpusPair) -> Result<usize> {
        let mut missing = 0;
        for side in Side::BOTH {
            let query = "SELECT text FROM documents JOIN texts ON document = id WHERE side = ? AND added > 0";
            let added: Vec<String> =
                self.read(|connection| all(connection, query, [name_of(side)], |row| row.get(0)))?;
            if !added.is_empty() {
                let given: HashSet<&str> =
                    pair.corpus(side).documents().iter().map(|document| &*document.text).collect();
                missing += added.iter().filter(|text| !given.contains(text.as_str())).count();
            }
        }
        Ok(missing)
    }
}
