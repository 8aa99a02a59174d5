//! Two corpora and their dictionary, analysed once and then frozen.

mod bridge;
mod coverage;
mod orientation;
mod phrases;
mod translations;
mod warnings;

use bicorp_base::{Both, Error, Progress, Result, Side, fingerprint, fingerprint_of_options};
use bicorp_math::Matrix;
use bicorp_text::{Analysis, Analyzer, Language};
use serde::Serialize;

use self::orientation::orient;
use self::warnings::warnings;
use crate::corpus::{CorpusIndex, Foreign};
use crate::dictionary::{Dictionary, Entry};
use crate::records::Corpus;
pub use coverage::{Coverage, WordCount};
pub use orientation::{DictionaryUse, Evidence};
pub use translations::Translations;

/// How to analyse a pair of corpora.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PairOptions {
    /// The languages; detected when absent.
    pub languages: Option<Both<Language>>,
    /// How text becomes terms.
    pub analysis: Analysis,
    /// Stop words to use in place of the language's own list.
    pub stop_words: Both<Option<Vec<String>>>,
    /// Pairs of a word and its lemma, which is stemmed in its place.
    pub lemmas: Both<Vec<(String, String)>>,
}

impl PairOptions {
    /// The default options, but for these two.
    #[doc(hidden)]
    pub fn of(languages: Option<Both<Language>>, analysis: Analysis) -> PairOptions {
        PairOptions { languages, analysis, ..PairOptions::default() }
    }

    #[doc(hidden)]
    pub fn analyse(&self, corpus: Corpus, side: Side) -> Result<CorpusIndex> {
        let given = self.languages.as_ref().map(|languages| languages[side].clone());
        let language = given.unwrap_or_else(|| corpus.detect_language());
        let analyzer =
            Analyzer::new(language, self.analysis).with_stop_words(self.stop_words[side].as_deref());
        CorpusIndex::new(corpus, analyzer.with_lemma_table(&self.lemmas[side]))
    }
}

/// The value that every stage borrows: two analysed corpora and the translations between them.
pub struct CorpusPair {
    #[doc(hidden)]
    pub sides: Both<CorpusIndex>,
    #[doc(hidden)]
    pub translations: Both<Translations>,
    /// The entries whose words are all in the corpora, with their units.
    #[doc(hidden)]
    pub entries: Vec<(Both<u32>, Entry)>,
    dictionaries: Vec<DictionaryUse>,
    warnings: Vec<String>,
    /// Of the documents alone.
    #[doc(hidden)]
    pub origin: u128,
    /// Of all that can change a result.
    #[doc(hidden)]
    pub fingerprint: u128,
}

/// What was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inputs {
    /// The two corpora.
    #[serde(flatten)]
    pub corpora: Both<CorpusSummary>,
    /// The dictionaries, in the order given.
    pub dictionaries: Vec<DictionaryUse>,
}

