//! The sentences that an answer shows, read from the store and marked.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_terms::{Citation, Usage};
use foldhash::HashMap;
use rusqlite::Result;

use super::aligned::Aligned;
use super::pattern::Pattern;
use super::translations::Measured;
use super::{SearchPair, SearchUse};
use crate::project::index::{Lexicon, Word};
use crate::project::sql::{both_at, byte_of, json_at};

/// A sentence pair with its words.
pub(super) struct PairText {
    pub ids: Both<String>,
    pub texts: Both<String>,
    pub words: Both<Vec<Word>>,
    links: Vec<Both<String>>,
}

/// What a word of the other sentence is linked to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Query,
    Nothing,
    Another,
}

impl PairText {
    pub fn read(lexicons: &Both<Lexicon>, key: i64) -> Result<PairText> {
        let query = "SELECT source_name, target_name, coalesce(source_wording, source_text),
                     coalesce(target_wording, target_text), links FROM sentence_pairs WHERE id = ?";
        lexicons.source.connection.prepare_cached(query)?.query_row([key], |row| {
            let texts: Both<String> = both_at(row, 2)?;
            let words = Both::from_fn(|side| lexicons[side].words(&texts[side])).transpose()?;
            Ok(PairText { ids: both_at(row, 0)?, texts, words, links: json_at(row, 4)? })
        })
    }

    /// The text of some words.
    pub fn text(&self, side: Side, words: Range<usize>) -> &str {
        &self.texts[side]
            [self.words[side][words.start].bytes.start..self.words[side][words.end - 1].bytes.end]
    }

    /// The link of each word of the other side, where the query is these words of one. Links name words by their
    /// spelling, so a word that recurs has the same each time.
    pub fn links(&self, side: Side, query: &[Range<usize>]) -> Vec<Link> {
        let own: Vec<&str> = query.iter().cloned().flatten().map(|at| self.text(side, at..at + 1)).collect();
        let link = |at: usize| {
            let word = self.text(side.other(), at..at + 1);
            let partners =
                || self.links.iter().filter(|link| link[side.other()] == word).map(|link| &*link[side]);
            match partners().next() {
                None => Link::Nothing,
                Some(_) if partners().any(|partner| own.contains(&partner)) => Link::Query,
                Some(_) => Link::Another,
            }
        };
        (0..self.words[side.other()].len()).map(link).collect()
    }
}

pub(super) fn pair(
    lexicons: &Both<Lexicon>,
    side: Side,
    pattern: &Pattern,
    pair: &Aligned,
    translation: Option<&Measured>,
) -> Result<SearchPair> {
    let (text, mut found) = (PairText::read(lexicons, pair.key)?, Both::<Vec<Range<usize>>>::default());
    found[side] = pattern.find(&text.words[side]);
    found[side.other()] = match translation {
        Some(translation) => translation.pattern.find(&text.words[side.other()]),
        None => {
            let links = text.links(side, &found[side]).into_iter().enumerate();
            links.filter(|&(_, link)| link == Link::Query).map(|(at, _)| at..at + 1).collect()
        }
    };
    let marks = Both::from_fn(|side| marks(&text.texts[side], &text.words[side], &found[side]));
    Ok(SearchPair {
        source_id: text.ids.source,
        target_id: text.ids.target,
        source_text: text.texts.source,
        target_text: text.texts.target,
        source_marks: marks.source,
        target_marks: marks.target,
        score: pair.score,
        accepted: pair.is_accepted,
        translation: translation.map(|measured| measured.translation.target.clone()),
    })
}

fn marks(text: &str, words: &[Word], found: &[Range<usize>]) -> Vec<[usize; 2]> {
    let (mut bytes, mut characters) = (0, 0);
    let mut character = |byte: usize| {
        characters += text[std::mem::replace(&mut bytes, byte)..byte].chars().count();
        characters
    };
    found
        .iter()
        .map(|span| [words[span.start].bytes.start, words[span.end - 1].bytes.end].map(&mut character))
        .collect()
}

pub(super) fn uses(lexicon: &Lexicon, pattern: &Pattern, sentences: &[u32]) -> Result<Vec<SearchUse>> {
    let mut uses = read_sentences(lexicon, sentences)?;
    for SearchUse { text, marks: own, .. } in &mut uses {
        let words = lexicon.words(text)?;
        *own = marks(text, &words, &pattern.find(&words));
    }
    Ok(uses)
}

/// Some sentences, without marks. Each document is read once, since one may be a whole book.
pub(super) fn read_sentences(lexicon: &Lexicon, sentences: &[u32]) -> Result<Vec<SearchUse>> {
    let (connection, mut texts) = (lexicon.connection, HashMap::default());
    let query = "SELECT document, in_title, name, start, stop
                 FROM sentences JOIN documents ON documents.id = document WHERE sentences.id = ?";
    let read = |sentence: &u32| {
        let (document, in_title, id, start, stop): (i64, bool, String, usize, usize) =
            connection.prepare_cached(query)?.query_row([sentence], |row| row.try_into())?;
        let part: &mut String = texts.entry((document, in_title)).or_default();
        if part.is_empty() {
            let mut statement =
                connection.prepare_cached("SELECT iif(?, title, text) FROM texts WHERE document = ?")?;
            *part = statement.query_row((in_title, document), |row| row.get(0))?;
        }
        let rest = &part[byte_of(part, start)..];
        let text = rest[..byte_of(rest, stop.saturating_sub(start))].into();
        Ok(SearchUse { side: lexicon.side, id, in_title, start, text, marks: Vec::new() })
    };
    sentences.iter().map(read).collect()
}

/// What a glossary shows of a word or phrase that the user typed.
pub(crate) fn usage(lexicon: &Lexicon, text: &str) -> Result<Usage> {
    let (pattern, mut usage) = (Pattern::of_query(lexicon, text, false)?, Usage::default());
    let hits = pattern.hits();
    (usage.text, usage.frequency) = (text.trim().into(), hits.len());
    let first = uses(lexicon, &pattern, &Vec::from_iter(hits.first().map(|hit| hit.sentence)))?;
    usage.example = first.first().and_then(|SearchUse { id, text, marks, .. }| {
        let [start, end] = marks.first()?.map(|character| byte_of(text, character));
        Some(Citation::new(id.clone(), text[..start].into(), text[start..end].into(), text[end..].into()))
    });
    Ok(usage)
}
