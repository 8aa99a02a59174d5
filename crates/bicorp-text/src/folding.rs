//! Folding: a word without the differences that typing makes.

use std::sync::LazyLock;

use foldhash::HashMap;
use icu_casemap::CaseMapper;
use unicode_normalization::UnicodeNormalization;

use crate::language::Rules;
use crate::words::APOSTROPHES;

/// OpenCC's simplified form of each traditional character. This way round the choice seldom depends on the word.
static SIMPLIFIED: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| hanconv::RawDictionary::TSCharacters.iter().collect());

pub(crate) struct Folding {
    has_dotless_i: bool,
    /// What stands for each of the language's variant letters.
    letters: HashMap<char, &'static str>,
    /// The same for variants of several letters.
    sequences: Vec<(&'static str, &'static str)>,
}

impl Folding {
    pub fn new(has_dotless_i: bool, rules: &Rules) -> Folding {
        let mut folding = Folding { has_dotless_i, letters: HashMap::default(), sequences: Vec::new() };
        let characters = if rules.code == "zh" { SIMPLIFIED.as_slice() } else { &[] };
        for &(variant, usual) in characters.iter().chain(&rules.letters) {
            match variant.parse() {
                Ok(letter) => _ = folding.letters.insert(letter, usual),
                Err(_) => folding.sequences.push((variant, usual)),
            }
        }
        folding
    }

    pub fn fold(&self, word: &str) -> String {
        let is_plain = !self.has_dotless_i && (word.is_ascii() || word.chars().all(folds_to_lower_case));
        self.level_letters(if is_plain { word.to_lowercase() } else { self.fold_by_unicode(word) })
    }

    /// Replaces the variant letters of a word that is otherwise folded.
    pub fn level_letters(&self, mut word: String) -> String {
        if !word.is_ascii() && word.chars().any(|letter| self.letters.contains_key(&letter)) {
            let mut levelled = String::with_capacity(word.len());
            for letter in word.chars() {
                match self.letters.get(&letter) {
                    Some(usual) => levelled.push_str(usual),
                    None => levelled.push(letter),
                }
            }
            word = levelled;
        }
        let level = |word: String, &(variant, usual): &(&str, &str)| {
            if word.contains(variant) { word.replace(variant, usual) } else { word }
        };
        self.sequences.iter().fold(word, level)
    }

    fn fold_by_unicode(&self, word: &str) -> String {
        let straight = |c: char| if APOSTROPHES.contains(&c) { '\'' } else { c };
        let composed: String = word.nfkc().filter(|&c| !is_optional_mark(c)).map(straight).collect();
        let mapper = CaseMapper::new();
        let folded = if self.has_dotless_i {
            mapper.fold_turkic_string(&composed)
        } else {
            mapper.fold_string(&composed)
        };
        // French is typed with and without its ligature, which Unicode does not decompose.
        if folded.contains('œ') { folded.replace('œ', "oe") } else { folded.into_owned() }
    }
}

/// Characters that need no normalising, and whose folded form is their lower case: most of Western
/// European and Russian text.
fn folds_to_lower_case(c: char) -> bool {
    c.is_ascii() || matches!(c, 'À'..='Þ' | 'à'..='ÿ' | 'Ѐ'..='џ')
}

/// Diacritics and format characters that writers may leave out.
fn is_optional_mark(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' // invisible
        | '\u{301}' // an acute that composed with nothing: the stress in Russian dictionaries
        | '\u{591}'..='\u{5bd}' | '\u{5c1}' | '\u{5c2}' // Hebrew points
        | '\u{640}' | '\u{64b}'..='\u{652}' | '\u{670}' // Arabic stretching and short vowels
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_folds_as_unicode_does() {
        let folding = Folding::new(false, &Rules::default());
        for word in ('\0'..='\u{500}').map(|c| format!("A{c}")) {
            assert_eq!(folding.fold(&word), folding.fold_by_unicode(&word));
        }
    }
}
