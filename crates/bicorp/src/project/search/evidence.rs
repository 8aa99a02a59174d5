//! The translations that the sentence pairs of a query show.
//!
//! Each phrase of the other sentences gets a weight from how well it covers the words linked to the query's, and a
//! score from that and Dice's coefficient. Each pair then votes for the best phrase that it has.

use std::collections::BTreeMap;
use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_math::evenly_spaced;
use rusqlite::Result;

use super::aligned::{Aligned, Found};
use super::citing::{Link, PairText};
use super::known::Known;
use super::parameters::EVIDENCE;
use super::spellings::Spellings;
use crate::project::index::{Lexicon, Place, Word, key_of};

/// A translation, and the pairs that voted for it.
pub(super) struct Voted {
    pub key: String,
    pub spellings: Spellings,
    pub votes: usize,
}

#[derive(Default)]
struct Phrase {
    words: Vec<Word>,
    /// Its weight in each pair that holds it.
    weights: BTreeMap<usize, f32>,
    spellings: Spellings,
    score: f32,
}

/// The translations that got votes, and how many pairs were read.
pub(super) fn of(
    lexicons: &Both<Lexicon>,
    side: Side,
    query: &[Word],
    (found, pairs): (&Found, &[Aligned]),
    known: &[Known],
) -> Result<(Vec<Voted>, usize)> {
    let length = content_words(query);
    if !(1..=EVIDENCE.max_words).contains(&length) {
        return Ok((Vec::new(), 0));
    }
    let as_spelt = pairs.iter().filter(|pair| pair.is_as_spelt).count() >= EVIDENCE.min_pairs_as_spelt;
    let keys: Vec<i64> =
        pairs.iter().filter(|pair| pair.is_as_spelt || !as_spelt).map(|pair| pair.key).collect();
    let read = evenly_spaced(&keys, EVIDENCE.max_pairs);
    let mut phrases: BTreeMap<String, Phrase> = BTreeMap::new();
    let mut sizes = Both::new(1.0, 1.0);
    for (pair, &key) in read.iter().enumerate() {
        let text = PairText::read(lexicons, key)?;
        Side::BOTH.into_iter().for_each(|side| sizes[side] += letters(&text.words[side]));
        let own = found.pattern.find(&text.words[side]);
        let (words, links) = (&text.words[side.other()], text.links(side, &own));
        let is_lower =
            own.first().is_some_and(|own| !text.text(side, own.clone()).starts_with(char::is_uppercase));
        for (span, weight) in weighed_spans(words, &links, length) {
            let phrase = phrases.entry(key_of(&words[span.clone()])).or_default();
            if phrase.words.is_empty() {
                phrase.words = words[span.clone()].into();
            }
            let best = phrase.weights.entry(pair).or_default();
            *best = best.max(weight);
            phrase
                .spellings
                .add(text.text(side.other(), span.clone()), is_lower && !words[span.start].follows_break);
        }
    }

    let mut phrases: Vec<(String, Phrase)> = phrases.into_iter().collect();
    let expected = letters(query) * sizes[side.other()] / sizes[side];
    for (key, phrase) in &mut phrases {
        let known = known.iter().find(|known| known.key == *key && !known.is_rejected);
        let favour = 1.0 + EVIDENCE.known * known.map_or(0.0, |known| known.prior);
        let fit = EVIDENCE.other_length.powf((letters(&phrase.words) / expected).log2().abs())
            * EVIDENCE.further_word.powi(phrase.words.len() as i32 - 1);
        let fading = 1.0 / phrase.weights.len() as f32;
        phrase.score = phrase.weights.values().sum::<f32>() * favour * fit.powf(fading);
    }
    let by_score = |one: &(String, Phrase), other: &(String, Phrase)| other.1.score.total_cmp(&one.1.score);
    phrases.sort_by(by_score);
    phrases.truncate(EVIDENCE.shortlist);
    // As large a share of a phrase's occurrences is taken to be in such pairs as of the query's.
    let share = read.len() as f32 / found.hits.len().max(read.len()) as f32;
    for (_, phrase) in &mut phrases {
        let together = phrase.weights.len() as f32;
        let alone = (share * frequency(&lexicons[side.other()], &phrase.words)? as f32).max(together);
        phrase.score *= (2.0 * together / (read.len() as f32 + alone)).sqrt();
    }
    phrases.sort_by(by_score);
    Ok((voted(phrases, read.len()), read.len()))
}

