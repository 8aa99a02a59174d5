//! The ways in which a phrase was seen written, and its dictionary form among them.

use super::parameters::RANKING;

#[derive(Clone, Default)]
pub(super) struct Spellings(Vec<(String, bool)>);

impl Spellings {
    /// `is_case_own` is false where a capital may be due to the sentence or to a heading.
    pub fn add(&mut self, text: &str, is_case_own: bool) {
        self.0.push((text.into(), is_case_own));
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
