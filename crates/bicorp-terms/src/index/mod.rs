//! A corpus indexed by lemma, on top of its [`CorpusIndex`].
//!
//! | File | Job |
//! |---|---|
//! | `lemmas.rs`, `inflection.rs` | Group word forms into lemmas |
//! | `grammar.rs` | The role of each word in a noun phrase, without a tagger |
//! | `expressions.rs` | Words and phrases, and their occurrences |
//! | `abbreviations.rs` | The abbreviations that the text defines |
//! | `syntax.rs` | Tags and dependencies, where the input has them |
//! | `usage.rs` | An expression's dictionary form, variants and example |

pub(crate) mod abbreviations;
pub(crate) mod expressions;
pub(crate) mod grammar;
mod inflection;
mod joining;
mod lemmas;
pub(crate) mod parameters;
pub(crate) mod syntax;
pub(crate) mod usage;

use std::ops::Range;

use bicorp_base::Side;
use bicorp_index::{CorpusIndex, CorpusPair, Sentences};
use bicorp_text::{Segmentation, Token};
use rayon::prelude::*;

use self::abbreviations::Abbreviations;
use self::grammar::{Role, role};
use self::lemmas::{Headword, Lemmas};

/// A position numbers a token among those of all documents.
pub(crate) struct LemmaIndex<'a> {
    pub corpus_index: &'a CorpusIndex,
    pub lemmas: Lemmas,
    /// The role of each lemma.
    pub roles: Vec<Role>,
    /// The form at each position. A sentence always follows a break.
    pub forms: Vec<Token>,
    /// The term at each position.
    pub terms: Vec<u32>,
    /// The frequency of each term, and their total, outside sentences of the other language.
    pub term_counts: Vec<u32>,
    total_count: u32,
    pub sentences: &'a Sentences,
    /// The bytes of each word in its title or text.
    spans: Vec<Range<u32>>,
    positions: Vec<Vec<u32>>,
    abbreviations: Abbreviations,
}

impl<'a> LemmaIndex<'a> {
    /// Indexes a corpus. The words of `asked` get lemmas too, even those that it lacks.
    pub fn new(
        pair: &'a CorpusPair,
        side: Side,
        asked: &[&str],
        segmentation: Segmentation,
    ) -> LemmaIndex<'a> {
        let term_count = pair.sides[side].vocabulary().terms.len();
        let single = pair.entries.iter().filter(|(units, _)| (units[side] as usize) < term_count);
        let headwords: Vec<Headword> = single
            .map(|(units, entry)| Headword { text: &entry.words[side], translation: units[side.other()] })
            .collect();
        LemmaIndex::with_headwords(&pair.sides[side], &headwords, asked, segmentation)
    }

    /// The same for a corpus alone, with no dictionary.
    pub fn of_corpus(
        corpus_index: &'a CorpusIndex,
        asked: &[&str],
        segmentation: Segmentation,
    ) -> LemmaIndex<'a> {
        LemmaIndex::with_headwords(corpus_index, &[], asked, segmentation)
    }

    fn with_headwords(
        corpus_index: &'a CorpusIndex,
        headwords: &[Headword],
        asked: &[&str],
        segmentation: Segmentation,
    ) -> LemmaIndex<'a> {
        let mut lemmas = Lemmas::new(corpus_index, headwords, asked);
        let (mut forms, sentences) =
            (corpus_index.tokens.all().to_vec(), corpus_index.sentences(segmentation));
        for start in sentences.iter().map(|sentence| sentence.tokens.start) {
            forms[start] = Token::new(forms[start].id() as u32, true);
        }
        let positions = lemma_postings(corpus_index, sentences, &lemmas);
        let mut term_counts = vec![0; corpus_index.vocabulary().terms.len()];
        let terms: Vec<u32> = (0..corpus_index.len())
            .flat_map(|at| corpus_index.tokens.terms(at))
            .map(|term| term.id() as u32)
            .collect();
        for (lemma, positions) in lemmas.all.iter_mut().zip(&positions) {
            lemma.count = positions.len() as u32;
            positions.iter().for_each(|&position| term_counts[terms[position as usize] as usize] += 1);
        }
        let index = LemmaIndex {
            terms,
            total_count: term_counts.iter().sum::<u32>().max(1),
            term_counts,
            roles: lemmas
                .all
                .par_iter()
                .map(|lemma| role(corpus_index.analyzer.language(), &lemma.folded, lemma.is_stop))
                .collect(),
            spans: spans(corpus_index),
            corpus_index,
            lemmas,
            forms,
            sentences,
            positions,
            abbreviations: Abbreviations::default(),
        };
        LemmaIndex { abbreviations: Abbreviations::new(&index), ..index }
    }

    /// The number of tokens.
    pub fn len(&self) -> usize {
        self.forms.len()
    }

    pub fn term_count(&self) -> usize {
        self.corpus_index.vocabulary().terms.len()
    }

    /// A count over the corpus's number of tokens.
    pub fn relative_frequency(&self, count: f32) -> f32 {
        count / self.total_count as f32
    }

    /// The relative frequency of each term.
    pub fn term_frequencies(&self) -> Vec<f32> {
        self.term_counts.iter().map(|&count| self.relative_frequency(count as f32)).collect()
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
    pub fn continues(&self, position: usize) -> bool {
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
        self.sentences.at(position)
    }

    pub fn sentence_positions(&self, sentence: usize) -> Range<usize> {
        self.sentences[sentence].tokens.clone()
    }

    /// The positions of the document that holds a position.
    pub fn document_around(&self, position: usize) -> Range<usize> {
        let starts = self.corpus_index.tokens.starts();
        let next = starts.partition_point(|&start| start <= position);
        starts[next - 1]..starts[next]
    }

    /// The lemma of each word of a text, if all have one.
    pub fn lemmas_in(&self, text: &str) -> Option<Vec<u32>> {
        let (analyzer, mut found) = (&self.corpus_index.analyzer, Vec::new());
        analyzer.find_words(text, |word| found.push(self.lemmas.find(&analyzer.fold(&text[word]))));
        found.into_iter().collect()
    }
}

/// The positions of each lemma. Sentences of the other language are left out, or every word that they leave
/// untranslated would seem to translate itself.
fn lemma_postings(index: &CorpusIndex, sentences: &Sentences, lemmas: &Lemmas) -> Vec<Vec<u32>> {
    let mut is_foreign = vec![false; index.tokens.total()];
    for sentence in
        sentences.iter().filter(|sentence| index.foreign.has_passage(index.sentence_forms(sentence)))
    {
        is_foreign[sentence.tokens.clone()].fill(true);
    }
    let mut positions: Vec<Vec<u32>> = vec![Vec::new(); lemmas.all.len()];
    for form in 0..index.vocabulary().forms.len() {
        let native = index.postings().of(form).iter().filter(|&&position| !is_foreign[position as usize]);
        positions[lemmas.of_form[form] as usize].extend(native);
    }
    positions.par_iter_mut().for_each(|positions| positions.sort());
    positions
}

fn spans(corpus_index: &CorpusIndex) -> Vec<Range<u32>> {
    let of_document = |document: usize| {
        let mut spans = Vec::new();
        for text in [true, false].map(|is_title| corpus_index.part(document, is_title)) {
            corpus_index.analyzer.find_words(text, |word| spans.push(word.start as u32..word.end as u32));
        }
        spans
    };
    (0..corpus_index.len()).into_par_iter().flat_map_iter(of_document).collect()
}
