//! A document as the user gave it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::annotation::Annotation;

/// One text of a corpus.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize)]
#[non_exhaustive]
pub struct Document {
    /// Its name in results, unique in its corpus.
    pub id: String,
    /// Its class, where known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Its title, which is analysed with the text; empty if it has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Its body.
    pub text: String,
    /// Any other fields, such as a genre or a date, by their names in lower case.
    #[serde(flatten)]
    pub metadata: BTreeMap<String, String>,
    /// The words of its text in order, if it is tagged or parsed.
    #[serde(skip)]
    #[doc(hidden)]
    pub annotations: Vec<Annotation>,
}

/// The characters of an untitled document that stand in for its title.
const HEADLINE_CHARACTERS: usize = 100;

impl Document {
    /// A document with no title, label or metadata.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Document {
        Document { id: id.into(), text: text.into(), ..Document::default() }
    }

    /// The same document under another id.
    #[doc(hidden)]
    pub fn with_id(self, id: impl Into<String>) -> Document {
        Document { id: id.into(), ..self }
    }

    /// The same document with a label, or with none.
    #[doc(hidden)]
    pub fn with_label(self, label: Option<String>) -> Document {
        Document { label, ..self }
    }

    /// The same document with a label.
    pub fn labelled(self, label: impl Into<String>) -> Document {
        Document { label: Some(label.into()), ..self }
    }

    /// The title, or else the beginning of the text.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        let text = if self.title.trim().is_empty() { &self.text } else { &self.title };
        let line = text.trim().lines().next().unwrap_or_default();
        match line.char_indices().nth(HEADLINE_CHARACTERS) {
            Some((cut, _)) => {
                format!("{}…", line[..cut].rsplit_once(' ').map_or(&line[..cut], |(whole, _)| whole))
            }
            None => line.to_owned(),
        }
    }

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
