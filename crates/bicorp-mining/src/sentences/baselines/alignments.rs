//! Munteanu's five word alignments of a pair, and the features of each.

use std::collections::BTreeSet;

use bicorp_base::{Both, Side};
use bicorp_math::{Matrix, mean};

use super::parameters::MUNTEANU;

/// The largest fertilities that are features.
const FERTILITIES: usize = 3;

pub(super) type Alignment = BTreeSet<Both<usize>>;

/// IBM Model 1 in both directions, and their intersection, union and refined combination. `weights` is source
/// word × target word.
pub(super) fn alignments(weights: &Matrix) -> [Alignment; 5] {
    let [forward, backward] = Side::BOTH.map(|side| best_partners(weights, side));
    let (both, either) = (&forward & &backward, &forward | &backward);
    let refined = refined(&both, &either);
    [forward, backward, both, either, refined]
}

fn lengths(weights: &Matrix) -> Both<usize> {
    Both::new(weights.height(), weights.width())
}

/// Each word of a side with its likeliest translation. Of several, it takes the one that crosses fewest links.
fn best_partners(weights: &Matrix, side: Side) -> Alignment {
    let weight = |link: &Both<usize>| weights.row(link.source)[link.target];
    let best_of = |word: usize| {
        let link = |other| Both::from_fn(|of| if of == side { word } else { other });
        let mut links: Vec<_> = (0..lengths(weights)[side.other()]).map(link).collect();
        let best = links.iter().map(weight).fold(f32::MIN_POSITIVE, f32::max);
        links.retain(|link| weight(link) >= best);
        links
    };
    let mut choices: Vec<_> = (0..lengths(weights)[side]).map(best_of).collect();
    choices.sort_by_key(Vec::len);
    let mut alignment = Alignment::new();
    for links in choices {
        let crossings = |link: &Both<usize>| {
            let crosses = |other: &&Both<usize>| (other.source < link.source) != (other.target < link.target);
            alignment.iter().filter(crosses).count()
        };
        let chosen = links.into_iter().min_by_key(crossings);
        alignment.extend(chosen);
    }
    alignment
}

/// Och and Ney's (2003) refinement: the intersection grows by links of the union that join two free words,
/// or that continue a link along one sentence without making a corner.
fn refined(both: &Alignment, either: &Alignment) -> Alignment {
    let has_neighbour = |links: &Alignment, link: Both<usize>, side: Side| {
        let moved = |at: usize| Both::from_fn(|of| if of == side { at } else { link[of] });
        [link[side].wrapping_sub(1), link[side] + 1].iter().any(|&at| links.contains(&moved(at)))
    };
    let mut links = both.clone();
    loop {
        let before = links.len();
        for link in either - &links {
            let is_free =
                links.iter().all(|other| other.source != link.source && other.target != link.target);
            let continues = Side::BOTH.iter().any(|&side| has_neighbour(&links, link, side));
            links.insert(link);
            let is_corner =
                |&link: &Both<usize>| Side::BOTH.iter().all(|&side| has_neighbour(&links, link, side));
            if !is_free && (!continues || links.iter().any(is_corner)) {
                links.remove(&link);
            }
        }
        if links.len() == before {
            return links;
        }
    }
}

/// For each side the number and share of unlinked words and their longest run; then the largest fertilities,
/// the longest connected span, and the geometric mean of the links' weights.
pub(super) fn features(alignment: &Alignment, weights: &Matrix) -> Vec<f32> {
    let mut partners = lengths(weights).map(|length| vec![Vec::new(); length]);
    for link in alignment {
        Side::BOTH.iter().for_each(|&side| partners[side][link[side]].push(link[side.other()]));
    }
    let mut features = Vec::new();
    for words in [&partners.source, &partners.target] {
        let runs = || words.split(|partners| !partners.is_empty()).map(<[_]>::len);
        let unlinked = runs().sum::<usize>() as f32;
        features.extend([unlinked, unlinked / words.len() as f32, runs().max().unwrap_or(0) as f32]);
    }
    let mut fertilities: Vec<usize> = partners.source.iter().chain(&partners.target).map(Vec::len).collect();
    fertilities.sort_unstable_by(|a, b| b.cmp(a));
    fertilities.resize(FERTILITIES, 0);
    features.extend(fertilities.iter().map(|&fertility| fertility as f32));
    let log_weights = alignment.iter().map(|link| weights.row(link.source)[link.target].ln().into());
    let score = if alignment.is_empty() { 0.0 } else { mean(log_weights).exp() as f32 };
    features.extend([longest_span(&partners) as f32, score]);
    features
}

/// The source words of the longest two spans that are linked only to each other, and nearly throughout.
fn longest_span(partners: &Both<Vec<Vec<usize>>>) -> usize {
    let is_dense = |words: &[Vec<usize>]| {
        words.iter().filter(|partners| partners.is_empty()).count() as f32
            <= MUNTEANU.max_unlinked_in_span * words.len() as f32
    };
    let mut longest = 0;
    for start in (0..partners.source.len()).filter(|&start| !partners.source[start].is_empty()) {
        let (mut first, mut last) = (usize::MAX, 0);
        for (end, linked) in partners.source.iter().enumerate().skip(start) {
            linked.iter().for_each(|&target| (first, last) = (first.min(target), last.max(target)));
            let (sources, targets) = (&partners.source[start..=end], &partners.target[first..=last]);
            let is_closed = || targets.iter().flatten().all(|source| (start..=end).contains(source));
            if sources.len() > longest
                && !linked.is_empty()
                && is_dense(sources)
                && is_dense(targets)
                && is_closed()
            {
                longest = sources.len();
            }
        }
    }
    longest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(links: &[(usize, usize)]) -> Alignment {
        links.iter().map(|&(source, target)| Both::new(source, target)).collect()
    }

    /// "the cat ate the potato yesterday" and "le chat mangea le pomme terre".
    fn weights() -> Matrix {
        let mut weights = Matrix::zeros(6, 6);
        for link in links(&[(0, 0), (0, 3), (3, 0), (3, 3), (1, 1), (2, 2), (4, 4)]) {
            weights.row_mut(link.source)[link.target] = 1.0;
        }
        weights.row_mut(4)[5] = 1.0 / 64.0;
        weights
    }

    #[test]
    fn a_repeated_word_takes_the_partner_that_crosses_no_link() {
        let diagonal = links(&[(0, 0), (1, 1), (2, 2), (3, 3), (4, 4)]);
        let all = &diagonal | &links(&[(4, 5)]);
        assert_eq!(alignments(&weights()), [&diagonal, &all, &diagonal, &all, &all].map(Clone::clone));
    }

    #[test]
    fn refinement_makes_no_corner_and_no_distant_second_link() {
        let either = links(&[(0, 0), (0, 1), (1, 0), (0, 5), (3, 3)]);
        assert_eq!(refined(&links(&[(0, 0)]), &either), links(&[(0, 0), (0, 1), (3, 3)]));
    }

    #[test]
    fn the_features_of_a_worked_pair() {
        let found = features(&alignments(&weights())[4], &weights());
        assert_eq!(found, [1.0, 1.0 / 6.0, 1.0, 0.0, 0.0, 0.0, 2.0, 1.0, 1.0, 5.0, 0.5]);
    }
}
