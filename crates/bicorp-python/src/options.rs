//! Each task's options, from a call's keywords. One that is not given keeps the library's default.

use std::sync::Arc;

use bicorp::internal::{read_exclusions, read_terms};
use bicorp::{
    AlignOptions, ClassifyOptions, ClusterOptions, CompareOptions, ConcordanceOptions, FragmentOptions,
    MineOptions, MiningModel, ParaphraseOptions, Result, RunOptions, Segmentation, SelectGoal, SelectOptions,
    SimilarityOptions, TermOptions, read_parallel, read_thesaurus,
};

use crate::call::Call;

pub fn set<T>(option: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *option = given;
    }
}

impl Call {
    pub fn segmentation(&self) -> Result<Segmentation> {
        Ok(if self.switch("segmented")? { Segmentation::Lines } else { Segmentation::Sentences })
    }

    pub fn similarity(&self) -> Result<SimilarityOptions> {
        let mut options = SimilarityOptions::default();
        options.alpha = self.number("alpha")?;
        set(&mut options.measure, self.choice("measure")?);
        set(&mut options.seed, self.whole("seed")?);
        set(&mut options.exact_limit, self.whole("exact_limit")?);
        options.validate().map(|()| options)
    }

    pub fn compare(&self) -> Result<CompareOptions> {
        let (mut options, similarity) = (CompareOptions::default(), self.similarity()?);
        (options.by, options.measure, options.seed) =
            (self.texts("by")?, similarity.measure, similarity.seed);
        Ok(options)
    }

    pub fn cluster(&self) -> Result<ClusterOptions> {
        let mut options = ClusterOptions::default();
        (options.k, options.similarity) = (self.whole("k")?, self.similarity()?);
        set(&mut options.method, self.choice("method")?);
        options.validate().map(|()| options)
    }

    pub fn classify(&self) -> Result<ClassifyOptions> {
        let mut options = ClassifyOptions::default();
        options.similarity = self.similarity()?;
        set(&mut options.method, self.choice("method")?);
        set(&mut options.neighbours, self.whole("neighbours")?);
        options.validate().map(|()| options)
    }

    pub fn select(&self) -> Result<SelectOptions> {
        self.exclude("size", &["comparability"])?;
        let mut options = SelectOptions::default();
        (options.method, options.similarity) = (self.choice("method")?, self.similarity()?);
        options.goal = self
            .whole("size")?
            .map(SelectGoal::Size)
            .or(self.number("comparability")?.map(SelectGoal::Comparability));
        let keywords = self.text("keywords")?;
        options.keywords =
            keywords.iter().flat_map(|all| all.split(',')).map(|one| one.trim().to_owned()).collect();
        for path in self.paths("example")? {
            options.examples.extend_from_slice(self.corpus(&path)?.documents());
        }
        set(&mut options.threshold, self.number("threshold")?);
        set(&mut options.per_class, self.whole("per_class")?);
        set(&mut options.noise, self.number("noise")?);
        options.validate().map(|()| options)
    }

    pub fn align(&self) -> Result<AlignOptions> {
        let mut options = AlignOptions::default();
        (options.precision, options.window) = (self.number("precision")?, self.whole("window")?);
        options.segmentation = self.segmentation()?;
        options.validate().map(|()| options)
    }

    /// What `mine` and `run` share.
    fn sentences(&self, model: Option<MiningModel>) -> Result<MineOptions> {
        let mut options = MineOptions::segmented(self.segmentation()?);
        (options.precision, options.model) = (self.number("precision")?, model);
        for path in self.paths("exclude")? {
            let (texts, skipped) = read_exclusions(&path, &self.reading()?)?;
            self.warn_of_skipped(&path, &skipped);
            options.excluded.extend(texts);
        }
        options.validate().map(|()| options)
    }

    pub fn mine(&self, model: Option<MiningModel>) -> Result<MineOptions> {
        self.exclude("model", &["train", "method", "save_model"])?;
        let (mut options, files) = (self.sentences(model)?, self.paths("train")?);
        set(&mut options.method, self.choice("method")?);
        if let Some(first) = files.first() {
            let bitext = options.training.insert(read_parallel(&files, &self.reading()?)?);
            self.warn_of_skipped(first, bitext.skipped());
        }
        options.validate().map(|()| options)
    }

    pub fn fragments(&self) -> Result<FragmentOptions> {
        let mut options = FragmentOptions::default();
        options.anchors = self.whole("anchors")?;
        set(&mut options.method, self.choice("method")?);
        set(&mut options.shortest, self.whole("shortest")?);
        options.validate().map(|()| options)
    }

    /// What `terms` and `run` share.
    pub fn which_terms(&self) -> Result<TermOptions> {
        self.exclude("words", &["terms", "only_new", "reference"])?;
        let mut options = TermOptions::default();
        set(&mut options.count, self.whole("terms")?);
        set(&mut options.candidates, self.whole("candidates")?);
        options.include_known = !self.switch("only_new")?;
        options.words = self.read("words", |path, reading| read_terms(path, reading))?;
        (options.decisions, options.segmentation) = (self.decisions()?, self.segmentation()?);
        for path in self.paths("reference")? {
            options.references.push(Arc::new(self.corpus(&path)?));
        }
        options.validate().map(|()| options)
    }

    pub fn terms(&self) -> Result<TermOptions> {
        let mut options = self.which_terms()?;
        set(&mut options.method, self.choice("method")?);
        options.thesaurus = self.read("thesaurus", |path, reading| read_thesaurus(path, reading))?;
        options.parallel = self.switch("no_mining")?.then(Vec::new);
        options.validate().map(|()| options)
    }

    pub fn concordance(&self) -> Result<ConcordanceOptions> {
        self.exclude("translation", &["candidates", "decisions"])?;
        let mut options = ConcordanceOptions::default();
        set(&mut options.lines, self.whole("lines")?);
        set(&mut options.candidates, self.whole("candidates")?);
        (options.decisions, options.segmentation) = (self.decisions()?, self.segmentation()?);
        options.translations = self.texts("translation")?;
        Ok(options)
    }

    pub fn run(&self, model: Option<MiningModel>) -> Result<RunOptions> {
        self.exclude("model", &["topics_only"])?;
        let mut options = RunOptions::default();
        (options.compare, options.cluster, options.align) = (self.compare()?, self.cluster()?, self.align()?);
        (options.mine, options.terms) = (self.sentences(model)?, self.which_terms()?);
        options.topics_only = self.switch("topics_only")?;
        Ok(options)
    }

    pub fn paraphrase(&self) -> Result<ParaphraseOptions> {
        let mut options = ParaphraseOptions::default();
        options.language = self.language()?;
        set(&mut options.analysis, self.choice("analyzer")?);
        set(&mut options.threshold, self.number("threshold")?);
        set(&mut options.seed, self.whole("seed")?);
        Ok(options)
    }
}
