//! Whether the two languages of a topic are about the same thing.
//!
//! The graph links every document to the other language, also where that has nothing like it, so two
//! subjects that each lack a counterpart can end in one topic.

use bicorp_base::Side;
use bicorp_math::{Matrix, Products, members, ratio};

use crate::similarity::JointSpace;
use crate::word_model::by_group;

/// The likeness below which two halves are strangers, given a dictionary that has all their words. Halves
/// of one subject score 0.55 to 0.85. Strangers in one genre can score as much, and then go unnoticed.
const LEAST_LIKENESS: f32 = 0.45;

/// A smaller half cannot be judged.
const FEWEST_DOCUMENTS: usize = 3;

/// Parts the halves that are strangers. If `may_add`, one becomes a new topic; otherwise it joins the
/// topic most like it in its own language. Gives the number of topics.
pub(super) fn part_strangers(space: &JointSpace, groups: &mut [usize], k: usize, may_add: bool) -> usize {
    let side_of = |row: usize| if space.rows(Side::Source).contains(&row) { 0 } else { k };
    // Halves are numbered by their topic, the target language's from `k`.
    let halves: Vec<usize> = groups.iter().enumerate().map(|(row, topic)| side_of(row) + topic).collect();
    let (rows, mut count) = (members(&halves, 2 * k), k);
    let likeness = likeness(space, &halves, &rows);
    let is_judged = |half: usize| rows[half].len() >= FEWEST_DOCUMENTS && likeness.row(half)[half] > 0.0;
    let (mut has_left, mut is_host) = (vec![false; 2 * k], vec![false; 2 * k]);
    for topic in (0..k).filter(|&topic| is_judged(topic) && is_judged(k + topic)) {
        let own = likeness.row(topic)[k + topic];
        if own >= LEAST_LIKENESS * space.coverage {
            continue;
        }
        let moves = [topic, k + topic].into_iter().filter(|&half| !is_host[half]).flat_map(|half| {
            let same_language = half - topic..half - topic + k;
            same_language.filter(move |&host| host != half).map(move |host| (half, host))
        });
        let score = |&(half, host): &(usize, usize)| likeness.row(half)[host];
        let best = moves
            .filter(|&(_, host)| is_judged(host) && !has_left[host])
            .max_by(|a, b| score(a).total_cmp(&score(b)));
        let (half, destination) = match best {
            Some((half, host)) if !may_add && score(&(half, host)) > own => {
                is_host[host] = true;
                (half, host % k)
            }
            _ if may_add => {
                count += 1;
                (k + topic, count - 1)
            }
            _ => continue,
        };
        has_left[half] = true;
        rows[half].iter().for_each(|&row| groups[row] = destination);
    }
    count
}

/// Half × half: the mean cosine between their documents, against the mean within each.
fn likeness(space: &JointSpace, halves: &[usize], rows: &[Vec<usize>]) -> Matrix {
    let sums = by_group(&space.bilingual, halves, rows.len());
    let products = Products::new(&sums, &sums).matrix();
    // Each document's cosine of 1 with itself is left out, or a small half would seem close-knit.
    let length = |half: usize| {
        let size = rows[half].len() as f32;
        (ratio(products.row(half)[half] - size, size - 1.0).max(0.0) * size).sqrt()
    };
    Matrix::from_fn(rows.len(), rows.len(), |one, other| {
        ratio(products.row(one)[other], length(one) * length(other))
    })
}
