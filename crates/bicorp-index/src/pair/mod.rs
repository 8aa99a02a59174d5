//! Two corpora and their dictionary, analysed once.
//!
//! [`CorpusPair::new`] indexes each corpus by its `options`, decides each dictionary's `orientation`, shows
//! its words to the analyzers, binds the entries to terms and `phrases` (`translations`), and collects `warnings`.
//! Afterwards only `vectors` and `rebinding` change a pair. `translation_matrix` derives a translation matrix from it,
//! `teacher` asks an encoder about its words within an `allowance`, `look_alikes` pairs them by spelling, and
//! `summary` and `coverage` describe it.

mod allowance;
mod coverage;
mod decisions;
mod look_alikes;
mod options;
mod orientation;
mod phrases;
mod rebinding;
mod summary;
mod teacher;
mod translation_matrix;
mod translations;
mod vectors;
mod warnings;

use std::sync::{Arc, OnceLock};

use bicorp_base::{Both, Error, Progress, Result, Side, fingerprint, fingerprint_of_options};
use bicorp_text::Language;

pub use self::coverage::{Coverage, WordCount};
use self::look_alikes::LookAlikes;
pub use self::options::PairOptions;
use self::orientation::orient;
pub use self::orientation::{DictionaryUse, Evidence};
pub use self::summary::{CorpusSummary, Inputs};
pub use self::teacher::ENCODER_WORDS;
pub use self::translations::Translations;
use self::warnings::warnings;
use crate::corpus::{CorpusIndex, ForeignText};
use crate::dictionary::{Dictionary, Entry};
use crate::records::{Corpus, Decision};

/// The value that every stage borrows: two analysed corpora and the translations between them.
/// Clones share the analysed text.
#[derive(Clone)]
pub struct CorpusPair {
    #[doc(hidden)]
    pub sides: Both<CorpusIndex>,
    #[doc(hidden)]
    pub translations: Both<Translations>,
    /// The entries whose words are all in the corpora, with their units.
    #[doc(hidden)]
    pub entries: Vec<(Both<u32>, Entry)>,
    /// The other entries that it was given, which further documents may need.
    #[doc(hidden)]
    pub unlinked: Vec<Entry>,
    /// How it was analysed.
    #[doc(hidden)]
    pub options: PairOptions,
    /// The translations that a termbase forbids, as rejections. They are not among the entries.
    #[doc(hidden)]
    pub deprecated: Vec<Decision>,
    /// The words that an encoder linked. They are among the entries.
    #[doc(hidden)]
    pub seeds: Option<Dictionary>,
    /// How many stages will ask an encoder about their doubts.
    encoding_stages: usize,
    dictionaries: Vec<DictionaryUse>,
    warnings: Vec<String>,
    look_alikes: Arc<OnceLock<LookAlikes>>,
    /// The fingerprint of the documents alone.
    #[doc(hidden)]
    pub origin: u128,
    /// The fingerprint of all that can change a result.
    #[doc(hidden)]
    pub fingerprint: u128,
}

impl CorpusPair {
    /// Analyses two corpora, and the dictionaries in the same way.
    ///
    /// # Errors
    /// If a corpus has no words, or a dictionary links none of them.
    pub fn new(
        corpora: Both<Corpus>,
        mut dictionaries: Vec<Dictionary>,
        options: &PairOptions,
        progress: &dyn Progress,
    ) -> Result<CorpusPair> {
        progress.begin("Analysing the text", 0);
        let (source, target) = rayon::join(
            || options.analyse(corpora.source, Side::Source),
            || options.analyse(corpora.target, Side::Target),
        );
        let mut sides = Both::new(source?, target?);
        let foreign = Both::in_parallel(|side| {
            ForeignText::new(&sides[side].tokens, &sides[side].analyzer, &sides[side.other()].analyzer)
        });
        (sides.source.text_mut().foreign, sides.target.text_mut().foreign) = (foreign.source, foreign.target);

        progress.begin("Looking up the words", 0);
        let mut deprecated = Vec::new();
        let uses =
            dictionaries.iter_mut().map(|dictionary| orient(dictionary, &sides, &mut deprecated)).collect();
        let entries: Vec<&Entry> = dictionaries.iter().flat_map(|dictionary| &dictionary.entries).collect();
        adapt_to_dictionary(&mut sides, &entries)?;
        let ((translations, linked), (warnings, origin, fingerprint)) = rayon::join(
            || Translations::bind(&entries, &sides),
            || {
                let origin = fingerprint(&sides.as_ref().map(CorpusIndex::documents));
                let all = fingerprint(&(origin, fingerprint_of_options(options), &entries, &deprecated));
                (warnings(&sides, options.languages.is_none(), &dictionaries), origin, all)
            },
        );
        let (entries, unlinked) =
            part_entries(&linked, dictionaries.into_iter().flat_map(|given| given.entries));
        let pair = CorpusPair {
            sides,
            translations,
            entries,
            unlinked,
            options: options.clone(),
            deprecated,
            seeds: None,
            encoding_stages: 1,
            dictionaries: uses,
            warnings,
            look_alikes: Arc::default(),
            origin,
            fingerprint,
        };
        if !pair.corpus(Side::Source).is_excerpt {
            pair.check_dictionaries(&linked)?;
        }
        Ok(pair)
    }

