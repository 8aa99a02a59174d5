//! The new documents, and the stored ones that are near them, as one analysed pair.

use bicorp_base::{Both, Result, Side, Silent};
use bicorp_index::{Corpus, CorpusPair, Dictionary, Entry, Translations};
use bicorp_mining::further::FurtherText;
use bicorp_text::Segmentation;
use foldhash::HashSet;
use rusqlite::Connection;

use super::incoming::Incoming;
use super::kept::Kept;
use super::parameters::RETRIEVAL;
use super::retrieval::{StoredSide, key_terms, queries};
use crate::project::Project;
use crate::project::beside::beside;
use crate::project::sql::{all, both_at};

pub(super) struct WorkingSet {
    /// On each side the stored documents, and then the new ones. It has the entries whose words it holds.
    pub pair: CorpusPair,
    /// The keys of the stored ones.
    pub keys: Both<Vec<i64>>,
    pub segmentation: Segmentation,
    /// The word pairs that mining learnt.
    pub mined_words: Option<Dictionary>,
}

impl WorkingSet {
    /// None if no document is new.
    pub fn gather(project: &Project, incoming: &Incoming, kept: &Kept) -> Result<Option<WorkingSet>> {
        if Side::BOTH.iter().all(|&side| incoming.sides[side].new.is_none()) {
            return Ok(None);
        }
        let mined_words: Option<Dictionary> = project.fact("mining_dictionary")?.flatten();
        let keys = stored_keys(project, incoming, kept, mined_words.as_ref())?;
        let corpus = |side: Side| {
            let stored = keys[side].iter().filter_map(|&key| project.document_at(key).transpose());
            let documents = stored.chain(incoming.sides[side].new_documents().iter().cloned().map(Ok));
            Ok(Corpus::new(
                format!("the {side} side of {}", project.folder().display()),
                documents.collect::<Result<_>>()?,
            ))
        };
        let mut pair =
            CorpusPair::new(Both::from_fn(corpus).transpose()?, Vec::new(), &incoming.options, &Silent)?;
        let segmentation = project.segmentation()?;
        // The pair keeps these for the pairing, and they need no store.
        let prepare = || {
            Both::in_parallel(|side| pair.sides[side].sentences(segmentation));
            pair.look_alikes();
        };
        let entries = beside(prepare, || project.read(|connection| entries_within(connection, &pair))).1?;
        // Unlike a dictionary that the user gives, these need no orientation, and may link nothing.
        let (translations, units) = Translations::bind(&Vec::from_iter(&entries), &pair.sides);
        pair.translations = translations;
        pair.entries =
            units.into_iter().zip(entries).filter_map(|(units, entry)| Some((units?, entry))).collect();
        Ok(Some(WorkingSet { pair, keys, segmentation, mined_words }))
    }

    /// The numbers of one side's new documents.
    pub fn new_documents(&self, side: Side) -> Vec<usize> {
        (self.keys[side].len()..self.pair.sizes()[side]).collect()
    }

    pub fn further_text(&self) -> FurtherText<'_> {
        FurtherText {
            pair: &self.pair,
            first_new: self.keys.as_ref().map(Vec::len),
            segmentation: self.segmentation,
        }
    }
}

/// The ascending keys of the stored documents that are near the new ones, and of their partners, without which they
/// would seem free.
fn stored_keys(
    project: &Project,
    incoming: &Incoming,
    kept: &Kept,
    mined: Option<&Dictionary>,
) -> Result<Both<Vec<i64>>> {
    let of_new = |side: Side| {
        let Some(index) = &incoming.sides[side].new else { return Ok(Both::default()) };
        let terms = key_terms(index, &kept.centroids[side]);
        queries(project, (side, index), &terms, &incoming.analyzer(side.other()), mined)
    };
    let (queries, leaving) = (Both::from_fn(of_new).transpose()?, incoming.leaving_keys());
    let nearest = |side: Side| {
        let own = queries[side][side].iter().map(|query| (query, RETRIEVAL.own_side));
        let others = queries[side.other()][side].iter().map(|query| (query, RETRIEVAL.other_side));
        let queries: Vec<_> = own.chain(others).collect();
        StoredSide::read(project, side, &leaving)?.nearest(project, &queries, &kept.centroids[side])
    };
    let nearest = Both::from_fn(nearest).transpose()?;
    let with_partners = |side: Side| {
        let query = format!(
            "SELECT {side}_document FROM document_pairs
             WHERE {}_document = ? AND coalesce(verdict, kept) AND {side}_document IS NOT NULL",
            side.other()
        );
        let mut keys = nearest[side].clone();
        for key in &nearest[side.other()] {
            keys.extend(project.read(|connection| all::<i64>(connection, &query, [key], |row| row.get(0)))?);
        }
        keys.retain(|key| !leaving.contains(key));
        keys.sort_unstable();
        keys.dedup();
        Ok(keys)
    };
    Both::from_fn(with_partners).transpose()
}

/// The dictionary's entries whose words are all in the pair. Each is found by its first source word.
fn entries_within(connection: &Connection, pair: &CorpusPair) -> rusqlite::Result<Vec<Entry>> {
    let stems: Both<HashSet<&str>> =
        pair.sides.as_ref().map(|side| side.vocabulary().terms.iter().map(|term| &*term.stem).collect());
    // A key's words are parted by spaces, and `!` is the next character.
    let query = "SELECT source_key, target_key, source, target, weight FROM dictionary
                 WHERE source_key >= ?1 AND source_key < ?1 || '!' ORDER BY source_key, rowid";
    let (mut statement, mut entries) = (connection.prepare(query)?, Vec::new());
    let mut firsts = Vec::from_iter(&stems.source);
    firsts.sort_unstable();
    for first in firsts {
        let mut rows = statement.query([first])?;
        while let Some(row) = rows.next()? {
            let keys = Both::new(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?);
            if Side::BOTH.iter().all(|&side| keys[side].split(' ').all(|stem| stems[side].contains(stem))) {
                entries.push(Entry::weighted(both_at(row, 2)?, row.get(4)?));
            }
        }
    }
    Ok(entries)
}
