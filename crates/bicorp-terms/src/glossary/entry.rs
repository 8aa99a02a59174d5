//! One term's entry, from its ranked candidates and the decisions on it.

use bicorp_base::Side;
use bicorp_math::Scored;

use super::{Candidate, GlossaryEntry, Standing};
use crate::decisions::TermDecisions;
use crate::index::expressions::Expression;
use crate::parameters::LISTING;
use crate::problem::Problem;

/// The accepted translations, then the undecided ones of `list` up to `count` in all.
pub(crate) fn entry(
    problem: &Problem,
    query: &Expression,
    mut list: Vec<Scored>,
    decisions: &TermDecisions,
    count: usize,
    are_probabilities: bool,
) -> GlossaryEntry {
    let target = &problem.sides.target;
    let (mut candidates, mut decided) = (Vec::new(), Vec::new());
    for decision in decisions.on(query) {
        let key = target.key(&decision.pair.target).unwrap_or_default();
        if decision.accepted {
            candidates.push(Candidate::accepted(target.usage(&target.find(&key)), &decision.pair.target));
        }
        decided.push(key);
    }
    list.retain(|found| {
        let candidate = &problem.candidates[found.index];
        !decided.contains(&candidate.lemmas) && !decisions.is_not_a_term(Side::Target, candidate)
    });
    let room = count.saturating_sub(candidates.len());
    candidates.extend(proposals(problem, query, &list, are_probabilities).take(room));
    let mut source = problem.sides.source.usage(query);
    decisions.name_of(query).into_iter().for_each(|name| source.rename(name));
    GlossaryEntry { source, candidates }
}

/// A method's list as candidates, without improbable ones that are neither first nor listed.
fn proposals(
    problem: &Problem,
    query: &Expression,
    list: &[Scored],
    are_probabilities: bool,
) -> impl Iterator<Item = Candidate> {
    let listed = problem.listed(&query.lemmas).unwrap_or_default();
    list.iter().enumerate().filter_map(move |(rank, found)| {
        let is_listed = listed.contains(&found.index);
        let is_shown = rank == 0 || !are_probabilities || is_listed || found.score >= LISTING.min_confidence;
        is_shown.then(|| Candidate {
            target: problem.sides.target.usage(&problem.candidates[found.index]),
            score: found.score,
            confidence: are_probabilities.then_some(found.score),
            standing: if is_listed { Standing::Listed } else { Standing::Proposed },
        })
    })
}
