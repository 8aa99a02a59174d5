//! Normalisation of a word: its folded spelling, its stem, and whether it is a stop word.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use frostem::Stemmer;
use icu_casemap::CaseMapper;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::language::Language;
use crate::words::{APOSTROPHES, Tokenizer, span_in};

/// How text is turned into terms.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum Analysis {
    /// Unicode words, elision, case folding, stop words and stems.
    #[default]
    Standard,
    /// Split on white space and nothing else, for text that is already prepared.
    Verbatim,
}

/// A word of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// Where it is in the original text, in Unicode characters from 0.
    pub span: Range<usize>,
    /// What it counts as: its stem, or its folded spelling if it has none or is a stop word.
    pub term: String,
    /// Whether it is too common to say anything of a topic.
    pub is_stop: bool,
}

/// Longer "words" are noise, and some stemmers take quadratic time on them.
const MAX_STEMMED_BYTES: usize = 200;

/// Finds and normalises the words of one language. Corpora and dictionaries go through the same one.
pub struct Analyzer {
    language: Language,
    has_dotless_i: bool,
    analysis: Analysis,
    tokenizer: Tokenizer,
    stemmer: Option<Stemmer>,
    stop_words: HashSet<String>,
    /// The lemma of each folded spelling, where the corpus gives one.
    lemmas: HashMap<String, String>,
}

impl Analyzer {
    /// An analyzer with whatever resources the language has.
    pub fn new(language: Language, analysis: Analysis) -> Analyzer {
        let (tokenizer, stemmer) = (Tokenizer::new(language.resources().elisions), language.stemmer());
        let (stop_words, lemmas) = Default::default();
        let has_dotless_i = language.resources().has_dotless_i;
        let mut analyzer =
            Analyzer { language, has_dotless_i, analysis, tokenizer, stemmer, stop_words, lemmas };
        let listed = analyzer.language.stop_words().iter().map(|word| analyzer.fold(word.trim()));
        let elided = analyzer.language.resources().elisions.iter().map(|word| format!("{word}'"));
        analyzer.stop_words = listed.chain(elided).collect();
        analyzer
    }

    /// The same analyzer, reducing folded spellings to these lemmas first. Stop words stay as they are.
    pub fn with_lemmas(self, mut lemmas: HashMap<String, String>) -> Analyzer {
        lemmas
            .retain(|spelling, _| self.analysis == Analysis::Standard && !self.stop_words.contains(spelling));
        // A user's table, which comes first, outranks a tagger.
        lemmas.extend(self.lemmas);
        Analyzer { lemmas, ..self }
    }

    /// The same from pairs of a word and its lemma. Of several lemmas the first counts, and a lemma is its own.
    pub fn with_lemma_table(self, table: &[(String, String)]) -> Analyzer {
        let mut lemmas: HashMap<_, _> =
            table.iter().rev().map(|(word, lemma)| (self.fold(word), lemma.clone())).collect();
        table.iter().for_each(|(_, lemma)| _ = lemmas.remove(&self.fold(lemma)));
        self.with_lemmas(lemmas)
    }

    /// The same analyzer with other stop words, if any are given. Elided words stay stop words.
    pub fn with_stop_words(mut self, words: Option<&[String]>) -> Analyzer {
        if let Some(words) = words {
            let words: Vec<String> = words.iter().map(|word| self.fold(word)).collect();
            self.stop_words.retain(|word| word.ends_with('\''));
            self.stop_words.extend(words);
        }
        self
    }

    /// A word's lemma, if the corpus gives one.
    pub fn lemma(&self, word: &str) -> Option<&str> {
        (!self.lemmas.is_empty()).then(|| self.lemmas.get(&self.fold(word)))?.map(String::as_str)
    }

    /// The language that it analyses.
    #[inline]
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// How it analyses.
    #[inline]
    pub fn analysis(&self) -> Analysis {
        self.analysis
    }

    /// The words of a text, in order.
    pub fn words(&self, text: &str) -> Vec<Word> {
        let mut words = Vec::new();
        let (mut bytes, mut characters) = (0, 0);
        self.find_words(text, |span| {
            let start = characters + text[bytes..span.start].chars().count();
            (bytes, characters) = (span.end, start + text[span.clone()].chars().count());
            let (term, is_stop) = self.term(&text[span]);
            words.push(Word { span: start..characters, term, is_stop });
        });
        words
    }

    /// Calls `found` with the byte range of each word, in order.
    #[inline]
    pub fn find_words(&self, text: &str, mut found: impl FnMut(Range<usize>)) {
        match self.analysis {
            Analysis::Standard => self.tokenizer.find(text, found),
            Analysis::Verbatim => text.split_whitespace().for_each(|word| found(span_in(text, word))),
        }
    }

    /// The stop words in use, elided words aside.
    pub(super) fn listed_stop_words(&self) -> impl Iterator<Item = &String> {
        self.stop_words.iter().filter(|word| self.analysis == Analysis::Standard && !word.ends_with('\''))
    }

