//! Whether a full stop ends a sentence, or only an abbreviation, an initial or an ordinal.

use std::cell::OnceCell;

use super::Splitter;
use super::stops::{Stop, first_word, is_east_asian, is_small_letter, tail};
use super::thai::is_thai;
use crate::parameters::SPLITTING;

/// Words that often end a sentence and shorten nothing, in Italian, Portuguese, Russian, Ukrainian and Hungarian.
const ONE_LETTER_WORDS: [&str; 5] = ["è", "é", "я", "є", "ő"];

/// A paragraph, with its habits found at first use.
pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    has_capitals: OnceCell<bool>,
    has_own_stops: OnceCell<bool>,
}

impl<'a> Paragraph<'a> {
    pub fn new(text: &'a str) -> Paragraph<'a> {
        Paragraph { text, has_capitals: OnceCell::new(), has_own_stops: OnceCell::new() }
    }

    pub fn is_in_lower_case(&self) -> bool {
        !self.has_capitals.get_or_init(|| self.text.contains(char::is_uppercase))
    }

    /// Whether its sentences end in a danda or the like, which leaves the full stop to abbreviations.
    fn has_own_stops(&self) -> bool {
        *self.has_own_stops.get_or_init(|| self.text.contains(['।', '۔', '።', '။', '។']))
    }
}

/// What the word before a stop says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Before {
    /// A title or the like, which something always follows.
    Leading,
    /// An abbreviation, an initial or an ordinal, which may also be last in its sentence.
    Shortened,
    /// Short, and not known as a word.
    Doubtful,
    Word,
}

