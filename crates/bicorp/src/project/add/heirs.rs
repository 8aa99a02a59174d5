//! Other homes for what was found in the documents that leave.
//!
//! Results name only one of the documents that hold a sentence. When that goes, a pair or an example moves to its
//! replacement, or to another document that has the same words.

use std::collections::BTreeSet;

use bicorp_base::{Result, Side};
use bicorp_index::CorpusIndex;
use bicorp_mining::{Excerpt, MinedPair};
use bicorp_text::Segmentation;
use foldhash::HashMap;

use super::incoming::Incoming;
use super::pairs::{StoredPair, stored_pairs};
use super::parameters::EXAMPLES;
use crate::project::Project;
use crate::project::change::Change;
use crate::project::index::{Lexicon, Place, Word};
use crate::project::sql::{Json, json_at};

/// The sentence pairs that outlive their documents.
#[derive(Default)]
pub(super) struct Heirs {
    /// At their new places.
    pub pairs: Vec<MinedPair>,
}

impl Heirs {
    pub fn find(project: &Project, incoming: &Incoming) -> Result<Heirs> {
        let (leaving, segmentation) = (incoming.leaving_keys(), project.segmentation()?);
        let condition = "NOT by_hand AND coalesce(verdict, kept) AND (source_document IN (SELECT value FROM json_each(?1))
                         OR target_document IN (SELECT value FROM json_each(?1)))";
        let mut orphans = project
            .read(|connection| stored_pairs(connection, condition, [Json(Vec::from_iter(&leaving))]))?;
        for side in Side::BOTH {
            let leaves =
                |stored: &StoredPair| stored.documents[side].is_some_and(|key| leaving.contains(&key));
            let texts: Vec<String> = orphans
                .iter()
                .filter(|one| leaves(one))
                .map(|one| one.pair.sides[side].text.clone())
                .collect();
            let Some(index) = holders(project, incoming, side, &texts)? else {
                orphans.retain(|stored| !leaves(stored));
                continue;
            };
            let mut places = index.find_texts(texts.iter().map(String::as_str), segmentation).into_iter();
            orphans.retain_mut(|stored| {
                let mut has_moved = |excerpt| {
                    places.next().flatten().is_some_and(|to| move_to(excerpt, &index, segmentation, to))
                };
                !leaves(stored) || has_moved(&mut stored.pair.sides[side])
            });
        }
        let with_links = |StoredPair { row, mut pair, .. }| {
            let query = "SELECT links FROM sentence_pairs WHERE id = ?";
            pair.links =
                project.read(|connection| connection.query_row(query, [row], |row| json_at(row, 0)))?;
            Ok(pair)
        };
        Ok(Heirs { pairs: orphans.into_iter().map(with_links).collect::<Result<_>>()? })
    }

    pub fn write(&self, change: &Change) -> Result<()> {
        change.add_sentence_pairs(&self.pairs, true)
    }
}

/// One side's new documents, and a few that stay for each of some texts that they may hold.
pub(super) fn holders(
    project: &Project,
    incoming: &Incoming,
    side: Side,
    texts: &[String],
) -> Result<Option<CorpusIndex>> {
    if texts.is_empty() {
        return Ok(None);
    }
    let (leaving, mut keys) = (incoming.leaving_keys(), BTreeSet::new());
    project.read(|connection| {
        let (lexicon, mut places) = (Lexicon::new(connection, side)?, HashMap::default());
        for text in texts.iter().collect::<BTreeSet<_>>() {
            let mut staying = BTreeSet::new();
            for sentence in sentences_with(&lexicon, text, &mut places)? {
                staying
                    .extend(lexicon.documents([sentence])?.into_iter().filter(|key| !leaving.contains(key)));
                if staying.len() == EXAMPLES.documents {
                    break;
                }
            }
            keys.append(&mut staying);
        }
        Ok(())
    })?;
    let mut documents = incoming.sides[side].new_documents().to_vec();
    for key in keys {
        documents.extend(project.document_at(key)?);
    }
    Ok(incoming.analyse(side, documents))
}

/// The stored sentences in which a text's words stand in a row, as it spells them. `places` keeps each spelling's.
fn sentences_with(
    lexicon: &Lexicon,
    text: &str,
    places: &mut HashMap<String, Vec<Place>>,
) -> rusqlite::Result<Vec<u32>> {
    let words = lexicon.words(text)?;
    // Stop words have the longest lists, and a text's other words all but settle them.
    let mut telling: Vec<(u32, &Word)> = (0..).zip(&words).collect();
    if words.len() > EXAMPLES.phrase_words && words.iter().any(|word| !word.is_stop) {
        telling.retain(|(_, word)| !word.is_stop);
    }
    for (_, word) in &telling {
        if !places.contains_key(&word.spelling) {
            places.insert(word.spelling.clone(), lexicon.places_where("spelling = ?2", &word.spelling)?);
        }
    }
    let Some(&(offset, rarest)) = telling.iter().min_by_key(|(_, word)| places[&word.spelling].len()) else {
        return Ok(Vec::new());
    };
    let has_all = |place: &&Place| {
        telling.iter().all(|&(at, word)| {
            let (own, wanted) =
                (&places[&word.spelling], (place.sentence, (place.word + at).wrapping_sub(offset)));
            let found = own.binary_search_by_key(&wanted, |place| (place.sentence, place.word));
            found.is_ok_and(|found| at == 0 || word.follows_break || !own[found].follows_break)
        })
    };
    Ok(places[&rarest.spelling].iter().filter(has_all).map(|place| place.sentence).collect())
}

/// Moves an excerpt to some sentences, if they read exactly as it does: a decision knows a pair by its texts.
fn move_to(
    excerpt: &mut Excerpt,
    index: &CorpusIndex,
    segmentation: Segmentation,
    to: std::ops::Range<usize>,
) -> bool {
    let sentences = &index.sentences(segmentation)[to];
    let (first, last) = (&sentences[0], &sentences[sentences.len() - 1]);
    excerpt.id.clone_from(&index.documents()[first.document].id);
    (excerpt.in_title, excerpt.sentences) = (first.in_title, sentences.len());
    excerpt.span = first.offset..first.offset + excerpt.text.chars().count();
    index.part(first.document, first.in_title)[first.span.start..last.span.end] == excerpt.text
}
