//! Each task on a pair, after the steps that it needs. The command and Python both work through these.

use std::sync::Arc;

use bicorp_base::{Both, Progress, Result};
use bicorp_index::{CorpusPair, Decision, Dictionary};
use bicorp_mining::{
    AlignOptions, BitextAlignment, BitextOptions, DocumentAlignment, FragmentOptions, Fragments, MineOptions,
    Mining, MiningModel, align_bitext, mine_fragments,
};
use bicorp_terms::{Glossary, TermOptions, TermRanker};
use bicorp_text::{Encoder, Segmentation, SharedEncoder};
use bicorp_topics::{
    Classification, ClassifyMethod, ClassifyOptions, ClusterMethod, ClusterOptions, Clustering,
    CompareOptions, Comparison, SelectOptions, Selection, classify, compare, select,
};

use super::memory::Memory;
use super::run::{Run, RunOptions};
use super::stages::{Stages, pass_mined_pairs};
use crate::project::Project;

/// A model of fewer pairs knows little but its dictionary, and its probabilities are mostly the prior's.
const FEW_TRAINING_PAIRS: usize = 100;

/// The options that a mining model keeps from the run that made it, by their names in both front ends.
pub const ANALYSIS_OPTIONS: [&str; 7] = [
    "analyzer",
    "source_lemmas",
    "target_lemmas",
    "source_stop_words",
    "target_stop_words",
    "source_hunspell",
    "target_hunspell",
];

/// Who is told of the progress, and of each reason to doubt a result.
pub trait Listener: Progress {
    fn warn(&self, message: &str);

    fn warn_of(&self, messages: &[String]) {
        messages.iter().for_each(|message| self.warn(message));
    }
}

/// What a task works with. It may leave the pair with a learnt dictionary, or with an encoder's words and vectors.
pub struct Tasks<'a> {
    pub pair: &'a mut CorpusPair,
    pub stages: &'a Stages,
    pub memory: Memory,
    pub encoder: Option<Arc<dyn Encoder>>,
    pub listener: &'a dyn Listener,
}

