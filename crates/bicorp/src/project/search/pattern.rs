//! A word or phrase to be found, in the index or in a text.

use std::ops::Range;
use std::rc::Rc;

use rusqlite::Result;

use super::parameters::MAX_GAP;
use crate::project::index::{Lexicon, Place, Word, plain};
use crate::project::sql::{all, name_of};

pub(super) struct Pattern {
    slots: Vec<Slot>,
    /// Whether other words may stand between its own.
    pub is_loose: bool,
}

/// One word of a pattern.
struct Slot {
    /// It matches any word that has one of these terms or one of these spellings.
    terms: Vec<Rc<str>>,
    spellings: Vec<String>,
    places: Rc<[Place]>,
    may_follow_break: bool,
}

/// Where a pattern stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hit {
    pub sentence: u32,
    pub words: Range<u32>,
}

/// Ascending sentences.
pub(super) struct Sentences(pub Vec<u32>);

impl Sentences {
    pub fn of(hits: &[Hit]) -> Sentences {
        let mut sentences: Vec<u32> = hits.iter().map(|hit| hit.sentence).collect();
        sentences.dedup();
        Sentences(sentences)
    }

    /// Whether any lies in a range.
    pub fn within(&self, range: &Range<u32>) -> bool {
        self.0
            .get(self.0.partition_point(|&sentence| sentence < range.start))
            .is_some_and(|next| range.contains(next))
    }
}

/// What is within a pair of quotation marks, if the text is.
pub(super) fn quoted(text: &str) -> Option<&str> {
    text.strip_prefix(['"', '“', '„', '«'])?.strip_suffix(['"', '”', '“', '»'])
}

impl Pattern {
    /// A query as the user typed it. A loose one keeps only its content words, if it has several.
    pub fn of_query(lexicon: &Lexicon, query: &str, is_loose: bool) -> Result<Pattern> {
        if quoted(query).is_some() {
            return Pattern::exact(lexicon, query);
        }
        let mut words = lexicon.words(query)?;
        let is_loose = is_loose && words.iter().filter(|word| !word.is_stop).count() > 1;
        words.retain(|word| !(is_loose && word.is_stop));
        let slot = |word: &Word| match query[word.bytes.end..].starts_with('*') {
            true => Slot::beginning(lexicon, word),
            false => Slot::typed(lexicon, word),
        };
        let mut slots: Vec<Slot> = words.iter().map(slot).collect::<Result<_>>()?;
        slots.iter_mut().for_each(|slot| slot.may_follow_break |= is_loose);
        Ok(Pattern { slots, is_loose })
    }

    /// A text in its very spelling, but for case.
    pub fn exact(lexicon: &Lexicon, text: &str) -> Result<Pattern> {
        let slot = |word: Word| {
            let places = lexicon.places_where("spelling = ?2", &word.spelling)?.into();
            Ok(Slot {
                terms: Vec::new(),
                spellings: vec![word.spelling],
                places,
                may_follow_break: word.follows_break,
            })
        };
        Ok(Pattern {
            slots: lexicon.words(text)?.into_iter().map(slot).collect::<Result<_>>()?,
            is_loose: false,
        })
    }

    /// Every place where it stands in the corpus, in reading order.
    pub fn hits(&self) -> Vec<Hit> {
        let Some(rarest) = self.slots.iter().min_by_key(|slot| slot.places.len()) else { return Vec::new() };
        let mut hits = Vec::new();
        let mut rests: Vec<&[Place]> = self.slots.iter().map(|slot| &*slot.places).collect();
        let mut own = rests.clone();
        for sentence in
            rarest.places.chunk_by(|one, next| one.sentence == next.sentence).map(|run| run[0].sentence)
        {
            for (rest, own) in rests.iter_mut().zip(&mut own) {
                *rest = &rest[gallop(rest, sentence)..];
                *own = &rest[..rest.iter().take_while(|place| place.sentence == sentence).count()];
            }
            let find = |slot: usize, word: u32| {
                own[slot]
                    .binary_search_by_key(&word, |place| place.word)
                    .ok()
                    .map(|at| own[slot][at].follows_break)
            };
            hits.extend(
                own[0]
                    .iter()
                    .filter_map(|first| Some(Hit { sentence, words: self.starting(first.word, find)? })),
            );
        }
        hits
    }

