//! The result: every sentence of both sides in a row.

use bicorp_base::{Both, Side};
use bicorp_text::Language;
use serde::{Deserialize, Serialize};

/// Sentences that translate each other, or one that has no counterpart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AlignedRow {
    /// The id of each side's document; empty where the side is.
    pub ids: Both<String>,
    /// The numbers of its sentences in their texts, from 0. Where each line is a sentence, blank lines count too.
    pub sentences: Both<Vec<usize>>,
    /// Those sentences, on one line.
    pub texts: Both<String>,
    /// The probability that exactly these belong together, or that this one has no counterpart.
    pub score: f32,
    /// Whether the score is so low that a person should look at it.
    pub is_doubtful: bool,
}

impl AlignedRow {
    /// Whether it has both sides.
    pub fn is_paired(&self) -> bool {
        !self.texts.source.is_empty() && !self.texts.target.is_empty()
    }
}

/// A text and its translation, or many, side by side.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BitextAlignment {
    /// In the texts' order. Target documents that have no partner come last.
    pub rows: Vec<AlignedRow>,
    /// What the rows add up to.
    pub summary: BitextSummary,
}

/// The counts of an alignment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BitextSummary {
    /// The two languages.
    pub languages: Both<Language>,
    /// Whether each side was taken as one text, so that no documents were paired.
    pub is_one_text: bool,
    /// The ids of the documents that were paired.
    pub documents: Vec<Both<String>>,
    /// The ids of those that found no partner.
    pub unpaired_documents: Both<Vec<String>>,
    /// Each side's sentences.
    pub sentences: Both<usize>,
    /// Those of them that have no counterpart.
    pub unpaired: Both<usize>,
    /// The rows that have both sides.
    pub pairs: usize,
    /// The mean of their scores: the share that is expected to be right.
    pub precision: f32,
    /// The rows that are marked as doubtful.
    pub doubtful: usize,
}

impl BitextAlignment {
    /// What the user should know: documents with no partner, and texts that do not seem to be translations.
    pub fn warnings(&self) -> Vec<String> {
        const LISTED: usize = 5;
        let BitextSummary { languages, unpaired_documents, sentences, unpaired, .. } = &self.summary;
        let mut warnings = Vec::new();
        for side in Side::BOTH.into_iter().filter(|&side| !unpaired_documents[side].is_empty()) {
            let (ids, language) = (&unpaired_documents[side], languages[side].name());
            let more =
                if ids.len() > LISTED { format!(" and {} more", ids.len() - LISTED) } else { String::new() };
            warnings.push(format!(
                "{language} documents with no partner: {}{more}",
                ids[..ids.len().min(LISTED)].join(", ")
            ));
        }
        if Side::BOTH.iter().all(|&side| 2 * unpaired[side] > sentences[side]) {
            warnings.push(
                "most sentences have no counterpart; if the texts are not translations in the same order, use `mine`".into(),
            );
        }
        warnings
    }
}
