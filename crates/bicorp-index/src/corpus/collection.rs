//! One corpus after analysis: its tokens, and its documents as bags of terms.

use bicorp_base::{Error, Result};
use bicorp_math::{Matrix, SparseRows};
use bicorp_text::{Analyzer, Tokens, Vocabulary};

use super::foreign::Foreign;
use crate::records::{Corpus, Document};

pub struct Collection {
    pub corpus: Corpus,
    pub analyzer: Analyzer,
    /// Each document's title and text.
    pub tokens: Tokens,
    /// Document × term: how often each content word occurs. Stop words are left out.
    pub counts: SparseRows,
    /// How many documents hold each term; 0 for stop words.
    pub document_frequencies: Vec<u32>,
    /// Each document's vector from outside, at length 1.
    pub vectors: Option<Matrix>,
    /// What it has of the other language, once it is in a pair.
    pub foreign: Foreign,
}

impl Collection {
    pub fn new(corpus: Corpus, analyzer: Analyzer) -> Result<Collection> {
        let lemmas = corpus.lemmas(&analyzer);
        let (analyzer, documents) = (analyzer.with_lemmas(lemmas), &corpus.documents);
        let parts = |at: usize| [&*documents[at].title, &*documents[at].text];
        let tokens = Tokens::within(&corpus.whole, &analyzer, documents.len(), parts);
        let Vocabulary { forms, terms, .. } = &tokens.vocabulary;
        if terms.iter().all(|term| term.is_stop) {
            return Err(Error::empty_corpus(corpus.name));
        }
        let content: Vec<_> =
            forms.iter().map(|form| (!terms[form.term as usize].is_stop).then_some(form.term)).collect();
        let counts = SparseRows::build(documents.len(), terms.len(), |document, counts| {
            tokens
                .forms(document)
                .iter()
                .filter_map(|token| content[token.id()])
                .for_each(|term| counts.add(term, 1.0));
        });
        let document_frequencies = counts.column_counts();
        Ok(Collection {
            corpus,
            analyzer,
            tokens,
            counts,
            document_frequencies,
            vectors: None,
            foreign: Foreign::default(),
        })
    }

    pub fn len(&self) -> usize {
        self.corpus.documents.len()
    }

    pub fn documents(&self) -> &[Document] {
        &self.corpus.documents
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.tokens.vocabulary
    }

    /// Whether a term is worth showing, and no stop word of text in the other language either.
    pub fn is_own_word(&self, term: usize) -> bool {
        let vocabulary = self.vocabulary();
        vocabulary.is_telling(term) && !self.foreign.has_form(vocabulary.terms[term].form as usize)
    }

    /// ln(N / df) of each term; 0 for stop words.
    pub fn idf(&self) -> Vec<f32> {
        let idf =
            |&count: &u32| if count == 0 { 0.0 } else { (self.len() as f64 / f64::from(count)).ln() as f32 };
        self.document_frequencies.iter().map(idf).collect()
    }

    /// Each document's tf × idf vector, at length 1.
    pub fn tf_idf(&self) -> SparseRows {
        let idf = self.idf();
        let mut vectors = self.counts.clone();
        vectors.update_rows(|_, terms, counts| {
            terms.iter().zip(counts).for_each(|(&term, count)| *count *= idf[term as usize])
        });
        vectors.normalized()
    }
}
