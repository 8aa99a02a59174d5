//! Whether each side of a pair is in its language.
//!
//! A character model of each side is learnt from the bitext, the dictionary and the stop list, so any language
//! will do. A side that the other side's model explains better is in that language. A side that its own model
//! explains unusually badly is in a third; the detector's agreement, where it knows the language, lowers that bar.

use bicorp_base::{Both, Side};
use bicorp_index::Entry;
use bicorp_math::{evenly_spaced, median};
use bicorp_text::{Analyzer, Language, StopWordIdentifier, detect_rival};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::characters::CharacterModel;
use super::pair::Pair;
use super::parameters::LANGUAGES;
use super::passage::{Passage, Word};
use super::statistics::robust_deviation;
use super::verdict::Verdict;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LanguageCheck {
    sides: Both<SideModel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SideModel {
    /// What the detector calls this side's language: a related one if it does not know it.
    detected_as: Language,
    is_detectable: bool,
    characters: CharacterModel,
    /// Absent if there was too little text.
    usual: Option<UsualCost>,
}

/// The cost per letter of a text of n letters is about centre ± spread × √(1/n + 1/topic_letters).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct UsualCost {
    centre: f32,
    spread: f32,
}

/// How the two models explain one side's words.
#[derive(Clone, Copy, Default)]
struct Fit {
    words: usize,
    /// The log-likelihood ratio for the other side's language.
    other_llr: f32,
    letters: usize,
    cost: f32,
}

impl Fit {
    fn cost_per_letter(self) -> f32 {
        self.cost / self.letters.max(1) as f32
    }

    /// The factor on the usual spread for a text of this length.
    fn noise(self) -> f32 {
        (1.0 / self.letters.max(1) as f32 + 1.0 / LANGUAGES.topic_letters).sqrt()
    }
}

impl UsualCost {
    fn of(mut fits: Vec<Fit>) -> Option<UsualCost> {
        fits.retain(|fit| fit.letters >= LANGUAGES.min_letters);
        let centre = median(fits.iter().map(|fit| fit.cost_per_letter()));
        let spread = robust_deviation(fits.iter().map(|fit| (fit.cost_per_letter() - centre) / fit.noise()));
        (fits.len() >= LANGUAGES.min_texts)
            .then_some(UsualCost { centre, spread: spread.max(LANGUAGES.min_spread) })
    }

    fn z_score(self, fit: Fit) -> f32 {
        (fit.cost_per_letter() - self.centre) / (self.spread * fit.noise())
    }
}

impl LanguageCheck {
    /// Fits the check to a bitext, and gives each pair's fault as assessed by models that lack that pair.
    pub fn fit(
        analyzers: Both<&Analyzer>,
        dictionary: &[Entry],
        pairs: &[Pair],
    ) -> (LanguageCheck, Vec<Option<Verdict>>) {
        let mut trusted = not_foreign_by_stop_words(analyzers, pairs);
        let mut pass = 0;
        loop {
            pass += 1;
            let training = evenly_spaced(&trusted, LANGUAGES.max_texts);
            let check = LanguageCheck::of(
                analyzers,
                dictionary,
                &training.iter().map(|&at| &pairs[at]).collect::<Vec<_>>(),
            );
            let fault = |(at, pair)| check.fault(pair, training.binary_search(&at).is_ok());
            let faults: Vec<_> = pairs.par_iter().enumerate().map(fault).collect();
            let sound: Vec<usize> = (0..pairs.len()).filter(|&at| faults[at].is_none()).collect();
            if pass == LANGUAGES.passes || sound == trusted {
                return (check, faults);
            }
            trusted = sound;
        }
    }

    fn of(analyzers: Both<&Analyzer>, dictionary: &[Entry], pairs: &[&Pair]) -> LanguageCheck {
        let entries = dictionary.iter().step_by(
            dictionary.len().div_ceil(pairs.len().clamp(LANGUAGES.min_entries, LANGUAGES.max_texts)).max(1),
        );
        let sides = Both::in_parallel(|side| {
            let language = analyzers[side].language();
            let listed = entries.clone().flat_map(|entry| entry.words[side].split(' '));
            let running = pairs.iter().flat_map(|pair| telltale_words(pair, side));
            let characters =
                CharacterModel::of(running.chain(listed).chain(language.stop_words().iter().copied()));
            let is_detectable = language.is_detectable();
            let texts: Vec<&str> = pairs.iter().map(|pair| pair.sides[side].text).collect();
            let detected_as =
                if is_detectable { language.clone() } else { Language::nearest_detectable(&texts) };
            SideModel { detected_as, is_detectable, characters, usual: None }
        });
        let mut check = LanguageCheck { sides };
        for side in Side::BOTH {
            let fits: Vec<Fit> = pairs.par_iter().map(|pair| check.explain(pair, side, true)).collect();
            check.sides[side].usual = UsualCost::of(fits);
        }
        check
    }

