//! Trims the ends of a fragment, and tests whether it has enough attested links.

use std::ops::Range;

use super::observations::{Observation, TokenKind};

/// Marks that join a fragment to the text before it, and to the text after it.
const DANGLING_STARTS: [&str; 11] = [",", ";", ":", ".", "-", "–", "—", ")", "，", "、", "。"];
const DANGLING_ENDS: [&str; 9] = [",", ";", ":", "-", "–", "—", "(", "，", "、"];

/// Where a fragment is cut out of its text, drops the marks and last stop words that belong to the rest.
pub(super) fn trim<'a>(
    tokens: &mut Range<usize>,
    observed: &[Observation],
    written: impl Fn(usize) -> &'a str,
) {
    while tokens.len() > 1 && tokens.start > 0 && DANGLING_STARTS.contains(&written(tokens.start)) {
        tokens.start += 1;
    }
    let is_dangling =
        |token: usize| observed[token].kind == TokenKind::Stop || DANGLING_ENDS.contains(&written(token));
    while tokens.len() > 1 && tokens.end < observed.len() && is_dangling(tokens.end - 1) {
        tokens.end -= 1;
    }
}

/// Long texts have a few attested links by chance, so these must be most of the content words as well.
pub(super) fn is_anchored(observed: &[Observation], min_anchors: usize) -> bool {
    let anchors = observed.iter().filter(|observed| observed.is_anchor()).count();
    let content = observed.iter().filter(|observed| observed.is_content()).count();
    min_anchors == 0 || anchors >= min_anchors && 2 * anchors > content
}

#[cfg(test)]
mod tests {
    use super::super::observations::LinkStatus;
    use super::*;

    #[test]
    fn only_an_end_that_was_cut_is_trimmed() {
        let words = ["-", "so", ",", "Ann", "told", "the", "boy", "to"];
        let observed = words.map(|word| Observation {
            kind: if ["the", "to"].contains(&word) { TokenKind::Stop } else { TokenKind::Known },
            status: LinkStatus::Attested,
        });
        for (mut tokens, trimmed) in [(2..6, 3..5), (0..8, 0..8), (0..3, 0..2), (5..6, 5..6)] {
            trim(&mut tokens, &observed, |token| words[token]);
            assert_eq!(tokens, trimmed);
        }
    }
}
