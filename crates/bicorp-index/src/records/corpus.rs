//! Documents as the user gave them, and as analysed once for every later stage.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::annotation::Annotation;
use bicorp_base::{Progress, Result};
use bicorp_math::Matrix;
use bicorp_text::{Encoder, Language};

use super::skipped::Skipped;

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
}

/// The documents of one language.
#[derive(Clone, Debug)]
pub struct Corpus {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub documents: Vec<Document>,
    #[doc(hidden)]
    pub skipped: Vec<Skipped>,
    /// The new ids of documents whose id was taken.
    #[doc(hidden)]
    pub renamed: Vec<String>,
    /// If it is a shard, the spellings of the whole corpus with their counts.
    #[doc(hidden)]
    pub whole: Vec<(String, u32)>,
}

impl Corpus {
    /// A corpus that messages call `name`. A repeated id gets a suffix (`a`, `a#2`), so nothing is lost.
    pub fn new(name: impl Into<String>, mut documents: Vec<Document>) -> Corpus {
        let mut taken: HashSet<String> = documents.iter().map(|document| document.id.clone()).collect();
        let mut uses: HashMap<String, usize> = HashMap::default();
        let mut renamed = Vec::new();
        if taken.len() < documents.len() {
            for document in &mut documents {
                let (id, uses) = (document.id.clone(), uses.entry(document.id.clone()).or_default());
                *uses += 1;
                if *uses > 1 {
                    while !taken.insert(format!("{id}#{uses}")) {
                        *uses += 1;
                    }
                    document.id = format!("{id}#{uses}");
                    renamed.push(document.id.clone());
                }
            }
        }
        Corpus { name: name.into(), documents, skipped: Vec::new(), renamed, whole: Vec::new() }
    }

    /// A corpus of bare texts, numbered from 1.
    pub fn from_texts(name: impl Into<String>, texts: impl IntoIterator<Item = impl Into<String>>) -> Corpus {
        Corpus::new(
            name,
            (1..).zip(texts).map(|(id, text): (usize, _)| Document::new(id.to_string(), text)).collect(),
        )
    }

    /// This corpus with the documents of an outside pool after its own.
    pub fn followed_by(self, pool: Corpus) -> Corpus {
        let mut joined = Corpus::new(self.name, self.documents.into_iter().chain(pool.documents).collect());
        let skipped = pool.skipped.into_iter().map(|mut record| {
            record.place = format!("{} of {}", record.place, pool.name);
            record
        });
        joined.skipped = self.skipped.into_iter().chain(skipped).collect();
        joined.renamed = [self.renamed, pool.renamed, joined.renamed].concat();
        joined
    }

    /// What messages call it: for a file, the path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its documents, in input order.
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// The records that could not be read.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// A vector for each document, from its title and as much of its text as the encoder reads.
    ///
    /// # Errors
    /// The encoder's.
    pub fn encode(&self, encoder: &dyn Encoder, progress: &dyn Progress) -> Result<Matrix> {
        let join = |Document { title, text, .. }: &Document| format!("{title}\n{text}");
        let texts: Vec<String> = self.documents.iter().map(join).collect();
        encoder.encode(&texts.iter().map(|text| text.trim()).collect::<Vec<_>>(), progress)
    }

    #[doc(hidden)]
    pub fn detect_language(&self) -> Language {
        Language::detect(&self.texts())
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        self.documents.iter().map(|document| document.text.as_str()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_ids_become_unique() {
        let corpus = Corpus::new("c", ["a", "a", "a#2", "a"].map(|id| Document::new(id, "")).into());
        let ids: Vec<&str> = corpus.documents().iter().map(|document| document.id.as_str()).collect();
        assert_eq!(ids, ["a", "a#3", "a#2", "a#4"]);
    }
}
