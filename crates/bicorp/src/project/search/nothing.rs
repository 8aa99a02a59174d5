//! Why a query was not found, and what may have been meant.

use std::cmp::Reverse;

use bicorp_base::{Both, Side};
use rusqlite::Result;

use super::parameters::MAX_SUGGESTIONS;
use super::pattern::{Pattern, quoted};
use crate::project::index::{Lexicon, plain};
use crate::project::sql::{all, name_of};

/// The reason and the suggestions. `side` is the one that the user named.
pub(super) fn explain(
    lexicons: &Both<Lexicon>,
    side: Option<Side>,
    query: &str,
) -> Result<(String, Vec<String>)> {
    let occurs = |side: Side, text: &str| -> Result<bool> {
        Ok(!Pattern::of_query(&lexicons[side], text, false)?.hits().is_empty())
    };
    let language = |side: Side| lexicons[side].analyzer.language().name();
    let corpora = side.map_or("either corpus".into(), |side| format!("the {} corpus", language(side)));
    let sides = side.map_or(Side::BOTH.into(), |side| vec![side]);
    let occurs_anywhere =
        |text: &str| sides.iter().try_fold(false, |does, &side| occurs(side, text).map(|here| does || here));
    let (words, mut absent) = (lexicons[sides[0]].words(query)?, Vec::new());
    for word in words.iter().map(|word| &query[word.bytes.clone()]) {
        absent.extend((!occurs_anywhere(word)?).then_some(word));
    }
    let reason = match (side, quoted(query), &absent[..]) {
        _ if words.is_empty() => "the query has no words".into(),
        (Some(side), ..) if occurs(side.other(), query)? => {
            format!("`{query}` is not in {corpora}, but it is in the {} one", language(side.other()))
        }
        (_, Some(bare), _) if occurs_anywhere(bare)? => {
            "it occurs only in other spellings; leave out the quotation marks".into()
        }
        (.., []) => format!("each of its words occurs, but not together in {corpora}; try fewer words"),
        (.., [word]) => format!("`{word}` is not in {corpora}"),
        (.., several) => format!("`{}` are not in {corpora}", several.join("`, `")),
    };
    let mut like = Vec::new();
    if let [word] = absent[..] {
        sides
            .iter()
            .try_for_each(|&side| words_like(&lexicons[side], word).map(|found| like.extend(found)))?;
        like.sort();
    }
    let mut suggestions: Vec<String> = Vec::new();
    for suggestion in like.into_iter().map(|(_, _, spelling)| query.replacen(absent[0], &spelling, 1)) {
        if suggestions.len() < MAX_SUGGESTIONS && !suggestions.contains(&suggestion) {
            suggestions.push(suggestion);
        }
    }
    Ok((reason, suggestions))
}

/// The spellings that are a slip or two from a word, or else hold it, each after its distance and its count.
fn words_like(lexicon: &Lexicon, word: &str) -> Result<Vec<(usize, Reverse<usize>, String)>> {
    let (folded, mut like) = (lexicon.analyzer.fold(word), Vec::new());
    let typed: Vec<char> = plain(&folded).chars().collect();
    let max_slips = (typed.len() / 4).min(2);
    let query = "SELECT spelling FROM words WHERE side = ?1
                 AND (instr(spelling, ?2) OR unicode(spelling) = unicode(?2) AND abs(length(spelling) - length(?2)) <= ?3)";
    for spelling in
        all::<String>(lexicon.connection, query, (name_of(lexicon.side), &folded, max_slips), |row| {
            row.get(0)
        })?
    {
        let slips = distance(&typed, &plain(&spelling));
        if slips <= max_slips || spelling.contains(&folded) {
            let query = "SELECT count FROM words WHERE side = ? AND spelling = ?";
            let count = lexicon
                .connection
                .prepare_cached(query)?
                .query_row([name_of(lexicon.side), &spelling], |row| row.get(0))?;
            like.push((slips.min(max_slips + 1), Reverse(count), spelling));
        }
    }
    Ok(like)
}

/// Levenshtein's distance.
fn distance(one: &[char], other: &str) -> usize {
    let mut row: Vec<usize> = (0..=one.len()).collect();
    for letter in other.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, &own) in one.iter().enumerate() {
            let best = (diagonal + usize::from(own != letter)).min(row[at].min(row[at + 1]) + 1);
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row[one.len()]
}
