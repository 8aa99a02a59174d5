//! Decisions that are made after a glossary, when the corpora are no longer at hand.

use bicorp_base::Side;
use bicorp_index::Decision;

use super::{latest, without_wordings};
use crate::glossary::{Candidate, Glossary, GlossaryEntry, Standing};
use crate::index::usage::Usage;

impl Glossary {
    /// Applies further decisions, to the terms that have their texts for a name or a variant. Nothing is ranked anew.
    pub fn decide(&mut self, decisions: &[Decision]) {
        let all = std::mem::take(&mut self.decisions).into_iter().chain(without_wordings(decisions));
        let all = latest(all, |decision| decision.pair.as_ref().map(|text| text.to_lowercase()));
        for decision in &all {
            match (decision.accepted, decision.lone_side()) {
                (true, None | Some(Side::Source)) => self.accept(decision),
                (false, None) => self.reject(decision),
                _ => {}
            }
        }
        // Last, since they hold whatever was decided of the translations.
        for (at, decision) in all.iter().enumerate().filter(|(_, decision)| !decision.accepted) {
            let Some(side) = decision.lone_side() else { continue };
            let is_renamed = |usage: &Usage| {
                all[at..].iter().any(|later| {
                    later.accepted && later.lone_side() == Some(side) && later.pair[side] == usage.text
                })
            };
            self.remove(side, |usage| usage.is_called(&decision.pair[side]) && !is_renamed(usage));
        }
        self.decisions = all;
    }

    fn accept(&mut self, Decision { pair, .. }: &Decision) {
        let mut new = GlossaryEntry { source: Usage::default(), candidates: Vec::new() };
        let entry = self.entries.iter_mut().find(|entry| entry.source.is_called(&pair.source));
        let is_new = entry.is_none();
        let GlossaryEntry { source, candidates } = entry.unwrap_or(&mut new);
        source.rename(&pair.source);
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

    fn remove(&mut self, side: Side, is_unwanted: impl Fn(&Usage) -> bool) {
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
