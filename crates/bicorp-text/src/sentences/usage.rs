//! What a corpus shows of its own abbreviations, ordinals and first words, after Kiss and Strunk's Punkt (2006).
//!
//! Abbreviations are found by Punkt's score for types. It also takes the last verbs of Turkish or Hindi sentences
//! for abbreviations, since a stop always follows them. So a word's stops must also lack the signs of a sentence's
//! end that other stops have. Punkt's collocations are not used.

use foldhash::{HashMap, HashSet};

use super::stops::{is_closer, is_east_asian, is_small_letter, is_stop, is_word_part};
use crate::analyzer::Analyzer;
use crate::parameters::LEARNING;

/// How a corpus uses full stops and capitals. The default knows nothing.
#[derive(Debug, Default)]
pub struct StopUsage {
    /// By each word in lower case.
    words: HashMap<String, Counts>,
    abbreviations: HashSet<String>,
    /// Whether a stop after a small number makes it an ordinal.
    pub(super) has_ordinals: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    /// With no stop after it.
    bare: u32,
    stopped: u32,
    /// Stops that a comma, a number or a small letter follows.
    continued: u32,
    /// Stops that the end of a line follows, or a word that opens sentences.
    ended: u32,
    /// In lower case.
    small: u32,
    /// With a capital, inside a sentence.
    capitalised: u32,
}

/// The one word as which all numbers of one or two digits count.
const NUMBER: &str = "0";

impl StopUsage {
    /// Learns from stretches that are evenly spaced over some texts.
    pub fn learn(texts: &[&str], analyzer: &Analyzer) -> StopUsage {
        let (mut spellings, mut stops) = (HashMap::default(), Vec::new());
        for stretch in crate::stretches::evenly_spaced(texts, LEARNING.stretches, LEARNING.stretch_bytes) {
            stretch.split('\n').for_each(|line| count_line(line, &mut spellings, &mut stops));
        }
        let mut usage = StopUsage::default();
        for (spelling, (count, inside)) in spellings {
            let counts = usage.words.entry(spelling.to_lowercase()).or_default();
            counts.bare += count;
            counts.small += if spelling.starts_with(is_small_letter) { count } else { 0 };
            counts.capitalised += if spelling.starts_with(char::is_uppercase) { inside } else { 0 };
        }
        let mut all = Counts::default();
        for (word, next) in stops {
            let is_ended =
                next.is_empty() || usage.opens_sentences(next) || analyzer.is_capitalised_stop_word(next);
            let is_continued = next
                .starts_with(|c: char| is_small_letter(c) || c == ',' || (c.is_numeric() && word != NUMBER));
            for counts in [usage.words.entry(word.to_lowercase()).or_default(), &mut all] {
                counts.bare = counts.bare.saturating_sub(1);
                counts.stopped += 1;
                counts.ended += u32::from(is_ended);
                counts.continued += u32::from(is_continued);
            }
        }
        all.bare = usage.words.values().map(|counts| counts.bare).sum();
        let is_abbreviation = |(word, counts): &(&String, &Counts)| {
            counts.stopped > 1
                && word.starts_with(char::is_alphabetic)
                && counts.ends_no_sentences(&all)
                && counts.score(word, &all) >= LEARNING.min_score
        };
        usage.abbreviations =
            usage.words.iter().filter(is_abbreviation).map(|(word, _)| word.clone()).collect();
        usage.has_ordinals = usage
            .words
            .get(NUMBER)
            .is_some_and(|counts| counts.stopped > 2 && counts.ends_no_sentences(&all));
        usage
    }

    pub(super) fn is_abbreviation(&self, lower: &str) -> bool {
        self.abbreviations.contains(lower)
    }

    /// Whether a word is seen to end sentences.
    pub(super) fn is_final(&self, lower: &str) -> bool {
        self.words.get(lower).is_some_and(|counts| counts.ended > 1 && counts.ended > counts.continued)
    }

    /// Whether a word mostly does without a stop.
    pub(super) fn is_plain(&self, word: &str) -> bool {
        self.of(word).is_some_and(|counts| counts.bare >= LEARNING.min_plain_count.max(counts.stopped))
    }

    /// Whether a word has a capital that it does not have inside sentences: Punkt's orthographic heuristic.
    pub(super) fn opens_sentences(&self, word: &str) -> bool {
        word.starts_with(char::is_uppercase)
            && word.ends_with(char::is_lowercase)
            && self.of(word).is_some_and(|counts| {
                counts.small >= LEARNING.min_plain_count.max(LEARNING.lower_case_ratio * counts.capitalised)
            })
    }

    fn of(&self, word: &str) -> Option<&Counts> {
        self.words.get(&word.to_lowercase())
    }
}

/// Counts each spelling, in all and inside sentences, and lists those before a stop with what follows it.
fn count_line<'a>(
    line: &'a str,
    spellings: &mut HashMap<&'a str, (u32, u32)>,
    stops: &mut Vec<(&'a str, &'a str)>,
) {
    let (mut tokens, mut is_inside) = (line.split_ascii_whitespace().peekable(), false);
    while let Some(token) = tokens.next() {
        let from_word = token.trim_start_matches(|c| !is_word_part(c));
        let word = from_word.trim_end_matches(|c| !is_word_part(c));
        let (after, is_first) = (&from_word[word.len()..], !is_inside);
        let was_inside = is_inside && from_word.len() == token.len();
        is_inside = !word.is_empty() && !after.contains(|c| is_stop(c) || c == ':');
        if word.is_empty() || word.ends_with(is_east_asian) {
            continue;
        }
        let word = match word.len() <= 2 && word.bytes().all(|byte| byte.is_ascii_digit()) {
            // The number of an item.
            true if is_first => continue,
            true => NUMBER,
            false => word,
        };
        let counts = spellings.entry(word).or_default();
        *counts = (counts.0 + 1, counts.1 + u32::from(was_inside));
        match after.strip_prefix('.').map(|rest| rest.trim_start_matches(is_closer)) {
            Some("") => {
                let next = tokens.peek().map_or("", |next| match next.trim_matches(|c| !is_word_part(c)) {
                    "" => next,
                    word => word,
                });
                stops.push((word, next));
            }
            Some(",") => stops.push((word, ",")),
            _ => {}
        }
    }
}

impl Counts {
    /// Punkt's score: the log-likelihood ratio that a stop belongs to the word, scaled up by its inner stops, and
    /// down by its length and by each use without a stop.
    fn score(&self, word: &str, all: &Counts) -> f64 {
        let (stopped, bare) = (f64::from(self.stopped), f64::from(self.bare));
        let likelihood = |chance: f64| stopped * chance.ln() + bare * (1.0 - chance).ln();
        let by_chance = f64::from(all.stopped) / (f64::from(all.stopped) + f64::from(all.bare) + 1.0);
        let ratio = 2.0 * (likelihood(LEARNING.stop_chance) - likelihood(by_chance));
        let inner_stops = word.matches('.').count() as f64;
        let length = word.chars().count() as f64 - inner_stops;
        ratio * (-length).exp() * (inner_stops + 1.0) * length.powf(-bare)
    }

    fn ends_no_sentences(&self, all: &Counts) -> bool {
        let expected = f64::from(self.stopped) * f64::from(all.ended) / f64::from(all.stopped);
        // In a corpus without capitals every stop seems continued.
        let is_continued = 2 * self.continued > self.stopped && 2 * all.continued < all.stopped;
        is_continued
            || (expected >= LEARNING.min_expected_ends
                && f64::from(self.ended) <= LEARNING.max_end_share * expected)
    }
}
