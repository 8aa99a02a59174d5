//! Expressions that name one concept: other spellings, a compound and its phrase, and abbreviations. Inflections
//! need no grouping here, since an expression is made of lemmas.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::parameters::CONCEPTS;
use super::uses::Uses;
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;

/// The languages in which `A of B` is also said as `B A`, and what may then join the two.
const COMPOUNDING: [(&str, &[&str]); 3] =
    [("de", &["", "s", "es", "n", "en"]), ("en", &[""]), ("nl", &["", "s", "n", "en"])];

/// Spellings that differ between British and American English, inside a word and at its end.
const ENGLISH_LETTERS: [(&str, &str); 4] = [("iz", "is"), ("yz", "ys"), ("ae", "e"), ("oe", "e")];
const ENGLISH_ENDINGS: [(&str, &str); 3] = [("our", "or"), ("tre", "ter"), ("bre", "ber")];

/// Some candidates, by their numbers. The first is the one that is shown.
pub(super) struct Concept {
    pub members: Vec<usize>,
    /// Whether the text gives it an abbreviation.
    pub is_abbreviated: bool,
}

/// Puts each candidate in one concept. That is named by its commonest member that is no abbreviation.
pub(super) fn concepts(index: &LemmaIndex, candidates: &[Expression], uses: &[Uses]) -> Vec<Concept> {
    let language = index.corpus_index.analyzer.language().code();
    let spelling = |lemma: &u32| levelled(&index.lemmas[*lemma].folded, language);
    let is_linked = |at: usize| uses[at].linked > CONCEPTS.linked_share;
    let mut by_spelling = HashMap::<String, usize>::default();
    // The candidate that stands for each one's concept.
    let mut roots: Vec<usize> = (0..candidates.len()).collect();
    for (at, candidate) in candidates.iter().enumerate().filter(|&(at, _)| !is_linked(at)) {
        roots[at] = *by_spelling.entry(candidate.lemmas.iter().map(spelling).collect()).or_insert(at);
    }
    let joints = COMPOUNDING.iter().find(|row| row.0 == language).map_or(&[][..], |row| row.1);
    for (at, candidate) in candidates.iter().enumerate().filter(|&(at, _)| is_linked(at)) {
        if let [head, modifier] = &candidate.lemmas[..] {
            let compound = |joint: &&str| by_spelling.get(&(spelling(modifier) + joint + &spelling(head)));
            roots[at] = joints.iter().find_map(compound).copied().unwrap_or(at);
        }
    }

    let numbers: HashMap<&[u32], usize> =
        candidates.iter().map(|candidate| &candidate.lemmas[..]).zip(0..).collect();
    let mut is_short = vec![false; candidates.len()];
    for (short, candidate) in candidates.iter().enumerate() {
        if let Some(&long) = index.long_form(&candidate.lemmas).and_then(|long| numbers.get(long)) {
            (roots[short], is_short[short]) = (roots[long], true);
        }
    }
    let concept = |mut members: Vec<usize>| {
        members.sort_by_key(|&at| (is_short[at], std::cmp::Reverse(candidates[at].count())));
        Concept { is_abbreviated: members.iter().any(|&at| is_short[at]), members }
    };
    let groups = bicorp_math::members(&roots, candidates.len());
    groups.into_iter().filter(|members| !members.is_empty()).map(concept).collect()
}

/// A folded word without the differences that only spelling makes. Short words keep them, as in `côte` and `côté`.
fn levelled(word: &str, language: &str) -> String {
    if language == "en" && word.len() >= CONCEPTS.min_english_letters {
        let mut word = word.to_owned();
        for (variant, usual) in ENGLISH_LETTERS {
            if word.contains(variant) {
                word = word.replace(variant, usual);
            }
        }
        let changed = |(variant, usual): &(&str, &str)| Some(word.strip_suffix(variant)?.to_owned() + usual);
        return ENGLISH_ENDINGS.iter().find_map(changed).unwrap_or(word);
    }
    if word.is_ascii() || word.chars().count() < CONCEPTS.min_accented_letters {
        return word.to_owned();
    }
    // The last letters keep their accents, which there tell `équilibre` from `équilibré`.
    let (cut, _) = word.char_indices().rev().nth(CONCEPTS.ending_letters - 1).unwrap_or_default();
    let is_accent = |c: &char| matches!(c, '\u{300}'..='\u{302}');
    word[..cut].nfd().filter(|c| !is_accent(c)).nfc().chain(word[cut..].chars()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_are_levelled_and_different_words_are_not() {
        for (language, one, other, are_one) in [
            ("en", "hospitalization", "hospitalisation", true),
            ("en", "oedema", "edema", true),
            ("en", "tumour", "tumor", true),
            ("en", "prize", "prise", false),
            ("en", "mourning", "morning", false),
            ("fr", "événement", "évènement", true),
            ("fr", "entraînement", "entrainement", true),
            ("fr", "équilibre", "équilibré", false),
            ("fr", "tâche", "tache", false),
            ("de", "druckerei", "drückerei", false),
        ] {
            assert_eq!(levelled(one, language) == levelled(other, language), are_one, "{one}");
        }
    }
}
