//! The long stages, each cached on disk so that a later run can skip it.

use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use bicorp_base::{Both, Error, Progress, Result, fingerprint, fingerprint_of_options};
use bicorp_index::{CorpusPair, Dictionary};
use bicorp_mining::{
    AlignOptions, DocumentAlignment, MineMethod, MineOptions, Mining, align, is_worth_mining_again,
    learnt_dictionary, mine,
};
use bicorp_output::{Cache, Output};
use bicorp_terms::{Glossary, TermOptions, glossary};
use bicorp_text::Encoder;
use bicorp_topics::{ClusterOptions, Clustering, cluster};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A hash of the library's source, from `build.rs`.
pub(super) const BUILD: &str = include_str!(concat!(env!("OUT_DIR"), "/build.txt"));

/// Runs stages, with the earlier ones that they need. The default caches nothing.
#[derive(Debug, Default)]
pub struct Stages {
    cache: Option<Cache>,
    is_fresh: bool,
    reused: Mutex<Vec<&'static str>>,
}

impl Stages {
    /// Caches each stage's latest result in the output folder, and reuses it while the inputs, the options
    /// and bicorp itself stay the same.
    pub fn cached_in(output: &Output) -> Stages {
        Stages { cache: Some(output.cache()), ..Stages::default() }
    }

    /// The same, but computing every stage anew if `is_fresh`.
    pub fn fresh(self, is_fresh: bool) -> Stages {
        Stages { is_fresh, ..self }
    }

    /// Whether every stage is computed anew.
    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// The commands whose cached results have been reused.
    pub fn reused(&self) -> Vec<&'static str> {
        let mut names = self.reused.lock().map(|names| names.clone()).unwrap_or_default();
        // These two come last in a run, but may finish first where stages overlap.
        names.sort_by_key(|&name| (name == "cluster", name == "terms"));
        names
    }

    /// As [`learn_dictionary`].
    ///
    /// # Errors
    /// Its own, and if a result cannot be cached.
    pub fn learn_dictionary(&self, pair: &mut CorpusPair, progress: &dyn Progress) -> Result<()> {
        if !pair.awaits_learning() {
            return Ok(());
        }
        let mining = self.mine(pair, &MineOptions::default(), progress)?;
        let alignment = self.align(pair, Some(&mining), &AlignOptions::default(), progress)?;
        let learnt = learnt_dictionary(pair, &mining, &alignment);
        use_learnt_dictionary(pair, learnt)
    }

    /// As [`learn_from_encoder`].
    ///
    /// # Errors
    /// The encoder's, and if the result cannot be cached.
    pub fn learn_from_encoder(
        &self,
        pair: &mut CorpusPair,
        encoder: &dyn Encoder,
        progress: &dyn Progress,
    ) -> Result<()> {
        if pair.seeds.is_none() && pair.has_words_to_learn() {
            let seeds =
                self.cached("encode-words", pair, &encoder, || pair.encoder_words(encoder, progress))?;
            pair.set_seeds(seeds);
        }
        Ok(())
    }

    /// Gives the pair the encoder's vector of each document, as [`CorpusPair::set_vectors`] does.
    ///
    /// # Errors
    /// The encoder's, and if the result cannot be cached.
    pub fn encode(
        &self,
        pair: &mut CorpusPair,
        encoder: &dyn Encoder,
        progress: &dyn Progress,
    ) -> Result<()> {
        let encode = || Both::from_fn(|side| pair.corpus(side).encode(encoder, progress)).transpose();
        let vectors = self.cached("encode", pair, &encoder, encode)?;
        pair.set_vectors(vectors)
    }

    /// As [`cluster`].
    ///
    /// # Errors
    /// Its own, and if the result cannot be cached.
    pub fn cluster(
        &self,
        pair: &CorpusPair,
        options: &ClusterOptions,
        progress: &dyn Progress,
    ) -> Result<Clustering> {
        self.cached("cluster", pair, options, || cluster(pair, options, progress))
    }

    /// As [`mine`]. Another precision needs no new search.
    ///
    /// # Errors
    /// Its own, and if the result cannot be cached.
    pub fn mine(&self, pair: &CorpusPair, options: &MineOptions, progress: &dyn Progress) -> Result<Mining> {
        self.mine_as("mine", pair, options, progress)
    }

    /// For a pair with no dictionary, a second mining with the words that its documents have taught since the
    /// `first`, if they are many. The pair is left with no dictionary.
    pub(super) fn mine_again(
        &self,
        pair: &mut CorpusPair,
        first: &Mining,
        alignment: &DocumentAlignment,
        options: &MineOptions,
        progress: &dyn Progress,
    ) -> Result<Option<Mining>> {
        let learns = options.method == MineMethod::Bootstrap && options.model.is_none();
        if !pair.awaits_learning() || !learns || !is_worth_mining_again(first, alignment) {
            return Ok(None);
        }
        let learnt = learnt_dictionary(pair, first, alignment);
        pair.with_learnt_dictionary(learnt, |pair| self.mine_as("mine-again", pair, options, progress))
            .map(Some)
    }

    /// For a pair with no dictionary, gives `terms` the sentences that are found with its documents' help.
    ///
    /// # Errors
    /// Those of [`mine`], and if a result cannot be cached.
    pub fn mine_for_terms(
        &self,
        pair: &mut CorpusPair,
        options: &mut TermOptions,
        progress: &dyn Progress,
    ) -> Result<()> {
        if !pair.awaits_learning() || options.parallel.is_some() || !options.method.reads_parallel(pair) {
            return Ok(());
        }
        let (sentences, mut documents) =
            (MineOptions::segmented(options.segmentation), AlignOptions::default());
        documents.segmentation = options.segmentation;
        let first = self.mine(pair, &sentences, progress)?;
        let alignment = self.align(pair, Some(&first), &documents, progress)?;
        let mining = self.mine_again(pair, &first, &alignment, &sentences, progress)?.unwrap_or(first);
        pass_mined_pairs(options, pair, &mining);
        Ok(())
    }

    fn mine_as(
        &self,
        name: &'static str,
        pair: &CorpusPair,
        options: &MineOptions,
        progress: &dyn Progress,
    ) -> Result<Mining> {
        options.validate()?;
        let mut uncut = options.clone();
        uncut.precision = None;
        // The last round is in no result file, so it is cached beside the result.
        let compute = || {
            let mut mining = mine(pair, &uncut, progress)?;
            Ok((mining.last_round.take().map(Arc::unwrap_or_clone), mining))
        };
        let (last_round, mut mining) = self.cached(name, pair, &uncut, compute)?;
        mining.last_round = last_round.map(Arc::new);
        mining.cut(options.precision).map(|()| mining)
    }

    /// As [`align`].
    ///
    /// # Errors
    /// Its own, and if a result cannot be cached.
    pub fn align(
        &self,
        pair: &CorpusPair,
        mining: Option<&Mining>,
        options: &AlignOptions,
        progress: &dyn Progress,
    ) -> Result<DocumentAlignment> {
        options.check_against(pair)?;
        let mining = match mining {
            Some(mining) => mining,
            None => &self.mine(pair, &MineOptions::segmented(options.segmentation), progress)?,
        };
        self.cached("align", pair, &(mining, options), || align(pair, Some(mining), options, progress))
    }

    /// As [`terms`].
    ///
    /// # Errors
    /// Its own, and if a result cannot be cached.
    pub fn terms(
        &self,
        pair: &CorpusPair,
        options: &TermOptions,
        progress: &dyn Progress,
    ) -> Result<Glossary> {
        options.validate()?;
        let mut options = options.clone();
        if options.parallel.is_none() && options.method.reads_parallel(pair) {
            let mining = self.mine(pair, &MineOptions::segmented(options.segmentation), progress)?;
            pass_mined_pairs(&mut options, pair, &mining);
        }
        self.cached("terms", pair, &options, || glossary(pair, &options, progress))
    }

    /// The cached result, or else a computed one. `arguments` is all that the stage reads besides the pair.
    fn cached<T: Serialize + DeserializeOwned>(
        &self,
        name: &'static str,
        pair: &CorpusPair,
        arguments: &impl Debug,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(cache) = &self.cache else { return compute() };
        let key = fingerprint(&(BUILD, pair.fingerprint, fingerprint_of_options(arguments)));
        if let Some(result) = (!self.is_fresh).then(|| cache.read(name, key)).flatten() {
            self.reused.lock().iter_mut().for_each(|names| names.push(name));
            return Ok(result);
        }
        let result = compute()?;
        cache.write(name, key, &result).map(|()| result)
    }
}

