//! `run`: every stage on one analysed pair, and the report.

use bicorp_base::{Progress, Result};
use bicorp_index::CorpusPair;
use bicorp_mining::{AlignOptions, DocumentAlignment, MineOptions, Mining, learnt_dictionary};
use bicorp_output::Output;
use bicorp_terms::{Glossary, TermOptions};
use bicorp_text::SharedEncoder;
use bicorp_topics::{ClusterOptions, Clustering, CompareOptions, Comparison, compare};
use serde::Serialize;

use super::stages::{Stages, pass_mined_pairs, use_learnt_dictionary};
use crate::report::{Page, ReportData};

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
    report_data: ReportData,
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
        let decisions = &options.terms.decisions;
        if options.topics_only {
            self.learn_dictionary(pair, progress)?;
        } else {
            if options.mine.encoder.is_some() {
                // Sentences, documents, and perhaps sentences again.
                pair.share_encoding(2 + usize::from(pair.awaits_learning()));
            }
            // These come first, since they must not take learnt words for the user's own.
            let mut first = self.mine(pair, &options.mine, progress)?;
            first.decide(decisions, options.mine.precision)?;
            let mut align = options.align.clone();
            align.segmentation = options.mine.segmentation;
            align.encoder = align.encoder.or_else(|| options.mine.encoder.clone().map(SharedEncoder));
            let aligned = alignment.insert(self.align(pair, Some(&first), &align, progress)?);
            aligned.decide(decisions, options.align.precision);
            let learnt = pair.awaits_learning().then(|| learnt_dictionary(pair, &first, aligned));
            let again = self.mine_again(pair, &first, aligned, &options.mine, progress)?;
            let mined = mining.insert(match again {
                Some(mut again) => again.decide(decisions, options.mine.precision).map(|_| again)?,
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
        let report_data =
            ReportData::new(pair, &clustering, mining.as_ref(), alignment.as_ref(), decisions, seed);
        Ok(Run { comparison, clustering, mining, alignment, glossary, report_data })
    }
}

impl Run {
    /// Writes every stage's files and `report.html`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        self.comparison.save(output)?;
        self.clustering.save(output)?;
        self.mining.iter().try_for_each(|mining| mining.save(output))?;
        self.alignment.iter().try_for_each(|alignment| alignment.save(output))?;
        self.glossary.iter().try_for_each(|glossary| glossary.save(output))?;
        let page = Page::new(&self.comparison, &self.clustering, self.glossary.as_ref(), &self.report_data);
        output.file("report.html", |file| file.write_all(page.render()?.as_bytes()))
    }
}