    pub(super) fn is_stop_word(&self, word: &str) -> bool {
        self.stop_words.contains(&self.fold(word))
    }

    /// A word's term, and whether it is a stop word.
    pub fn term(&self, word: &str) -> (String, bool) {
        let folded = self.fold(self.lemma(word).unwrap_or(word));
        if self.analysis == Analysis::Verbatim {
            return (folded, false);
        }
        if self.stop_words.contains(&folded) || is_japanese_particle(&folded) {
            return (folded, true);
        }
        let stemmer = self.stemmer.filter(|_| folded.len() <= MAX_STEMMED_BYTES);
        let stem = stemmer.map(|stemmer| stemmer.stem(&folded).into_owned()).filter(|stem| !stem.is_empty());
        (stem.unwrap_or(folded), false)
    }

    /// A word without the differences that typing makes: case, ligatures, composition, optional marks.
    pub fn fold(&self, word: &str) -> String {
        if self.analysis == Analysis::Verbatim {
            return word.to_owned();
        }
        if !self.has_dotless_i && (word.is_ascii() || word.chars().all(folds_to_lower_case)) {
            return word.to_lowercase();
        }
        self.fold_fully(word)
    }

    fn fold_fully(&self, word: &str) -> String {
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

/// Japanese has no stop list here, but its particles and endings are one or two hiragana.
fn is_japanese_particle(word: &str) -> bool {
    word.chars().all(|c| matches!(c, 'ぁ'..='ゖ')) && word.chars().count() <= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn analyse(tag: &str, text: &str) -> Vec<Word> {
        Analyzer::new(tag.parse().unwrap(), Analysis::Standard).words(text)
    }

    fn content(tag: &str, text: &str) -> Vec<String> {
        analyse(tag, text).into_iter().filter(|word| !word.is_stop).map(|word| word.term).collect()
    }

    #[test]
    fn offsets_count_characters_of_the_original() {
        let spans: Vec<_> =
            analyse("fr", "« L’e\u{301}té\u{202f}! » ﬁni").into_iter().map(|w| w.span).collect();
        assert_eq!(spans, [2..4, 4..8, 13..16]);
    }

    #[test]
    fn elided_words_are_split_off_and_others_kept_whole() {
        assert_eq!(content("fr", "L'eau qu’il boit aujourd'hui"), ["eau", "boit", "aujourd'hui"]);
        assert_eq!(content("it", "dell'acqua"), content("it", "acqua"));
        assert_eq!(content("en", "The cat's bowls don't"), ["cat", "bowl"]);
    }

    #[test]
    fn spellings_of_one_word_share_a_term() {
        for (tag, one, other) in [
            ("fr", "Éoliennes", "e\u{301}olienne"),
            ("fr", "cœur", "COEUR"),
            ("en", "ﬁles", "fi\u{ad}le"),
            ("de", "STRASSE", "Straße"),
            ("tr", "IŞIK", "ışık"),
            ("el", "ΚΟΣΜΟΣ", "κοσμος"),
            ("ru", "кни\u{301}га", "книги"),
            ("ar", "غُرْفَةٌ", "غرفة"),
        ] {
            assert_eq!(content(tag, one), content(tag, other), "{one}");
            assert_eq!(content(tag, one).len(), 1, "{one}");
        }
    }

    #[test]
    fn the_short_cut_folds_as_unicode_does() {
        let analyzer = Analyzer::new("en".parse().unwrap(), Analysis::Standard);
        for word in ('\0'..='\u{500}').map(|c| format!("A{c}")) {
            assert_eq!(analyzer.fold(&word), analyzer.fold_fully(&word));
        }
    }

    #[test]
    fn scripts_without_spaces_are_segmented() {
        assert_eq!(content("zh", "我们喜欢音乐和电影。"), ["喜欢", "音乐", "电影"]);
        assert_eq!(content("ja", "東京の天気は晴れです。"), ["東京", "天気", "晴れ"]);
        assert_eq!(content("th", "แมวกินปลา"), ["แมว", "กิน", "ปลา"]);
    }

    #[test]
    fn words_that_end_in_a_combining_mark_are_kept() {
        assert_eq!(analyse("hi", "हिंदी भाषा है").len(), 3);
    }

    #[test]
    fn a_language_with_no_resources_is_still_folded() {
        assert_eq!(content("cv", "Амӑшӗ килте, 2019."), ["амӑшӗ", "килте", "2019"]);
    }

    #[test]
    fn verbatim_only_splits() {
        let words = Analyzer::new("en".parse().unwrap(), Analysis::Verbatim).words("The  cats, l'eau");
        let terms: Vec<_> = words.iter().map(|word| (word.term.as_str(), word.is_stop)).collect();
        assert_eq!(terms, [("The", false), ("cats,", false), ("l'eau", false)]);
    }
}
