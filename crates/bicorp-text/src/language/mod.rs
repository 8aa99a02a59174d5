//! Language tags. `table` has each language's small word lists, `rules` says how its words vary, and `detection`
//! finds the language of a text.

mod detection;
mod rules;
mod table;

use std::fmt;
use std::str::FromStr;

use bicorp_base::Error;
use frostem::Stemmer;
use serde::{Deserialize, Serialize};

pub(crate) use self::rules::{Change, Rules};
pub(crate) use self::table::{CLOCK_MARKS, HOUR_WORDS, ORDINAL_SUFFIXES, TITLES};
pub use self::table::{Resources, Words};

/// A language, named by a BCP 47 tag such as `fr` or `pt-BR`. Any well-formed tag is accepted: a language
/// without a stemmer or a stop list just goes without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Language {
    tag: String,
}

impl Language {
    #[doc(hidden)]
    pub fn unknown() -> Language {
        Language { tag: "und".into() }
    }

    /// Its code in ISO 639-3.
    #[doc(hidden)]
    pub fn three_letter_code(&self) -> &str {
        isolang::Language::from_639_1(self.code()).map_or(self.code(), |known| known.to_639_3())
    }

    /// The language that a column heading names: `fr`, `fr_FR`, `fra`, `French` or `français`.
    #[doc(hidden)]
    pub fn from_heading(heading: &str) -> Option<Language> {
        let name = heading.split('(').next()?.trim().to_lowercase();
        let mut letters = name.chars();
        let capitalised: String = letters.next()?.to_uppercase().chain(letters).collect();
        let named = major_languages()
            .find(|language| language.to_name().eq_ignore_ascii_case(&name))
            .or_else(|| isolang::Language::from_autonym(&name))
            .or_else(|| isolang::Language::from_autonym(&capitalised));
        let language: Language = named.and_then(|named| named.to_639_1()).unwrap_or(&name).parse().ok()?;
        // Thousands of three-letter codes are ordinary words, so only major languages count.
        isolang::Language::from_639_1(language.code()).map(|_| language)
    }

    /// The first part of the tag: `pt` of `pt-BR`.
    pub fn code(&self) -> &str {
        self.tag.split('-').next().unwrap_or_default()
    }

    /// The English name, or the tag where there is none.
    pub fn name(&self) -> &str {
        let known =
            isolang::Language::from_639_1(self.code()).or_else(|| isolang::Language::from_639_3(self.code()));
        known.map_or(&self.tag, |known| known.to_name())
    }

    #[doc(hidden)]
    pub fn stemmer(&self) -> Option<Stemmer> {
        Stemmer::try_from_name(self.resource_code()).ok()
    }

    #[doc(hidden)]
    pub fn stop_words(&self) -> &'static [&'static str] {
        stop_words::lookup(self.resource_code()).unwrap_or_default()
    }

    /// Its row of the table of languages, which is empty if it has none.
    #[doc(hidden)]
    pub fn resources(&self) -> &'static Resources {
        Resources::of(self.code())
    }

    fn resource_code(&self) -> &str {
        self.resources().resource_code.unwrap_or(self.code())
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(tag: &str) -> Result<Language, Error> {
        let mut subtags = tag.trim().split(['-', '_']);
        let code = subtags.next().unwrap_or_default().to_ascii_lowercase();
        let is_code = (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_subtag =
            |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric());
        if !is_code || !subtags.clone().all(is_subtag) {
            return Err(Error::option(
                "the language",
                format!("`{tag}`"),
                "a BCP 47 tag such as en, fr or pt-BR",
            ));
        }
        let shortest = match code.as_str() {
            // The detector names the main variety where everyone else names the language.
            "cmn" => "zh",
            "pes" => "fa",
            code => isolang::Language::from_639_3(code).and_then(|known| known.to_639_1()).unwrap_or(code),
        };
        Ok(Language { tag: [shortest].into_iter().chain(subtags).collect::<Vec<_>>().join("-") })
    }
}

impl TryFrom<String> for Language {
    type Error = Error;

    fn try_from(tag: String) -> Result<Language, Error> {
        tag.parse()
    }
}

impl From<Language> for String {
    fn from(language: Language) -> String {
        language.tag
    }
}

/// Those with a two-letter code. Searching the names of all others would take longer than reading a small file.
fn major_languages() -> impl Iterator<Item = isolang::Language> {
    let codes = (b'a'..=b'z').flat_map(|first| (b'a'..=b'z').map(move |second| [first, second]));
    codes.filter_map(|code| isolang::Language::from_639_1(str::from_utf8(&code).ok()?))
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.tag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_read_as_people_type_them() {
        for (typed, tag) in [("EN", "en"), (" fra", "fr"), ("pt_BR", "pt-BR"), ("tlh", "tlh")] {
            assert_eq!(typed.parse::<Language>().unwrap().to_string(), tag);
        }
        for typed in ["", "english", "e", "en-", "e1"] {
            assert!(typed.parse::<Language>().is_err(), "{typed}");
        }
    }

    #[test]
    fn headings_name_languages_and_words_do_not() {
        for heading in ["fr", "FR-ca", "French", "Français", "french (France)"] {
            assert_eq!(Language::from_heading(heading).unwrap().code(), "fr", "{heading}");
        }
        assert_eq!(Language::from_heading("dog"), None);
    }
}
