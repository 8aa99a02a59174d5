//! Decisions bound to the lemmas of the corpora.

use bicorp_base::{Both, Side};
use bicorp_index::Decision;
use foldhash::{HashMap, HashSet};

use super::{latest, spelt_out};
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::problem::Problem;

#[derive(Default)]
pub(crate) struct TermDecisions {
    /// Those of the user's that no later one has replaced.
    pub in_force: Vec<Decision>,
    /// Those on terms that no expression stands for. They apply by their texts.
    pub unbound: Vec<Decision>,
    /// The source terms that were accepted, alone or with a translation, in the order given.
    pub accepted_terms: Vec<Vec<u32>>,
    /// The spelling under which each was last accepted.
    names: HashMap<Vec<u32>, String>,
    /// The expressions whose names were given to other terms, and which would be listed twice.
    taken_names: HashSet<Vec<u32>>,
    on_translations: HashMap<Vec<u32>, Vec<Decision>>,
    not_terms: Both<HashSet<Vec<u32>>>,
}

impl TermDecisions {
    /// Of two decisions on one pair, in any inflections, the later counts. The user's come after a termbase's.
    pub fn new(problem: &Problem, decisions: &[Decision]) -> TermDecisions {
        let decisions = spelt_out(decisions);
        let first_names: HashMap<String, String> = decisions
            .iter()
            .filter_map(|it| Some((it.wording.source.clone()?, it.pair.source.clone())))
            .collect();
        // Each half as its lemmas or, as an `Err`, as its text if no expression stands for it.
        let keys = |decision: &Decision| {
            let source = first_names.get(&decision.pair.source).unwrap_or(&decision.pair.source);
            let texts = Both::new(source, &decision.pair.target);
            Both::from_fn(|side| {
                whole_key(&problem.sides[side], texts[side]).ok_or_else(|| texts[side].to_lowercase())
            })
        };
        let in_force = latest(decisions.into_iter(), keys);
        let mut bound = TermDecisions::default();
        for decision in latest(problem.pair.deprecated.iter().chain(&in_force).cloned(), keys) {
            let side = decision.lone_side().unwrap_or(Side::Source);
            let Ok(key) = keys(&decision)[side].clone() else {
                bound.unbound.push(decision);
                continue;
            };
            let new_key =
                decision.wording.source.as_ref().and_then(|name| whole_key(&problem.sides.source, name));
            bound.taken_names.extend(new_key.filter(|new_key| *new_key != key));
            bound.add(side, key, decision);
        }
        bound.accepted_terms.retain(|key| !bound.not_terms.source.contains(key));
        TermDecisions { in_force, ..bound }
    }

    fn add(&mut self, side: Side, key: Vec<u32>, decision: Decision) {
        if decision.accepted && side == Side::Source {
            self.names.insert(key.clone(), decision.text(Side::Source).to_owned());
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

    /// Whether a term that was found in a corpus may be listed.
    pub fn allows(&self, side: Side, term: &Expression) -> bool {
        !self.is_not_a_term(side, term) && (side == Side::Target || !self.taken_names.contains(&term.lemmas))
    }

    /// The most candidates of any one term that decisions may take away.
    pub fn max_per_term(&self) -> usize {
        self.on_translations.values().map(Vec::len).max().unwrap_or_default() + self.not_terms.target.len()
    }
}

/// A text's lemmas, unless they lose what tells it from another term, as for `turn off`, `vitamin A` and `C++`.
fn whole_key(index: &LemmaIndex, text: &str) -> Option<Vec<u32>> {
    let (key, words) = (index.key(text)?, index.lemmas_in(text)?);
    (key.last() == words.last() && !text.contains(['+', '#', '%', '*'])).then_some(key)
}
