//! The result of `mine`.

use std::sync::Arc;

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusPair, Dictionary, Location};
use bicorp_text::Language;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::evidence::{Excerpt, MinedPair};
use super::last_round::LastRound;
use super::options::MineMethod;
use super::store::SentenceCounts;
use super::train::{Round, Stop};
use crate::cut::{Cut, check_precision};
use crate::groups::GroupCounts;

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
    /// How many of them repeat each other.
    #[serde(default)]
    pub groups: Both<GroupCounts>,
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
    /// What mines further documents, from the default method.
    #[serde(skip)]
    #[doc(hidden)]
    pub last_round: Option<Arc<LastRound>>,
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

    /// A result of these pairs, in the order given.
    #[doc(hidden)]
    pub fn of_pairs(
        mut summary: MiningSummary,
        accepted: Vec<MinedPair>,
        near_misses: Vec<MinedPair>,
        dictionary: Option<Dictionary>,
    ) -> Mining {
        summary.cut.pairs = accepted.len();
        let candidates = accepted.into_iter().chain(near_misses).collect();
        Mining { summary, candidates, dictionary, last_round: None }
    }

    /// Takes further candidates, of which the first are `accepted`. They are not sorted among the others.
    #[doc(hidden)]
    pub fn extend(&mut self, further: &[MinedPair], accepted: usize) {
        let cut = self.pairs().len();
        self.candidates.splice(cut..cut, further.iter().cloned());
        self.summary.cut.pairs = cut + accepted;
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
