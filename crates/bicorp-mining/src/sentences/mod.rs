//! `mine`: its options, its steps and its result.

mod align;
mod baselines;
mod evidence;
mod features;
mod induced_lexicon;
mod matching;
mod model;
mod reranker;
mod retrieve;
mod save;
mod score;
mod shards;
mod store;
mod stored;
mod train;

use std::sync::Arc;

use bicorp_base::{Both, Error, Progress, Result, Side, check_fraction};
use bicorp_index::{Bitext, CorpusPair, Dictionary, Location};
use bicorp_math::spread;
use bicorp_text::{Encoder, Language, Segmentation};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::align::{Bead, beads};
use self::baselines::{fung_cheung, munteanu};
use self::model::{Model, seeds};
use self::reranker::revise;
use self::store::{OwnedPassage, Pool, Status, borrowed, essence, is_copy, open, read_pair, screen};
use self::train::{History, MOST_LESSONS, Miner};
use crate::cut::Cut;
pub use evidence::{Excerpt, MinedPair};
pub use score::{ScoreOptions, ScoredPair, Scoring, Verdict, score_pairs};
pub use shards::{Block, Census, Found, Link, Place, Standing, Survey, Teaching, Words, best, gather};
pub use store::SentenceCounts;
pub use stored::read_mining;
pub use train::{Round, Stop};

/// Besides every pair that is at all likely, so many of the next best are kept as near misses.
const LIKELY: f32 = 0.01;
const FURTHER_NEAR_MISSES: usize = 500;

/// How to tell translations from other pairs.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum MineMethod {
    /// A classifier and a lexicon that train themselves, round by round.
    #[default]
    Bootstrap,
    /// Munteanu, Fraser and Marcu (2004): a word-overlap filter, then a maximum-entropy classifier.
    Munteanu,
    /// Fung and Cheung (2004): cosines of documents and sentences, through a lexicon that grows.
    FungCheung,
}

/// How to mine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MineOptions {
    /// How to tell translations from other pairs.
    pub method: MineMethod,
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
    /// Keep as much as possible at this expected precision. When absent, the cut has the best expected F1.
    pub precision: Option<f32>,
    /// Parallel text to learn from, besides what is mined.
    pub training: Option<Bitext>,
    /// Texts in either language, such as a test set, whose lines and sentences must not be in the result.
    pub excluded: Vec<String>,
    /// Decides the pairs that words leave in doubt. Without one, the documents' vectors do, if there are any.
    pub encoder: Option<Arc<dyn Encoder>>,
}

impl MineOptions {
    /// The default options, with this segmentation.
    #[doc(hidden)]
    pub fn segmented(segmentation: Segmentation) -> MineOptions {
        MineOptions { segmentation, ..MineOptions::default() }
    }

    /// Checks the options.
    ///
    /// # Errors
    /// If the precision is not between 0 and 1.
    pub fn validate(&self) -> Result<()> {
        check_precision(self.precision)
    }
}

pub(crate) fn check_precision(precision: Option<f32>) -> Result<()> {
    precision.map_or(Ok(()), |precision| check_fraction("the precision", precision))
}

/// What each step of mining left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MiningSummary {
    /// The method used.
    pub method: MineMethod,
    /// The languages of the corpora.
    pub languages: Both<Language>,
    /// Their sentences.
    pub sentences: Both<SentenceCounts>,
    /// The rounds that were kept.
    #[doc(hidden)]
    pub rounds: Vec<Round>,
    /// Why they ended.
    #[doc(hidden)]
    pub stop: Stop,
    /// The pairs that an encoder or the user's vectors weighed too.
    #[serde(default)]
    #[doc(hidden)]
    pub weighed_by_vectors: usize,
    /// The pairs accepted.
    pub cut: Cut,
}

/// The translations that two corpora hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mining {
    /// What each step left.
    pub summary: MiningSummary,
    /// Likeliest first, on both sides of the cut.
    pub(crate) candidates: Vec<MinedPair>,
    /// The word pairs learnt, by a method that learns any.
    pub dictionary: Option<Dictionary>,
}

impl Mining {
    /// The pairs accepted, likeliest first.
    pub fn pairs(&self) -> &[MinedPair] {
        &self.candidates[..self.summary.cut.pairs.min(self.candidates.len())]
    }

    /// The best of the pairs that were not accepted, likeliest first.
    pub fn near_misses(&self) -> &[MinedPair] {
        &self.candidates[self.pairs().len()..]
    }

    /// Where each candidate lies in the corpora, unless they lack one of its documents. The accepted come first.
    #[doc(hidden)]
    pub fn locations(&self, pair: &CorpusPair) -> Vec<Option<Both<Location>>> {
        let numbers = pair.sides.as_ref().map(|side| -> HashMap<&str, usize> {
            side.documents().iter().map(|document| &*document.id).zip(0..).collect()
        });
        let locate = |mined: &MinedPair, side: Side| {
            let Excerpt { id, in_title, span, .. } = &mined.sides[side];
            Some(Location {
                document: *numbers[side].get(&**id)?,
                in_title: *in_title,
                characters: span.clone(),
            })
        };
        let both = |mined| Some(Both::new(locate(mined, Side::Source)?, locate(mined, Side::Target)?));
        self.candidates.iter().map(both).collect()
    }

    /// Moves the cut to an expected precision, or to the best expected F1.
    ///
    /// # Errors
    /// If the precision is not between 0 and 1.
    pub fn cut(&mut self, precision: Option<f32>) -> Result<()> {
        check_precision(precision)?;
        self.summary.cut =
            Cut::new(&self.candidates.iter().map(|pair| pair.score).collect::<Vec<_>>(), precision);
        Ok(())
    }
}

