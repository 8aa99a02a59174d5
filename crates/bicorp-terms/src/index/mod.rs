//! A corpus indexed by lemma, on top of its [`CorpusIndex`].
//!
//! | File | Job |
//! |---|---|
//! | `lemmas.rs`, `spellings.rs` | Group word forms into lemmas, |
//! | `inflection.rs`, `paradigms/`, `joining.rs` | by learnt suffixes, a table of the language, and the analyzer |
//! | `roles.rs` | The role of each word in a noun phrase, without a tagger |
//! | `expressions.rs` | Words and phrases, and their occurrences |
//! | `abbreviations.rs` | The abbreviations that the text defines |
//! | `syntax.rs` | Tags and dependencies, where the input has them |
//! | `usage.rs`, `variants.rs` | An expression's variants and example |
//! | `citation_form.rs`, `agreement.rs` | A phrase's dictionary form |

pub(crate) mod abbreviations;
mod agreement;
mod citation_form;
pub(crate) mod expressions;
mod inflection;
mod joining;
mod lemmas;
mod paradigms;
pub(crate) mod parameters;
pub(crate) mod roles;
mod spellings;
pub(crate) mod syntax;
pub(crate) mod usage;
mod variants;

use std::ops::Range;

use bicorp_base::Side;
use bicorp_index::{CorpusIndex, CorpusPair, Sentences};
use bicorp_text::{Segmentation, Token};
use foldhash::HashSet;
use rayon::prelude::*;

use self::abbreviations::Abbreviations;
use self::lemmas::Lemmas;
use self::roles::Role;
use self::spellings::Headword;

/// A position numbers a token among those of all documents.
pub(crate) struct LemmaIndex<'a> {
    pub corpus_index: &'a CorpusIndex,
    pub lemmas: Lemmas,
    /// The role of each lemma.
    pub roles: Vec<Role>,
    /// The form at each position. A sentence always follows a break.
    pub forms: Vec<Token>,
    /// Whether a hyphen ties the word at each position to the one before.
    pub follows_hyphen: Vec<bool>,
    /// The term of the lemma at each position.
    pub terms: Vec<u32>,
    /// The frequency of each term, and their total, outside sentences of the other language.
    pub term_counts: Vec<u32>,
    total_count: u32,
    pub sentences: &'a Sentences,
    /// The bytes of each word in its title or text.
    spans: Vec<Range<u32>>,
    positions: Vec<Vec<u32>>,
    abbreviations: Abbreviations,
    /// The phrases of the dictionary, folded.
    phrase_headwords: HashSet<String>,
    is_annotated: bool,
}

impl<'a> LemmaIndex<'a> {
    /// Indexes a corpus. The words of `asked` get lemmas too, even those that it lacks.
    pub fn new(
        pair: &'a CorpusPair,
        side: Side,
        asked: &[&str],
        segmentation: Segmentation,
    ) -> LemmaIndex<'a> {
        let corpus_index = &pair.sides[side];
        let (mut words, mut phrase_headwords) = (Vec::new(), HashSet::default());
        for (units, entry) in &pair.entries {
            if (units[side] as usize) < corpus_index.vocabulary().terms.len() {
                words.push(Headword { text: &entry.words[side], translation: units[side.other()] });
            } else {
                phrase_headwords.insert(corpus_index.analyzer.fold(&entry.words[side]));
            }
        }
        LemmaIndex {
            phrase_headwords,
            ..LemmaIndex::with_headwords(corpus_index, &words, asked, segmentation)
        }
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
        let ((mut lemmas, roles), (sentences, (spans, follows_hyphen))) = rayon::join(
            || Lemmas::new(corpus_index, headwords, asked),
            || (corpus_index.sentences(segmentation), spans(corpus_index)),
        );
        let mut forms = corpus_index.tokens.all().to_vec();
        for start in sentences.iter().map(|sentence| sentence.tokens.start) {
            forms[start] = Token::new(forms[start].id() as u32, true);
        }
        let positions = lemma_postings(corpus_index, sentences, &lemmas);
        // A stemmer parts `список` from `списка`, and a lemma joins them.
        let own_terms = corpus_index.vocabulary().forms.iter().map(|form| form.term);
        let term_of_form: Vec<u32> =
            own_terms.zip(&lemmas.of_form).map(|(own, &lemma)| lemmas[lemma].term.unwrap_or(own)).collect();
        let terms: Vec<u32> = forms.iter().map(|form| term_of_form[form.id()]).collect();
        let mut term_counts = vec![0; corpus_index.vocabulary().terms.len()];
        for (lemma, positions) in lemmas.all.iter_mut().zip(&positions) {
            lemma.count = positions.len() as u32;
            positions.first().inspect(|&&first| term_counts[terms[first as usize] as usize] += lemma.count);
        }
        let index = LemmaIndex {
            terms,
            total_count: term_counts.iter().sum::<u32>().max(1),
            term_counts,
            roles,
            spans,
            follows_hyphen,
            corpus_index,
            lemmas,
            forms,
            sentences,
            positions,
            abbreviations: Abbreviations::default(),
            phrase_headwords: HashSet::default(),
            is_annotated: corpus_index.documents().iter().any(|document| !document.annotations.is_empty()),
        };
        LemmaIndex { abbreviations: Abbreviations::new(&index), ..index }
    }

    /// The number of tokens.
    pub fn len(&self) -> usize {
        self.forms.len()
    }

    pub fn vocabulary_size(&self) -> usize {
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
    let mut counts = vec![0; lemmas.all.len()];
    let forms = index.vocabulary().forms.iter().zip(&lemmas.of_form);
    forms.for_each(|(form, &lemma)| counts[lemma as usize] += form.count as usize);
    let mut positions: Vec<Vec<u32>> = counts.into_iter().map(Vec::with_capacity).collect();
    for sentence in sentences.iter() {
        let forms = index.sentence_forms(sentence);
        if !index.foreign.has_passage(forms) {
            for (position, form) in sentence.tokens.clone().zip(forms) {
                positions[lemmas.of_form[form.id()] as usize].push(position as u32);
            }
        }
    }
    positions
}

/// The bytes of each word, and whether it follows a hyphen.
fn spans(corpus_index: &CorpusIndex) -> (Vec<Range<u32>>, Vec<bool>) {
    let of_document = |document: usize| {
        let mut spans = Vec::with_capacity(corpus_index.tokens.forms(document).len());
        for text in [true, false].map(|is_title| corpus_index.part(document, is_title)) {
            let mut end = None;
            corpus_index.analyzer.find_words(text, |word| {
                let follows_hyphen =
                    end.replace(word.end).is_some_and(|end| is_hyphen(&text[end..word.start]));
                spans.push((word.start as u32..word.end as u32, follows_hyphen));
            });
        }
        spans
    };
    let documents: Vec<_> = (0..corpus_index.len()).into_par_iter().map(of_document).collect();
    let total = corpus_index.tokens.total();
    let mut all = (Vec::with_capacity(total), Vec::with_capacity(total));
    documents.into_iter().for_each(|spans| all.extend(spans));
    all
}

#[inline]
fn is_hyphen(gap: &str) -> bool {
    matches!(gap, "-" | "‐" | "‑")
}
