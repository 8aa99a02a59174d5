//! One side's words: other text read as its corpus was, and where those words occur.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_text::{Adaptation, Analysis, Analyzer, Language};
use foldhash::HashMap;
use rusqlite::{Connection, Result};
use serde::{Deserialize, Serialize};

use super::places::{Place, unpack};
use crate::project::sql::{all, first, name_of};
use crate::project::store::{fact, known};

/// What an analyzer was given and has learnt, besides its language.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub stop_words: Option<Vec<String>>,
    pub lemmas: Vec<(String, String)>,
    pub adaptation: Adaptation,
}

impl Settings {
    pub fn of(pair: &CorpusPair, side: Side) -> Settings {
        let (index, mut lemmas) = (&pair.sides[side], pair.options.lemmas[side].clone());
        if index.documents().iter().any(|document| !document.annotations.is_empty()) {
            // The store keeps no tags, so it keeps the lemmas that they gave.
            let forms = index.vocabulary().forms.iter().map(|form| &*form.text);
            lemmas.extend(forms.filter_map(|form| Some((form.into(), index.analyzer.lemma(form)?.into()))));
        }
        Settings { stop_words: pair.options.stop_words[side].clone(), lemmas, adaptation: index.adaptation() }
    }

    pub fn read(connection: &Connection) -> Result<Both<Settings>> {
        Ok(fact(connection, "analyzers")?.unwrap_or_default())
    }
}

/// A word of a text.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub bytes: Range<usize>,
    /// Folded.
    pub spelling: String,
    pub term: Rc<str>,
    pub is_stop: bool,
    pub follows_break: bool,
}

pub(crate) struct Lexicon<'a> {
    pub connection: &'a Connection,
    pub side: Side,
    /// Finds and folds words. It knows nothing of the corpus, so it is made at once.
    pub analyzer: Analyzer,
    /// The corpus's own, which may take long to read and is needed only for words that the corpus lacks.
    adapted: OnceCell<Analyzer>,
    terms: RefCell<HashMap<String, (Rc<str>, bool)>>,
    places: RefCell<HashMap<String, Rc<[Place]>>>,
}

impl<'a> Lexicon<'a> {
    pub fn new(connection: &'a Connection, side: Side) -> Result<Lexicon<'a>> {
        let languages: Both<Language> = known(connection, "languages")?;
        let analysis: Option<Analysis> = fact(connection, "analysis")?;
        Ok(Lexicon {
            connection,
            side,
            analyzer: Analyzer::new(languages[side].clone(), analysis.unwrap_or_default()),
            adapted: OnceCell::new(),
            terms: RefCell::default(),
            places: RefCell::default(),
        })
    }

    pub fn both(connection: &'a Connection) -> Result<Both<Lexicon<'a>>> {
        Both::from_fn(|side| Lexicon::new(connection, side)).transpose()
    }

    pub fn words(&self, text: &str) -> Result<Vec<Word>> {
        let (mut spans, mut end) = (Vec::new(), None);
        self.analyzer.find_words(text, |bytes| spans.push(bytes));
        let word = |bytes: Range<usize>| {
            let gap = end.replace(bytes.end).map(|end| &text[end..bytes.start]);
            let follows_break = !gap.is_some_and(|gap| matches!(gap.trim(), "" | "-" | "‐" | "‑"));
            let spelling = self.analyzer.fold(&text[bytes.clone()]);
            let (term, is_stop) = self.term(&spelling)?;
            Ok(Word { bytes, spelling, term, is_stop, follows_break })
        };
        spans.into_iter().map(word).collect()
    }

    /// What all inflections of a word or phrase have in common.
    pub fn key(&self, text: &str) -> Result<String> {
        Ok(key_of(&self.words(text)?))
    }

    fn term(&self, spelling: &str) -> Result<(Rc<str>, bool)> {
        if let Some(known) = self.terms.borrow().get(spelling) {
            return Ok(known.clone());
        }
        let (term, is_stop) = match self.stored_term(spelling)? {
            Some(stored) => stored,
            None => self.adapted()?.term(spelling),
        };
        Ok(self.terms.borrow_mut().entry(spelling.into()).or_insert((term.into(), is_stop)).clone())
    }

    /// The term of a spelling that the corpus has, and whether it is a stop word.
    pub fn stored_term(&self, spelling: &str) -> Result<Option<(String, bool)>> {
        let query = "SELECT term, is_stop FROM words WHERE side = ? AND spelling = ?";
        first(self.connection, query, [name_of(self.side), spelling], |row| row.try_into())
    }

    fn adapted(&self) -> Result<&Analyzer> {
        if let Some(adapted) = self.adapted.get() {
            return Ok(adapted);
        }
        let Settings { stop_words, lemmas, adaptation } =
            std::mem::take(&mut Settings::read(self.connection)?[self.side]);
        let analyzer = Analyzer::new(self.analyzer.language().clone(), self.analyzer.analysis());
        let analyzer = analyzer.with_stop_words(stop_words.as_deref()).with_adaptation(adaptation);
        Ok(self.adapted.get_or_init(|| analyzer.with_lemma_table(&lemmas)))
    }

    /// Where a term occurs, in any spelling, in reading order.
    pub fn places(&self, term: &str) -> Result<Rc<[Place]>> {
        if let Some(known) = self.places.borrow().get(term) {
            return Ok(known.clone());
        }
        let places = self.places_where("term = ?2", term)?;
        Ok(self.places.borrow_mut().entry(term.into()).or_insert(places.into()).clone())
    }

    /// The places of the spellings that meet a condition on the value `?2`, in reading order.
    pub fn places_where(&self, condition: &str, value: &str) -> Result<Vec<Place>> {
        let query = format!("SELECT places FROM words WHERE side = ?1 AND {condition}");
        let mut places = Vec::new();
        all(self.connection, &query, [name_of(self.side), value], |row| {
            places.extend(unpack(row.get_ref(0)?.as_blob()?));
            Ok(())
        })?;
        // This sort merges the runs that it finds.
        places.sort();
        Ok(places)
    }

    /// How often a term occurs.
    pub fn count(&self, term: &str) -> Result<usize> {
        let query = "SELECT coalesce(sum(count), 0) FROM words WHERE side = ? AND term = ?";
        self.connection.prepare_cached(query)?.query_row([name_of(self.side), term], |row| row.get(0))
    }

    /// The documents of some ascending sentences, each once.
    pub fn documents(&self, sentences: impl IntoIterator<Item = u32>) -> Result<Vec<i64>> {
        let query = "SELECT documents.id, first_sentence + sentences
                     FROM sentences JOIN documents ON documents.id = document WHERE sentences.id = ?";
        let (mut statement, mut documents, mut end) = (self.connection.prepare_cached(query)?, Vec::new(), 0);
        for sentence in sentences {
            if sentence >= end {
                let document;
                (document, end) = statement.query_row([sentence], |row| row.try_into())?;
                documents.push(document);
            }
        }
        Ok(documents)
    }
}

pub(crate) fn key_of(words: &[Word]) -> String {
    words.iter().map(|word| &*word.term).collect::<Vec<_>>().join(" ")
}
