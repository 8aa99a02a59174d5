//! `run`: every stage on one analysed pair, and the report.

use std::sync::Arc;

use bicorp_base::{Progress, Result};
use bicorp_index::CorpusPair;
use bicorp_mining::{AlignOptions, DocumentAlignment, MineOptions, Mining};
use bicorp_output::Output;
use bicorp_terms::{Glossary, TermOptions};
use bicorp_topics::{ClusterOptions, Clustering, CompareOptions, Comparison, compare};
use serde::Serialize;

use super::memory::Memory;
use super::runner::{Found, Runner};
use super::stages::Stages;
use crate::project::{Contents, Kept, Project, Undecided};

/// The options of every stage.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// How to compare.
    pub compare: CompareOptions,
    /// How to find topics.
    pub cluster: ClusterOptions,
    /// How to mine sentences. Its segmentation holds for every stage.
    pub mine: MineOptions,
    /// How to pair documents.
    pub align: AlignOptions,
    /// Which terms to translate. Its decisions settle sentence and document pairs too.
    pub terms: TermOptions,
    /// Whether to leave out sentences, documents and terms, which take most of the time.
    pub topics_only: bool,
}

/// The results of every stage. Those that are optional are absent under [`RunOptions::topics_only`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// How comparable the corpora are.
    pub comparison: Comparison,
    /// Their topics.
    pub clustering: Clustering,
    /// The sentences that translate each other.
    pub mining: Option<Mining>,
    /// The documents that tell the same story.
    pub alignment: Option<DocumentAlignment>,
    /// The terms and their translations.
    pub glossary: Option<Glossary>,
    #[serde(skip)]
    contents: Arc<Contents>,
}

/// Runs every stage. A pair with no dictionary is left with a learnt one.
///
/// # Errors
/// Those of the stages. Options that do not suit the corpora are refused before any long work.
pub fn run(pair: &mut CorpusPair, options: &RunOptions, progress: &dyn Progress) -> Result<Run> {
    Stages::default().run(pair, options, Memory::new(None), progress)
}

impl Stages {
    /// As [`run`], with one stage at a time if the `memory` holds no more.
    ///
    /// # Errors
    /// Its own, and if a result cannot be cached.
    pub fn run(
        &self,
        pair: &mut CorpusPair,
        options: &RunOptions,
        memory: Memory,
        progress: &dyn Progress,
    ) -> Result<Run> {
        options.compare.check_against(pair)?;
        options.cluster.check_against(pair)?;
        options.align.check_against(pair)?;
        options.terms.validate()?;
        let decisions = pair.own_decisions(&options.terms.decisions)?;
        let mut runner = Runner { stages: self, options, decisions, undecided: Undecided::default() };
        // A dictionary that is being learnt, or an encoder's budget, passes from each stage to the next.
        let has_encoder = options.mine.encoder.is_some()
            || options.align.encoder.is_some()
            || options.cluster.encoder.is_some();
        let is_memory_short = !memory.holds_two_stages(pair, &options.cluster.similarity);
        let (found, (comparison, clustering)) = if options.topics_only {
            self.learn_dictionary(pair, progress)?;
            (None, self.topics(pair, options, progress)?)
        } else if pair.awaits_learning() || has_encoder || is_memory_short {
            (Some(runner.in_turn(pair, progress)?), self.topics(pair, options, progress)?)
        } else {
            runner.overlapping(pair, progress).map(|(found, topics)| (Some(found), topics))?
        };
        let (mining, alignment, glossary) = match found {
            Some(Found { mining, alignment, glossary }) => (Some(mining), Some(alignment), Some(glossary)),
            None => (None, None, None),
        };
        let (kept, pair) = rayon::join(
            || Kept::new(pair, &clustering, mining.as_ref(), alignment.as_ref(), options),
            || pair.clone(),
        );
        let Runner { decisions, undecided, .. } = runner;
        let (segmentation, seed) = (options.mine.segmentation, options.cluster.similarity.seed);
        let contents = Arc::new(Contents { pair, segmentation, seed, kept, decisions, undecided });
        Ok(Run { comparison, clustering, mining, alignment, glossary, contents })
    }

    pub(super) fn topics(
        &self,
        pair: &CorpusPair,
        options: &RunOptions,
        progress: &dyn Progress,
    ) -> Result<(Comparison, Clustering)> {
        Ok((compare(pair, &options.compare, progress)?, self.cluster(pair, &options.cluster, progress)?))
    }
}

impl Run {
    /// Writes every stage's files, `report.html`, and the store that [`Project::open`] opens. The decisions that the
    /// folder's store already has are kept, and hold for the files too.
    ///
    /// # Errors
    /// If they cannot be written, or the store comes from a later release. Then the folder is as it was.
    pub fn save(&self, output: &Output) -> Result<()> {
        let project = Project::for_output(output)?;
        output.transaction(self.contents.pair.origin, |output| self.save_in(&project, output)).map(drop)
    }

    /// The same with a store that is open already.
    #[doc(hidden)]
    pub fn save_in(&self, project: &Project, output: &Output) -> Result<()> {
        project.save_run(self, &self.contents, output)
    }

    /// Takes the results as they were saved, with the project's decisions.
    #[doc(hidden)]
    pub fn take_decisions(&mut self, project: &Project) -> Result<()> {
        if let Some(decided) = project.decided(self, &self.contents.decisions)? {
            (self.mining, self.alignment, self.glossary) =
                (decided.mining, decided.alignment, decided.glossary);
        }
        Ok(())
    }
}
