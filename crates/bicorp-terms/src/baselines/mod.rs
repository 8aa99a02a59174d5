//! The published methods, one a file; those that differ only in their choices share `classic.rs`.
//!
//! Scores are computed for a few queries at a time, so nothing is V × V.

pub(crate) mod cca;
pub(crate) mod classic;
mod distance;
pub(crate) mod extended;
pub(crate) mod heterogeneity;
pub(crate) mod language_model;
pub(crate) mod plsa;
mod templates;
pub(crate) mod thesaurus;
mod transliteration;
pub(crate) mod two_stage;

use std::cmp::Reverse;

use bicorp_base::Both;
use bicorp_math::Scored;

use crate::index::expressions::Expression;
use crate::problem::Problem;
pub(crate) use templates::Templates;

/// A candidate must occur once more for each this many running words: a rarer one has too little company.
const WORDS_PER_OCCURRENCE: usize = 100_000;
/// This many occurrences give company enough in a corpus of any size.
const ENOUGH_OCCURRENCES: usize = 20;
/// The most seed pairs that a method learns from, which bounds its time.
const MOST_SEED_PAIRS: usize = 4000;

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
pub(super) fn compare(
    problem: &Problem,
    queries: &[Expression],
    count: usize,
    method: impl Fn(&Task) -> Lists,
) -> Lists {
    let target = &problem.sides.target;
    let fewest = ENOUGH_OCCURRENCES.min(1 + target.len() / WORDS_PER_OCCURRENCE);
    let mut lists = vec![Vec::new(); queries.len()];
    for (is_phrase, pool) in [(false, problem.words()), (true, &problem.candidates[..])] {
        let (asked, queries) = chosen(queries, |query| query.is_phrase() == is_phrase && query.count() > 0);
        let (offered, candidates) =
            chosen(pool, |other| other.count() >= fewest && !target.lemmas[other.lemmas[0]].is_stop);
        if queries.is_empty() || candidates.is_empty() {
            continue;
        }
        let task = Task { problem, queries: &queries, candidates: &candidates, count };
        for (query, list) in asked.into_iter().zip(method(&task)) {
            lists[query] =
                list.iter().map(|&found| Scored { index: offered[found.index], ..found }).collect();
        }
    }
    lists
}

fn chosen(all: &[Expression], is_kept: impl Fn(&Expression) -> bool) -> (Vec<usize>, Vec<Expression>) {
    all.iter().enumerate().filter(|(_, one)| is_kept(one)).map(|(at, one)| (at, one.clone())).unzip()
}

impl Task<'_> {
    /// The queries and the candidates.
    fn expressions(&self) -> Both<&[Expression]> {
        Both::new(self.queries, self.candidates)
    }

    /// The dictionary's pairs of content words, in step, by the falling frequency of the rarer word.
    fn seed_pairs(&self) -> Both<Vec<Expression>> {
        let Problem { sides, known, .. } = self.problem;
        let word = |side, key: &[u32]| match *key {
            [lemma] if !sides[side].lemmas[lemma].is_stop => Ok(lemma),
            _ => Err(()),
        };
        let pairs =
            known.iter().flat_map(|known| Both::from_fn(|side| word(side, &known.keys[side])).transpose());
        let rarer = |pair: &Both<u32>| {
            sides.source.lemmas[pair.source].count.min(sides.target.lemmas[pair.target].count)
        };
        let mut pairs: Vec<Both<u32>> = pairs.filter(|pair| rarer(pair) > 0).collect();
        pairs.sort_unstable_by_key(|pair| (Reverse(rarer(pair)), *pair));
        pairs.dedup();
        pairs.truncate(MOST_SEED_PAIRS);
        Both::from_fn(|side| pairs.iter().map(|pair| sides[side].word(pair[side])).collect())
    }
}

#[cfg(test)]
mod worked {
    use crate::glossary::glossary;
    use bicorp_base::Silent;
    use bicorp_index::CorpusPair;
    use bicorp_math::{SparseRows, assert_near};

    use crate::glossary::TermOptions;
    use crate::method::TermMethod;

    pub fn asking(method: TermMethod, term: &str) -> TermOptions {
        TermOptions { method, words: Some(vec![term.into()]), ..TermOptions::default() }
    }

    /// The score of one candidate, wherever it ranks.
    pub fn score(pair: &CorpusPair, method: TermMethod, term: &str, candidate: &str) -> f32 {
        let options = TermOptions { candidates: 20, ..asking(method, term) };
        let found = glossary(pair, &options, &Silent).unwrap().entries.remove(0).candidates;
        found.iter().find(|found| found.target.text == candidate).unwrap().score
    }

    /// Checks the first candidates of a term, and their scores.
    pub fn assert_ranks(pair: &CorpusPair, options: &TermOptions, expected: &[(&str, f64)]) {
        let found = glossary(pair, options, &Silent).unwrap().entries.remove(0).candidates;
        let texts: Vec<&str> = found.iter().take(expected.len()).map(|found| &*found.target.text).collect();
        assert_eq!(texts, expected.iter().map(|pair| pair.0).collect::<Vec<_>>());
        found.iter().zip(expected).for_each(|(found, expected)| assert_near(found.score, expected.1));
    }

    pub fn rows<const N: usize>(values: &[[f32; N]]) -> SparseRows {
        let mut rows = SparseRows::new(N);
        values.iter().for_each(|&row| rows.push((0..).zip(row).filter(|entry| entry.1 != 0.0)));
        rows
    }
}

#[cfg(test)]
mod tests {
    use crate::glossary::glossary;
    use bicorp_base::{Error, Silent};
    use bicorp_index::{Concept, Dictionary, Thesaurus};
    use strum::VariantArray;

    use crate::glossary::TermOptions;
    use crate::index::syntax::parsed_pair;
    use crate::method::TermMethod;

    #[test]
    fn words_without_company_or_seeds_break_no_method() {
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
            pair.adopt(Dictionary::from_pairs("seeds", [entry]));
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
