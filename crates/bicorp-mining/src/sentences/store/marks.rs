//! Punctuation and negation. Translations tend to keep both, so the miner counts them as words.

use bicorp_index::Collection;

/// The ways to write each mark. Full stops are left out, since nearly every sentence has one.
const PUNCTUATION: [&str; 10] =
    ["?？؟", "!！", ":：", ";；؛", ",，、،", "(（[", "\"“”„«»「」『』", "—–", "%％٪", "…"];

/// The mark of a negated sentence.
pub(crate) const NEGATION: u32 = PUNCTUATION.len() as u32;
pub(crate) const MARKS: usize = PUNCTUATION.len() + 1;

#[inline]
pub(crate) fn of(character: char) -> Option<u32> {
    if character == ' ' {
        return None;
    }
    PUNCTUATION.iter().position(|ways| ways.contains(character)).map(|mark| mark as u32)
}

/// Whether each term of a corpus negates its sentence.
pub(crate) fn negations(collection: &Collection) -> Vec<bool> {
    let words = negating_words(collection.analyzer.language().code());
    let negates = |stem: &str| words.split(' ').any(|word| word == stem) || stem.ends_with("n't");
    collection.vocabulary().terms.iter().map(|term| negates(&term.stem)).collect()
}

/// Other languages go without, and learn their negation like any other word.
pub(crate) fn negating_words(language: &str) -> &'static str {
    match language {
        "en" => "not no never cannot nor",
        "fr" => "ne n' pas non jamais aucun",
        "de" => "nicht kein keine keinen keinem keiner nie",
        "es" => "no nunca ni",
        "pt" => "não nunca nem",
        "it" => "non mai",
        "nl" => "niet geen nooit",
        "ru" => "не нет ни",
        "pl" => "nie",
        _ => "",
    }
}
