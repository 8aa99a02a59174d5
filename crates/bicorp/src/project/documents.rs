//! The corpora and the dictionary, read back from the store.

use bicorp_base::{Both, Result, Side};
use bicorp_index::{Corpus, Dictionary, Document, Entry, PairOptions};
use bicorp_text::Segmentation;
use rusqlite::Row;

use super::Project;
use super::index::Settings;
use super::sql::{all, both_at, first, json_at, name_of};

const DOCUMENTS: &str = "SELECT name, text, label, title, fields FROM documents JOIN texts ON document = id";

impl Project {
    /// One document, by its id.
    pub fn document(&self, side: Side, id: &str) -> Result<Option<Document>> {
        let query = format!("{DOCUMENTS} WHERE side = ? AND name = ?");
        self.read(|connection| first(connection, &query, [name_of(side), id], document))
    }

    /// All documents of one side, in the order in which they came.
    pub fn corpus(&self, side: Side) -> Result<Corpus> {
        let query = format!("{DOCUMENTS} WHERE +side = ? ORDER BY id");
        let documents = self.read(|connection| all(connection, &query, [name_of(side)], document))?;
        Ok(Corpus::new(format!("the {} documents", self.languages()?[side].name()), documents))
    }

    /// The entries of all dictionaries that the run was given or learnt, from source to target.
    pub fn dictionary(&self) -> Result<Dictionary> {
        let entry = |row: &Row| {
            let status = json_at::<Option<_>>(row, 3)?.unwrap_or_default();
            Ok(Entry::weighted(both_at(row, 0)?, row.get(2)?).with_status(status))
        };
        let query = "SELECT source, target, weight, status FROM dictionary ORDER BY rowid";
        let entries = self.read(|connection| all(connection, query, [], entry))?;
        let mut dictionary = Dictionary::new("the project's dictionary", entries);
        dictionary.languages = Some(self.languages()?);
        Ok(dictionary)
    }

    pub(crate) fn document_key(&self, side: Side, name: &str) -> Result<Option<i64>> {
        let query = "SELECT id FROM documents WHERE side = ? AND name = ?";
        self.read(|connection| first(connection, query, [name_of(side), name], |row| row.get(0)))
    }

    pub(crate) fn document_at(&self, key: i64) -> Result<Option<Document>> {
        self.read(|connection| first(connection, &format!("{DOCUMENTS} WHERE id = ?"), [key], document))
    }

    /// The keys of the documents most like one, in both languages, with their similarity. Some may have been removed.
    pub(crate) fn neighbours(&self, key: i64) -> Result<Vec<(i64, f32)>> {
        let query = "SELECT nearest FROM neighbours WHERE document = ?";
        Ok(self
            .read(|connection| first(connection, query, [key], |row| json_at(row, 0)))?
            .unwrap_or_default())
    }

    /// The options that read further text as the corpora were read.
    pub(crate) fn pair_options(&self) -> Result<PairOptions> {
        let mut options =
            PairOptions::of(Some(self.languages()?), self.fact("analysis")?.unwrap_or_default());
        let Both { source, target } = self.read(Settings::read)?;
        options.stop_words = Both::new(source.stop_words, target.stop_words);
        options.lemmas = Both::new(source.lemmas, target.lemmas);
        options.adaptations = Some(Both::new(source.adaptation, target.adaptation));
        Ok(options)
    }

    pub(crate) fn segmentation(&self) -> Result<Segmentation> {
        let is_segmented = self.fact("segmented")?.unwrap_or(false);
        Ok(if is_segmented { Segmentation::Lines } else { Segmentation::Sentences })
    }
}

fn document(row: &Row) -> rusqlite::Result<Document> {
    let mut document = Document::new(row.get::<_, String>(0)?, row.get::<_, String>(1)?);
    (document.label, document.title, document.metadata) = (row.get(2)?, row.get(3)?, json_at(row, 4)?);
    Ok(document)
}
