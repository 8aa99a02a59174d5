//! The abbreviations that a text defines: `heart failure (HF)`, or `HF (heart failure)`.
//!
//! As in Schwartz and Hearst (2003), the letters of the short form must come in order in the long one. Of the
//! runs of words that have them, the one is taken where most are initials.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use bicorp_index::Sentence;
use foldhash::HashMap;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::LemmaIndex;
use crate::index::parameters::ABBREVIATIONS;

const OPENING: [char; 4] = ['(', '[', '（', '［'];
/// A comma or a semicolon ends the short form of `(HF; n = 40)`.
const CLOSING: [char; 8] = [')', ']', '）', '］', ',', ';', '，', '；'];

/// A short form, and what it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Abbreviation {
    /// As it is written, in the singular.
    pub text: String,
    /// Its lemmas. `NT-proBNP` has two.
    pub short: Vec<u32>,
    /// The content lemmas of its long form.
    pub long: Vec<u32>,
    /// How often the text defines it so.
    pub definitions: u32,
}

#[derive(Default)]
pub(super) struct Abbreviations {
    all: Vec<Abbreviation>,
    by_short: HashMap<Vec<u32>, usize>,
    by_long: HashMap<Vec<u32>, Vec<usize>>,
}

impl Abbreviations {
    /// One for each short form, with the long form that it is most often given; the most often defined first.
    pub fn new(index: &LemmaIndex) -> Abbreviations {
        let defined: Vec<Abbreviation> =
            index.sentences.par_iter().flat_map_iter(|sentence| index.definitions(sentence)).collect();
        let mut counts = BTreeMap::<_, u32>::new();
        for Abbreviation { text, short, long, .. } in defined {
            *counts.entry((text, long, short)).or_default() += 1;
        }
        let mut all: Vec<Abbreviation> = counts
            .into_iter()
            .map(|((text, long, short), definitions)| Abbreviation { text, short, long, definitions })
            .collect();
        all.sort_by(|one, other| (&one.text, other.definitions).cmp(&(&other.text, one.definitions)));
        all.dedup_by(|later, first| later.text == first.text);
        all.sort_by_key(|found| Reverse(found.definitions));

        let mut found = Abbreviations::default();
        for (id, Abbreviation { short, long, .. }) in all.iter().enumerate() {
            // `WHO` shares its lemma with a far commoner word.
            if short.len() > 1 || is_short_form(&index.lemmas[short[0]].text) {
                found.by_short.entry(short.clone()).or_insert(id);
            }
            found.by_long.entry(long.clone()).or_default().push(id);
        }
        Abbreviations { all, ..found }
    }
}

