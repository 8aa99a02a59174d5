//! The user's accepted and rejected term pairs, bound to the lemmas of the source corpus.

use bicorp_base::Both;
use bicorp_index::{CorpusPair, Decision, DecisionKind};
use foldhash::{HashMap, HashSet};

use crate::index::expressions::Expression;
use crate::problem::Problem;

pub(crate) struct TermDecisions<'a> {
    by_term: HashMap<Vec<u32>, Vec<&'a Decision>>,
    /// The terms that have an accepted translation, in the order given.
    pub accepted_terms: Vec<Vec<u32>>,
}

impl<'a> TermDecisions<'a> {
    /// Of two decisions on one pair, in any inflections, the later counts. The user's come after a termbase's.
    pub fn new(problem: &Problem, pair: &'a CorpusPair, decisions: &'a [Decision]) -> TermDecisions<'a> {
        let (mut seen, mut latest) = (HashSet::default(), Vec::new());
        let decisions = pair.deprecated.iter().chain(decisions);
        for decision in decisions.rev().filter(|decision| decision.kind == DecisionKind::Term) {
            let Both { source, target } = Both::from_fn(|side| problem.sides[side].key(&decision.pair[side]));
            if let Some(source) = source
                && seen.insert((source.clone(), target))
            {
                latest.push((source, decision));
            }
        }
        let mut bound = TermDecisions { by_term: HashMap::default(), accepted_terms: Vec::new() };
        for (key, decision) in latest.into_iter().rev() {
            if decision.accepted {
                bound.accepted_terms.push(key.clone());
            }
            bound.by_term.entry(key).or_default().push(decision);
        }
        bound
    }

    /// The decisions on the translations of one term.
    pub fn on(&self, term: &Expression) -> &[&Decision] {
        self.by_term.get(&term.lemmas).map_or(&[], Vec::as_slice)
    }

    /// The largest number of decisions on any one term.
    pub fn max_per_term(&self) -> usize {
        self.by_term.values().map(Vec::len).max().unwrap_or_default()
    }
}
