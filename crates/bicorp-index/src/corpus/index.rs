//! One corpus after analysis: its tokens, bags of terms, sentences and postings, each found once.
//!
//! Documents, sentences, positions, forms and terms are all numbered in the order that they are first read. So
//! further documents only append to each array, and a stored index keeps its numbers.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use bicorp_base::{Error, Result};
use bicorp_math::{Matrix, SparseRows, kept};
use bicorp_text::{Adaptation, Analyzer, Segmentation, StopUsage, Token, Tokens, Vocabulary};
use foldhash::HashMap;

use super::foreign::ForeignText;
use super::near_copies::NearCopies;
use super::postings::Postings;
use super::sentences::{Sentence, Sentences};
use crate::records::{Corpus, Document};

/// An analysed corpus, which holds at least one content word. Clones share the text and its analysis.
#[derive(Clone)]
pub struct CorpusIndex {
    text: Arc<AnalysedText>,
    /// Each document's embedding, if the user gave any, at length 1.
    pub vectors: Option<Matrix>,
}

/// The part of an index that stays as it is once its pair is made. An index dereferences to it.
pub struct AnalysedText {
    pub corpus: Corpus,
    pub analyzer: Analyzer,
    /// Each document's title and text.
    pub tokens: Tokens,
    /// Document × term: how often each content word occurs. Stop words are left out.
    pub counts: SparseRows,
    /// How many documents hold each term; 0 for stop words.
    pub document_frequencies: Vec<u32>,
    /// Its text in the other language, once it is in a pair.
    pub foreign: ForeignText,
    /// These are found at first use, since comparing and clustering need none of them.
    sentences: OnceLock<Sentences>,
    lines: OnceLock<Sentences>,
    stop_usage: OnceLock<StopUsage>,
    postings: OnceLock<Postings>,
}

impl Deref for CorpusIndex {
    type Target = AnalysedText;

    #[inline]
    fn deref(&self) -> &AnalysedText {
        &self.text
    }
}

impl AnalysedText {
    /// Reduces its words anew, after its analyzer has learnt more. Forms and positions keep their numbers.
    pub(crate) fn reduce_again(&mut self) -> Result<()> {
        self.tokens.reduce_again(&self.analyzer);
        self.counts = count_terms(&self.tokens, &self.corpus)?;
        self.document_frequencies = self.counts.column_counts();
        Ok(())
    }
}

impl CorpusIndex {
    pub fn new(corpus: Corpus, analyzer: Analyzer) -> Result<CorpusIndex> {
        let lemmas = corpus.lemmas(&analyzer);
        let (mut analyzer, documents) = (analyzer.with_lemmas(lemmas), &corpus.documents);
        let parts = |at: usize| [&*documents[at].title, &*documents[at].text];
        let mut tokens = Tokens::within(&corpus.whole, &analyzer, documents.len(), parts);
        if analyzer.adapt_to_corpus(tokens.vocabulary.forms.iter().map(|form| (&*form.text, form.count))) {
            tokens.reduce_again(&analyzer);
        }
        let counts = count_terms(&tokens, &corpus)?;
        let document_frequencies = counts.column_counts();
        let text = AnalysedText {
            corpus,
            analyzer,
            tokens,
            counts,
            document_frequencies,
            foreign: ForeignText::default(),
            sentences: OnceLock::new(),
            lines: OnceLock::new(),
            stop_usage: OnceLock::new(),
            postings: OnceLock::new(),
        };
        Ok(CorpusIndex { text: Arc::new(text), vectors: None })
    }

    /// For the making of its pair, before which there are no clones.
    pub(crate) fn text_mut(&mut self) -> &mut AnalysedText {
        Arc::get_mut(&mut self.text).expect("an index is not cloned before its pair is made")
    }

    /// What a model must keep, to read new text as this corpus was read.
    pub fn adaptation(&self) -> Adaptation {
        self.analyzer.adaptation(self.vocabulary().forms.iter().map(|form| &*form.text))
    }

    /// The number of documents, which is never 0.
    #[allow(clippy::len_without_is_empty)]
    #[inline]
    pub fn len(&self) -> usize {
        self.corpus.documents.len()
    }

    #[inline]
    pub fn documents(&self) -> &[Document] {
        &self.corpus.documents
    }

