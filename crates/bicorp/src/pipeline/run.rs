//! `run`: every stage on one analysed pair, and the report.

use std::sync::Arc;

use bicorp_base::{Progress, Result};
use bicorp_index::CorpusPair;
use bicorp_mining::{AlignOptions, DocumentAlignment, MineOptions, Mining, learnt_dictionary};
use bicorp_output::Output;
use bicorp_terms::{Glossary, TermOptions};
use bicorp_text::SharedEncoder;
use bicorp_topics::{ClusterOptions, Clustering, CompareOptions, Comparison, compare};
use serde::Serialize;

use super::stages::{Stages, pass_mined_pairs, use_learnt_dictionary};
use crate::project::{Contents, DocumentMap, Kept, Project};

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
    Stages::default().run(pair, options, progress)
}

impl Stages {
    /// As [`run`].
    ///
    /// # Errors
    /// Its own, and if a result cannot be cached.
    pub fn run(&self, pair: &mut CorpusPair, options: &RunOptions, progress: &dyn Progress) -> Result<Run> {
        options.compare.check_against(pair)?;
        options.cluster.check_against(pair)?;
        options.align.check_against(pair)?;
        options.terms.validate()?;
        let (mut mining, mut alignment, mut glossary) = (None, None, None);
        let decisions = &pair.own_decisions(&options.terms.decisions)?;
        let (has_decisions, mut undecided) = (!decisions.is_empty(), (None, None));
        if options.topics_only {
            self.learn_dictionary(pair, progress)?;
        } else {
            if options.mine.encoder.is_some() {
                // Sentences, documents, and perhaps sentences again.
                pair.share_encoding(2 + usize::from(pair.awaits_learning()));
            }
            // These come first, since they must not take learnt words for the user's own.
            let mut first = self.mine(pair, &options.mine, progress)?;
            undecided.0 = has_decisions.then(|| first.clone());
            first.decide(decisions, options.mine.precision)?;
            let mut align = options.align.clone();
            align.segmentation = options.mine.segmentation;
            align.encoder = align.encoder.or_else(|| options.mine.encoder.clone().map(SharedEncoder));
            let aligned = alignment.insert(self.align(pair, Some(&first), &align, progress)?);
            undecided.1 = has_decisions.then(|| aligned.clone());
            aligned.decide(decisions, options.align.precision);
            let learnt = pair.awaits_learning().then(|| learnt_dictionary(pair, &first, aligned));
            let again = self.mine_again(pair, &first, aligned, &options.mine, progress)?;
            let mined = mining.insert(match again {
                Some(mut again) => {
                    undecided.0 = has_decisions.then(|| again.clone());
                    again.decide(decisions, options.mine.precision).map(|_| again)?
                }
                None => first,
            });
            let mut terms = options.terms.clone();
            terms.segmentation = options.mine.segmentation;
            pass_mined_pairs(&mut terms, pair, mined);
            glossary = Some(self.terms(pair, &terms, progress)?);
            learnt.map_or(Ok(()), |learnt| use_learnt_dictionary(pair, learnt))?;
        }
        let comparison = compare(pair, &options.compare, progress)?;
        let clustering = self.cluster(pair, &options.cluster, progress)?;
        progress.begin("Making the report", 0);
        let seed = options.cluster.similarity.seed;
        let (map, mut contents) = rayon::join(
            || DocumentMap::new(pair, &clustering, seed),
            || Contents::new(pair, options.mine.segmentation),
        );
        (contents.map, contents.decisions, contents.undecided) = (Some(map), decisions.clone(), undecided);
        contents.kept = Some(Kept::new(pair, &clustering, mining.as_ref(), alignment.as_ref(), options));
        Ok(Run { comparison, clustering, mining, alignment, glossary, contents: Arc::new(contents) })
    }
}

impl Run {
    /// Writes every stage's files, `report.html`, and the store that [`Project::open`] opens. The decisions that the
    /// folder's store already has are kept, and hold for the files too.
    ///
    /// # Errors
    /// If they cannot be written, or the store comes from a later release. Then the store is as it was.
    pub fn save(&self, output: &Output) -> Result<()> {
        self.save_in(&Project::for_output(output)?, output)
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
