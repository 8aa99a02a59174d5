//! Decisions that are made after a glossary, when the corpora are no longer at hand.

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
        let GlossaryEntry { source, candidates } = entry.unwrap_or(&mut new);
        source.rename(name);
        if !pair.target.is_empty() {
            let known = candidates.iter().position(|candidate| candidate.target.is_called(&pair.target));
            let target = known.map_or_else(Usage::default, |at| candidates.remove(at).target);
            let at = candidates.partition_point(|candidate| candidate.standing == Standing::Accepted);
            candidates.insert(at, Candidate::accepted(target, &pair.target));
        }
        self.entries.extend(is_new.then_some(new));
    }

    fn reject(&mut self, Decision { pair, .. }: &Decision) {
        for entry in self.entries.iter_mut().filter(|entry| entry.source.is_called(&pair.source)) {
            entry.candidates.retain(|candidate| !candidate.target.is_called(&pair.target));
        }
    }

    fn remove(&mut self, side: Side, text: &str) {
        let is_unwanted = |usage: &Usage| usage.is_called(text);
        self.entries.retain_mut(|entry| {
            entry.candidates.retain(|candidate| side == Side::Source || !is_unwanted(&candidate.target));
            side == Side::Target || !is_unwanted(&entry.source)
        });
        if let Some(terms) = &mut self.field_terms {
            terms[side].retain(|term| !is_unwanted(&term.usage));
        }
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