/// Finds the sentences that translate each other, with the pair's dictionaries or with none.
///
/// # Errors
/// If an option is out of range, the training text is in other languages, or the encoder fails.
pub fn mine(pair: &CorpusPair, options: &MineOptions, progress: &dyn Progress) -> Result<Mining> {
    options.validate()?;
    progress.begin("Finding the sentences", 0);
    let pools = Pool::both(pair, options.segmentation);
    let statuses = screen(&pools, &options.excluded);
    let open = statuses.as_ref().map(|statuses| open(statuses));
    let training =
        options.training.as_ref().map_or(Ok(Vec::new()), |bitext| known_pairs(pair, &pools, bitext))?;
    let known = borrowed(&training);
    let seeds = seeds(pair, &pools);
    let miner = Miner { pools: &pools, seeds: &seeds, open: &open, known: &known };
    let (Mined { beads, history: (rounds, stop), learnt }, model) = match options.method {
        MineMethod::Bootstrap => bootstrap(&miner, progress),
        MineMethod::Munteanu => (munteanu(pair, &miner, progress), Model::new(&pools, &seeds, &known)),
        MineMethod::FungCheung => (fung_cheung(pair, &miner, progress), Model::new(&pools, &seeds, &known)),
    };
    let mut beads = worth_keeping(&pools, &statuses, beads);
    let weighed_by_vectors = revise(&pools, &mut beads, options.encoder.as_deref(), progress)?;
    let candidates = described(&model, &beads);
    let summary = MiningSummary {
        method: options.method,
        languages: Both::from_fn(|side| pair.language(side).clone()),
        sentences: statuses.as_ref().map(|statuses| SentenceCounts::of(statuses)),
        rounds,
        stop,
        weighed_by_vectors,
        cut: Cut::default(),
    };
    let dictionary = learnt.map(|learnt| induced_lexicon::dictionary(pair, &learnt));
    let mut mining = Mining { summary, candidates, dictionary };
    mining.cut(options.precision).map(|()| mining)
}

/// What a method gives.
pub(super) struct Mined {
    /// Likeliest first.
    pub beads: Vec<Bead>,
    pub history: History,
    /// The terms that it has learnt to link, with weights, if it learns from the corpora.
    pub learnt: Option<Vec<(Both<u32>, f32)>>,
}

fn bootstrap<'a>(miner: &Miner<'a>, progress: &dyn Progress) -> (Mined, Model<'a>) {
    let (outcome, history) = miner.run(progress);
    progress.begin("Aligning passages", 0);
    (Mined { beads: beads(&outcome), history, learnt: Some(outcome.model.learnt.clone()) }, outcome.model)
}

/// The user's parallel text in the words of the corpora, turned round if its languages say so.
fn known_pairs(pair: &CorpusPair, pools: &Both<Pool>, bitext: &Bitext) -> Result<Vec<Both<OwnedPassage>>> {
    let (stated, actual) = (bitext.languages(), Both::from_fn(|side| pair.language(side).code()));
    let agreements = |turn: fn(Side) -> Side| {
        Side::BOTH.iter().filter(|&&side| stated[turn(side)].code() == actual[side]).count()
    };
    let is_reversed = agreements(Side::other) > agreements(|side| side);
    let known = Side::BOTH.iter().filter(|&&side| *pair.language(side) != Language::unknown()).count();
    if bitext.languages.is_some() && agreements(Side::other).max(agreements(|side| side)) < known {
        let ([from, to], [source, target]) =
            (Side::BOTH.map(|side| stated[side].name()), Side::BOTH.map(|side| pair.language(side).name()));
        let problem =
            format!("it is in {from} and {to}, and the corpora in {source} and {target}; check --lang");
        return Err(Error::malformed(&bitext.name, problem));
    }
    let read = |texts: &Both<&str>| read_pair(pools, if is_reversed { texts.swapped() } else { *texts });
    let texts: Vec<Both<&str>> =
        bitext.pairs().iter().map(|pair| pair.texts.as_ref().map(String::as_str)).collect();
    Ok(spread(&texts, MOST_LESSONS).par_iter().filter_map(read).collect())
}

pub(super) fn described(model: &Model, beads: &[Bead]) -> Vec<MinedPair> {
    let describe =
        |linker: &mut _, bead: &Bead| MinedPair::new(model.pools, &bead.sentences, bead.probability, linker);
    beads.par_iter().map_init(|| model.linker(), describe).collect()
}

/// How many of some probabilities, which descend, belong to pairs that are kept as candidates.
pub(super) fn count_kept(probabilities: impl Iterator<Item = f32>) -> usize {
    probabilities.take_while(|&probability| probability >= LIKELY).count() + FURTHER_NEAR_MISSES
}

/// Dropped sentences help to align their neighbours, so some beads hold them, or repeat another bead.
pub(super) fn worth_keeping(
    pools: &Both<Pool>,
    statuses: &Both<Vec<Status>>,
    mut beads: Vec<Bead>,
) -> Vec<Bead> {
    beads.truncate(count_kept(beads.iter().map(|bead| bead.probability)));
    let mut seen = HashSet::default();
    beads.retain(|Bead { sentences, .. }| {
        let is_allowed = Side::BOTH.iter().all(|&side| {
            let statuses = &statuses[side][sentences[side].clone()];
            !statuses.contains(&Status::Excluded)
                && statuses.iter().any(|status| matches!(status, Status::Open | Status::Duplicate))
        });
        let texts = Both::from_fn(|side| {
            sentences[side].clone().map(|at| pools[side].text(at)).collect::<Vec<_>>().join(" ")
        });
        let texts = texts.as_ref().map(String::as_str);
        is_allowed
            && !is_copy(pools.as_ref().map(|pool| pool.collection), texts)
            && seen.insert(texts.map(essence))
    });
    beads
}
