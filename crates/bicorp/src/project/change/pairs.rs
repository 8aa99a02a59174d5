//! Sentence pairs and document pairs, on both sides of their cuts.

use std::hash::Hash;

use bicorp_base::{Both, Result, Side};
use bicorp_mining::{DocumentAlignment, DocumentPair, Excerpt, Group, MinedPair, Mining};
use foldhash::HashMap;
use rusqlite::{Connection, params};
use serde_json::json;

use super::Change;
use crate::project::sql::{Json, digest, execute, first, name_of};

impl Change<'_> {
    /// Replaces all sentence pairs by these, which no decision has changed.
    pub fn set_mining(&self, mining: &Mining) -> Result<()> {
        self.set_decided_mining(mining, mining)
    }

    /// The same, with the cut that was made after the decisions.
    pub(crate) fn set_decided_mining(&self, found: &Mining, decided: &Mining) -> Result<()> {
        self.set_fact("mining", &decided.summary)?;
        self.set_fact("mining_dictionary", &decided.dictionary)?;
        let [found, decided] = [found, decided].map(|mining| [mining.pairs(), mining.near_misses()]);
        let cut = recut(found, decided, |pair| {
            (pair.sides.as_ref().map(|side| (&side.id, side.in_title, side.span.start)), pair.score.to_bits())
        });
        self.with(|connection| {
            connection.execute("DELETE FROM sentence_pairs", [])?;
            cut.into_iter().try_for_each(|(pair, kept)| insert_sentence_pair(connection, pair, Some(kept)))
        })
    }

    /// Replaces all document pairs by these, which no decision has changed.
    pub fn set_alignment(&self, alignment: &DocumentAlignment) -> Result<()> {
        self.set_decided_alignment(alignment, alignment)
    }

    pub(crate) fn set_decided_alignment(
        &self,
        found: &DocumentAlignment,
        decided: &DocumentAlignment,
    ) -> Result<()> {
        let DocumentAlignment { cut, unpaired, groups, dictionary, .. } = decided;
        self.set_fact(
            "alignment",
            &json!({"cut": cut, "unpaired": unpaired, "groups": groups, "candidates": []}),
        )?;
        self.set_fact("alignment_dictionary", dictionary)?;
        let [found, decided] = [found, decided].map(|alignment| [alignment.pairs(), alignment.near_misses()]);
        let cut = recut(found, decided, |pair| (&pair.ids, pair.score.to_bits()));
        self.with(|connection| {
            connection.execute("DELETE FROM document_pairs", [])?;
            cut.into_iter().try_for_each(|(pair, kept)| insert_document_pair(connection, pair, Some(kept)))
        })
    }

    pub fn add_sentence_pairs(&self, pairs: &[MinedPair], kept: bool) -> Result<()> {
        self.with(|connection| {
            pairs.iter().try_for_each(|pair| insert_sentence_pair(connection, pair, Some(kept)))
        })
    }

    pub fn add_document_pairs(&self, pairs: &[DocumentPair], kept: bool) -> Result<()> {
        self.with(|connection| {
            pairs.iter().try_for_each(|pair| insert_document_pair(connection, pair, Some(kept)))
        })
    }
}