impl LemmaIndex<'_> {
    pub fn abbreviations(&self) -> &[Abbreviation] {
        &self.abbreviations.all
    }

    /// The content lemmas that some lemmas stand for, unless they are mostly an ordinary word.
    pub fn long_form(&self, short: &[u32]) -> Option<&[u32]> {
        self.abbreviations.by_short.get(short).map(|&id| &self.abbreviations.all[id].long[..])
    }

    /// The abbreviations of an expression, the most often defined first.
    pub fn abbreviations_of(&self, long: &[u32]) -> impl Iterator<Item = &Abbreviation> + use<'_> {
        let ids = self.abbreviations.by_long.get(long).map_or(&[][..], Vec::as_slice);
        ids.iter().map(|&id| &self.abbreviations.all[id])
    }

    /// What the brackets of a sentence define.
    fn definitions(&self, sentence: &Sentence) -> Vec<Abbreviation> {
        let text = self.corpus_index.part(sentence.document, sentence.in_title);
        let Range { start, end } = sentence.tokens;
        let after = |at: usize| {
            let next = if at + 1 < end { self.span(at + 1).start } else { sentence.span.end };
            text.get(self.span(at).end..next).unwrap_or_default()
        };
        let written =
            |words: &Range<usize>| &text[self.span(words.start).start..self.span(words.end - 1).end];
        let defined_at = |opening: usize| {
            let mut inside = opening..end.min(opening + ABBREVIATIONS.max_words);
            inside = opening..inside.find(|&at| after(at).contains(CLOSING))? + 1;
            let earliest = start.max(opening.saturating_sub(ABBREVIATIONS.max_words));
            let first = (earliest..opening).rfind(|&at| !self.continues(at)).unwrap_or(earliest);
            let before = (first..opening).rev().map(|at| at..opening);
            let cost = |short: &Range<usize>, long: &Range<usize>| self.cost(written(short), long.clone());
            let long_forms =
                before.clone().take(if is_short_form(written(&inside)) { usize::MAX } else { 0 });
            let in_brackets =
                long_forms.filter_map(|long| Some((cost(&inside, &long)?, inside.clone(), long)));
            let short_forms = before
                .take_while(|short| !written(short).contains(' '))
                .filter(|short| is_short_form(written(short)));
            let outside =
                short_forms.filter_map(|short| Some((cost(&short, &inside)?, short, inside.clone())));
            let (_, short, long) = in_brackets.chain(outside).min_by_key(|found| found.0)?;
            let lemmas = |words: Range<usize>| words.map(|at| self.lemma_at(at));
            Some(Abbreviation {
                text: singular(written(&short)).nfc().collect(),
                short: lemmas(short).collect(),
                long: lemmas(long).filter(|&lemma| !self.roles[lemma as usize].is_stop()).collect(),
                definitions: 1,
            })
        };
        let openings = (start + 1..end).filter(|&at| !self.continues(at) && after(at - 1).contains(OPENING));
        openings.filter_map(defined_at).collect()
    }

    /// How far a short form is from being the initials of some words, if it can abbreviate them.
    fn cost(&self, short: &str, long: Range<usize>) -> Option<usize> {
        let is_content = |at: usize| !self.role_at(at).is_stop();
        if !(is_content(long.start) && is_content(long.end - 1)) {
            return None;
        }
        let forms = &self.corpus_index.vocabulary().forms;
        let words: Vec<Word> = long
            .map(|at| Word { letters: letters(&forms[self.forms[at].id()].text), is_content: is_content(at) })
            .collect();
        let (short, length) = (letters(singular(short)), words.iter().map(|word| word.letters.len()).sum());
        // `HF therapy (HF)` defines nothing.
        let is_shorter = ABBREVIATIONS.min_length_ratio * short.len() <= length
            && words.iter().all(|word| word.letters != short);
        let opens = words[0].letters.first() == short.first();
        (is_shorter && opens).then(|| matching_cost(&short, &words, ABBREVIATIONS.max_skipped_words))?
    }
}

/// A word of a long form.
struct Word {
    letters: Vec<char>,
    is_content: bool,
}

/// The least cost of taking the letters from the words, each of which gives its initial first, or nothing. A
/// later letter, as from a compound's second part, costs 1, and a content word that gives none costs 2.
fn matching_cost(short: &[char], words: &[Word], skips: usize) -> Option<usize> {
    let Some((word, rest)) = words.split_first() else { return short.is_empty().then_some(0) };
    let skipped = usize::from(word.is_content && !word.letters.is_empty());
    let may_skip = skipped <= skips && (!rest.is_empty() || word.letters.is_empty());
    let without =
        may_skip.then(|| Some(2 * skipped + matching_cost(short, rest, skips - skipped)?)).flatten();
    let mut unread = word.letters.iter();
    let given = short.iter().take_while(|&letter| unread.any(|own| own == letter)).count();
    let given = if word.letters.first() == short.first() { given } else { 0 };
    let with = (1..=given).filter_map(|count| Some(count - 1 + matching_cost(&short[count..], rest, skips)?));
    with.chain(without).min()
}

/// Whether a text is written as an abbreviation is: in one piece, and with two capitals if its script has any.
fn is_short_form(text: &str) -> bool {
    let count = |test: fn(char) -> bool| text.chars().filter(|&c| test(c)).count();
    (2..=ABBREVIATIONS.max_letters).contains(&count(char::is_alphabetic))
        && !text.contains(char::is_whitespace)
        && (count(char::is_uppercase) >= 2 || count(char::is_lowercase) == 0)
}

/// `ICD` of `ICDs`.
fn singular(short: &str) -> &str {
    short.strip_suffix('s').filter(|rest| rest.ends_with(char::is_uppercase)).unwrap_or(short)
}

/// The letters of a word, in lower case and without accents, which capitals often drop.
fn letters(word: &str) -> Vec<char> {
    let bare = |c: char| if c.is_uppercase() || c.is_lowercase() { c.nfd().next().unwrap_or(c) } else { c };
    word.chars().filter(|c| c.is_alphabetic()).map(bare).flat_map(char::to_lowercase).collect()
}
