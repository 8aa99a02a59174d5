//! A corpus as the user gave it.

use bicorp_base::{Progress, Result};
use bicorp_math::Matrix;
use bicorp_text::{Analyzer, Encoder, Language};
use foldhash::{HashMap, HashSet};

use super::annotation::Annotation;
use super::document::Document;
use super::skipped::Skipped;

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
    /// Whether it is a small share of a corpus, which a sound dictionary may have no word of.
    #[doc(hidden)]
    pub is_excerpt: bool,
    /// If it is a sample that stands for a whole corpus, the spellings of that with their counts.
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
        Corpus {
            name: name.into(),
            documents,
            skipped: Vec::new(),
            renamed,
            is_excerpt: false,
            whole: Vec::new(),
        }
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
    #[inline]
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
