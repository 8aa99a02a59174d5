//! Sentences and the lines that they are written on.

use std::ops::Range;

use bicorp_text::is_han;

const LINE_BREAKS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

pub(super) fn line_breaks(space: &str) -> usize {
    space.matches(LINE_BREAKS).count() - space.matches("\r\n").count()
}

/// A sentence without its line breaks and their indentation. Chinese and Japanese are wrapped inside words, so they
/// get no space.
pub(super) fn unwrapped(sentence: &str) -> String {
    let is_unspaced = |c: char| is_han(c) || matches!(c, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ff9f}');
    let mut whole = String::new();
    for line in sentence.split(LINE_BREAKS).map(str::trim).filter(|line| !line.is_empty()) {
        let runs_on = whole.is_empty() || (whole.ends_with(is_unspaced) && line.starts_with(is_unspaced));
        whole.extend([if runs_on { "" } else { " " }, line]);
    }
    whole
}

/// The index's sentences, which all have words, and what lies between them. Marks on a sentence's line join it,
/// and a line of nothing but marks is a sentence.
pub(super) fn covering(text: &str, sentences: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut pieces: Vec<(Range<usize>, bool)> = Vec::new();
    let mut start = 0;
    for sentence in sentences.chain(std::iter::once(text.len()..text.len())) {
        for line in text[start..sentence.start].split_inclusive(LINE_BREAKS) {
            let first = start + line.len() - line.trim_start().len();
            pieces.push((first..first + line.trim().len(), false));
            start += line.len();
        }
        start = sentence.end;
        pieces.push((sentence, true));
    }
    pieces.retain(|(span, _)| !span.is_empty());
    pieces.dedup_by(|(next, next_has_words), (span, has_words)| {
        let joins = !(*has_words && *next_has_words) && line_breaks(&text[span.end..next.start]) == 0;
        if joins {
            (span.end, *has_words) = (next.end, *has_words || *next_has_words);
        }
        joins
    });
    pieces.into_iter().map(|(span, _)| span).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_lines_are_joined_as_their_script_requires() {
        assert_eq!(unwrapped("It was \r\n    wrapped\nhere."), "It was wrapped here.");
        assert_eq!(unwrapped("包管\n    理器，\n    即\n    apt。"), "包管理器，即 apt。");
        assert_eq!(unwrapped("패키지\n관리자"), "패키지 관리자");
    }

    #[test]
    fn nothing_between_the_sentences_is_lost() {
        let text = "— One. » Two.\r\n * * * \n\nThree\n…";
        let span = |piece: &str| text.find(piece).map(|start| start..start + piece.len()).unwrap();
        let spans = covering(text, ["One.", "Two.", "Three"].into_iter().map(span));
        let pieces: Vec<&str> = spans.into_iter().map(|span| &text[span]).collect();
        assert_eq!(pieces, ["— One. »", "Two.", "* * *", "Three", "…"]);
    }
}
