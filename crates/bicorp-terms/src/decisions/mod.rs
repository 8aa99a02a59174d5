//! The user's decisions on terms. `bound` applies them while a glossary is made, in any inflection that the corpora
//! have, and `later` to a finished one.

mod bound;
mod later;

use std::hash::Hash;

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusPair, Decision, DecisionKind};
use foldhash::{HashMap, HashSet};

pub(crate) use self::bound::TermDecisions;

/// The decisions on terms, as [`without_wordings`] gives them.
///
/// # Errors
/// If they were made for other languages.
pub(crate) fn prepare(pair: &CorpusPair, decisions: &[Decision]) -> Result<Vec<Decision>> {
    Ok(without_wordings(&pair.own_decisions(decisions)?))
}

/// The decisions on terms, with each wording spelt out: it is accepted, and what it replaced is rejected just before.
/// So a wording that is only another inflection renames. A term's new name holds for all its translations.
fn without_wordings(decisions: &[Decision]) -> Vec<Decision> {
    let on_terms = || decisions.iter().filter(|decision| decision.kind == DecisionKind::Term);
    let names: HashMap<&str, &str> = on_terms()
        .filter_map(|decision| Some((&*decision.pair.source, decision.wording.source.as_deref()?)))
        .collect();
    let on_pair =
        |source: &str, target: &str, accepted| Decision::new(DecisionKind::Term, source, target, accepted);
    let mut plain = Vec::new();
    for decision in on_terms() {
        let Both { source, target } = &decision.pair;
        let name = names
            .get(&**source)
            .copied()
            .filter(|_| !source.is_empty())
            .unwrap_or(decision.text(Side::Source));
        if decision.wording.source.is_some() && !source.is_empty() {
            plain.extend([Decision::not_a_term(Side::Source, source), on_pair(name, "", true)]);
        }
        if decision.wording.target.is_some() && !target.is_empty() {
            plain.push(on_pair(name, target, false));
        }
        plain.push(on_pair(name, decision.text(Side::Target), decision.accepted));
    }
    plain
}

/// Of several decisions with one key, the last. They keep their order.
fn latest<K: Eq + Hash>(
    decisions: impl DoubleEndedIterator<Item = Decision>,
    key: impl Fn(&Decision) -> K,
) -> Vec<Decision> {
    let mut seen = HashSet::default();
    let mut kept: Vec<Decision> = decisions.rev().filter(|decision| seen.insert(key(decision))).collect();
    kept.reverse();
    kept
}
