//! Sentence segmentation: the `sentencex` splitter, with corrections for wrapped lines, titles and file
//! names.

use std::ops::Range;

use crate::analyzer::Analyzer;
use crate::language::TITLES;
use crate::parameters::SPLITTING;
use crate::words::span_in;

/// How a text is cut into sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Segmentation {
    /// By the language's punctuation and abbreviations, and at line breaks that are not mere wrapping.
    #[default]
    Sentences,
    /// Each line is one sentence already.
    Lines,
}

/// The most bytes that the splitter sees at once, since its time grows with their square.
const WINDOW: usize = 4096;

impl Analyzer {
    /// The byte range of each sentence, in order, without the white space around it. Each holds a letter
    /// or a digit.
    pub fn sentences(&self, text: &str, segmentation: Segmentation) -> Vec<Range<usize>> {
        let lines = text.split(['\n', '\r', '\u{2028}', '\u{2029}']);
        let mut spans = match segmentation {
            Segmentation::Lines => trimmed_spans(text, lines),
            Segmentation::Sentences => {
                let splitter = sentencex::language_factory(self.language().code());
                let paragraphs =
                    join(trimmed_spans(text, lines), |line, next| self.is_soft_wrap(text, line, next));
                let split = |paragraph: Range<usize>| {
                    let pieces = by_windows(&text[paragraph], |part| splitter.segment(part));
                    mend_false_breaks(text, trimmed_spans(text, pieces))
                };
                paragraphs.into_iter().flat_map(split).collect()
            }
        };
        spans.retain(|span| text[span.clone()].contains(char::is_alphanumeric));
        spans
    }

    /// Whether a sentence runs on from one line to the next.
    fn is_soft_wrap(&self, text: &str, line: &Range<usize>, next: &Range<usize>) -> bool {
        let last_word = text[line.clone()].rsplit(char::is_whitespace).next().unwrap_or_default();
        let is_unfinished = || last_word.ends_with(',') || self.term(last_word).1;
        text[line.end..next.start].matches('\n').count() < 2
            && (text[next.clone()].starts_with(char::is_lowercase) || is_unfinished())
    }
}

/// Joins the pieces of a paragraph that the splitter cut at a full stop that ends no sentence.
fn mend_false_breaks(text: &str, pieces: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let first = pieces.first().cloned();
    join(pieces, |piece, next| {
        let (before, after) = (&text[piece.clone()], &text[next.clone()]);
        ends_in_title_or_initial(before)
            || (piece.end == next.start && splits_a_file_name(before, after))
            || (first.as_ref() == Some(piece) && is_numbered_label(before))
    })
}

/// What `split` makes of a paragraph. A window's last piece may be unfinished, so it opens the next, unless
/// it is too long for any sentence.
fn by_windows<'a>(paragraph: &'a str, split: impl Fn(&'a str) -> Vec<&'a str>) -> Vec<&'a str> {
    let (mut pieces, mut rest) = (Vec::new(), paragraph);
    while rest.len() > WINDOW {
        let window = &rest[..rest.floor_char_boundary(WINDOW)];
        let space = window.rfind(char::is_whitespace).filter(|&at| at > WINDOW / 2);
        let window = &window[..space.unwrap_or(window.len())];
        let mut found = split(window);
        let unfinished = found.pop_if(|last| last.len() < window.len() / 2);
        rest = &rest[unfinished.map_or(window.len(), |last| span_in(window, last).start)..];
        pieces.extend(found);
    }
    pieces.extend(split(rest));
    pieces
}

fn trimmed_spans<'a>(text: &str, parts: impl IntoIterator<Item = &'a str>) -> Vec<Range<usize>> {
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).map(|part| span_in(text, part)).collect()
}

/// Joins each span to the next where `continues` says so.
fn join(
    spans: Vec<Range<usize>>,
    continues: impl Fn(&Range<usize>, &Range<usize>) -> bool,
) -> Vec<Range<usize>> {
    let runs = spans.chunk_by(|span, next| continues(span, next));
    runs.map(|run| run[0].start..run[run.len() - 1].end).collect()
}

fn ends_in_title_or_initial(piece: &str) -> bool {
    let Some(rest) = piece.strip_suffix('.') else { return false };
    let word = rest.rsplit(|c: char| c.is_whitespace() || "(«“\"'’.-".contains(c)).next().unwrap_or_default();
    TITLES.contains(word) || (word.chars().count() == 1 && word.starts_with(char::is_uppercase))
}

