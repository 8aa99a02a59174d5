//! A mining model as a value, which is fitted once and applied to any text.
//!
//! - `contents`: what it holds, by spellings and names rather than by the ids of one corpus.
//! - `bound`, `dictionary`: the translation model that those give in the words of a new text.
//! - `ratio`: the calibration, as a likelihood ratio of the score.
//! - `search`, `posterior`: the matches of a new text, and their probabilities.
//!
//! The tuned numbers are in `parameters`.

mod bound;
mod contents;
mod dictionary;
pub(super) mod parameters;
mod posterior;
mod ratio;
mod search;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use bicorp_base::{Both, Error, Result, Side, fingerprint};
use bicorp_index::{CorpusPair, PairOptions};
use bicorp_output::{Output, Stored};
use bicorp_text::Language;
use foldhash::HashSet;

use self::parameters::SEARCH;
use crate::score::Cleaner;
pub(super) use contents::{Contents, SavedEntry, SavedStatistics, by_names};
pub(super) use dictionary::saved_links;
pub(super) use ratio::{LikelihoodRatio, WeightedScore};

const NAME: &str = "mining.model";
const STORED: Stored = Stored { kind: "mining model", version: 1, made_by: "mine --save-model" };

/// What mining has learnt of two languages, to find translations in other text with no dictionary and no
/// training. [`MiningModel::fit`] makes one, and `MineOptions::model` applies it. It is cheap to clone.
#[derive(Clone)]
pub struct MiningModel {
    contents: Arc<Contents>,
    /// What messages call it.
    name: String,
    fingerprint: u128,
    is_for_shortlist: bool,
}

/// Tells it from other models, since it is part of the key of cached stages.
impl fmt::Debug for MiningModel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "MiningModel({:032x})", self.fingerprint)
    }
}

impl MiningModel {
    pub(super) fn new(name: impl Into<String>, contents: Contents) -> MiningModel {
        let fingerprint = fingerprint(&serde_json::to_vec(&contents).ok());
        MiningModel { contents: Arc::new(contents), name: name.into(), fingerprint, is_for_shortlist: false }
    }

    /// The same model for sentences that were chosen because they look like translations. Its own calibration, which
    /// is against random pairs, would accept them all.
    #[doc(hidden)]
    pub fn for_shortlist(self) -> MiningModel {
        MiningModel { is_for_shortlist: true, fingerprint: fingerprint(&self.fingerprint), ..self }
    }

    /// Writes `mining.model`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        STORED.save(&*self.contents, output, NAME)
    }

    /// Reads a file that [`MiningModel::save`] wrote, in this release or an earlier one, given the file or
    /// its folder.
    ///
    /// # Errors
    /// If it is something else, is damaged, or comes from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<MiningModel> {
        let path = path.as_ref();
        let path = if path.is_dir() { path.join(NAME) } else { path.into() };
        Ok(MiningModel::new(path.display().to_string(), STORED.load(&path, Contents::is_valid)?))
    }

    /// Its source and target languages.
    pub fn languages(&self) -> &Both<Language> {
        &self.contents.languages
    }

    /// The number of sentence pairs that it was trained on.
    pub fn training_pairs(&self) -> usize {
        self.contents.pairs
    }

    /// How text must be analysed for it: its languages, analysis, stop words and lemmas.
    pub fn pair_options(&self) -> PairOptions {
        let Contents { languages, analysis, stop_words, lemmas, .. } = &*self.contents;
        let mut options = PairOptions::of(Some(languages.clone()), *analysis);
        (options.stop_words, options.lemmas) = (stop_words.clone(), lemmas.clone());
        options.adaptations = Some(self.contents.adaptations.clone());
        options
    }

    /// The model for these languages: itself, or itself turned round.
    ///
    /// # Errors
    /// If they are other languages than its own.
    pub fn for_languages(&self, languages: Both<&Language>) -> Result<MiningModel> {
        let (own, wanted) = (self.languages().as_ref().map(Language::code), languages.map(Language::code));
        if own == wanted {
            return Ok(self.clone());
        }
        if own.swapped() == wanted {
            let turned = MiningModel::new(&self.name, Contents::clone(&self.contents).reversed());
            return Ok(if self.is_for_shortlist { turned.for_shortlist() } else { turned });
        }
        let (own, wanted) = (self.languages().as_ref().map(Language::name), languages.map(Language::name));
        Err(self.refusal(format!(
            "this model is for {} and {}, not {} and {}; check --lang, or make another with {}",
            own.source, own.target, wanted.source, wanted.target, STORED.made_by
        )))
    }

    /// Its cleaner, and whether that has the sides the other way round.
    pub(crate) fn cleaner(&self) -> (&Cleaner, bool) {
        (&self.contents.cleaner, self.contents.is_cleaner_reversed)
    }

    /// Its translation model.
    pub(super) fn counts(&self) -> &SavedStatistics {
        &self.contents.counts
    }

    /// The model for two corpora, if they suit it.
    pub(crate) fn for_corpora(&self, pair: &CorpusPair) -> Result<MiningModel> {
        let model = self.for_languages(Both::from_fn(|side| pair.language(side)))?;
        let (own, given) = (self.contents.analysis, pair.sides.source.analyzer.analysis());
        if own != given {
            return Err(self.refusal(format!("this model needs the {own} analysis, not the {given} one")));
        }
        if model.are_swapped(pair) {
            let Both { source, target } = model.languages();
            return Err(self.refusal(format!(
                "the corpora seem swapped: {} is in {} and {} in {}; give them in the other order, or --lang {target},{source}",
                pair.corpus(Side::Source).name,
                target.name(),
                pair.corpus(Side::Target).name,
                source.name(),
            )));
        }
        Ok(model)
    }

    /// Whether each corpus has far more words that only the model's other side has.
    fn are_swapped(&self, pair: &CorpusPair) -> bool {
        let known =
            self.contents.counts.words.as_ref().map(|words| words.spellings().collect::<HashSet<_>>());
        let only_in = |corpus: Side, side: Side| {
            let is_only_there =
                |text: &str| known[side].contains(text) && !known[side.other()].contains(text);
            pair.sides[corpus].vocabulary().forms.iter().filter(|form| is_only_there(&form.text)).count()
                as f32
        };
        Side::BOTH
            .iter()
            .all(|&side| only_in(side, side.other()) > SEARCH.swapped_ratio * only_in(side, side))
    }

    fn refusal(&self, problem: String) -> Error {
        Error::malformed(&self.name, problem)
    }
}