impl Tasks<'_> {
    /// `has_matrices` says that the pair's matrices will be made next.
    pub fn compare(&mut self, options: &CompareOptions, has_matrices: bool) -> Result<Comparison> {
        if has_matrices {
            self.encode_documents()?;
        }
        // The scores are by the user's dictionary alone, if there is one.
        if !self.pair.has_dictionary() {
            self.learn_words()?;
        }
        compare(self.pair, options, self.listener).inspect(|found| self.listener.warn_of(&found.cautions))
    }

    pub fn cluster(&mut self, mut options: ClusterOptions) -> Result<Clustering> {
        self.memory.fit_exact_limit(self.pair, &mut options.similarity)?;
        options.encoder = self.encoder.clone().map(SharedEncoder);
        if options.method != ClusterMethod::Joint {
            self.encode_documents()?;
        }
        self.learn_words()?;
        self.stages.cluster(self.pair, &options, self.listener)
    }

    pub fn classify(&mut self, mut options: ClassifyOptions) -> Result<Classification> {
        self.memory.fit_exact_limit(self.pair, &mut options.similarity)?;
        options.encoder = self.encoder.clone().map(SharedEncoder);
        if options.method == ClassifyMethod::Knn {
            self.encode_documents()?;
        }
        self.learn_words()?;
        classify(self.pair, &options, self.listener)
    }

    pub fn select(&mut self, mut options: SelectOptions) -> Result<Selection> {
        self.memory.fit_exact_limit(self.pair, &mut options.similarity)?;
        self.learn_words()?;
        select(self.pair, &options, self.listener).inspect(|found| self.listener.warn_of(&found.warnings))
    }

    /// `model` finds the sentences, if it is given.
    pub fn align(
        &mut self,
        mut options: AlignOptions,
        model: Option<MiningModel>,
    ) -> Result<DocumentAlignment> {
        options.encoder = self.encoder.clone().map(SharedEncoder);
        options.check_against(self.pair)?;
        let mut sentences = MineOptions::segmented(options.segmentation);
        sentences.model = model;
        if sentences.model.is_none() {
            self.learn_from_encoder()?;
        }
        let mining = self.stages.mine(self.pair, &sentences, self.listener)?;
        let alignment = self.stages.align(self.pair, Some(&mining), &options, self.listener)?;
        self.listener.warn_of(&alignment.warnings());
        Ok(alignment)
    }

    /// Leaves `options` with the encoder, as [`Tasks::mining_model`] needs them.
    pub fn mine(&mut self, options: &mut MineOptions) -> Result<Mining> {
        options.encoder = self.encoder.clone();
        if options.model.is_none() {
            self.learn_from_encoder()?;
        }
        self.stages
            .mine(self.pair, options, self.listener)
            .inspect(|found| self.listener.warn_of(&found.warnings()))
    }

    /// What `mining` learnt. `dictionaries` are the pair's, as they were read.
    pub fn mining_model(
        &self,
        mining: &Mining,
        dictionaries: Vec<Dictionary>,
        options: &MineOptions,
    ) -> Result<MiningModel> {
        let model =
            MiningModel::fit(self.pair, mining, dictionaries, &self.pair.options, options, self.listener)?;
        if model.training_pairs() < FEW_TRAINING_PAIRS {
            self.listener.warn(&format!(
                "the model is trained on only {} pairs, so its probabilities are rough; mine more text, or add --train",
                model.training_pairs()
            ));
        }
        Ok(model)
    }

    pub fn bitext(&self, mut options: BitextOptions) -> Result<BitextAlignment> {
        options.encoder = self.encoder.clone();
        align_bitext(self.pair, &options, self.listener)
            .inspect(|found| self.listener.warn_of(&found.warnings()))
    }

    pub fn fragments(&self, options: &FragmentOptions, segmentation: Segmentation) -> Result<Fragments> {
        let mining = self.stages.mine(self.pair, &MineOptions::segmented(segmentation), self.listener)?;
        mine_fragments(self.pair, &mining, options, self.listener)
            .inspect(|found| self.listener.warn_of(&found.warnings))
    }

    pub fn terms(&mut self, mut options: TermOptions) -> Result<Glossary> {
        self.prepare_terms(&mut options)?;
        self.stages.terms(self.pair, &options, self.listener)
    }

    /// Fits the ranker that `terms` would.
    pub fn term_ranker(&mut self, mut options: TermOptions) -> Result<TermRanker> {
        self.prepare_terms(&mut options)?;
        if options.parallel.is_none() {
            let mining =
                self.stages.mine(self.pair, &MineOptions::segmented(options.segmentation), self.listener)?;
            pass_mined_pairs(&mut options, self.pair, &mining);
        }
        TermRanker::fit(Arc::new(self.pair.clone()), &options, self.listener)
    }

    fn prepare_terms(&mut self, options: &mut TermOptions) -> Result<()> {
        options.check_references(self.pair)?;
        self.pair.own_decisions(&options.decisions)?;
        self.learn_from_encoder()?;
        if options.method.needs_dictionary() && options.parallel.is_none() {
            self.stages.learn_dictionary(self.pair, self.listener)?;
        }
        self.stages.mine_for_terms(self.pair, options, self.listener)?;
        self.listener.warn_of(&options.warnings(self.pair));
        Ok(())
    }

    /// `project` is the one that the run will be saved in. Its decisions hold, and it takes those of the options.
    pub fn run(&mut self, mut options: RunOptions, project: &Project) -> Result<Run> {
        options.terms.check_references(self.pair)?;
        if let Some(loss) = project.check_added_documents(self.pair, self.stages.is_fresh())? {
            self.listener.warn(&loss);
        }
        options.terms.decisions = self.all_decisions(project, &options.terms.decisions)?;
        self.memory.fit_exact_limit(self.pair, &mut options.cluster.similarity)?;
        options.mine.encoder = self.encoder.clone();
        if options.cluster.method != ClusterMethod::Joint {
            self.encode_documents()?;
        }
        if options.topics_only {
            options.cluster.encoder = self.encoder.clone().map(SharedEncoder);
        }
        if options.mine.model.is_none() {
            self.learn_from_encoder()?;
        }
        let run = self.stages.run(self.pair, &options, self.memory, self.listener)?;
        self.listener.warn_of(&run.comparison.cautions);
        run.mining.iter().for_each(|mining| self.listener.warn_of(&mining.warnings()));
        run.alignment.iter().for_each(|alignment| self.listener.warn_of(&alignment.warnings()));
        Ok(run)
    }

    /// Takes the decisions of files into the project, before any long work, and gives all that stand there.
    fn all_decisions(&self, project: &Project, given: &[Decision]) -> Result<Vec<Decision>> {
        let languages = Both::from_fn(|side| self.pair.language(side).clone());
        let outdated = project.import_decisions_for(&languages, &self.pair.own_decisions(given)?)?.outdated;
        if outdated > 0 {
            self.listener.warn(&format!(
                "decisions of --decisions that were passed over, as the project has later ones on the same pairs: {outdated}"
            ));
        }
        project.decisions_for(&languages)
    }

    /// Has any encoder link the commonest words, and learns a dictionary if the pair has none.
    fn learn_words(&mut self) -> Result<()> {
        self.learn_from_encoder()?;
        self.stages.learn_dictionary(self.pair, self.listener)
    }

    /// Has any encoder link the commonest words.
    fn learn_from_encoder(&mut self) -> Result<()> {
        let Some(encoder) = &self.encoder else { return Ok(()) };
        self.stages.learn_from_encoder(self.pair, &**encoder, self.listener)
    }

    /// Has any encoder give every document a vector, as Marteau and Ke's methods need.
    fn encode_documents(&mut self) -> Result<()> {
        let Some(encoder) = &self.encoder else { return Ok(()) };
        self.stages.encode(self.pair, &**encoder, self.listener)
    }
}
