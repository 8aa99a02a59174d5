//! The user's decisions on terms. `bound` applies them while a glossary is made, in any inflection that the corpora
//! have, and `later` to a finished one.

mod bound;
mod later;

use std::collections::BTreeMap;
use std::hash::Hash;

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusPair, Decision, DecisionKind};
use foldhash::{HashMap, HashSet};

pub(crate) use self::bound::TermDecisions;

/// The decisions on terms, as [`spelt_out`] gives them.
///
/// # Errors
/// If they were made for other languages.
pub(crate) fn prepare(pair: &CorpusPair, decisions: &[Decision]) -> Result<Vec<Decision>> {
    Ok(spelt_out(&pair.own_decisions(decisions)?))
}

/// The decisions on terms, in the order in which they apply. First come the new names, each as a decision on the term
/// alone, and the others are then under those names. A typed translation is accepted, and the one that it replaced is
/// rejected just before: so one that is only another inflection renames.
fn spelt_out(decisions: &[Decision]) -> Vec<Decision> {
    let on_terms = || decisions.iter().filter(|decision| decision.kind == DecisionKind::Term);
    let on_pair =
        |source: &str, target: &str, accepted| Decision::new(DecisionKind::Term, source, target, accepted);
    // From any name of a term to its first, and from that to its last.
    let (mut first_names, mut last_names) = (HashMap::default(), BTreeMap::new());
    for decision in on_terms().filter(|decision| !decision.pair.source.is_empty()) {
        let (source, Some(name)) = (&*decision.pair.source, &decision.wording.source) else { continue };
        let first = first_names.get(source).copied().unwrap_or(source);
        first_names.insert(&**name, first);
        last_names.insert(first, &**name);
    }
    let renamed = last_names.iter().filter(|(first, last)| first != last);
    let mut plain: Vec<_> =
        renamed.map(|(first, &last)| on_pair(first, "", true).reworded(Side::Source, last)).collect();
    for decision in on_terms() {
        let Both { source, target } = &decision.pair;
        let first = first_names.get(&**source).copied().unwrap_or(source);
        let name = last_names.get(first).copied().unwrap_or(decision.text(Side::Source));
        match (decision.text(Side::Target), decision.accepted) {
            ("", false) => plain.push(on_pair(first, "", false)),
            ("", true) if name != first => {}
            (translation, accepted) => {
                let is_replaced = !target.is_empty() && translation != target;
                plain.extend(is_replaced.then(|| on_pair(name, target, false)));
                plain.push(on_pair(name, translation, accepted));
            }
        }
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