impl Splitter<'_> {
    /// `sentence` runs up to the stop, and `next` from the word after it.
    pub(super) fn is_final_full_stop(
        &self,
        stop: &Stop,
        sentence: &str,
        next: &str,
        paragraph: &Paragraph,
    ) -> bool {
        let word = stop.word();
        if word.ends_with(is_east_asian) {
            return stop.is_spaced() || !next.starts_with(|c: char| c.is_ascii_lowercase());
        }
        let is_touching = !stop.is_spaced() && !stop.is_closed;
        if (is_touching && !self.has_lost_space(stop, word, next)) || self.is_label(sentence, stop) {
            return false;
        }
        let before = self.classify(word, &stop.before[..stop.before.len() - word.len()], paragraph);
        if next.starts_with(is_small_letter) {
            // Names of programs begin sentences in manuals.
            let is_plain =
                || self.usage.is_plain(word) && word.chars().count() > SPLITTING.max_guessed_letters;
            let is_word = before == Before::Word && word.ends_with(char::is_alphabetic) && !stop.is_closed;
            return is_word && (paragraph.is_in_lower_case() || is_plain());
        }
        match before {
            Before::Leading => stop.is_closed && self.opens_sentence(next),
            Before::Shortened => self.opens_sentence(next),
            Before::Doubtful => !next.starts_with(char::is_numeric),
            Before::Word => true,
        }
    }

    /// `earlier` is the text before the word.
    fn classify(&self, word: &str, earlier: &str, paragraph: &Paragraph) -> Before {
        let Some(last) = word.chars().next_back() else { return Before::Word };
        if last.is_numeric() {
            return if self.is_ordinal(word, earlier) { Before::Shortened } else { Before::Word };
        }
        let (lower, letters) = (word.to_lowercase(), word.chars().count());
        let is_unit = earlier.trim_end().ends_with(char::is_numeric);
        let is_acronym =
            letters > 1 && !word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
        let is_caseless = !last.is_uppercase() && !is_small_letter(last);
        // The `s` of `it's`, and the `C` of `°C`.
        if letters == 1
            && earlier.strip_suffix(['\'', '’']).is_some_and(|rest| rest.ends_with(char::is_alphabetic))
            || earlier.ends_with(['°', 'º', '/', '&'])
            || ONE_LETTER_WORDS.contains(&word)
        {
            return Before::Word;
        }
        if !is_acronym && (!is_unit || lower != word) && self.abbreviations.is_leading(&lower, word)
            || word == "MM"
        {
            return Before::Leading;
        }
        let is_dotted = word.contains('.') && word.split('.').all(|part| part.chars().count() <= 2);
        let is_listed = || {
            let is_also_a_word = || {
                !word.starts_with(char::is_uppercase)
                    && (self.usage.is_plain(word) || self.analyzer.is_stop_word(word))
            };
            self.abbreviations.is_own(&lower)
                || (!is_acronym && self.abbreviations.is_borrowed(&lower) && !is_also_a_word())
        };
        let is_shortened = match letters {
            _ if is_dotted || is_thai(last) || self.usage.is_abbreviation(&lower) => true,
            _ if is_caseless => {
                is_listed()
                    || (letters == 1 && !self.usage.is_final(&lower))
                    || (letters <= SPLITTING.max_acronym_letters && paragraph.has_own_stops())
            }
            // A unit or a name such as `3D` is no initial.
            1 => {
                !is_unit
                    || (last.is_uppercase() && earlier.ends_with(' '))
                    || self.abbreviations.is_own(&lower)
            }
            _ if is_roman(word) => self.has_ordinals(),
            _ if is_unit => self.abbreviations.is_own(&lower),
            _ => is_listed() || (!is_acronym && has_no_vowel(&lower) && !self.usage.is_plain(word)),
        };
        let is_doubtful = || {
            let is_known = self.usage.is_plain(word) || self.analyzer.is_stop_word(&lower);
            self.abbreviations.is_borrowed(&lower)
                || (letters <= SPLITTING.max_guessed_letters && !is_acronym && !is_caseless && !is_known)
        };
        match () {
            () if is_shortened => Before::Shortened,
            () if is_doubtful() => Before::Doubtful,
            () => Before::Word,
        }
    }

    fn has_ordinals(&self) -> bool {
        self.abbreviations.has_ordinals || self.usage.has_ordinals
    }

    /// `3` and `3.10` may be. A score or a decimal is not, nor a year in most languages.
    fn is_ordinal(&self, number: &str, earlier: &str) -> bool {
        let is_tail = earlier.strip_suffix([':', ',']).is_some_and(|rest| rest.ends_with(char::is_numeric));
        let is_date = || {
            let year = number.split('.').next().unwrap_or_default();
            self.abbreviations.has_year_first && year.len() == 4 && year.parse::<u16>().is_ok()
        };
        self.has_ordinals() && (is_small_number(number) || is_date()) && !is_tail && !number.ends_with(".000")
    }

    /// Whether the next word has a capital that only the start of a sentence explains.
    fn opens_sentence(&self, next: &str) -> bool {
        let word = first_word(next);
        let rest = &next[word.len()..];
        if word.chars().count() == 1 {
            let is_elided = || {
                rest.starts_with(['\'', '’']) && self.analyzer.is_capitalised_stop_word(&format!("{word}'"))
            };
            // `A.` is one more initial.
            return is_elided() || (rest.starts_with(' ') && self.analyzer.is_capitalised_stop_word(word));
        }
        self.analyzer.is_capitalised_stop_word(word)
            || self.usage.opens_sentences(word)
            || self.abbreviations.is_opening(word)
    }

    /// Whether a stop with no space after it stands between sentences, as it often does in scraped text, and not
    /// inside a number or a name such as `README.Debian`.
    fn has_lost_space(&self, stop: &Stop, word: &str, next: &str) -> bool {
        let next_word = first_word(next);
        let Some(first) = next_word.chars().next().filter(|&c| c.is_alphabetic() && !is_small_letter(c))
        else {
            return false;
        };
        let has_inner_capital = |word: &str| word.chars().skip(1).any(char::is_uppercase);
        let is_dotted = word.contains('.') && !word.starts_with(char::is_numeric);
        if stop.before.ends_with(char::is_whitespace) || is_dotted || stop.is_in_address() {
            return false;
        }
        match () {
            () if !first.is_uppercase() => {
                word.chars().count() > SPLITTING.max_guessed_letters || word.is_empty()
            }
            () if self.opens_sentence(next) => true,
            () if has_inner_capital(next_word) || next_word.len() == first.len_utf8() => false,
            () if word.contains(char::is_lowercase) => !has_inner_capital(word),
            () => word.chars().count() <= SPLITTING.max_acronym_letters || word.starts_with(char::is_numeric),
        }
    }

    /// Whether all before the stop is the number of an item, a heading or a caption: `b`, `IV`, `Example 12.2`.
    fn is_label(&self, sentence: &str, stop: &Stop) -> bool {
        let mut words = tail(sentence).split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
        let is_number = |word: &str| is_small_number(word) || is_roman(word);
        match [words.next(), words.next(), words.next()] {
            [Some(only), None, _] => {
                let is_letter =
                    only.len() == 1 || (only.chars().count() == 1 && only.starts_with(is_small_letter));
                is_number(only) || is_roman(&only.to_uppercase()) || is_letter
            }
            [Some(name), Some(number), None] => {
                sentence.len() == stop.before.len()
                    && is_number(number)
                    && !self.analyzer.is_stop_word(&name.to_lowercase())
            }
            [None, ..] => true,
            _ => false,
        }
    }
}

/// Such as `3` or `12.2`.
pub(super) fn is_small_number(word: &str) -> bool {
    let is_small = |part: &str| (1..=SPLITTING.max_label_digits).contains(&part.chars().count());
    word.split('.').all(|part| part.chars().all(char::is_numeric) && is_small(part))
}

/// Up to 39. Larger ones are more often acronyms.
pub(super) fn is_roman(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'I' | b'V' | b'X'))
}

/// Whether it is Latin or Cyrillic consonants alone. Czech and Serbian have syllables of `r` and `l`, and Welsh of `w`.
fn has_no_vowel(word: &str) -> bool {
    let is_consonant = |c| "bcdfghjklmnpqrstvwxzčćłńřšśžźżбвгджзклмнпрстфхцчшщ".contains(c);
    let mut inner = word.chars().skip(1).take(word.chars().count().saturating_sub(2));
    word.chars().all(is_consonant) && !inner.any(|c| matches!(c, 'r' | 'l' | 'w' | 'р'))
}
