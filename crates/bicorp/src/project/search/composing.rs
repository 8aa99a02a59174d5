//! The phrases of the other corpus that are made of translations of each of a query's words, in any order, and
//! the compounds that are made of two.

use std::collections::BTreeMap;

use bicorp_base::{Both, Side};
use bicorp_math::evenly_spaced;
use rusqlite::Result;

use super::citing::read_sentences;
use super::evidence::Voted;
use super::known;
use super::parameters::{EVIDENCE, MAX_GAP, RANKING};
use super::spellings::Spellings;
use crate::project::index::{Lexicon, Place, Word, key_of};
use crate::project::sql::{all, name_of};

/// Each phrase, with a vote for each time that it was read.
pub(super) fn of(lexicons: &Both<Lexicon>, side: Side, query: &str, words: &[Word]) -> Result<Vec<Voted>> {
    let (other, content) = (&lexicons[side.other()], words.iter().filter(|word| !word.is_stop));
    if !(2..=EVIDENCE.max_words).contains(&content.clone().count()) {
        return Ok(Vec::new());
    }
    let terms = content.map(|word| translations(lexicons, side, &query[word.bytes.clone()]));
    let terms = terms.collect::<Result<Vec<_>>>()?;
    let mut parts = terms.iter().map(|terms| places(other, terms)).collect::<Result<Vec<_>>>()?;
    parts.sort_by_key(Vec::len);
    let together: Vec<Vec<Place>> =
        parts[0].iter().filter_map(|&place| with_nearest(place, &parts[1..])).collect();
    let compounds =
        if let [first, second] = &terms[..] { compounds(other, first, second)? } else { Vec::new() };
    let compounds: Vec<Vec<Place>> =
        places(other, &compounds)?.into_iter().map(|place| vec![place]).collect();
    let read = evenly_spaced(&Vec::from_iter(together.iter().chain(&compounds)), EVIDENCE.max_pairs);
    let sentences: Vec<u32> = read.iter().map(|places| places[0].sentence).collect();

    let mut phrases: BTreeMap<String, (Spellings, usize)> = BTreeMap::new();
    for (places, sentence) in read.iter().zip(read_sentences(other, &sentences)?) {
        let (words, first) = (other.words(&sentence.text)?, places[0].word as usize);
        let Some(phrase) = words.get(first..=places[places.len() - 1].word as usize) else { continue };
        let is_whole = phrase[1..].iter().all(|word| !word.follows_break);
        if is_whole && phrase.iter().filter(|word| !word.is_stop).count() == places.len() {
            let (spellings, count) = phrases.entry(key_of(phrase)).or_default();
            spellings.add(&sentence.text[phrase[0].bytes.start..phrase[phrase.len() - 1].bytes.end], false);
            *count += 1;
        }
    }
    Ok(phrases.into_iter().map(|(key, (spellings, votes))| Voted { key, spellings, votes }).collect())
}

/// The terms of a word's likeliest translations of one word, and of the word itself, which may be a name.
fn translations(lexicons: &Both<Lexicon>, side: Side, word: &str) -> Result<Vec<String>> {
    let (other, mut known) = (&lexicons[side.other()], known::of(lexicons, side, word)?);
    known.retain(|known| !known.is_rejected && !known.key.contains(' '));
    known.sort_by(|one, other| other.prior.total_cmp(&one.prior));
    let mut terms: Vec<String> = known.into_iter().take(RANKING.per_word).map(|known| known.key).collect();
    terms.push(other.key(word)?);
    Ok(terms)
}

/// The terms that begin with one of the `first` and end with one of the `second`.
fn compounds(lexicon: &Lexicon, first: &[String], second: &[String]) -> Result<Vec<String>> {
    let query =
        "SELECT DISTINCT term FROM words WHERE side = ?1 AND term > ?2 AND term < ?2 || char(1114111)";
    let mut compounds = Vec::new();
    for start in first.iter().filter(|start| start.len() > 2) {
        let is_joint = |joint: &str| joint.chars().count() <= RANKING.joint_letters;
        let has_end = |rest: &str| {
            second.iter().any(|end| end.len() > 2 && rest.strip_suffix(end).is_some_and(is_joint))
        };
        let terms: Vec<String> =
            all(lexicon.connection, query, [name_of(lexicon.side), start], |row| row.get(0))?;
        compounds.extend(terms.into_iter().filter(|term| term.strip_prefix(start).is_some_and(has_end)));
    }
    Ok(compounds)
}

fn places(lexicon: &Lexicon, terms: &[String]) -> Result<Vec<Place>> {
    let mut places = terms.iter().map(|term| lexicon.places(term)).collect::<Result<Vec<_>>>()?.concat();
    places.sort();
    places.dedup();
    Ok(places)
}

/// A place with the nearest of each further part, in order, if no long gap is between them.
fn with_nearest(place: Place, parts: &[Vec<Place>]) -> Option<Vec<Place>> {
    let mut chosen = vec![place];
    for part in parts {
        let own = part[part.partition_point(|other| other.sentence < place.sentence)..].iter();
        let free =
            own.take_while(|other| other.sentence == place.sentence).filter(|other| !chosen.contains(other));
        let nearest = *free.min_by_key(|other| other.word.abs_diff(place.word))?;
        chosen.push(nearest);
    }
    chosen.sort();
    chosen.windows(2).all(|two| two[1].word - two[0].word <= MAX_GAP + 1).then_some(chosen)
}
