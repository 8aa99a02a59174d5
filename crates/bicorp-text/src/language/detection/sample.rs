//! The words from which a language is judged: running text from all over the input, in one script.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use whatlang::Script;

use crate::parameters::DETECTION;
use crate::stretches::evenly_spaced;

pub(super) struct Word {
    /// In lower case, and without the marks that Arabic and Hebrew may leave out.
    pub text: String,
    /// Whether it had a capital. A name may be from any language.
    pub is_capitalised: bool,
}

/// The words of stretches that are evenly spaced over all the texts' bytes.
pub(super) fn words(texts: &[&str]) -> Vec<Word> {
    let mut words = Vec::new();
    for stretch in evenly_spaced(texts, DETECTION.stretches, DETECTION.stretch_bytes) {
        stretch.nfc().collect::<String>().split_whitespace().for_each(|token| push_words(token, &mut words));
    }
    words
}

/// Leaves out what is no language: paths, options, addresses and identifiers.
fn push_words(token: &str, words: &mut Vec<Word>) {
    let is_letter = |c: char| c.is_alphabetic() || is_combining_mark(c);
    let is_latin = !token.contains(|c: char| c.is_alphabetic() && !is_latin(c));
    let inner = token.trim_matches(|c: char| !c.is_alphanumeric() && !"-/_$<=".contains(c));
    let is_prose =
        || inner.starts_with(is_letter) && inner.chars().all(|c| is_letter(c) || "'’‘-·".contains(c));
    if !is_latin || is_prose() {
        let parts = inner.split(|c: char| !is_letter(c) || (!is_latin && c.is_ascii()));
        words.extend(parts.filter(|part| !part.is_empty()).map(|part| Word {
            text: part.to_lowercase().replace(is_vowel_point, ""),
            is_capitalised: part.starts_with(char::is_uppercase),
        }));
    }
}

fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{36f}' | '\u{1e00}'..='\u{1eff}' | 'ﬀ'..='ﬆ')
}

fn is_vowel_point(c: char) -> bool {
    matches!(c, '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' | '\u{670}')
}

/// Keeps the words of the script that has the most bytes, and names it if the detector knows it. Bytes weigh a
/// Chinese character as three Latin letters, which say about as much.
pub(super) fn keep_main_script(words: &mut Vec<&Word>) -> Option<Script> {
    let script = |word: &&Word| match word.text.starts_with(is_latin) {
        true => Some(Script::Latin),
        false => whatlang::detect_script(&word.text).map(|script| match script {
            Script::Hiragana | Script::Katakana => Script::Mandarin,
            script => script,
        }),
    };
    let scripts: Vec<Option<Script>> = words.iter().map(script).collect();
    let mut sizes: Vec<(Option<Script>, usize)> = Vec::new();
    for (word, script) in words.iter().zip(&scripts) {
        match sizes.iter_mut().find(|size| size.0 == *script) {
            Some(size) => size.1 += word.text.len(),
            None => sizes.push((*script, word.text.len())),
        }
    }
    let main = sizes.into_iter().max_by_key(|size| size.1)?.0;
    let mut scripts = scripts.into_iter();
    words.retain(|_| scripts.next() == Some(main));
    main
}
