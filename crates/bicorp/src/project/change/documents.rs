//! Documents, their sentences and words, and their places among the topics.

use std::collections::BTreeSet;
use std::ops::Range;

use bicorp_base::{Result, Side};
use bicorp_topics::{Clustering, Membership};
use rusqlite::Connection;

use super::Change;
use crate::project::index::{Indexed, IndexedWord, Lexicon, Packed, Place, unpack};
use crate::project::sql::{Json, execute, first, name_of};

impl Change<'_> {
    /// Stores documents, in place of any that have their names. Gives their keys, which no removed one had.
    pub fn add_documents(&self, side: Side, indexed: &Indexed) -> Result<Vec<i64>> {
        let query = "SELECT EXISTS (SELECT * FROM documents WHERE side = ?)";
        let has_some: bool =
            self.with(|connection| connection.query_row(query, [name_of(side)], |row| row.get(0)))?;
        if has_some {
            let names: Vec<String> = indexed.documents.iter().map(|document| document.id.clone()).collect();
            self.remove_documents(side, &names)?;
        }
        self.with(|connection| {
            let query = "SELECT coalesce(max(id), 0) + 1 FROM sentences";
            let first_sentence = connection.query_row(query, [], |row| row.get(0))?;
            insert_words(connection, side, indexed, first_sentence, has_some)?;
            self.insert_documents(connection, side, indexed, first_sentence)
        })
    }

    fn insert_documents(
        &self,
        connection: &Connection,
        side: Side,
        indexed: &Indexed,
        mut next_sentence: u32,
    ) -> rusqlite::Result<Vec<i64>> {
        let mut documents = connection.prepare(
            "INSERT INTO documents (side, name, headline, label, characters, added, first_sentence, sentences)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let mut texts = connection.prepare("INSERT INTO texts VALUES (?, ?, ?, ?)")?;
        let mut sentences = connection.prepare("INSERT INTO sentences VALUES (?, ?, ?, ?, ?)")?;
        let (mut keys, mut rest, earlier) =
            (Vec::new(), &indexed.sentences[..], self.earlier_additions.borrow());
        for (number, document) in indexed.documents.iter().enumerate() {
            let own;
            (own, rest) =
                rest.split_at(rest.iter().take_while(|sentence| sentence.document == number).count());
            let added = earlier.get(&(side.to_string(), document.id.clone())).copied();
            let key = documents.insert((
                name_of(side),
                &document.id,
                document.headline(),
                &document.label,
                document.text.chars().count(),
                added.unwrap_or(self.addition.get()),
                next_sentence,
                own.len(),
            ))?;
            texts.execute((key, &document.title, Json(&document.metadata), &document.text))?;
            for sentence in own {
                let Range { start, end } = sentence.characters;
                sentences.execute((next_sentence, key, sentence.in_title, start, end))?;
                next_sentence += 1;
            }
            keys.push(key);
        }
        Ok(keys)
    }

    /// Removes documents with their sentences, words and pairs, and counts those that were there. Their accepted
    /// sentence pairs come back when the decisions are applied.
    pub fn remove_documents(&self, side: Side, names: &[String]) -> Result<usize> {
        self.with(|connection| {
            let lexicon = Lexicon::new(connection, side)?;
            let (mut spellings, mut removed) = (BTreeSet::new(), Vec::new());
            for name in names {
                let query = "SELECT id, first_sentence, first_sentence + sentences, title, text
                             FROM documents JOIN texts ON document = id WHERE side = ? AND name = ?";
                let found = first(connection, query, [name_of(side), name], |row| row.try_into())?;
                let Some((key, start, end, title, text)): Option<(i64, u32, u32, String, String)> = found
                else {
                    continue;
                };
                for part in [title, text] {
                    let analyzer = &lexicon.analyzer;
                    analyzer.find_words(&part, |word| _ = spellings.insert(analyzer.fold(&part[word])));
                }
                execute(connection, "DELETE FROM sentences WHERE id >= ? AND id < ?", [start, end])?;
                for rows in [
                    "documents WHERE id",
                    "texts WHERE document",
                    "neighbours WHERE document",
                    &format!("sentence_pairs WHERE {side}_document"),
                    &format!("document_pairs WHERE {side}_document"),
                ] {
                    execute(connection, &format!("DELETE FROM {rows} = ?"), [key])?;
                }
                removed.push(start..end);
            }
            removed.sort_by_key(|sentences| (sentences.start, sentences.end));
            spellings.iter().try_for_each(|spelling| forget_places(connection, side, spelling, &removed))?;
            Ok(removed.len())
        })
    }

    /// Puts a document on the map, with the keys of those most like it and how alike they are.
    pub fn place(&self, document: i64, [x, y]: [f32; 2], neighbours: &[(i64, f32)]) -> Result<()> {
        let rounded = neighbours.iter().map(|&(key, similarity)| (key, (similarity * 1e3).round() / 1e3));
        self.project.read(|connection| {
            execute(connection, "UPDATE documents SET x = ?, y = ? WHERE id = ?", (x, y, document))?;
            let nearest = Json(rounded.collect::<Vec<_>>());
            execute(connection, "INSERT OR REPLACE INTO neighbours VALUES (?, ?)", (document, nearest))
                .map(drop)
        })
    }

    /// Stores the topics, and the membership of each document that is listed.
    pub fn set_clustering(&self, clustering: &Clustering) -> Result<()> {
        let mut topics = clustering.clone();
        let members = std::mem::take(&mut topics.documents);
        self.set_fact("clustering", &topics)?;
        Side::BOTH.into_iter().try_for_each(|side| self.set_members(side, &members[side]))
    }

    pub fn set_members(&self, side: Side, members: &[Membership]) -> Result<()> {
        self.project.read(|connection| {
            let mut update = connection.prepare(
                "UPDATE documents SET cluster = ?, topic = ?, fit = ?, outlier = ? WHERE side = ? AND name = ?",
            )?;
            members.iter().try_for_each(|Membership { id, cluster, topic, fit, outlier, .. }| {
                update.execute((cluster, topic, fit, outlier, name_of(side), id)).map(drop)
            })
        })
    }
}

