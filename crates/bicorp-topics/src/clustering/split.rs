//! Splits topics whose two halves, the source and the target documents, are on unrelated subjects.
//!
//! The graph links every document to the other language, also where that has nothing like it, so two
//! subjects that each lack a counterpart can end in one topic.

use bicorp_math::{Matrix, Products, members, ratio};

use super::parameters::SPLITTING;
use crate::naive_bayes::group_sums;
use crate::similarity::JointSpace;

/// Moves one half out of each such topic. If `may_add`, it becomes a new topic; otherwise it joins the most
/// similar topic in its own language. Returns the number of topics.
pub(super) fn split_unrelated_halves(
    space: &JointSpace,
    topics: &mut [usize],
    k: usize,
    may_add: bool,
) -> usize {
    let offset = |row: usize| if space.rows(space.order.sides[0]).contains(&row) { 0 } else { k };
    // Halves are numbered by their topic, the second side's from `k`.
    let halves: Vec<usize> = topics.iter().enumerate().map(|(row, topic)| offset(row) + topic).collect();
    let (rows, mut count) = (members(&halves, 2 * k), k);
    let similarity = half_similarities(space, &halves, &rows);
    let is_testable =
        |half: usize| rows[half].len() >= SPLITTING.min_documents && similarity.row(half)[half] > 0.0;
    let (mut has_moved, mut has_received) = (vec![false; 2 * k], vec![false; 2 * k]);
    for topic in (0..k).filter(|&topic| is_testable(topic) && is_testable(k + topic)) {
        let to_other_half = similarity.row(topic)[k + topic];
        if to_other_half >= SPLITTING.min_similarity * space.coverage {
            continue;
        }
        let moves = [topic, k + topic].into_iter().filter(|&half| !has_received[half]).flat_map(|half| {
            let same_language = half - topic..half - topic + k;
            same_language.filter(move |&receiver| receiver != half).map(move |receiver| (half, receiver))
        });
        let score = |&(half, receiver): &(usize, usize)| similarity.row(half)[receiver];
        let best = moves
            .filter(|&(_, receiver)| is_testable(receiver) && !has_moved[receiver])
            .max_by(|a, b| score(a).total_cmp(&score(b)));
        let (half, destination) = match best {
            Some((half, receiver)) if !may_add && score(&(half, receiver)) > to_other_half => {
                has_received[receiver] = true;
                (half, receiver % k)
            }
            _ if may_add => {
                count += 1;
                (k + topic, count - 1)
            }
            _ => continue,
        };
        has_moved[half] = true;
        rows[half].iter().for_each(|&row| topics[row] = destination);
    }
    count
}

/// Half × half: the mean cosine between their documents, over the geometric mean of the mean cosines within
/// each.
fn half_similarities(space: &JointSpace, halves: &[usize], rows: &[Vec<usize>]) -> Matrix {
    let sums = group_sums(&space.bilingual, halves, rows.len());
    let products = Products::new(&sums, &sums).matrix();
    // Each document's cosine of 1 with itself is left out, or a small half would seem cohesive.
    let norm = |half: usize| {
        let size = rows[half].len() as f32;
        (ratio(products.row(half)[half] - size, size - 1.0).max(0.0) * size).sqrt()
    };
    Matrix::from_fn(rows.len(), rows.len(), |one, other| {
        ratio(products.row(one)[other], norm(one) * norm(other))
    })
}