/// Whether two pieces with no space between them meet inside a file's name or a path, as in `README.Debian`.
/// Scraped text often just loses the space after a sentence.
fn splits_a_file_name(before: &str, after: &str) -> bool {
    let Some(before) = before.strip_suffix('.') else { return false };
    let head = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    let tail = after.split(char::is_whitespace).next().unwrap_or_default();
    let is_path = |part: &str| {
        part.trim_end_matches('.').contains(['.', '/', '_']) && !part.starts_with(char::is_numeric)
    };
    is_path(head)
        || is_path(tail)
        || (head.len() > SPLITTING.max_acronym_bytes && head.bytes().all(|byte| byte.is_ascii_uppercase()))
}

/// Whether a piece is only the number of a heading or a caption, as in `Example 12.2.`.
fn is_numbered_label(piece: &str) -> bool {
    let words: Vec<&str> = piece.split_whitespace().collect();
    let is_dotted_number = |word: &str| {
        let is_part = |part: &str| {
            part.len() <= SPLITTING.max_label_digits && part.bytes().all(|byte| byte.is_ascii_digit())
        };
        word.matches('.').count() > 1 && word.split('.').all(is_part)
    };
    matches!(words[..], [number] | [_, number] if is_dotted_number(number))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analyzer::Analysis;

    fn split<'a>(tag: &str, text: &'a str, segmentation: Segmentation) -> Vec<&'a str> {
        let analyzer = Analyzer::new(tag.parse().unwrap(), Analysis::Standard);
        analyzer.sentences(text, segmentation).into_iter().map(|span| &text[span]).collect()
    }

    #[test]
    fn titles_and_initials_end_no_sentence() {
        let text = "M. Roux voit le Dr. Blanc et J.-P. Noir. Il fait 20 °C. É. Zola écrit.";
        assert_eq!(
            split("fr", text, Segmentation::Sentences),
            ["M. Roux voit le Dr. Blanc et J.-P. Noir.", "Il fait 20 °C.", "É. Zola écrit."]
        );
    }

    #[test]
    fn names_of_files_and_numbers_of_captions_end_no_sentence() {
        let sentences = [
            "Example 12.2. Reading README.Debian first.",
            "See changelog.Debian.gz in en_US.UTF-8.",
            "It is 4.2.",
        ];
        assert_eq!(split("en", &sentences.join(" "), Segmentation::Sentences), sentences);
        for two in [
            "It rained.The end came.",
            "Updated 12.03.2020. The war goes on.",
            "It rose by 3.5.The end came.",
        ] {
            assert_eq!(split("en", two, Segmentation::Sentences).len(), 2, "{two}");
        }
    }

    #[test]
    fn a_paragraph_of_many_windows_splits_as_a_short_one_does() {
        let sentences =
            ["Dr. Roux said “it is 3.5 m. Or more.” to them.", "Les élèves lisent à côté!"].repeat(300);
        assert_eq!(split("en", &sentences.join(" "), Segmentation::Sentences), sentences);
        let unbroken = "é".repeat(3 * WINDOW);
        assert_eq!(split("en", &unbroken, Segmentation::Sentences).concat(), unbroken);
    }

    #[test]
    fn headings_end_at_their_line_and_wrapped_sentences_do_not() {
        let text = "Wind power\r\nIt blows over\r\nthe sea to\r\nNorway. Good.\r\n\r\n * * *\n\nlast words ";
        assert_eq!(
            split("en", text, Segmentation::Sentences),
            ["Wind power", "It blows over\r\nthe sea to\r\nNorway.", "Good.", "last words"]
        );
    }

    #[test]
    fn scripts_without_spaces_are_split() {
        assert_eq!(
            split("zh", "天气很好。我们走吧！", Segmentation::Sentences),
            ["天气很好。", "我们走吧！"]
        );
    }

    #[test]
    fn segmented_text_is_cut_at_lines_only() {
        assert_eq!(split("en", "One. Two.\n\n three \r\n", Segmentation::Lines), ["One. Two.", "three"]);
        assert!(split("en", "", Segmentation::Lines).is_empty());
    }
}
