//! What a tagger or a parser says of a document's words.

use std::ops::Range;

use bicorp_text::Analyzer;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::corpus::{Corpus, Document};

/// A word's class, as coarse as every tag set can tell it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum PartOfSpeech {
    /// A common noun.
    Noun,
    /// A name.
    ProperNoun,
    /// A verb. Auxiliaries are [`PartOfSpeech::Other`] where the tag set marks them.
    Verb,
    /// An adjective.
    Adjective,
    /// An adverb.
    Adverb,
    /// Any other word, or punctuation.
    Other,
}

/// One word or punctuation mark of a tagged or parsed text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Annotation {
    /// Its bytes in the document's text. The words of a contraction, such as `du`, have the same.
    pub span: Range<usize>,
    /// Its dictionary form.
    pub lemma: Option<Box<str>>,
    /// Its class.
    pub part_of_speech: Option<PartOfSpeech>,
    /// The number from 0, among the document's annotations, of the word that it depends on.
    pub head: Option<usize>,
    /// How it depends on that word, as Universal Dependencies names it, such as `nsubj:pass`.
    pub relation: Option<Box<str>>,
}

impl Annotation {
    /// The relation without its subtype; empty if there is none.
    #[doc(hidden)]
    pub fn main_relation(&self) -> &str {
        self.relation.as_deref().and_then(|relation| relation.split(':').next()).unwrap_or_default()
    }
}

impl Document {
    /// The number of the first annotation that covers a byte of the text.
    #[doc(hidden)]
    pub fn annotation_at(&self, byte: usize) -> Option<usize> {
        let at = self.annotations.partition_point(|word| word.span.end <= byte);
        self.annotations.get(at).filter(|word| word.span.start <= byte).map(|_| at)
    }

    /// Whether it has dependency trees. Then each line of its text is a sentence.
    #[doc(hidden)]
    pub fn is_parsed(&self) -> bool {
        self.annotations.iter().any(|word| word.relation.is_some())
    }
}

impl Corpus {
    /// Whether any word has a part of speech.
    #[doc(hidden)]
    pub fn is_tagged(&self) -> bool {
        self.documents
            .iter()
            .flat_map(|document| &document.annotations)
            .any(|word| word.part_of_speech.is_some())
    }

    /// The lemma that each folded spelling most often has. Contractions have none.
    pub(crate) fn lemmas(&self, analyzer: &Analyzer) -> HashMap<String, String> {
        let mut counts: HashMap<(String, &str), u32> = HashMap::default();
        for document in &self.documents {
            for token in document.annotations.chunk_by(|one, next| one.span == next.span) {
                if let [Annotation { span, lemma: Some(lemma), .. }] = token
                    && let Some(spelling) = document.text.get(span.clone())
                {
                    *counts.entry((analyzer.fold(spelling), lemma)).or_default() += 1;
                }
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&((_, lemma), count)| (count, lemma));
        counts.into_iter().map(|((spelling, lemma), _)| (spelling, lemma.to_owned())).collect()
    }
}
