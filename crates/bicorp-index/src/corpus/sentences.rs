//! A corpus as sentences, each with its place and its tokens.

use std::ops::Range;

use bicorp_text::{Segmentation, Token};
use rayon::prelude::*;

use super::collection::Collection;

/// One sentence of a [`Collection`], which gives its text and tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub document: usize,
    /// Whether it is in the document's title rather than its text.
    pub in_title: bool,
    /// Its bytes in that title or text.
    pub span: Range<usize>,
    /// Its words among the document's tokens; never empty.
    pub tokens: Range<usize>,
}

impl Collection {
    /// Every sentence that holds a word, in order, a document's title before its text.
    pub fn sentences(&self, segmentation: Segmentation) -> Vec<Sentence> {
        (0..self.len()).into_par_iter().flat_map_iter(|at| self.sentences_of(at, segmentation)).collect()
    }

    fn sentences_of(&self, document: usize, segmentation: Segmentation) -> Vec<Sentence> {
        let segmentation =
            if self.documents()[document].is_parsed() { Segmentation::Lines } else { segmentation };
        let mut sentences = Vec::new();
        let mut first_token = 0;
        for in_title in [true, false] {
            let text = self.part(document, in_title);
            let mut starts = Vec::new();
            self.analyzer.find_words(text, |word| starts.push(word.start));
            let token_at = |byte: usize| first_token + starts.partition_point(|&start| start < byte);
            for span in self.analyzer.sentences(text, segmentation) {
                let tokens = token_at(span.start)..token_at(span.end);
                if !tokens.is_empty() {
                    sentences.push(Sentence { document, in_title, span, tokens });
                }
            }
            first_token += starts.len();
        }
        sentences
    }

    /// The title or the text of a document.
    pub fn part(&self, document: usize, is_title: bool) -> &str {
        let document = &self.documents()[document];
        if is_title { &document.title } else { &document.text }
    }

    pub fn sentence_text(&self, sentence: &Sentence) -> &str {
        &self.part(sentence.document, sentence.in_title)[sentence.span.clone()]
    }

    /// A sentence's tokens, by form.
    pub fn sentence_forms(&self, sentence: &Sentence) -> &[Token] {
        &self.tokens.forms(sentence.document)[sentence.tokens.clone()]
    }

    /// A sentence's tokens, by term.
    pub fn sentence_terms(&self, sentence: &Sentence) -> impl ExactSizeIterator<Item = Token> + Clone {
        let forms = &self.vocabulary().forms;
        self.sentence_forms(sentence).iter().map(|token| token.with_id(forms[token.id()].term))
    }
}

#[cfg(test)]
mod tests {
    use bicorp_text::{Analysis, Analyzer};

    use super::*;
    use crate::records::{Corpus, Document};

    #[test]
    fn sentences_keep_their_documents_and_words() {
        let titled = Document { title: "Été sec".into(), ..Document::new("a", "L'eau manque. Il pleut !") };
        let corpus = Corpus::new("c", vec![titled, Document::new("b", "…"), Document::new("c", "Fin")]);
        let french =
            Collection::new(corpus, Analyzer::new("fr".parse().unwrap(), Analysis::Standard)).unwrap();
        let describe = |sentence: &Sentence| {
            let forms = french.sentence_forms(sentence).iter();
            let words: Vec<&str> = forms.map(|token| &*french.vocabulary().forms[token.id()].text).collect();
            format!("{} {} = {}", sentence.document, french.sentence_text(sentence), words.join("|"))
        };
        assert_eq!(
            french.sentences(Segmentation::Sentences).iter().map(describe).collect::<Vec<_>>(),
            [
                "0 Été sec = Été|sec",
                "0 L'eau manque. = L'|eau|manque",
                "0 Il pleut ! = Il|pleut",
                "2 Fin = Fin"
            ]
        );
    }
}