/// The size of one corpus, and how much of it the dictionary covers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CorpusSummary {
    /// Its name or path.
    pub name: String,
    /// Its language, given or detected.
    pub language: Language,
    /// That language in English.
    pub language_name: String,
    /// The documents read.
    pub documents: usize,
    /// The records that could not be read.
    pub skipped: usize,
    /// Its running words, stop words included.
    pub words: usize,
    /// The dictionary's coverage.
    pub coverage: Coverage,
    /// The share of its text that is in the other corpus's language, from a sample; 0 if next to none is.
    pub foreign: f64,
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
        let foreign = Both::in_parallel(|side| Foreign::new(&sides[side], &sides[side.other()]));
        (sides.source.foreign, sides.target.foreign) = (foreign.source, foreign.target);

        progress.begin("Looking up the words", 0);
        let uses = dictionaries.iter_mut().map(|dictionary| orient(dictionary, &sides)).collect();
        let entries: Vec<&Entry> = dictionaries.iter().flat_map(|dictionary| &dictionary.entries).collect();
        let ((translations, linked), (warnings, origin, fingerprint)) = rayon::join(
            || Translations::bind(&entries, &sides),
            || {
                let origin = fingerprint(&sides.as_ref().map(CorpusIndex::documents));
                let all = fingerprint(&(origin, fingerprint_of_options(options), &entries));
                (warnings(&sides, &dictionaries), origin, all)
            },
        );
        let entries = dictionaries.into_iter().flat_map(|dictionary| dictionary.entries);
        let entries = linked_entries(&linked, entries);
        let pair =
            CorpusPair { sides, translations, entries, dictionaries: uses, warnings, origin, fingerprint };
        pair.refuse_useless(&linked)?;
        Ok(pair)
    }

    /// Gives each document a vector from a multilingual model, in input order. They become the native
    /// similarity of Marteau and Ke's methods, and further evidence for the default ones.
    ///
    /// # Errors
    /// If a side has more or fewer rows than documents, or the sides differ in width.
    pub fn set_vectors(&mut self, vectors: Both<Matrix>) -> Result<()> {
        let unfit = |problem| Err(Error::unfit_vectors(problem));
        for side in Side::BOTH {
            let (name, documents, rows) =
                (self.corpus(side).name(), self.sizes()[side], vectors[side].height());
            if rows != documents {
                return unfit(format!("{name} has {documents} documents and {rows} vectors"));
            }
        }
        let Both { source, target } = vectors.as_ref().map(Matrix::width);
        if source != target {
            return unfit(format!(
                "the vectors have {source} dimensions on one side and {target} on the other"
            ));
        }
        let bits = |row: &[f32]| fingerprint(&row.iter().map(|value| value.to_bits()).collect::<Vec<_>>());
        let rows: Vec<u128> = vectors.source.rows().chain(vectors.target.rows()).map(bits).collect();
        self.fingerprint = fingerprint(&(self.fingerprint, rows));
        (self.sides.source.vectors, self.sides.target.vectors) =
            (Some(vectors.source.normalized()), Some(vectors.target.normalized()));
        Ok(())
    }

    /// Takes a dictionary that was learnt from these corpora, in place of none.
    ///
    /// All its words occur in them, so by the usual rule they would be perfectly comparable. Instead every
    /// word counts, and one that it lacks counts as untranslated.
    #[doc(hidden)]
    pub fn adopt(&mut self, learnt: Dictionary) {
        let entries: Vec<&Entry> = learnt.entries.iter().collect();
        let (mut translations, linked) = Translations::bind(&entries, &self.sides);
        Side::BOTH.into_iter().for_each(|side| translations[side].count_every_term(&self.sides[side]));
        self.fingerprint = fingerprint(&(self.fingerprint, &entries));
        self.dictionaries = vec![DictionaryUse::learnt(&learnt)];
        (self.translations, self.entries) = (translations, linked_entries(&linked, learnt.entries));
    }

    /// Drops the entries whose source side has the stems of one of these texts, and counts them.
    #[doc(hidden)]
    pub fn hide(&mut self, texts: &[String]) -> usize {
        let analyzer = &self.sides.source.analyzer;
        let stems = |text: &str| analyzer.words(text).into_iter().map(|word| word.term).collect::<Vec<_>>();
        let hidden: foldhash::HashSet<_> = texts.iter().map(|text| stems(text)).collect();
        let all = self.entries.iter().map(|(_, entry)| entry);
        let kept: Vec<&Entry> = all.filter(|entry| !hidden.contains(&stems(&entry.words.source))).collect();
        let count = self.entries.len() - kept.len();
        if count > 0 {
            let (translations, linked) = Translations::bind(&kept, &self.sides);
            self.fingerprint = fingerprint(&(self.fingerprint, texts));
            (self.translations, self.entries) =
                (translations, linked_entries(&linked, kept.into_iter().cloned()));
        }
        count
    }

    /// Whether it has a dictionary, given or learnt.
    pub fn has_dictionary(&self) -> bool {
        !self.dictionaries.is_empty()
    }

    #[doc(hidden)]
    pub fn is_dictionary_learnt(&self) -> bool {
        self.translations.source.counts_every_term
    }

    /// `linked` holds the units of every dictionary's entries, one dictionary after another.
    fn refuse_useless(&self, mut linked: &[Option<Both<u32>>]) -> Result<()> {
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
    pub fn corpus(&self, side: Side) -> &Corpus {
        &self.sides[side].corpus
    }

    /// A corpus's language, given or detected.
    pub fn language(&self, side: Side) -> &Language {
        self.sides[side].analyzer.language()
    }

    /// The number of documents on each side.
    pub fn sizes(&self) -> Both<usize> {
        self.sides.as_ref().map(CorpusIndex::len)
    }

    /// What the user should know of the inputs: unreadable records, repeated ids and wrong languages.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What was read, and how much of it the dictionary covers.
    pub fn inputs(&self) -> Inputs {
        let corpora = Both::in_parallel(|side| CorpusSummary {
            name: self.corpus(side).name.clone(),
            language: self.language(side).clone(),
            language_name: self.language(side).name().to_owned(),
            documents: self.sides[side].len(),
            skipped: self.corpus(side).skipped.len(),
            words: self.sides[side].tokens.total(),
            coverage: Coverage::new(&self.sides[side], &self.translations[side]),
            foreign: self.sides[side].foreign.share,
        });
        Inputs { corpora, dictionaries: self.dictionaries.clone() }
    }

    /// Whether a document has no word that another document or the dictionary has, so nothing can place it.
    #[doc(hidden)]
    pub fn is_isolated(&self, side: Side, document: usize) -> bool {
        let (collection, links) = (&self.sides[side], &self.translations[side].links);
        let is_own = |&term: &u32| {
            collection.document_frequencies[term as usize] == 1 && links.row(term as usize).is_empty()
        };
        collection.counts.row(document).columns.iter().all(is_own)
    }

    /// A term or dictionary phrase as people would write it.
    #[doc(hidden)]
    pub fn display(&self, side: Side, unit: usize) -> String {
        self.translations[side].display(unit, &self.sides[side])
    }
}

fn linked_entries(
    linked: &[Option<Both<u32>>],
    entries: impl IntoIterator<Item = Entry>,
) -> Vec<(Both<u32>, Entry)> {
    linked.iter().zip(entries).filter_map(|(units, entry)| Some(((*units)?, entry))).collect()
}
