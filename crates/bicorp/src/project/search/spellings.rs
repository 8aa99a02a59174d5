//! The ways in which a phrase was seen written, and its dictionary form among them.

use bicorp_math::evenly_spaced;
use rusqlite::Result;

use super::citing::read_sentences;
use super::parameters::RANKING;
use super::pattern::Pattern;
use crate::project::index::Lexicon;

#[derive(Clone, Default)]
pub(super) struct Spellings(Vec<(String, bool)>);

impl Spellings {
    /// `is_case_own` is false where a capital may be due to the sentence or to a heading.
    pub fn add(&mut self, text: &str, is_case_own: bool) {
        self.0.push((text.into(), is_case_own));
    }

    /// If they are few, adds some from the rest of the corpus.
    pub fn with_others(mut self, lexicon: &Lexicon) -> Result<Spellings> {
        let Some((first, _)) = self.0.first().filter(|_| self.0.len() < RANKING.spellings) else {
            return Ok(self);
        };
        let (pattern, letters) = (Pattern::of_query(lexicon, first, false)?, first.chars().count());
        let sentences = evenly_spaced(&pattern.sentences().0, RANKING.spellings - self.0.len());
        for sentence in read_sentences(lexicon, &sentences)? {
            let words = lexicon.words(&sentence.text)?;
            for span in pattern.find(&words) {
                let text = &sentence.text[words[span.start].bytes.start..words[span.end - 1].bytes.end];
                if text.chars().count().abs_diff(letters) <= RANKING.ending_letters * span.len() {
                    self.add(text, false);
                }
            }
        }
        Ok(self)
    }

    /// The commonest spelling, where a shorter one is likelier to be uninflected. `capitalises` says whether a phrase
    /// that was never seen in its own case keeps its capital.
    pub fn dictionary_form(&self, capitalises: bool) -> String {
        let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'");
        let seen: Vec<(String, String, bool)> = self
            .0
            .iter()
            .map(|(text, is_case_own)| (tidy(text), tidy(text).to_lowercase(), *is_case_own))
            .collect();
        let weight = |lower: &str| {
            let count = seen.iter().filter(|other| other.1 == lower).count() as f32;
            count.ln() - RANKING.longer_spelling.ln() * lower.chars().count() as f32
        };
        let Some((best, lower, _)) =
            seen.iter().max_by(|one, other| weight(&one.1).total_cmp(&weight(&other.1)))
        else {
            return String::new();
        };
        let own = seen.iter().filter(|other| other.1 == *lower && other.2);
        let usual = own.max_by_key(|&one| (seen.iter().filter(|&other| other == one).count(), &one.0));
        let is_acronym = best.chars().nth(1).is_some_and(char::is_uppercase);
        match usual {
            _ if !capitalises && seen.iter().any(|other| other.0 == *lower) => lower.clone(),
            Some((text, ..)) => text.clone(),
            None if capitalises || is_acronym => best.clone(),
            None => lower.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_shown_is_uninflected_and_in_its_own_case() {
        let form = |seen: &[(&str, bool)], capitalises| {
            let mut spellings = Spellings::default();
            seen.iter().for_each(|&(text, is_case_own)| spellings.add(text, is_case_own));
            spellings.dictionary_form(capitalises)
        };
        let plurals = [("barres d’outils", true), ("barres d’outils", true), ("Barre\nd’outils", false)];
        assert_eq!(form(&plurals, false), "barre d'outils");
        assert_eq!(form(&[("Londres", true)], false), "Londres");
        assert_eq!(form(&[("OMS", false)], false), "OMS");
        assert_eq!(form(&[("Seitenvorlage", false)], true), "Seitenvorlage");
    }
}
