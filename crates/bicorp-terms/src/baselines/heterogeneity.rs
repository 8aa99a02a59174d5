//! Heterogeneity, which needs no dictionary: how varied the words beside a word are (Fung 1995), or its heads
//! and modifiers (Yu and Tsujii 2009).

use bicorp_base::Both;
use bicorp_math::{Top, ratio};
use rayon::prelude::*;

use super::{Lists, Task};
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::syntax::Dependency;

/// The relations of a noun's modifier, of a subject and of an object.
const MODIFIER: &[&str] = &["nmod", "amod", "compound"];
const SUBJECT: &[&str] = &["nsubj"];
const OBJECT: &[&str] = &["obj", "iobj"];

pub(crate) fn of_contexts(task: &Task) -> Lists {
    nearest(task, |index, expression| {
        // Punctuation and the edge of a sentence count as one more type.
        let occurrences = || expression.occurrences.iter().map(|occurrence| occurrence.positions());
        let before = occurrences().map(|occurrence| {
            index.continues(occurrence.start).then(|| index.lemma_at(occurrence.start - 1))
        });
        let after = occurrences()
            .map(|occurrence| index.continues(occurrence.end).then(|| index.lemma_at(occurrence.end)));
        [type_token_ratio(before), type_token_ratio(after)]
    })
}

pub(crate) fn of_dependencies(task: &Task) -> Lists {
    nearest(task, |index, expression| {
        let dependencies: Vec<Dependency> = expression
            .occurrences
            .iter()
            .flat_map(|occurrence| index.dependencies(occurrence.positions()))
            .collect();
        [(MODIFIER, false), (SUBJECT, false), (OBJECT, false), (MODIFIER, true)].map(
            |(relations, is_head)| {
                let kind = dependencies.iter().filter(|dependency| {
                    dependency.is_head == is_head && relations.contains(&dependency.relation)
                });
                type_token_ratio(kind.map(|dependency| &dependency.other))
            },
        )
    })
}

/// Distinct items over all items.
fn type_token_ratio<T: Ord>(items: impl Iterator<Item = T>) -> f32 {
    let mut items: Vec<T> = items.collect();
    let all = items.len();
    items.sort_unstable();
    items.dedup();
    ratio(items.len() as f32, all as f32)
}

/// Scores by minus the Euclidean distance between points.
fn nearest<const N: usize>(
    task: &Task,
    point: impl Fn(&LemmaIndex, &Expression) -> [f32; N] + Sync,
) -> Lists {
    let points = Both::from_fn(|side| -> Vec<_> {
        task.expressions()[side].par_iter().map(|one| point(&task.problem.sides[side], one)).collect()
    });
    let distance =
        |a: &[f32; N], b: &[f32; N]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
    // Subtracting from 0 gives 0 where negating would give −0.
    let list = |query| {
        Top::of(task.count, points.target.iter().map(|other| 0.0 - distance(query, other)).enumerate())
    };
    points.source.par_iter().map(list).collect()
}

#[cfg(test)]
mod tests {
    use crate::method::TermMethod;
    use crate::testing::{asking, assert_ranks, parsed_pair, test_pair};

    #[test]
    fn types_of_neighbours_over_occurrences() {
        // xx is at (1/2, 1), XX at (1/3, 1), and AA at (1/3, 1/3).
        let pair = test_pair(&["aa xx bb", "aa xx cc"], &["AA XX BB", "AA XX CC", "AA XX DD"], &[]);
        assert_ranks(&pair, &asking(TermMethod::Heterogeneity, "xx"), &[("XX", -1.0 / 6.0), ("BB", -0.5)]);
    }

    #[test]
    fn types_of_heads_and_modifiers() {
        // xx is at (0, 1/2, 1, 1), XX at (0, 1, 1, 1), and YY at (0, 0, 1, 0).
        let pair = parsed_pair(
            &["red/amod/2 xx/nsubj/3 runs", "xx/nsubjpass/2 runs", "sees xx/dobj/1"],
            &["XX/nsubj:pass/3 ROUGE/amod/1 COURT", "VOIT XX/obj/1 YY/iobj/1"],
        );
        let options = asking(TermMethod::DependencyHeterogeneity, "xx");
        assert_ranks(&pair, &options, &[("XX", -0.5), ("YY", -(1.25f64.sqrt()))]);
    }
}