    /// Whether it has a dictionary, given or learnt.
    pub fn has_dictionary(&self) -> bool {
        !self.dictionaries.is_empty()
    }

    #[doc(hidden)]
    pub fn is_dictionary_learnt(&self) -> bool {
        self.translations.source.counts_every_term
    }

    /// Fails if a dictionary has no entry whose two units both occur.
    /// `linked` holds the units of every dictionary's entries, one dictionary after another.
    fn check_dictionaries(&self, mut linked: &[Option<Both<u32>>]) -> Result<()> {
        let occurrences = self.translations.as_ref().map(|side| side.counts.column_counts());
        let is_shard = !self.corpus(Side::Source).whole.is_empty();
        let occurs = |units: &Both<u32>| {
            is_shard || Side::BOTH.iter().all(|&side| occurrences[side][units[side] as usize] > 0)
        };
        for dictionary in &self.dictionaries {
            let (own, rest) = linked.split_at(dictionary.entries);
            linked = rest;
            if !own.iter().flatten().any(occurs) {
                return Err(Error::useless_dictionary(
                    dictionary.name.clone(),
                    self.language(Side::Source).name().to_owned(),
                    self.language(Side::Target).name().to_owned(),
                ));
            }
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn require_dictionary(&self) -> Result<()> {
        if self.has_dictionary() { Ok(()) } else { Err(Error::NoDictionary) }
    }

    /// One of the corpora.
    #[inline]
    pub fn corpus(&self, side: Side) -> &Corpus {
        &self.sides[side].corpus
    }

    /// A corpus's language, given or detected.
    #[inline]
    pub fn language(&self, side: Side) -> &Language {
        self.sides[side].analyzer.language()
    }

    /// The number of documents on each side.
    #[inline]
    pub fn sizes(&self) -> Both<usize> {
        self.sides.as_ref().map(CorpusIndex::len)
    }

    /// What the user should know of the inputs: unreadable records, repeated ids and wrong languages.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether a document has no word that another document or the dictionary has, so it is similar to none.
    #[doc(hidden)]
    pub fn is_isolated(&self, side: Side, document: usize) -> bool {
        let (index, links) = (&self.sides[side], &self.translations[side].links);
        let is_unique = |&term: &u32| {
            index.document_frequencies[term as usize] == 1 && links.row(term as usize).is_empty()
        };
        index.counts.row(document).columns.iter().all(is_unique)
    }

    /// A term or dictionary phrase as people would write it.
    #[doc(hidden)]
    pub fn display(&self, side: Side, unit: usize) -> String {
        self.translations[side].display(unit, &self.sides[side])
    }
}

/// Lets each analyzer learn which words there are, where that decides how a word is read.
fn adapt_to_dictionary(sides: &mut Both<CorpusIndex>, entries: &[&Entry]) -> Result<()> {
    let adapt = |own: &mut CorpusIndex, other: &CorpusIndex, side: Side| {
        let pairs = entries.iter().map(|entry| (&*entry.words[side], &*entry.words[side.other()]));
        let is_stop = |text: &str| other.analyzer.words(text).iter().all(|word| word.is_stop);
        let own = own.text_mut();
        if own.analyzer.adapt_to_dictionary(pairs, is_stop) { own.reduce_again() } else { Ok(()) }
    };
    adapt(&mut sides.source, &sides.target, Side::Source)?;
    adapt(&mut sides.target, &sides.source, Side::Target)
}

/// The entries that are `linked`, with their units, and the others.
fn part_entries(
    linked: &[Option<Both<u32>>],
    all: impl IntoIterator<Item = Entry>,
) -> (Vec<(Both<u32>, Entry)>, Vec<Entry>) {
    let links = linked.iter().flatten().count();
    let (mut entries, mut unlinked) = (Vec::with_capacity(links), Vec::with_capacity(linked.len() - links));
    for (units, entry) in linked.iter().zip(all) {
        match *units {
            Some(units) => entries.push((units, entry)),
            None => unlinked.push(entry),
        }
    }
    (entries, unlinked)
}
