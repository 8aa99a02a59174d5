//! One corpus as a single run of words, with the places of every lemma.

use std::ops::Range;

use bicorp_base::Side;
use bicorp_index::{Collection, CorpusPair, Foreign, Sentence};
use bicorp_text::{Segmentation, Token};
use rayon::prelude::*;

use crate::grammar::{Role, role};
use crate::lemmas::Lemmas;

/// Positions count the words of all documents, one after another.
pub(crate) struct Index<'a> {
    pub collection: &'a Collection,
    pub lemmas: Lemmas,
    /// What each lemma does in a noun phrase.
    pub roles: Vec<Role>,
    /// The form at each position. A sentence always follows a break.
    pub forms: Vec<Token>,
    /// The term at each position.
    pub terms: Vec<u32>,
    /// How often each term occurs, and all of them, outside sentences of the other language.
    pub term_counts: Vec<u32>,
    words: u32,
    pub sentences: Vec<Sentence>,
    /// The bytes of each word in its title or text.
    spans: Vec<Range<u32>>,
    /// The first position of each sentence and of each document, and the end of the last.
    sentence_starts: Vec<u32>,
    document_starts: Vec<u32>,
    positions: Vec<Vec<u32>>,
}

impl<'a> Index<'a> {
    /// Indexes a corpus. The words of `asked` get lemmas too, even those that it lacks.
    pub fn new(pair: &'a CorpusPair, side: Side, asked: &[&str]) -> Index<'a> {
        let collection = &pair.sides[side];
        let mut lemmas = Lemmas::new(pair, side, asked);
        let (mut forms, mut document_starts) = (Vec::with_capacity(collection.tokens.total()), vec![0]);
        for document in 0..collection.len() {
            forms.extend_from_slice(collection.tokens.forms(document));
            document_starts.push(forms.len() as u32);
        }
        let sentences = collection.sentences(Segmentation::Sentences);
        let start = |sentence: &Sentence| document_starts[sentence.document] + sentence.tokens.start as u32;
        let mut sentence_starts: Vec<u32> = sentences.iter().map(start).collect();
        for &start in &sentence_starts {
            forms[start as usize] = Token::new(forms[start as usize].id() as u32, true);
        }
        sentence_starts.push(forms.len() as u32);
        let positions = own_positions(&collection.foreign, &lemmas, &forms, &sentence_starts);
        let mut term_counts = vec![0; collection.vocabulary().terms.len()];
        let terms: Vec<u32> = (0..collection.len())
            .flat_map(|at| collection.tokens.terms(at))
            .map(|term| term.id() as u32)
            .collect();
        for (lemma, positions) in lemmas.all.iter_mut().zip(&positions) {
            lemma.count = positions.len() as u32;
            positions.iter().for_each(|&position| term_counts[terms[position as usize] as usize] += 1);
        }
        Index {
            terms,
            words: term_counts.iter().sum::<u32>().max(1),
            term_counts,
            roles: lemmas
                .all
                .par_iter()
                .map(|lemma| role(pair.language(side), &lemma.folded, lemma.is_stop))
                .collect(),
            spans: spans(collection),
            collection,
            lemmas,
            forms,
            sentences,
            sentence_starts,
            document_starts,
            positions,
        }
    }

    /// The number of running words.
    pub fn len(&self) -> usize {
        self.forms.len()
    }

    pub fn term_count(&self) -> usize {
        self.collection.vocabulary().terms.len()
    }

    /// The share of the corpus's words that a count is.
    pub fn share(&self, count: f32) -> f32 {
        count / self.words as f32
    }

    /// The share that each term has.
    pub fn term_shares(&self) -> Vec<f32> {
        self.term_counts.iter().map(|&count| self.share(count as f32)).collect()
    }

    #[inline]
    pub fn lemma_at(&self, position: usize) -> u32 {
        self.lemmas.of_form[self.forms[position].id()]
    }

    #[inline]
    pub fn role_at(&self, position: usize) -> Role {
        self.roles[self.lemma_at(position) as usize]
    }

    /// Whether there is a word here, with no punctuation between it and the one before.
    #[inline]
    pub fn runs_on(&self, position: usize) -> bool {
        self.forms.get(position).is_some_and(|form| !form.follows_break())
    }

    pub fn positions(&self, lemma: u32) -> &[u32] {
        &self.positions[lemma as usize]
    }

    pub fn span(&self, position: usize) -> Range<usize> {
        self.spans[position].start as usize..self.spans[position].end as usize
    }

    /// The number of the sentence that holds a position.
    pub fn sentence_at(&self, position: usize) -> usize {
        self.sentence_starts.partition_point(|&start| start as usize <= position).saturating_sub(1)
    }

    pub fn sentence_positions(&self, sentence: usize) -> Range<usize> {
        self.sentence_starts[sentence] as usize..self.sentence_starts[sentence + 1] as usize
    }

    /// The positions of the document that holds a position.
    pub fn document_around(&self, position: usize) -> Range<usize> {
        let next = self.document_starts.partition_point(|&start| start as usize <= position);
        self.document_starts[next - 1] as usize..self.document_starts[next] as usize
    }

    /// The lemma of each word of a text, if all have one.
    pub fn lemmas_in(&self, text: &str) -> Option<Vec<u32>> {
        let (analyzer, mut found) = (&self.collection.analyzer, Vec::new());
        analyzer.find_words(text, |word| found.push(self.lemmas.find(&analyzer.fold(&text[word]))));
        found.into_iter().collect()
    }
}

/// The positions of each lemma. Sentences of the other language are left out, or every word that they leave
/// untranslated would seem to translate itself.
fn own_positions(
    foreign: &Foreign,
    lemmas: &Lemmas,
    forms: &[Token],
    sentence_starts: &[u32],
) -> Vec<Vec<u32>> {
    let form = |position: u32| forms[position as usize].id();
    let mut positions: Vec<Vec<u32>> =
        lemmas.all.iter().map(|lemma| Vec::with_capacity(lemma.count as usize)).collect();
    for sentence in sentence_starts.windows(2).map(|ends| ends[0]..ends[1]) {
        if !foreign.has_passage(&forms[sentence.start as usize..sentence.end as usize]) {
            sentence.for_each(|position| positions[lemmas.of_form[form(position)] as usize].push(position));
        }
    }
    positions
}

fn spans(collection: &Collection) -> Vec<Range<u32>> {
    let of_document = |document: usize| {
        let mut spans = Vec::new();
        for text in [true, false].map(|is_title| collection.part(document, is_title)) {
            collection.analyzer.find_words(text, |word| spans.push(word.start as u32..word.end as u32));
        }
        spans
    };
    (0..collection.len()).into_par_iter().flat_map_iter(of_document).collect()
}
