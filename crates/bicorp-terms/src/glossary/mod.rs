//! `terms`: a field's terms, their translations and the evidence.
//!
//! `draft` chooses the terms, and `entry` makes each one's ranked list into its entry. `memory` ranks by word links.

mod draft;
mod entry;
mod memory;

use bicorp_base::{Both, Progress, Result};
use bicorp_index::{CorpusPair, Decision};
use bicorp_math::mean;
use bicorp_text::Language;
use serde::{Deserialize, Serialize};

use self::draft::Draft;
pub(crate) use self::entry::entry;
pub use self::memory::glossary_of_links;
use crate::extract::FieldTerm;
use crate::index::usage::Usage;
use crate::method::TermMethod;
use crate::options::TermOptions;
use crate::rank::rank;
use crate::ranker::{HeldOut, InducedTranslation};

/// Source terms and their translations.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glossary {
    /// The languages of the two corpora.
    pub languages: Both<Language>,
    /// How the translations were ranked.
    pub method: TermMethod,
    /// Whether they come from the word links of a translation memory instead.
    #[serde(default)]
    pub is_from_memory: bool,
    /// The precision on entries of the dictionary, from a method that learns from it. They are easier than most
    /// terms: [`Glossary::expected_precision`] is that of this list.
    pub held_out: Option<HeldOut>,
    /// In the order asked, or else most specific first.
    pub entries: Vec<GlossaryEntry>,
    /// Each corpus's own terms, most specific first, if none were asked for.
    pub field_terms: Option<Both<Vec<FieldTerm>>>,
    /// The user's decisions on terms that stand, for the next round of review.
    #[serde(default)]
    pub decisions: Vec<Decision>,
    /// The likely translations of the frequent source words, for a project to store.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub induced: Vec<InducedTranslation>,
}

impl Glossary {
    /// The share of the entries' first translations that can be expected to be right: their mean confidence. There
    /// is none if no term has a translation, or the method gives no confidence.
    pub fn expected_precision(&self) -> Option<f64> {
        let firsts = self.entries.iter().filter_map(|entry| entry.candidates.first());
        let confidences: Vec<f32> = firsts.map(|first| first.confidence).collect::<Option<_>>()?;
        (!confidences.is_empty()).then(|| mean(confidences.into_iter().map(f64::from)))
    }
}

/// One source term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GlossaryEntry {
    /// The term.
    pub source: Usage,
    /// Its translations, best first.
    pub candidates: Vec<Candidate>,
}

/// One translation of a term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The translation.
    pub target: Usage,
    /// The method's own score; higher is better.
    pub score: f32,
    /// The probability that it is the translation, from a method that gives one.
    pub confidence: Option<f32>,
    /// Whether it was accepted, listed or only proposed.
    pub standing: Standing,
}

impl Candidate {
    /// A translation under the name that it was accepted with.
    pub(crate) fn accepted(mut target: Usage, name: &str) -> Candidate {
        target.rename(name);
        Candidate { target, score: 1.0, confidence: Some(1.0), standing: Standing::Accepted }
    }
}

/// Where a translation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// A person accepted it.
    Accepted,
    /// The dictionary has it.
    Listed,
    /// Only the corpora support it.
    Proposed,
}

/// Translates the terms asked for, or else finds the corpora's terms and translates the source's. It mines
/// nothing: sentence pairs come from `options.mined` and `options.parallel`.
///
/// # Errors
/// If an option is out of range, the method needs something that the input lacks, or the decisions were made for
/// other languages.
pub fn glossary(pair: &CorpusPair, options: &TermOptions, progress: &dyn Progress) -> Result<Glossary> {
    let draft = Draft::new(pair, options, progress)?;
    let ranking = rank(options, &draft.problem, &draft.rankable(), draft.list_length(), progress)?;
    let glossary = draft.finish(ranking.lists, ranking.held_out.is_some(), |_| ());
    Ok(Glossary { held_out: ranking.held_out, induced: ranking.induced, ..glossary })
}
