//! The setting of each word of the text: what joins it to the word before, and whether it stands in prose.

use std::ops::Range;

use bicorp_index::Sentence;
use bicorp_text::Language;

use super::parameters::PROSE;
use crate::index::LemmaIndex;
use crate::index::roles::Role;

/// No run of prose without spaces holds one of these.
const CODE_MARKS: [char; 9] = ['@', '=', '\\', '_', '{', '}', '$', '<', '>'];

/// What lies between a word and the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Space,
    Hyphen,
    Punctuation,
    NewSentence,
}

impl Joint {
    pub fn is_break(self) -> bool {
        matches!(self, Joint::Punctuation | Joint::NewSentence)
    }
}

/// One position of the corpus.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub role: Role,
    pub joint: Joint,
    /// Whether it is outside addresses, code, tables, bibliographies and other languages.
    pub is_prose: bool,
    /// Whether it begins with a capital and is no acronym: `Paris` and `CONTENTS`, but not `NATO`.
    pub is_capitalised: bool,
}

/// A place for each position, and one more that ends the last sentence. `other` is the pair's other corpus.
pub(super) fn places(index: &LemmaIndex, other: Option<&LemmaIndex>) -> Vec<Place> {
    let is_foreign = foreign_lemmas(index, other);
    let of_form = |(text, &lemma): (&str, &u32)| {
        let is_capitalised = text.starts_with(char::is_uppercase)
            && (text.chars().nth(1).is_some_and(char::is_lowercase)
                || text.chars().count() > PROSE.max_acronym_letters);
        let place = Place {
            role: index.roles[lemma as usize],
            joint: Joint::NewSentence,
            is_prose: true,
            is_capitalised,
        };
        (place, is_foreign[lemma as usize])
    };
    let spellings = index.corpus_index.vocabulary().forms.iter().map(|form| &*form.text);
    let by_form: Vec<(Place, bool)> = spellings.zip(&index.lemmas.of_form).map(of_form).collect();
    let (mut places, is_foreign): (Vec<Place>, Vec<bool>) =
        index.forms.iter().map(|form| by_form[form.id()]).unzip();
    for sentence in index.sentences.iter() {
        read_joints(index, sentence, &mut places);
        mark_surroundings(&mut places[sentence.tokens.clone()], &is_foreign[sentence.tokens.clone()]);
    }
    places.push(Place {
        role: Role::Symbol,
        joint: Joint::NewSentence,
        is_prose: false,
        is_capitalised: false,
    });
    places
}

/// Whether each lemma betrays another language: as a stop word of English, which intrudes everywhere, or by being
/// far commoner in the other corpus.
fn foreign_lemmas(index: &LemmaIndex, other: Option<&LemmaIndex>) -> Vec<bool> {
    let is_commoner_there = |folded: &str, count: u32| {
        let other = other.filter(|other| language(other).code() != language(index).code())?;
        let there = other.relative_frequency(other.lemmas[other.lemmas.find(folded)?].count as f32);
        Some(there > PROSE.foreign_ratio * index.relative_frequency(count as f32))
    };
    let mut is_foreign: Vec<bool> = index
        .lemmas
        .all
        .iter()
        .map(|lemma| is_commoner_there(&lemma.folded, lemma.count) == Some(true))
        .collect();
    let english = "en".parse::<Language>().ok().filter(|english| english.code() != language(index).code());
    for word in english.iter().flat_map(Language::stop_words) {
        index.lemmas.find(word).inspect(|&lemma| is_foreign[lemma as usize] = true);
    }
    is_foreign
        .iter()
        .zip(&index.roles)
        .map(|(&is_foreign, &role)| is_foreign && role == Role::Content)
        .collect()
}

fn language<'a>(index: &LemmaIndex<'a>) -> &'a Language {
    index.corpus_index.analyzer.language()
}

/// Sets the joints of a sentence, and marks its addresses, paths and formulas.
fn read_joints(index: &LemmaIndex, sentence: &Sentence, places: &mut [Place]) {
    let text = index.corpus_index.part(sentence.document, sentence.in_title);
    let Range { start, end } = sentence.tokens;
    let mut run_start = start;
    for at in start + 1..=end {
        let gap = if at < end { &text[index.span(at - 1).end..index.span(at).start] } else { " " };
        if at < end {
            places[at].joint = match index.continues(at) {
                true if index.follows_hyphen[at] => Joint::Hyphen,
                true => Joint::Space,
                false => Joint::Punctuation,
            };
        }
        if gap == " "
            || !gap.bytes().any(|byte| byte.is_ascii_punctuation())
            || gap.contains(char::is_whitespace)
        {
            if at > run_start + 1 && is_code(&text[index.span(run_start).start..index.span(at - 1).end]) {
                places[run_start..at].iter_mut().for_each(|place| place.is_prose = false);
            }
            run_start = at;
        }
    }
}

/// Whether a run of words without spaces is more than `input/output`.
fn is_code(run: &str) -> bool {
    run.contains(CODE_MARKS) || run.matches(['/', '.', ':']).count() > 1
}

/// Marks the words of a sentence that have more numbers, initials or foreign words around them than prose has.
fn mark_surroundings(places: &mut [Place], is_foreign: &[bool]) {
    let symbols = places.iter().filter(|place| place.role == Role::Symbol).count();
    if symbols < PROSE.excess_symbols && !is_foreign.contains(&true) {
        return;
    }
    for at in 0..places.len() {
        let near = at.saturating_sub(PROSE.radius)..places.len().min(at + PROSE.radius + 1);
        let count = |is_kind: fn(Role) -> bool| {
            places[near.clone()].iter().filter(|place| is_kind(place.role)).count()
        };
        let (stops, symbols) = (count(Role::is_stop), count(|role| role == Role::Symbol));
        let foreign = is_foreign[near].iter().filter(|&&is_foreign| is_foreign).count();
        places[at].is_prose &= symbols < stops + PROSE.excess_symbols && foreign <= stops;
    }
}