    /// What is wrong with a pair's languages, if anything. A pair that the models learnt from must be `held_out`.
    pub fn fault(&self, pair: &Pair, held_out: bool) -> Option<Verdict> {
        let fits = Both::from_fn(|side| self.explain(pair, side, held_out));
        if Side::BOTH.iter().all(|&side| fits[side].other_llr > LANGUAGES.swapped_llr) {
            return Some(Verdict::Swapped);
        }
        let is_foreign =
            |&side: &Side| self.sides[side].is_foreign(fits[side], || telltale_words(pair, side).join(" "));
        Side::BOTH.iter().any(is_foreign).then_some(Verdict::WrongLanguage)
    }

    fn explain(&self, pair: &Pair, side: Side, held_out: bool) -> Fit {
        let (words, none) = (telltale_words(pair, side), CharacterModel::default());
        let own_counts = if held_out { CharacterModel::of(words.iter().copied()) } else { none.clone() };
        let mut fit = Fit { words: words.len(), ..Fit::default() };
        for word in words {
            let cost = self.sides[side].characters.cost(word, &own_counts);
            let other_cost = self.sides[side.other()].characters.cost(word, &none);
            fit.other_llr += (cost - other_cost).clamp(-LANGUAGES.max_word_llr, LANGUAGES.max_word_llr);
            fit.letters += word.chars().count() + 1;
            fit.cost += cost;
        }
        fit
    }
}

impl SideModel {
    fn is_foreign(&self, fit: Fit, text: impl Fn() -> String) -> bool {
        if fit.letters < LANGUAGES.min_letters {
            return false;
        }
        let confidence = || detect_rival(&text(), &self.detected_as);
        let Some(usual) = self.usual else {
            return self.is_detectable && fit.words >= LANGUAGES.min_detector_words && confidence() >= 1.0;
        };
        let least_llr =
            LANGUAGES.other_language_llr.max(LANGUAGES.other_language_word_llr * fit.words as f32);
        let z_score = usual.z_score(fit);
        if fit.other_llr > least_llr || z_score > LANGUAGES.outlier {
            return true;
        }
        if z_score > LANGUAGES.outlier_if_likely {
            return confidence() >= if self.is_detectable { LANGUAGES.likely } else { 1.0 };
        }
        z_score > LANGUAGES.outlier_if_sure && self.is_detectable && confidence() >= 1.0
    }
}

/// The words of a side that show its language: not numbers, nor what the other side has too, nor names.
fn telltale_words<'a>(pair: &Pair<'a>, side: Side) -> Vec<&'a str> {
    let (passage, other) = (&pair.sides[side], &pair.sides[side.other()]);
    let is_own = |word: &&str| {
        !word.contains(char::is_numeric) && !other.words.iter().any(|copy| other.spelling(copy) == *word)
    };
    let words: Vec<&str> = spellings(passage).filter(is_own).collect();
    let is_name = |word: &str| word.starts_with(char::is_uppercase);
    // In a text that is all capitals, they mark no name.
    let has_lower_case = passage.text.contains(|c: char| c.is_alphabetic() && !c.is_uppercase());
    let first = spellings(passage).next().map(str::as_ptr);
    words
        .into_iter()
        .filter(|word| !has_lower_case || !is_name(word) || Some(word.as_ptr()) == first)
        .collect()
}

fn spellings<'a>(passage: &Passage<'a>) -> impl Iterator<Item = &'a str> {
    passage.words.iter().map(|word: &Word| passage.spelling(word))
}

/// The pairs to learn from first, so that many swapped pairs cannot make the two models alike. If few are left,
/// the languages were given the wrong way round, which has its own warning, and all are used.
fn not_foreign_by_stop_words(analyzers: Both<&Analyzer>, pairs: &[Pair]) -> Vec<usize> {
    let identifiers = Both::from_fn(|side| StopWordIdentifier::new(analyzers[side], analyzers[side.other()]));
    let is_foreign = |pair: &Pair, side: Side| {
        identifiers[side].as_ref().is_some_and(|identifier| identifier.is_foreign(pair.sides[side].text))
    };
    let is_trusted = |&at: &usize| !Side::BOTH.iter().any(|&side| is_foreign(&pairs[at], side));
    let trusted: Vec<usize> = (0..pairs.len()).into_par_iter().filter(is_trusted).collect();
    let is_enough = trusted.len() as f32 >= LANGUAGES.min_trusted_share * pairs.len() as f32;
    if is_enough { trusted } else { (0..pairs.len()).collect() }
}