    #[inline]
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.tokens.vocabulary
    }

    pub fn sentences(&self, segmentation: Segmentation) -> &Sentences {
        let cell = if segmentation == Segmentation::Lines { &self.lines } else { &self.sentences };
        // Split outside the cell: a thread that waits for parallel work may take up a task that asks for it too.
        cell.get().unwrap_or_else(|| {
            let usage = (segmentation != Segmentation::Lines).then(|| self.stop_usage());
            let sentences = Sentences::new(self.documents(), &self.tokens, &self.analyzer, usage);
            cell.get_or_init(|| sentences)
        })
    }

    fn stop_usage(&self) -> &StopUsage {
        self.stop_usage.get_or_init(|| StopUsage::learn(&self.corpus.texts(), &self.analyzer))
    }

    /// The sentences of another text, cut as the corpus's own are.
    pub fn split(&self, text: &str) -> Vec<Range<usize>> {
        self.analyzer.sentences_by(text, self.stop_usage())
    }

    /// The groups of some sentences, by their positions in that list.
    pub fn sentence_copies(&self, sentences: &[Sentence]) -> NearCopies {
        let forms = |at: usize| self.sentence_forms(&sentences[at]);
        NearCopies::new(sentences.len(), forms, self.analyzer.language(), self.vocabulary())
    }

    pub fn document_copies(&self) -> NearCopies {
        let forms = |document: usize| self.tokens.forms(document);
        NearCopies::new(self.len(), forms, self.analyzer.language(), self.vocabulary())
    }

    pub fn postings(&self) -> &Postings {
        self.postings.get_or_init(|| Postings::new(&self.tokens))
    }

    /// The title or the text of a document.
    #[inline]
    pub fn part(&self, document: usize, is_title: bool) -> &str {
        let document = &self.documents()[document];
        if is_title { &document.title } else { &document.text }
    }

    #[inline]
    pub fn sentence_text(&self, sentence: &Sentence) -> &str {
        &self.part(sentence.document, sentence.in_title)[sentence.span.clone()]
    }

    /// A sentence's tokens, by form.
    #[inline]
    pub fn sentence_forms(&self, sentence: &Sentence) -> &[Token] {
        &self.tokens.all()[sentence.tokens.clone()]
    }

    /// A sentence's tokens, by term.
    #[inline]
    pub fn sentence_terms(&self, sentence: &Sentence) -> impl ExactSizeIterator<Item = Token> + Clone {
        let forms = &self.vocabulary().forms;
        self.sentence_forms(sentence).iter().map(|token| token.with_id(forms[token.id()].term))
    }

    /// Each run of sentences that consists of exactly these forms, in reading order.
    pub fn occurrences<'a>(
        &'a self,
        forms: &'a [usize],
        segmentation: Segmentation,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let (starts, sentences) =
            (self.postings().of_phrase(forms, self.tokens.all()), self.sentences(segmentation));
        starts.filter_map(move |start| sentences.spanning_exactly(start..start + forms.len()))
    }

    /// For each given text, the first run of sentences that has the same words.
    pub fn find_texts<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
        segmentation: Segmentation,
    ) -> Vec<Option<Range<usize>>> {
        let ids: HashMap<&str, usize> =
            self.vocabulary().forms.iter().map(|form| &*form.text).zip(0..).collect();
        let find = |text: &str| {
            let mut forms = Vec::new();
            self.analyzer.find_words(text, |word| forms.push(ids.get(&text[word]).copied()));
            self.occurrences(&forms.into_iter().collect::<Option<Vec<_>>>()?, segmentation).next()
        };
        texts.into_iter().map(find).collect()
    }

    /// Whether a term is a content word, and not a stop word of the other language either.
    #[inline]
    pub fn is_own_content_word(&self, term: usize) -> bool {
        let vocabulary = self.vocabulary();
        vocabulary.is_content_word(term) && !self.foreign.has_form(vocabulary.terms[term].form as usize)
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

/// Document × content word. Fails if there is none.
fn count_terms(tokens: &Tokens, corpus: &Corpus) -> Result<SparseRows> {
    let Vocabulary { forms, terms, .. } = &tokens.vocabulary;
    if terms.iter().all(|term| term.is_stop) {
        return Err(Error::empty_corpus(corpus.name.clone()));
    }
    let content: Vec<(u32, bool)> =
        forms.iter().map(|form| (form.term, !terms[form.term as usize].is_stop)).collect();
    Ok(SparseRows::build(corpus.documents.len(), terms.len(), |document, counts| {
        let words = kept(tokens.forms(document).iter().map(|token| content[token.id()]));
        words.into_iter().for_each(|term| counts.add(term, 1.0));
    }))
}

#[cfg(test)]
mod tests {
    use bicorp_text::{Analysis, Analyzer};

    use super::*;
    use crate::corpus::Location;
    use crate::records::{Corpus, Document};

    #[test]
    fn sentences_keep_their_documents_and_words() {
        let titled = Document { title: "Été sec".into(), ..Document::new("a", "L'eau manque. Il pleut !") };
        let corpus = Corpus::new("c", vec![titled, Document::new("b", "…"), Document::new("c", "Fin")]);
        let french =
            CorpusIndex::new(corpus, Analyzer::new("fr".parse().unwrap(), Analysis::Standard)).unwrap();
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

    #[test]
    fn places_and_texts_lead_to_the_same_sentences() {
        let texts = ["Éole blows. Rain falls. Snow too.", "Rain falls hard. Rain falls! Snow too."];
        let analyzer = Analyzer::new("en".parse().unwrap(), Analysis::Standard);
        let index = CorpusIndex::new(Corpus::from_texts("weather", texts), analyzer).unwrap();
        let sentences = index.sentences(Segmentation::Sentences);
        let over =
            |document, characters| sentences.overlapping(&Location { document, in_title: false, characters });
        assert_eq!([over(0, 12..33), over(0, 14..15), over(1, 0..16)], [1..3, 1..2, 3..4]);

        let rain: Vec<usize> = index.sentence_forms(&sentences[1]).iter().map(|token| token.id()).collect();
        assert_eq!(index.occurrences(&rain, Segmentation::Sentences).collect::<Vec<_>>(), [1..2, 4..5]);
        let asked = ["Rain falls. Snow too.", "Rain", "Snow too. Rain falls hard.", "Hail", ""];
        assert_eq!(index.find_texts(asked, Segmentation::Sentences), [Some(1..3), None, None, None, None]);
    }
}
