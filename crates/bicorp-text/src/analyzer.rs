//! Normalisation of a word: its folded spelling, its stem, and whether it is a stop word. `bases` finds the word
//! that a spelling stands for.

mod bases;

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use frostem::Stemmer;
use serde::{Deserialize, Serialize};

use crate::adaptation::Adaptation;
use crate::affixes::Affixes;
use crate::folding::Folding;
use crate::hunspell::Hunspell;
use crate::irregular::IrregularForms;
use crate::language::{Language, Rules};
use crate::words::{Tokenizer, span_in};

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

/// The rules of analysis as they stood at one time. A model's weights belong to terms, so it is applied with the
/// edition that made them. A change that moves terms needs a further edition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    /// Unicode's folding, NLTK's stop words and Snowball's stems. A file that names no edition has this one.
    #[default]
    First,
    /// Also `language/rules/`, and function words found from the corpus.
    Second,
}

impl Edition {
    pub const LATEST: Edition = Edition::Second;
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
    analysis: Analysis,
    tokenizer: Tokenizer,
    folding: Folding,
    stemmer: Option<Stemmer>,
    stop_words: HashSet<String>,
    /// Whether it has no stop list, so that a corpus must show its function words.
    lacks_stop_list: bool,
    /// The lemma of each folded spelling, where the corpus gives one.
    lemmas: HashMap<String, String>,
    irregular: IrregularForms,
    affixes: Affixes,
    hunspell: Option<Arc<Hunspell>>,
    adaptation: Adaptation,
    /// Whether `adaptation` is a model's, which no corpus may change.
    is_settled: bool,
    headword_stems: HashSet<String>,
}

impl Analyzer {
    /// An analyzer with whatever resources the language has.
    pub fn new(language: Language, analysis: Analysis) -> Analyzer {
        Analyzer::of_edition(language, analysis, Edition::LATEST)
    }

    /// The analyzer that a stored model was made with.
    pub fn of_edition(language: Language, analysis: Analysis, edition: Edition) -> Analyzer {
        let has_rules = analysis == Analysis::Standard && edition != Edition::First;
        let rules = if has_rules { Rules::of(language.code()) } else { Rules::default() };
        let folding = Folding::new(language.resources().has_dotless_i, &rules);
        let fold = |word: &str| folding.fold(word.trim());
        let stemmer = language.stemmer().or_else(|| Stemmer::try_from_name(rules.code).ok());

        let mut stop_words: HashSet<String> =
            language.stop_words().iter().chain(&rules.stop_words).map(|word| fold(word)).collect();
        rules.content_words.iter().for_each(|word| _ = stop_words.remove(&fold(word)));
        let lacks_stop_list = has_rules && stop_words.is_empty();
        stop_words.extend(language.resources().elisions.iter().map(|word| format!("{word}'")));
        Analyzer {
            tokenizer: Tokenizer::new(language.resources().elisions),
            irregular: IrregularForms::new(&rules, fold, |word| stem(stemmer, word)),
            affixes: Affixes::new(&rules, fold),
            language,
            analysis,
            folding,
            stemmer,
            stop_words,
            lacks_stop_list,
            lemmas: HashMap::default(),
            hunspell: None,
            adaptation: Adaptation::default(),
            is_settled: false,
            headword_stems: HashSet::default(),
        }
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
            self.lacks_stop_list = false;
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

    /// Whether a word, however it is typed, is on the stop list.
    pub(super) fn is_stop_word(&self, word: &str) -> bool {
        self.stop_words.contains(&self.fold(word))
    }

    /// A word's term, and whether it is a stop word.
    pub fn term(&self, word: &str) -> (String, bool) {
        let word = self.lemma(word).unwrap_or(word);
        let folded = self.fold(word);
        if self.analysis == Analysis::Verbatim {
            return (folded, false);
        }
        let base = self.base_of(word, &folded).unwrap_or(folded);
        if self.is_stop(&base) { (base, true) } else { (self.stem(base), false) }
    }

    /// Whether a folded word is on that list, was found to be a function word, or is a particle.
    fn is_stop(&self, folded: &str) -> bool {
        self.stop_words.contains(folded)
            || self.adaptation.function_words.contains(folded)
            || is_japanese_particle(folded)
    }

    fn stem(&self, folded: String) -> String {
        self.irregular.regular_stem(stem(self.stemmer, folded))
    }

    /// A word without the differences that typing makes: case, ligatures, composition, optional marks, variant
    /// letters and the choice of script.
    pub fn fold(&self, word: &str) -> String {
        if self.analysis == Analysis::Verbatim { word.to_owned() } else { self.folding.fold(word) }
    }

    /// A word that another language's analyzer has folded, without this one's variant letters too.
    pub fn level_letters(&self, folded: String) -> String {
        self.folding.level_letters(folded)
    }
}

fn stem(stemmer: Option<Stemmer>, folded: String) -> String {
    let stemmer = stemmer.filter(|_| folded.len() <= MAX_STEMMED_BYTES);
    stemmer
        .map(|stemmer| stemmer.stem(&folded).into_owned())
        .filter(|stem| !stem.is_empty())
        .unwrap_or(folded)
}

/// The particles and endings of Japanese are one or two hiragana.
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
        assert_eq!(content("fr", "L'eau qu’il boit aujourd'hui"), ["eau", "boir", "aujourd'hui"]);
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
