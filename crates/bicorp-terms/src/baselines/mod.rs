//! The published methods, one a file. Those that differ only in context, association measure, transfer and
//! distance share `classic.rs`, and `distance.rs` compares vectors for all.
//!
//! Scores are computed for a few queries at a time, so nothing is V × V.

pub(crate) mod cca;
pub(crate) mod classic;
mod distance;
pub(crate) mod extended;
pub(crate) mod heterogeneity;
pub(crate) mod language_model;
mod parameters;
pub(crate) mod plsa;
mod templates;
pub(crate) mod thesaurus;
mod transliteration;
pub(crate) mod two_stage;

use std::cmp::Reverse;

use bicorp_base::Both;
use bicorp_math::Scored;

pub(crate) use self::templates::Templates;
use crate::baselines::parameters::BASELINES;
use crate::index::expressions::Expression;
use crate::problem::Problem;

/// For each query, some candidates, best first.
type Lists = Vec<Vec<Scored>>;

/// Source expressions, and the target expressions to compare them with. Both occur.
pub(super) struct Task<'a> {
    problem: &'a Problem<'a>,
    queries: &'a [Expression],
    candidates: &'a [Expression],
    /// The length of a list.
    count: usize,
}

/// Runs a method on the words among the queries, against the target's content words, and then on the
/// phrases, against its phrases too. The lists hold the numbers of the problem's candidates.
pub(super) fn rank_with(
    problem: &Problem,
    queries: &[Expression],
    count: usize,
    method: impl Fn(&Task) -> Lists,
) -> Lists {
    let target = &problem.sides.target;
    let min_frequency =
        BASELINES.sufficient_frequency.min(1 + target.len() / BASELINES.tokens_per_occurrence);
    let mut lists = vec![Vec::new(); queries.len()];
    for (is_phrase, all) in [(false, problem.words()), (true, &problem.candidates[..])] {
        let (query_ids, queries) =
            select(queries, |query| query.is_phrase() == is_phrase && query.count() > 0);
        let (candidate_ids, candidates) =
            select(all, |other| other.count() >= min_frequency && !target.lemmas[other.lemmas[0]].is_stop);
        if queries.is_empty() || candidates.is_empty() {
            continue;
        }
        let task = Task { problem, queries: &queries, candidates: &candidates, count };
        for (query, list) in query_ids.into_iter().zip(method(&task)) {
            lists[query] =
                list.iter().map(|&found| Scored { index: candidate_ids[found.index], ..found }).collect();
        }
    }
    lists
}

fn select(all: &[Expression], is_kept: impl Fn(&Expression) -> bool) -> (Vec<usize>, Vec<Expression>) {
    all.iter().enumerate().filter(|(_, one)| is_kept(one)).map(|(at, one)| (at, one.clone())).unzip()
}

impl Task<'_> {
    /// The queries and the candidates.
    fn expressions(&self) -> Both<&[Expression]> {
        Both::new(self.queries, self.candidates)
    }

    /// The dictionary's pairs of content words, row by row, by the falling frequency of the rarer word.
    fn seed_pairs(&self) -> Both<Vec<Expression>> {
        let Problem { sides, entries, .. } = self.problem;
        let word = |side, key: &[u32]| match *key {
            [lemma] if !sides[side].lemmas[lemma].is_stop => Ok(lemma),
            _ => Err(()),
        };
        let pairs =
            entries.iter().flat_map(|entry| Both::from_fn(|side| word(side, &entry.keys[side])).transpose());
        let rarer = |pair: &Both<u32>| {
            sides.source.lemmas[pair.source].count.min(sides.target.lemmas[pair.target].count)
        };
        let mut pairs: Vec<Both<u32>> = pairs.filter(|pair| rarer(pair) > 0).collect();
        pairs.sort_unstable_by_key(|pair| (Reverse(rarer(pair)), *pair));
        pairs.dedup();
        pairs.truncate(BASELINES.max_seed_pairs);
        Both::from_fn(|side| pairs.iter().map(|pair| sides[side].word(pair[side])).collect())
    }
}

#[cfg(test)]
mod tests {
    use bicorp_base::{Error, Silent};
    use bicorp_index::{Concept, Dictionary, Thesaurus};
    use strum::VariantArray;

    use crate::glossary::glossary;
    use crate::method::TermMethod;
    use crate::options::TermOptions;
    use crate::testing::parsed_pair;

    #[test]
    fn words_without_context_or_seeds_break_no_method() {
        let names = [("qaa", "xx"), ("qab", "XX")].map(|(tag, name)| (tag.parse().unwrap(), name.into()));
        let thesaurus =
            Thesaurus::new("one", vec![Concept { preferred: names.into(), ..Concept::default() }]);
        let words = Some(["xx", "aa bb", "absent", "xx absent"].map(String::from).to_vec());
        for (source, target, entry) in [
            (["xx", "aa"], ["XX", "AA"], ("aa", "AA")),
            (["xx", "aa bb/obj/1"], ["XX", "AA BB/obj/1"], ("aa bb", "AA BB")),
            (["xx aa/obj/1", "bb"], ["XX", "AA"], ("aa", "AA")),
        ] {
            let mut pair = parsed_pair(&source, &target);
            pair.set_learnt_dictionary(Dictionary::from_pairs("seeds", [entry]));
            for &method in TermMethod::VARIANTS {
                let (words, thesaurus, parallel) = (words.clone(), Some(thesaurus.clone()), Some(Vec::new()));
                let options = TermOptions { method, words, thesaurus, parallel, ..TermOptions::default() };
                match glossary(&pair, &options, &Silent) {
                    Ok(glossary) => {
                        let mut all = glossary.entries.iter().flat_map(|entry| &entry.candidates);
                        assert!(all.all(|candidate| candidate.score.is_finite()), "{method}");
                    }
                    Err(error) => {
                        assert!(
                            matches!(error, Error::MethodNeeds { .. }) && method == TermMethod::Templates
                        );
                    }
                }
            }
        }
    }
}
