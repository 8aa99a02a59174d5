//! Documents whose names say that they translate each other: `guide_en.docx` and `fr/guide.pdf`.

use bicorp_base::{Both, Side};
use bicorp_text::Language;
use foldhash::HashMap;

use super::text::Text;

/// The documents whose names differ only in extension and language, in order.
pub(super) fn namesakes(texts: &Both<Text>) -> Vec<Both<usize>> {
    let languages = texts.as_ref().map(|text| text.index.analyzer.language());
    let mut by_name: HashMap<Vec<String>, Both<Vec<usize>>> = HashMap::default();
    for side in Side::BOTH {
        for (at, document) in texts[side].index.documents().iter().enumerate() {
            by_name.entry(bare_name(&document.id, languages)).or_default()[side].push(at);
        }
    }
    let unique = |ids: &Both<Vec<usize>>| match (&ids.source[..], &ids.target[..]) {
        (&[source], &[target]) => Some(Both::new(source, target)),
        _ => None,
    };
    let mut pairs: Vec<Both<usize>> = by_name.values().filter_map(unique).collect();
    pairs.sort_unstable();
    pairs
}

/// The words of a file's name, without its extension and the two languages' tags or names.
fn bare_name(name: &str, languages: Both<&Language>) -> Vec<String> {
    let is_extension = |end: &str| end.len() <= 5 && end.chars().all(|letter| letter.is_ascii_alphabetic());
    let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem);
    let is_language = |word: &str| {
        let named = Language::from_heading(word);
        let code = named.as_ref().map_or(word, Language::code);
        Side::BOTH.iter().any(|&side| code.eq_ignore_ascii_case(languages[side].code()))
    };
    let (mut words, mut follows_language) = (Vec::new(), false);
    for word in stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let is_region = follows_language && word.len() == 2 && word.chars().all(char::is_alphabetic);
        follows_language = is_language(word);
        if !follows_language && !is_region {
            words.push(word.to_lowercase());
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_compared_without_its_language_and_extension() {
        let languages = Both::new("en", "fr").map(|tag| tag.parse::<Language>().unwrap());
        for name in ["Guide 2_en-US.docx", "fr/guide-2.txt", "guide.2 (French).pdf", "guide.2"] {
            assert_eq!(bare_name(name, languages.as_ref()), ["guide", "2"], "{name}");
        }
    }
}
