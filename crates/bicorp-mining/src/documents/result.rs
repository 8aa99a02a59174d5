//! The document pairs as users see them.

use bicorp_base::Both;
use bicorp_index::{Dictionary, NearCopies};
use serde::{Deserialize, Serialize};

use super::AlignOptions;
use super::parameters::SIMILARITY;
use crate::cut::Cut;
use crate::groups::{Group, GroupCounts, GroupSizes, has_no_groups};
use crate::is_from_the_start;

/// Two documents that may tell the same story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DocumentPair {
    /// Their ids.
    pub ids: Both<String>,
    /// The probability that they do.
    pub score: f32,
    /// The cosine of their words, through the dictionary and what has been learnt.
    pub similarity: f32,
    /// The rarest names and numbers that both hold, as the source writes them.
    pub names: Vec<String>,
    /// Their sentences that translate each other, likeliest first.
    pub sentences: Vec<Both<String>>,
    /// The near-copies and the template of each.
    #[serde(default, skip_serializing_if = "has_no_groups")]
    pub groups: Both<Group>,
    /// The addition to a project that brought it, from 1; 0 if it was there from the start.
    #[serde(default, skip_serializing_if = "is_from_the_start")]
    pub added: u32,
}

impl DocumentPair {
    /// One with no evidence.
    #[doc(hidden)]
    pub fn new(ids: Both<String>, score: f32) -> DocumentPair {
        let (names, sentences, groups) = Default::default();
        DocumentPair { ids, score, similarity: 0.0, names, sentences, groups, added: 0 }
    }
}

/// The document pairs of two corpora. No document is in two.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DocumentAlignment {
    /// How many pairs are accepted, and how many of them are expected to be right.
    pub cut: Cut,
    /// How many documents of each side are in no accepted pair.
    pub unpaired: Both<usize>,
    /// How many documents of each side repeat each other.
    #[serde(default)]
    pub groups: Both<GroupCounts>,
    /// Likeliest first, on both sides of the cut.
    pub(crate) candidates: Vec<DocumentPair>,
    /// The word pairs that the documents taught, if the dictionary left much to learn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dictionary: Option<Dictionary>,
}

impl DocumentAlignment {
    #[doc(hidden)]
    pub fn cut(candidates: Vec<DocumentPair>, groups: &Both<NearCopies>, options: &AlignOptions) -> Self {
        let cut = Cut::new(&candidates.iter().map(|pair| pair.score).collect::<Vec<_>>(), options.precision);
        let unpaired = groups.as_ref().map(|groups| groups.copies.len() - cut.pairs);
        DocumentAlignment {
            cut,
            unpaired,
            groups: groups.as_ref().map(|groups| GroupSizes::new(groups).counts()),
            candidates,
            dictionary: None,
        }
    }

    /// The same with these pairs, likeliest first.
    #[doc(hidden)]
    pub fn with_candidates(self, candidates: Vec<DocumentPair>) -> Self {
        DocumentAlignment { candidates, ..self }
    }

    /// Signs that pairs were missed, each with its likely cause and what to try.
    pub fn warnings(&self) -> Vec<String> {
        let is_suspect = |pair: &&DocumentPair| pair.similarity >= SIMILARITY.convincing_cosine;
        // Pairs that a strict precision leaves out are not missed.
        let scores: Vec<f32> = self.candidates.iter().map(|pair| pair.score).collect();
        let accepted = Cut::new(&scores, None).pairs.max(self.pairs().len());
        let suspects = self.candidates[accepted..].iter().filter(is_suspect).count();
        let warning = format!(
            "{accepted} document pairs are accepted, but {suspects} others share most of their words; they are \
             probably too few, or too like other documents, to stand out: try --window if they have dates, or \
             --encoder. `align --precision 0` shows them all"
        );
        Vec::from_iter((suspects > 2 * accepted).then_some(warning))
    }

    /// The pairs accepted, likeliest first.
    pub fn pairs(&self) -> &[DocumentPair] {
        &self.candidates[..self.cut.pairs.min(self.candidates.len())]
    }

    /// The pairs that are each other's best and were not accepted, likeliest first.
    pub fn near_misses(&self) -> &[DocumentPair] {
        &self.candidates[self.pairs().len()..]
    }
}
