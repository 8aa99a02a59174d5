//! Whether decisions were made for a pair's languages.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_text::Language;

use super::CorpusPair;
use crate::corpus::CorpusIndex;
use crate::records::{Decision, DecisionKind};

/// Texts of which a corpus has this share of the words are in its language, whatever they look like.
const MIN_KNOWN_SHARE: f32 = 0.25;

impl CorpusPair {
    /// The decisions, with those for the opposite direction turned round.
    ///
    /// # Errors
    /// If any were made for other languages: by their own word, or by their texts where they name none.
    #[doc(hidden)]
    pub fn own_decisions(&self, decisions: &[Decision]) -> Result<Vec<Decision>> {
        let own = Both::from_fn(|side| self.language(side));
        let refusal = |found: String| {
            let expected = format!("{} and {}, as the corpora are", own.source.name(), own.target.name());
            Error::option("the decisions' language", found, expected)
        };
        let halves = Both::from_fn(|side| unstated_halves(decisions, side));
        let known_to = |corpus: Side, half: Side| known_share(&self.sides[corpus], &halves[half]);
        let are_unstated_turned = Side::BOTH
            .iter()
            .all(|&side| known_to(side.other(), side) > known_to(side, side).max(MIN_KNOWN_SHARE));
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| !are_unstated_turned && known_to(side, side) < MIN_KNOWN_SHARE)
        {
            if let Some(other) = other_language(&self.sides[side], &halves[side]) {
                return Err(refusal(format!("{other}, as in `{}`", halves[side][0])));
            }
        }
        let fits =
            |stated: Both<&Language>| Side::BOTH.iter().all(|&side| may_be_same(stated[side], own[side]));
        let mut oriented = Vec::new();
        for decision in decisions {
            match decision.languages.as_ref().map(Both::as_ref) {
                None if are_unstated_turned => oriented.extend(turned(decision.clone())),
                Some(stated) if !fits(stated) && fits(stated.swapped()) => {
                    oriented.extend(turned(decision.clone()))
                }
                Some(stated) if !fits(stated) => {
                    return Err(refusal(format!("{} and {}", stated.source.name(), stated.target.name())));
                }
                _ => oriented.push(decision.clone()),
            }
        }
        Ok(oriented)
    }
}

/// A decision for the opposite direction. A translation that was typed in place of a wrong one is no new name for
/// that, so it becomes a rejection and an acceptance.
fn turned(mut decision: Decision) -> Vec<Decision> {
    let is_on_terms = decision.kind == DecisionKind::Term;
    let Some(typed) = decision.wording.target.take_if(|_| is_on_terms) else {
        return vec![decision.swapped()];
    };
    let replaced = Decision { accepted: false, wording: Both::default(), ..decision.clone() };
    decision.pair.target = typed;
    let replaced = Some(replaced).filter(|replaced| replaced.lone_side().is_none());
    replaced.into_iter().chain([decision]).map(Decision::swapped).collect()
}

fn may_be_same(one: &Language, other: &Language) -> bool {
    !one.is_known() || !other.is_known() || one.code() == other.code()
}

/// One side of the decisions that name no languages. Ids, and names that both sides spell alike, tell nothing.
fn unstated_halves(decisions: &[Decision], side: Side) -> Vec<&str> {
    let is_telling = |decision: &&Decision| {
        let Both { source, target } = &decision.pair;
        decision.languages.is_none() && decision.kind != DecisionKind::Document && source != target
    };
    let halves = decisions.iter().filter(is_telling).map(|decision| &*decision.pair[side]);
    halves.filter(|half| half.contains(char::is_alphabetic)).collect()
}

/// The share of the texts' words that a corpus has; 0 if there are none.
fn known_share(index: &CorpusIndex, texts: &[&str]) -> f32 {
    let words: Vec<_> = texts.iter().flat_map(|text| index.analyzer.words(text)).collect();
    let known = words.iter().filter(|word| index.vocabulary().find(&word.term, word.is_stop).is_some());
    known.count() as f32 / words.len().max(1) as f32
}

/// What texts are written in, if that is plainly not the corpus's language. Few words show only their script.
fn other_language(index: &CorpusIndex, texts: &[&str]) -> Option<String> {
    if let Some(detected) = Language::detect_reliably(texts) {
        return (!may_be_same(&detected, index.analyzer.language())).then(|| detected.name().to_owned());
    }
    let forms = index.vocabulary().forms.iter().map(|form| (&*form.text, form.count));
    let is_other_script = is_latin(texts.iter().map(|&text| (text, 1)))? != is_latin(forms)?;
    is_other_script.then(|| "one with another script".to_owned())
}

/// Whether most letters of texts that occur so often are Latin. Capitals are left out, since every script
/// borrows Latin abbreviations.
fn is_latin<'a>(texts: impl Iterator<Item = (&'a str, u32)>) -> Option<bool> {
    let mut letters = [0_u64; 2];
    for (text, count) in texts {
        for letter in text.chars().filter(|letter| letter.is_alphabetic() && !letter.is_uppercase()) {
            letters[usize::from(matches!(letter, 'a'..='\u{24f}' | '\u{1e00}'..='\u{1eff}'))] +=
                u64::from(count);
        }
    }
    (letters != [0; 2]).then_some(letters[1] > letters[0])
}