/// New sentences have higher numbers than all others, so their places go after a word's earlier ones.
fn insert_words(
    connection: &Connection,
    side: Side,
    indexed: &Indexed,
    first_sentence: u32,
    may_be_known: bool,
) -> rusqlite::Result<()> {
    let mut insert = connection.prepare("INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for word in &indexed.words {
        let earlier = if may_be_known { stored_places(connection, side, &word.spelling)? } else { None };
        let (row, mut places) =
            earlier.map_or((None, Packed::default()), |(row, places)| (Some(row), places));
        places.append(&word.places, first_sentence);
        if let Some(row) = row {
            set_places(connection, row, &places)?;
            continue;
        }
        let IndexedWord { spelling, plain, term, is_stop, .. } = word;
        insert.execute((name_of(side), spelling, plain, term, is_stop, places.count, places.bytes))?;
    }
    Ok(())
}

fn forget_places(
    connection: &Connection,
    side: Side,
    spelling: &str,
    removed: &[Range<u32>],
) -> rusqlite::Result<()> {
    let Some((row, places)) = stored_places(connection, side, spelling)? else { return Ok(()) };
    let stays = |place: &Place| {
        let next = removed.get(removed.partition_point(|sentences| sentences.end <= place.sentence));
        !next.is_some_and(|sentences| sentences.contains(&place.sentence))
    };
    set_places(connection, row, &Packed::of(unpack(&places.bytes).filter(stays)))
}

fn stored_places(
    connection: &Connection,
    side: Side,
    spelling: &str,
) -> rusqlite::Result<Option<(i64, Packed)>> {
    let query = "SELECT rowid, places FROM words WHERE side = ? AND spelling = ?";
    first(connection, query, [name_of(side), spelling], |row| {
        Ok((row.get(0)?, Packed::of_bytes(row.get_ref(1)?.as_blob()?)))
    })
}

fn set_places(connection: &Connection, row: i64, places: &Packed) -> rusqlite::Result<()> {
    match places.count {
        0 => execute(connection, "DELETE FROM words WHERE rowid = ?", [row]),
        count => execute(
            connection,
            "UPDATE words SET count = ?, places = ? WHERE rowid = ?",
            (count, &places.bytes, row),
        ),
    }
    .map(drop)
}
