//! The order of a run's long stages: in turn where one teaches the next, and otherwise two at a time.

use bicorp_base::{Progress, Result};
use bicorp_index::{CorpusPair, Decision};
use bicorp_mining::{DocumentAlignment, Mining, learnt_dictionary};
use bicorp_terms::Glossary;
use bicorp_text::SharedEncoder;
use bicorp_topics::{Clustering, Comparison};

use super::run::RunOptions;
use super::stages::{Stages, pass_mined_pairs, use_learnt_dictionary};
use crate::project::Undecided;

pub(super) struct Runner<'a> {
    pub stages: &'a Stages,
    pub options: &'a RunOptions,
    pub decisions: Vec<Decision>,
    pub undecided: Undecided,
}

/// With the decisions applied.
pub(super) struct Found {
    pub mining: Mining,
    pub alignment: DocumentAlignment,
    pub glossary: Glossary,
}

impl Runner<'_> {
    /// A pair with no dictionary gets a learnt one last, since these stages must not take its words for the user's.
    pub fn in_turn(&mut self, pair: &mut CorpusPair, progress: &dyn Progress) -> Result<Found> {
        let Runner { stages, options, .. } = *self;
        if options.mine.encoder.is_some() {
            // Sentences, documents, and perhaps sentences again.
            pair.share_encoding(2 + usize::from(pair.awaits_learning()));
        }
        let first = self.decide_sentences(stages.mine(pair, &options.mine, progress)?)?;
        let alignment = self.decide_documents(self.align(pair, &first, progress)?);
        let learnt = pair.awaits_learning().then(|| learnt_dictionary(pair, &first, &alignment));
        let mining = match stages.mine_again(pair, &first, &alignment, &options.mine, progress)? {
            Some(again) => self.decide_sentences(again)?,
            None => first,
        };
        let glossary = self.terms(pair, &mining, progress)?;
        learnt.map_or(Ok(()), |learnt| use_learnt_dictionary(pair, learnt))?;
        Ok(Found { mining, alignment, glossary })
    }

    /// Finds the topics beside the sentences, and then the documents beside the terms. Every stage has steps that only
    /// one thread can take, and the other stage fills those.
    pub fn overlapping(
        &mut self,
        pair: &CorpusPair,
        progress: &dyn Progress,
    ) -> Result<(Found, (Comparison, Clustering))> {
        let (Runner { stages, options, .. }, unshown) = (&*self, &Unshown(progress));
        let mine = || {
            stages.mine(pair, &options.mine, progress).inspect(|_| progress.begin("Finding the topics", 0))
        };
        let (mining, topics) = rayon::join(mine, || stages.topics(pair, options, unshown));
        let (mining, topics) = (self.decide_sentences(mining?)?, topics?);
        let (glossary, alignment) =
            rayon::join(|| self.terms(pair, &mining, progress), || self.align(pair, &mining, unshown));
        Ok((Found { alignment: self.decide_documents(alignment?), glossary: glossary?, mining }, topics))
    }

    fn align(
        &self,
        pair: &CorpusPair,
        mining: &Mining,
        progress: &dyn Progress,
    ) -> Result<DocumentAlignment> {
        let (mine, mut align) = (&self.options.mine, self.options.align.clone());
        align.segmentation = mine.segmentation;
        align.encoder = align.encoder.or_else(|| mine.encoder.clone().map(SharedEncoder));
        self.stages.align(pair, Some(mining), &align, progress)
    }

    fn terms(&self, pair: &CorpusPair, mining: &Mining, progress: &dyn Progress) -> Result<Glossary> {
        let mut terms = self.options.terms.clone();
        terms.segmentation = self.options.mine.segmentation;
        pass_mined_pairs(&mut terms, pair, mining);
        self.stages.terms(pair, &terms, progress)
    }

    fn decide_sentences(&mut self, mut mining: Mining) -> Result<Mining> {
        self.undecided.mining = (!self.decisions.is_empty()).then(|| mining.clone());
        mining.decide(&self.decisions, self.options.mine.precision).map(|_| mining)
    }

    fn decide_documents(&mut self, mut alignment: DocumentAlignment) -> DocumentAlignment {
        self.undecided.alignment = (!self.decisions.is_empty()).then(|| alignment.clone());
        alignment.decide(&self.decisions, self.options.align.precision);
        alignment
    }
}

/// For a stage beside the one that is shown. It still reports, with no steps, since a report is where work is stopped.
struct Unshown<'a>(&'a dyn Progress);

impl Progress for Unshown<'_> {
    fn begin(&self, _stage: &str, _steps: usize) {
        self.0.advance(0);
    }

    fn advance(&self, _steps: usize) {
        self.0.advance(0);
    }
}