/// The votes of so many pairs among phrases, which are given best first.
fn voted(phrases: Vec<(String, Phrase)>, pairs: usize) -> Vec<Voted> {
    let mut votes = vec![0; phrases.len()];
    let least = phrases.first().map_or(0.0, |(_, best)| EVIDENCE.min_share * best.score);
    for pair in 0..pairs {
        let held = phrases.iter().enumerate().filter(|(_, (_, phrase))| phrase.score >= least);
        let held =
            held.filter_map(|(at, (_, phrase))| Some((at, phrase.score * phrase.weights.get(&pair)?.sqrt())));
        held.rev()
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .into_iter()
            .for_each(|(at, _)| votes[at] += 1);
    }
    let voted = phrases.into_iter().zip(votes).filter(|(_, votes)| *votes > 0);
    voted.map(|((key, phrase), votes)| Voted { key, spellings: phrase.spellings, votes }).collect()
}

fn content_words(words: &[Word]) -> usize {
    words.iter().filter(|word| !word.is_stop).count()
}

/// Those of the content words.
fn letters(words: &[Word]) -> f32 {
    words.iter().filter(|word| !word.is_stop).map(|word| word.spelling.chars().count() as f32).sum()
}

/// The phrases of a sentence that may translate a query of so many content words, with their weights.
fn weighed_spans(words: &[Word], links: &[Link], length: usize) -> Vec<(Range<usize>, f32)> {
    let linked = |span: Range<usize>| {
        let mut terms: Vec<&str> =
            span.filter(|&at| links[at] == Link::Query).map(|at| &*words[at].term).collect();
        terms.sort_unstable();
        terms.dedup();
        terms.len() as f32
    };
    let (all_linked, mut spans) = (linked(0..words.len()).min(length as f32), Vec::new());
    for start in (0..words.len()).filter(|&at| !words[at].is_stop) {
        let ends = (start..words.len()).take_while(|&at| at == start || !words[at].follows_break);
        for last in ends.filter(|&at| !words[at].is_stop).take(length + EVIDENCE.extra_words) {
            let span = start..last + 1;
            let strays = links[span.clone()].iter().filter(|&&link| link == Link::Another).count();
            let covered = (linked(span.clone()) / all_linked).min(1.0);
            let weight =
                if all_linked == 0.0 { EVIDENCE.without_links } else { covered.max(EVIDENCE.unlinked) };
            if strays < 2 {
                spans.push((span, weight * EVIDENCE.stray.powi(strays as i32)));
            }
        }
    }
    spans
}

/// How often the content words of a phrase stand as they do in it. Its stop words would take long to read.
fn frequency(lexicon: &Lexicon, words: &[Word]) -> Result<usize> {
    if let [only] = words {
        return lexicon.count(&only.term);
    }
    let content = (0..).zip(words).filter(|(_, word)| !word.is_stop);
    let lists = content
        .map(|(at, word): (u32, &Word)| Ok((at, lexicon.places(&word.term)?)))
        .collect::<Result<Vec<_>>>()?;
    let Some((offset, rarest)) = lists.iter().min_by_key(|(_, places)| places.len()) else { return Ok(0) };
    let has_rest = |place: &&Place| {
        lists.iter().all(|(at, places)| {
            let wanted = (place.sentence, (place.word + at).wrapping_sub(*offset));
            at == offset || places.binary_search_by_key(&wanted, |other| (other.sentence, other.word)).is_ok()
        })
    };
    Ok(rarest.iter().filter(has_rest).count())
}