/// Gives a pair that has no dictionary one that is learnt from its own documents, sentences, names and cognates.
///
/// # Errors
/// If nothing links the corpora, and those of [`mine`].
pub fn learn_dictionary(pair: &mut CorpusPair, progress: &dyn Progress) -> Result<()> {
    Stages::default().learn_dictionary(pair, progress)
}

/// Adds the word pairs that an encoder finds among each side's commonest words, unless the pair's dictionaries leave
/// little to learn. Gives those words, to be saved for later runs. [`learn_dictionary`] goes on from them.
///
/// # Errors
/// The encoder's.
pub fn learn_from_encoder(
    pair: &mut CorpusPair,
    encoder: &dyn Encoder,
    progress: &dyn Progress,
) -> Result<Option<Dictionary>> {
    Stages::default().learn_from_encoder(pair, encoder, progress).map(|()| pair.seeds.clone())
}

/// Translates the terms asked for, or else finds the corpora's terms and translates the source's.
///
/// # Errors
/// If an option is out of range, or the method needs something that the input lacks.
pub fn terms(pair: &CorpusPair, options: &TermOptions, progress: &dyn Progress) -> Result<Glossary> {
    Stages::default().terms(pair, options, progress)
}

/// Gives `terms` the pairs that mining accepted, so that it mines none itself.
pub(super) fn pass_mined_pairs(options: &mut TermOptions, pair: &CorpusPair, mining: &Mining) {
    options.mined = mining.locations(pair).into_iter().take(mining.pairs().len()).flatten().collect();
    options.parallel = Some(Vec::new());
}

/// Gives the pair the dictionary that its sentences and documents taught.
pub(super) fn use_learnt_dictionary(pair: &mut CorpusPair, learnt: Dictionary) -> Result<()> {
    if learnt.entries().is_empty() && !pair.has_dictionary() {
        return Err(Error::NothingLearnt);
    }
    pair.set_learnt_dictionary(learnt);
    Ok(())
}
