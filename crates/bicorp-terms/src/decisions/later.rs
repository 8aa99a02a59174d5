//! Decisions that apply by their texts: those that are made after a glossary, when the corpora are no longer at
//! hand, and those on terms that no expression stands for.

use bicorp_base::Side;
use bicorp_index::Decision;

use super::{latest, spelt_out};
use crate::glossary::{Candidate, Glossary, GlossaryEntry, Standing};
use crate::index::usage::Usage;

impl Glossary {
    /// Applies further decisions, to the terms that have their texts for a name or a variant. Nothing is ranked anew.
    pub fn decide(&mut self, decisions: &[Decision]) {
        let earlier = std::mem::take(&mut self.decisions);
        let all = spelt_out(&[&earlier, decisions].concat());
        self.decisions =
            latest(all.into_iter(), |decision| decision.pair.as_ref().map(|text| text.to_lowercase()));
        self.apply(&self.decisions.clone());
    }

    /// Takes them as [`spelt_out`] gives them.
    pub(crate) fn apply(&mut self, decisions: &[Decision]) {
        for decision in decisions {
            match (decision.accepted, decision.lone_side()) {
                (true, None | Some(Side::Source)) => self.accept(decision),
                (false, None) => self.reject(decision),
                _ => {}
            }
        }
        // Last, since they hold whatever was decided of the translations.
        for decision in decisions.iter().filter(|decision| !decision.accepted) {
            if let Some(side) = decision.lone_side() {
                self.remove(side, &decision.pair[side]);
            }
        }
    }

    fn accept(&mut self, decision: &Decision) {
        let (pair, name) = (&decision.pair, decision.text(Side::Source));
        let mut new = GlossaryEntry { source: Usage::default(), candidates: Vec::new() };
        let entry = self
            .entries
            .iter_mut()
            .find(|entry| [&*pair.source, name].iter().any(|it| entry.source.is_called(it)));
        let is_new = entry.is_none();
        let entry = entry.unwrap_or(&mut new);
        entry.source.rename(name);
        if !pair.target.is_empty() {
            entry.accept(&pair.target);
        }
        self.entries.extend(is_new.then_some(new));
    }

    fn reject(&mut self, Decision { pair, .. }: &Decision) {
        for entry in self.entries.iter_mut().filter(|entry| entry.source.is_called(&pair.source)) {
            entry.reject(&pair.target);
        }
    }

    fn remove(&mut self, side: Side, text: &str) {
        match side {
            Side::Source => self.entries.retain(|entry| !entry.source.is_called(text)),
            Side::Target => self.entries.iter_mut().for_each(|entry| entry.reject(text)),
        }
        if let Some(terms) = &mut self.field_terms {
            terms[side].retain(|term| !term.usage.is_called(text));
        }
    }
}

impl GlossaryEntry {
    /// As [`Glossary::apply`], for the translations of this term alone.
    pub(crate) fn apply(&mut self, decisions: &[Decision]) {
        for Decision { pair, accepted, .. } in decisions.iter().filter(|it| it.lone_side().is_none()) {
            match (self.source.is_called(&pair.source), accepted) {
                (true, true) => self.accept(&pair.target),
                (true, false) => self.reject(&pair.target),
                (false, _) => {}
            }
        }
        for decision in decisions.iter().filter(|it| !it.accepted && it.lone_side() == Some(Side::Target)) {
            self.reject(&decision.pair.target);
        }
    }

    fn accept(&mut self, translation: &str) {
        let candidates = &mut self.candidates;
        let known = candidates.iter().position(|candidate| candidate.target.is_called(translation));
        let target = known.map_or_else(Usage::default, |at| candidates.remove(at).target);
        let at = candidates.partition_point(|candidate| candidate.standing == Standing::Accepted);
        candidates.insert(at, Candidate::accepted(target, translation));
    }

    fn reject(&mut self, translation: &str) {
        self.candidates.retain(|candidate| !candidate.target.is_called(translation));
    }
}

impl Usage {
    /// Whether a text is its name or a variant, in any letter case.
    pub(crate) fn is_called(&self, text: &str) -> bool {
        fn lower(text: &str) -> impl Iterator<Item = char> {
            text.chars().flat_map(char::to_lowercase)
        }
        [&self.text].into_iter().chain(&self.variants).any(|name| lower(name).eq(lower(text)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bicorp_base::Silent;
    use bicorp_index::DecisionKind;

    use super::*;
    use crate::testing::test_pair;
    use crate::{TermOptions, TermRanker};

    #[test]
    fn a_ranker_follows_the_decisions_that_apply_by_their_texts() {
        let pair = test_pair(&["c++ aa", "xx bb"], &["C# AA", "XX BB"], &[("aa", "AA"), ("xx", "C#")]);
        let ranker = TermRanker::fit(Arc::new(pair), &TermOptions::default(), &Silent).unwrap();
        let translations = |term: &str, decisions: Vec<Decision>| -> Vec<(String, Standing)> {
            let options = TermOptions { decisions, ..TermOptions::default() };
            let candidates = ranker.translate_with(term, &options).unwrap().candidates;
            candidates.into_iter().map(|candidate| (candidate.target.text, candidate.standing)).collect()
        };
        let accepted = Decision::new(DecisionKind::Term, "c++", "BB", true);
        assert_eq!(translations("c++", vec![accepted])[0], ("BB".to_owned(), Standing::Accepted));
        let listed = ("C#".to_owned(), Standing::Listed);
        assert!(translations("xx", Vec::new()).contains(&listed));
        assert!(!translations("xx", vec![Decision::not_a_term(Side::Target, "C#")]).contains(&listed));
    }
}