/// Whether each pair that was `found` is kept: by the `decided` cut, or by its own if a decision changed it, so that it
/// goes back there when that is undone. Each list is given as the pairs above its cut and those below.
fn recut<'a, T, K: Hash + Eq>(
    found: [&'a [T]; 2],
    decided: [&'a [T]; 2],
    identity: impl Fn(&'a T) -> K,
) -> Vec<(&'a T, bool)> {
    let marked = |[above, below]: [&'a [T]; 2]| {
        above.iter().map(|pair| (pair, true)).chain(below.iter().map(|pair| (pair, false)))
    };
    let later: HashMap<K, bool> = marked(decided).map(|(pair, kept)| (identity(pair), kept)).collect();
    marked(found).map(|(pair, kept)| (pair, later.get(&identity(pair)).copied().unwrap_or(kept))).collect()
}

/// A stored document.
#[derive(Clone, Copy, Default)]
struct Stored {
    key: Option<i64>,
    added: u32,
    sentences: [u32; 2],
}

fn stored(connection: &Connection, side: Side, name: &str) -> rusqlite::Result<Stored> {
    let query = "SELECT id, added, first_sentence, first_sentence + sentences FROM documents WHERE side = ? AND name = ?";
    let found = first(connection, query, [name_of(side), name], |row| {
        Ok(Stored { key: row.get(0)?, added: row.get(1)?, sentences: [row.get(2)?, row.get(3)?] })
    });
    found.map(Option::unwrap_or_default)
}

/// The sentence in which an excerpt begins, by bisection, since one document may be a whole corpus.
fn first_sentence(
    connection: &Connection,
    document: Stored,
    excerpt: &Excerpt,
) -> rusqlite::Result<Option<u32>> {
    let mut statement = connection.prepare_cached("SELECT NOT in_title, stop FROM sentences WHERE id = ?")?;
    let [mut low, mut high] = document.sentences;
    while low < high {
        let middle = low.midpoint(high);
        let end: (bool, usize) = statement.query_row([middle], |row| row.try_into())?;
        if end <= (!excerpt.in_title, excerpt.span.start) { low = middle + 1 } else { high = middle }
    }
    Ok((low < document.sentences[1] && excerpt.sentences > 0).then_some(low))
}

fn any_groups(groups: &Both<Group>) -> Option<Json<&Both<Group>>> {
    (*groups != Both::default()).then_some(Json(groups))
}

/// `kept` is absent for a pair that only a decision brings.
pub(crate) fn insert_sentence_pair(
    connection: &Connection,
    pair: &MinedPair,
    kept: Option<bool>,
) -> rusqlite::Result<()> {
    let Both { source, target } = &pair.sides;
    let documents = Both::from_fn(|side| stored(connection, side, &pair.sides[side].id)).transpose()?;
    // An excerpt of no sentences is no longer in its document, if there is one of that name.
    let keys = Both::from_fn(|side| documents[side].key.filter(|_| pair.sides[side].sentences > 0));
    let sentences =
        Both::from_fn(|side| first_sentence(connection, documents[side], &pair.sides[side])).transpose()?;
    let statement = "INSERT INTO sentence_pairs
        VALUES (NULL, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?, ?)";
    #[rustfmt::skip]
    let values = params![
        pair.score, kept == Some(true), documents.source.added.max(documents.target.added), kept.is_none(),
        digest(Both::new(&source.text, &target.text)),
        source.id, keys.source, source.in_title, source.span.start, source.span.end, sentences.source, source.sentences,
        target.id, keys.target, target.in_title, target.span.start, target.span.end, sentences.target, target.sentences,
        source.text, target.text, Json(&pair.links), any_groups(&pair.groups),
    ];
    execute(connection, statement, values).map(drop)
}

/// As [`insert_sentence_pair`].
pub(crate) fn insert_document_pair(
    connection: &Connection,
    pair: &DocumentPair,
    kept: Option<bool>,
) -> rusqlite::Result<()> {
    let Both { source, target } =
        Both::from_fn(|side| stored(connection, side, &pair.ids[side])).transpose()?;
    let statement =
        "INSERT INTO document_pairs VALUES (NULL, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    #[rustfmt::skip]
    let values = params![
        pair.score, kept == Some(true), source.added.max(target.added), kept.is_none(),
        digest(pair.ids.as_ref().map(String::as_str)),
        pair.ids.source, source.key, pair.ids.target, target.key,
        pair.similarity, pair.sentences.len(), Json(&pair.names), any_groups(&pair.groups), Json(&pair.sentences),
    ];
    execute(connection, statement, values).map(drop)
}
