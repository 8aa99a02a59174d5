//! Sadat, Yoshikawa and Uemura (2003): the rankings of both directions are merged and pruned by part of
//! speech, and a phrase is translated word by word and re-scored by its use in the target corpus.

use bicorp_base::Both;
use bicorp_index::PartOfSpeech;
use bicorp_math::{Products, Scored, SparseRows, Top};
use foldhash::HashMap;
use rayon::prelude::*;

use super::classic::STANDARD;
use super::distance::best_positive;
use super::{Lists, Task, rank_with};
use crate::baselines::parameters::BASELINES;
use crate::contexts::transfer::{Projection, Transfer};
use crate::index::expressions::Expression;
use crate::problem::Problem;

pub(crate) fn rank(problem: &Problem, queries: &[Expression], count: usize) -> Lists {
    let mut lemmas: Vec<u32> = queries.iter().flat_map(|query| query.lemmas.iter().copied()).collect();
    lemmas.sort_unstable();
    lemmas.dedup();
    let words: Vec<Expression> = lemmas.iter().map(|&lemma| problem.sides.source.word(lemma)).collect();
    let found: HashMap<u32, Vec<Scored>> = lemmas
        .into_iter()
        .zip(rank_with(problem, &words, count.max(BASELINES.two_stage_alternatives), bidirectional))
        .collect();
    let mut attested: HashMap<Vec<u32>, Vec<usize>> = HashMap::default();
    for (number, candidate) in problem.candidates.iter().enumerate() {
        attested.entry(sorted(candidate.lemmas.clone())).or_default().push(number);
    }
    let translate = |query: &Expression| {
        if let [word] = query.lemmas[..] {
            return found[&word].iter().copied().take(count).collect();
        }
        let combinations = combinations(problem, query, &found);
        let uses = combinations.iter().flat_map(|(lemmas, score)| {
            let orders = attested.get(lemmas).into_iter().flatten();
            orders.map(move |&phrase| (phrase, score * problem.candidates[phrase].count() as f32))
        });
        Top::of(count, uses)
    };
    queries.par_iter().map(translate).collect()
}

/// The product of the cosines in the target's columns and in the source's, between words of one part of speech.
fn bidirectional(task: &Task) -> Lists {
    let (sides, width) = (&task.problem.sides, task.candidates.len());
    let vectors = task.vectors(STANDARD.model, task.expressions());
    let forward = task.projected(&vectors, Transfer::All).map(SparseRows::normalized);
    let projection = Projection::new(&task.problem.seeds().transposed(), Transfer::All, sides);
    let backward = Both::new(projection.restrict(&vectors.source), projection.translate(&vectors.target))
        .map(SparseRows::normalized);
    let tags = Both::from_fn(|side| -> Vec<_> {
        let is_tagged = sides[side].corpus_index.corpus.is_tagged();
        let tag = |word| is_tagged.then(|| sides[side].part_of_speech(word))?;
        let as_noun = |tag| if tag == PartOfSpeech::ProperNoun { PartOfSpeech::Noun } else { tag };
        task.expressions()[side].par_iter().map(|word| tag(word).map(as_noun)).collect()
    });
    let [forward, backward] =
        [&forward, &backward].map(|vectors| Products::new(&vectors.source, &vectors.target));
    let products = |rows: std::ops::Range<usize>, block: &mut [f32]| {
        let mut reverse = block.to_vec();
        forward.add(rows.clone(), 1.0, block);
        backward.add(rows, 1.0, &mut reverse);
        block.iter_mut().zip(reverse).for_each(|(cosine, reverse)| *cosine *= reverse);
    };
    best_positive(task.queries.len(), width, task.count, products, |query, candidate, product| {
        let differ = tags.source[query].zip(tags.target[candidate]).is_some_and(|(a, b)| a != b);
        if differ { f32::NEG_INFINITY } else { product }
    })
}

/// The sorted lemmas of one translation for each word, and the product of their scores. A translation in
/// the dictionary scores 1.
fn combinations(
    problem: &Problem,
    phrase: &Expression,
    found: &HashMap<u32, Vec<Scored>>,
) -> Vec<(Vec<u32>, f32)> {
    let mut combinations = vec![(Vec::new(), 1.0f32)];
    for &word in &phrase.lemmas {
        let listed =
            problem.listed(&[word]).unwrap_or_default().iter().map(|&index| Scored { index, score: 1.0 });
        let choices: Vec<Scored> =
            listed.chain(found[&word].iter().copied().take(BASELINES.two_stage_alternatives)).collect();
        let longer = combinations.iter().flat_map(|(lemmas, score)| {
            choices.iter().map(move |choice| {
                (
                    sorted([&lemmas[..], &problem.candidates[choice.index].lemmas].concat()),
                    score * choice.score,
                )
            })
        });
        combinations = longer.collect();
        combinations.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        combinations.dedup_by(|later, first| later.0 == first.0);
        combinations.sort_by(|a, b| b.1.total_cmp(&a.1));
        combinations.truncate(BASELINES.two_stage_max_combinations);
    }
    combinations
}

fn sorted(mut lemmas: Vec<u32>) -> Vec<u32> {
    lemmas.sort_unstable();
    lemmas
}

#[cfg(test)]
mod tests {
    use bicorp_index::Dictionary;
    use bicorp_math::assert_near;

    use crate::method::TermMethod;
    use crate::testing::{asking, assert_ranks, parsed_pair, score, test_pair};

    #[test]
    fn the_two_directions_are_multiplied() {
        // Forward, (1, 1, 0) meets (1, 0, 1). Backward, (1, 0) meets (1, 1).
        let entries = [("aa", "AA"), ("aa", "A2"), ("bb", "BB")];
        let pair = test_pair(&["aa xx", "bb cc"], &["AA XX", "BB XX", "A2 CC DD EE"], &entries);
        assert_near(score(&pair, TermMethod::TwoStage, "xx", "XX"), 0.5 * 0.5f64.sqrt());
    }

    #[test]
    fn a_noun_is_not_translated_by_a_verb() {
        // A sentence's root is tagged as a verb, so VV has the same context as XX but another tag.
        let mut pair =
            parsed_pair(&["aa xx/obj/1", "bb cc/obj/1"], &["AA/obj/2 VV", "AA XX/obj/1", "BB CC/obj/1"]);
        pair.set_learnt_dictionary(Dictionary::from_pairs("seeds", [("aa", "AA")]));
        assert_ranks(&pair, &asking(TermMethod::TwoStage, "xx"), &[("XX", 1.0)]);
    }

    #[test]
    fn a_phrase_is_the_combination_that_the_target_uses_most() {
        let entries = [("wind", "VENT"), ("farm", "FERME"), ("farm", "PARC")];
        let pair = test_pair(&["wind", "farm"], &["FERME VENT", "PARC VENT", "PARC VENT", "FERME"], &entries);
        assert_ranks(
            &pair,
            &asking(TermMethod::TwoStage, "wind farm"),
            &[("PARC VENT", 2.0), ("FERME VENT", 1.0)],
        );
    }
}
