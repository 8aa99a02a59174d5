//! What a decision does to the sentence pairs or the document pairs. One that was accepted and is not among them is
//! put there, marked `by_hand`.

use bicorp_base::{Both, Side};
use bicorp_index::DecisionKind;
use bicorp_mining::{DocumentPair, Excerpt, MinedPair};
use rusqlite::{Connection, Result};

use super::entries::{Entry, Whereabouts};
use crate::project::change::{insert_document_pair, insert_sentence_pair};
use crate::project::index::Lexicon;
use crate::project::sql::{both_at, execute, first, name_of};

/// The documents that are read in search of a text. More hold its rarest word only if all its words are common.
const MAX_DOCUMENTS_READ: usize = 500;

/// Where the project has the halves of a pair.
pub(super) fn whereabouts(connection: &Connection, entry: &Entry) -> Result<Option<Both<Whereabouts>>> {
    match entry.identity() {
        (DecisionKind::Sentence, digest) => {
            let query = "SELECT source_name, target_name FROM sentence_pairs WHERE digest = ?";
            let names = first(connection, query, [digest], |row| both_at(row, 0))?;
            Ok(names.map(|names| names.map(|document| Whereabouts { document, ..Whereabouts::default() })))
        }
        (DecisionKind::Document, _) => {
            let headlines = headlines(connection, entry)?;
            Ok(headlines.map(|both| both.map(|headline| Whereabouts { headline, ..Whereabouts::default() })))
        }
        _ => Ok(None),
    }
}

fn headlines(connection: &Connection, entry: &Entry) -> Result<Option<Both<String>>> {
    // A document that was imported without its text has no sentences, and perhaps only its id for a headline.
    let query =
        "SELECT iif(source.sentences, source.headline, ''), iif(target.sentences, target.headline, '')
                 FROM documents source, documents target
                 WHERE (source.side, source.name, target.side, target.name) = ('source', ?, 'target', ?)";
    let Both { source, target } = &entry.decision.pair;
    first(connection, query, [source, target], |row| both_at(row, 0))
}

/// Gives whether the results have the pair.
pub(super) fn on_sentences(lexicons: &Both<Lexicon>, entry: &Entry) -> Result<bool> {
    let (connection, (_, digest), wording) =
        (lexicons.source.connection, entry.identity(), &entry.decision.wording);
    let mark = || {
        let statement =
            "UPDATE sentence_pairs SET verdict = ?, source_wording = ?, target_wording = ? WHERE digest = ?";
        Ok(execute(connection, statement, (entry.verdict(), &wording.source, &wording.target, digest))? > 0)
    };
    execute(connection, "DELETE FROM sentence_pairs WHERE digest = ? AND by_hand", [digest])?;
    let is_listed = mark()?;
    if is_listed || entry.verdict() != Some(true) {
        return Ok(is_listed);
    }
    let name = |side: Side| entry.whereabouts.as_ref().map_or("", |both| &both[side].document);
    let texts = &entry.decision.pair;
    let found = Both::from_fn(|side| locate(&lexicons[side], &texts[side], name(side))).transpose()?;
    // A file may be about other corpora, whose sentences have no place in these results.
    let query = "SELECT 1 FROM history JOIN actions ON actions.id = action WHERE history.id = ? AND actions.kind = 'import'";
    let is_imported = first(connection, query, [entry.id], |_| Ok(()))?.is_some();
    if is_imported && entry.whereabouts.is_none() && found == Both::default() {
        return Ok(false);
    }
    let sides = Both::from_fn(|side| {
        let nowhere = || Excerpt::new(name(side).into(), false, 0..0, 0, texts[side].clone());
        found[side].clone().unwrap_or_else(nowhere)
    });
    insert_sentence_pair(connection, &MinedPair::of_excerpts(sides, 1.0), None)?;
    mark()
}

/// The excerpt where a text stands, in the document that it was in if it is still there.
fn locate(lexicon: &Lexicon, text: &str, name: &str) -> Result<Option<Excerpt>> {
    let (connection, words) = (lexicon.connection, lexicon.words(text)?);
    let counts = words.iter().map(|word| Ok((lexicon.count(&word.term)?, &word.term)));
    let Some((_, rarest)) = counts.collect::<Result<Vec<_>>>()?.into_iter().min() else { return Ok(None) };
    let query = "SELECT id FROM documents WHERE side = ? AND name = ?";
    let own: Option<i64> = first(connection, query, [name_of(lexicon.side), name], |row| row.get(0))?;
    let others = lexicon.documents(lexicon.places(rarest)?.iter().map(|place| place.sentence))?;
    // A table has spaces for line breaks and tabs.
    let levelled = |text: &str| text.replace(char::is_whitespace, " ");
    let wanted = levelled(text.trim());
    for key in own.into_iter().chain(others).take(MAX_DOCUMENTS_READ) {
        let query = "SELECT name, title, text FROM documents JOIN texts ON document = id WHERE id = ?";
        let (name, title, body): (String, String, String) =
            connection.query_row(query, [key], |row| row.try_into())?;
        for (in_title, part) in [(false, levelled(&body)), (true, levelled(&title))] {
            let Some(start) = part.find(&wanted).map(|byte| part[..byte].chars().count()) else { continue };
            let span = start..start + wanted.chars().count();
            let query = "SELECT count(*) FROM documents JOIN sentences
                         ON sentences.id >= first_sentence AND sentences.id < first_sentence + sentences
                         WHERE documents.id = ? AND in_title = ? AND stop > ? AND start < ?";
            let count: usize =
                connection.query_row(query, (key, in_title, span.start, span.end), |row| row.get(0))?;
            return Ok(Some(Excerpt::new(name, in_title, span, count, text.into())));
        }
    }
    Ok(None)
}

/// Gives whether the results have the pair.
pub(super) fn on_documents(connection: &Connection, entry: &Entry) -> Result<bool> {
    let ((_, digest), headlines) = (entry.identity(), headlines(connection, entry)?);
    // Other corpora may use the same ids, such as the numbers of their lines.
    if let Some((then, now)) = entry.whereabouts.as_ref().zip(headlines.as_ref())
        && !entry.is_withdrawal
        && Side::BOTH.iter().all(|&side| {
            ![&then[side].headline, ""].contains(&&*now[side]) && !then[side].headline.is_empty()
        })
    {
        return Ok(false);
    }
    let statement = "UPDATE document_pairs SET verdict = ? WHERE digest = ?";
    let mark = || Ok(execute(connection, statement, (entry.verdict(), digest))? > 0);
    execute(connection, "DELETE FROM document_pairs WHERE digest = ? AND by_hand", [digest])?;
    let is_listed = mark()?;
    if is_listed || entry.verdict() != Some(true) || headlines.is_none() {
        return Ok(is_listed);
    }
    insert_document_pair(connection, &DocumentPair::new(entry.decision.pair.clone(), 1.0), None)?;
    mark()
}
