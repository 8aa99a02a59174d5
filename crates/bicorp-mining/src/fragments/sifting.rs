//! Where a fragment should end, and whether to believe it.

use std::ops::Range;

use super::evidence::{Kind, Observation};

/// Marks that join a fragment to the text before it, and to the text after it.
const LOOSE_STARTS: [&str; 11] = [",", ";", ":", ".", "-", "–", "—", ")", "，", "、", "。"];
const LOOSE_ENDS: [&str; 9] = [",", ";", ":", "-", "–", "—", "(", "，", "、"];

/// Where a fragment is cut out of its text, drops the marks and last stop words that belong to the rest.
pub(super) fn trim<'a>(tokens: &mut Range<usize>, seen: &[Observation], written: impl Fn(usize) -> &'a str) {
    while tokens.len() > 1 && tokens.start > 0 && LOOSE_STARTS.contains(&written(tokens.start)) {
        tokens.start += 1;
    }
    let is_loose = |token: usize| seen[token].kind == Kind::Stop || LOOSE_ENDS.contains(&written(token));
    while tokens.len() > 1 && tokens.end < seen.len() && is_loose(tokens.end - 1) {
        tokens.end -= 1;
    }
}

/// Long texts have a few attested links by chance, so these must be most of the content words as well.
pub(super) fn is_anchored(seen: &[Observation], fewest: usize) -> bool {
    let anchors = seen.iter().filter(|seen| seen.is_anchor()).count();
    let content = seen.iter().filter(|seen| seen.is_content()).count();
    fewest == 0 || anchors >= fewest && 2 * anchors > content
}

#[cfg(test)]
mod tests {
    use super::super::evidence::Partner;
    use super::*;

    #[test]
    fn only_an_end_that_was_cut_is_trimmed() {
        let words = ["-", "so", ",", "Ann", "told", "the", "boy", "to"];
        let seen = words.map(|word| Observation {
            kind: if ["the", "to"].contains(&word) { Kind::Stop } else { Kind::Known },
            partner: Partner::Attested,
        });
        for (mut tokens, trimmed) in [(2..6, 3..5), (0..8, 0..8), (0..3, 0..2), (5..6, 5..6)] {
            trim(&mut tokens, &seen, |token| words[token]);
            assert_eq!(tokens, trimmed);
        }
    }
}