    pub fn sentences(&self) -> Sentences {
        Sentences::of(&self.hits())
    }

    /// Where it stands among the words of a text. The places do not overlap.
    pub fn find(&self, words: &[Word]) -> Vec<Range<usize>> {
        let find = |slot: usize, at: u32| {
            let (slot, word) = (self.slots.get(slot)?, words.get(at as usize)?);
            (slot.terms.contains(&word.term) || slot.spellings.contains(&word.spelling))
                .then_some(word.follows_break)
        };
        let starts = (0..words.len() as u32).filter(|&at| find(0, at).is_some());
        let mut found: Vec<_> = starts.filter_map(|at| self.starting(at, find)).collect();
        found.dedup_by(|next, one| next.start < one.end);
        found.into_iter().map(|words| words.start as usize..words.end as usize).collect()
    }

    /// The words of a match whose first is given. `find` says whether a word follows a break, if it fits a slot.
    fn starting(&self, first: u32, find: impl Fn(usize, u32) -> Option<bool>) -> Option<Range<u32>> {
        let (mut end, gap) = (first + 1, if self.is_loose { MAX_GAP } else { 0 });
        for (at, slot) in self.slots.iter().enumerate().skip(1) {
            let fits = |&word: &u32| {
                find(at, word).is_some_and(|follows_break| slot.may_follow_break || !follows_break)
            };
            end = (end..=end + gap).find(fits)? + 1;
        }
        Some(first..end)
    }
}

/// How many places lie before a sentence, which is quick to find where they are few.
fn gallop(places: &[Place], sentence: u32) -> usize {
    let mut bound = 1;
    while bound < places.len() && places[bound].sentence < sentence {
        bound *= 2;
    }
    places[..bound.min(places.len())].partition_point(|place| place.sentence < sentence)
}

impl Slot {
    /// A word that the corpus lacks may have been typed without its accents, and a number in any script's digits.
    fn typed(lexicon: &Lexicon, word: &Word) -> Result<Slot> {
        let mut terms: Vec<Rc<str>> = Vec::new();
        if word.spelling.contains(char::is_numeric) || lexicon.stored_term(&word.spelling)?.is_none() {
            let query = "SELECT term FROM words WHERE side = ?1 AND spelling = ?2
                         UNION SELECT term FROM words WHERE side = ?1 AND plain = ?2";
            terms = all(lexicon.connection, query, [name_of(lexicon.side), &plain(&word.spelling)], |row| {
                row.get(0)
            })?;
        }
        if terms.is_empty() {
            terms.push(word.term.clone());
        }
        let places = match &terms.iter().map(|term| lexicon.places(term)).collect::<Result<Vec<_>>>()?[..] {
            [only] => only.clone(),
            several => {
                let mut places = several.concat();
                places.sort();
                places.into()
            }
        };
        Ok(Slot { terms, spellings: Vec::new(), places, may_follow_break: word.follows_break })
    }

    fn beginning(lexicon: &Lexicon, word: &Word) -> Result<Slot> {
        let condition = "spelling IN (
            SELECT spelling FROM words WHERE side = ?1 AND spelling BETWEEN ?2 AND ?2 || char(1114111)
            UNION SELECT spelling FROM words WHERE side = ?1 AND plain BETWEEN ?2 AND ?2 || char(1114111))";
        let query = format!("SELECT spelling FROM words WHERE side = ?1 AND {condition}");
        Ok(Slot {
            terms: Vec::new(),
            spellings: all(lexicon.connection, &query, [name_of(lexicon.side), &word.spelling], |row| {
                row.get(0)
            })?,
            places: lexicon.places_where(condition, &word.spelling)?.into(),
            may_follow_break: word.follows_break,
        })
    }
}
