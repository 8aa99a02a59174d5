//! Decisions bound to the lemmas of the corpora.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Decision};
use foldhash::{HashMap, HashSet};

use super::{latest, without_wordings};
use crate::index::expressions::Expression;
use crate::problem::Problem;

#[derive(Default)]
pub(crate) struct TermDecisions {
    /// Those of the user's that no later one has replaced.
    pub standing: Vec<Decision>,
    /// The source terms that were accepted, alone or with a translation, in the order given.
    pub accepted_terms: Vec<Vec<u32>>,
    /// The spelling under which each was last accepted.
    names: HashMap<Vec<u32>, String>,
    on_translations: HashMap<Vec<u32>, Vec<Decision>>,
    not_terms: Both<HashSet<Vec<u32>>>,
}

impl TermDecisions {
    /// Of two decisions on one pair, in any inflections, the later counts. The user's come after a termbase's.
    pub fn new(problem: &Problem, pair: &CorpusPair, decisions: &[Decision]) -> TermDecisions {
        let keys = |decision: &Decision| {
            Both::from_fn(|side| {
                let text = &decision.pair[side];
                problem.sides[side].key(text).ok_or_else(|| text.to_lowercase())
            })
        };
        let standing = latest(without_wordings(decisions).into_iter(), keys);
        let mut bound = TermDecisions::default();
        for decision in latest(pair.deprecated.iter().chain(&standing).cloned(), keys) {
            let side = decision.lone_side().unwrap_or(Side::Source);
            if let Some(key) = problem.sides[side].key(&decision.pair[side]) {
                bound.add(side, key, decision);
            }
        }
        bound.accepted_terms.retain(|key| !bound.not_terms.source.contains(key));
        TermDecisions { standing, ..bound }
    }

    fn add(&mut self, side: Side, key: Vec<u32>, decision: Decision) {
        if decision.accepted && side == Side::Source {
            self.names.insert(key.clone(), decision.pair.source.clone());
            self.accepted_terms.push(key.clone());
        }
        if decision.lone_side().is_none() {
            self.on_translations.entry(key).or_default().push(decision);
        } else if !decision.accepted {
            self.not_terms[side].insert(key);
        }
    }

    /// The decisions on the translations of one term.
    pub fn on(&self, term: &Expression) -> &[Decision] {
        self.on_translations.get(&term.lemmas).map_or(&[], Vec::as_slice)
    }

    pub fn name_of(&self, term: &Expression) -> Option<&str> {
        self.names.get(&term.lemmas).map(String::as_str)
    }

    pub fn is_not_a_term(&self, side: Side, expression: &Expression) -> bool {
        self.not_terms[side].contains(&expression.lemmas)
    }

    /// The most candidates of any one term that decisions may take away.
    pub fn max_per_term(&self) -> usize {
        self.on_translations.values().map(Vec::len).max().unwrap_or_default() + self.not_terms.target.len()
    }
}
