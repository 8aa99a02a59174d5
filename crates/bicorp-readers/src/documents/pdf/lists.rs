//! The bullets and numbers of lists.

use super::page::Line;
use super::parameters::MAX_SPACE;

const BULLETS: &str = "•◦‣⁃∙·●○■□▪▫◆◇♦❖►▶▸➢➤➔✓✔☐・･";
/// These start an item only after a finished line, since a dash in a sentence may also start a line.
const DASHES: [&str; 5] = ["- ", "– ", "− ", "* ", "∗ "];

/// The lines without their bullets. A list's number joins its item.
pub(super) fn trim(lines: impl Iterator<Item = Line>) -> Vec<Line> {
    let (mut lines, mut kept) = (lines.peekable(), Vec::<Line>::new());
    // Where the last item started, so that the next is known after one with no full stop.
    let mut margin = None;
    while let Some(mut line) = lines.next() {
        let start = line.start();
        let is_item = |next: &Line| {
            let gap = (next.left - line.right).max(line.left - next.right);
            // Word's second level of bullets is a letter.
            (is_label(&line.text) || line.text == "o") && line.is_beside(next) && gap < MAX_SPACE * next.size
        };
        if let Some(item) = lines.next_if(is_item) {
            let label = if line.text == "o" { "•" } else { &line.text };
            line = Line { text: format!("{label} {}", item.text), is_item: true, ..item };
        }
        let widest = kept.iter().rev().take(8).map(Line::width).fold(line.width(), f32::max);
        let is_fresh = line.is_item
            || margin.is_some_and(|margin: f32| (margin - start).abs() < 0.5)
            || kept
                .last()
                .is_none_or(|above| above.ends_sentence() || above.is_bold || above.width() < 0.8 * widest);
        let after_dash = DASHES.iter().find_map(|dash| line.text.strip_prefix(dash)).filter(|_| is_fresh);
        if let Some(rest) = line.text.strip_prefix(|c| BULLETS.contains(c)).or(after_dash) {
            (line.text, line.is_item) = (rest.trim_start().into(), true);
        }
        line.is_item |= is_fresh && line.text.split_once(' ').is_some_and(|(first, _)| is_label(first));
        margin = line.is_item.then_some(start).or(margin);
        kept.extend(Some(line).filter(|line| !line.text.is_empty()));
    }
    kept
}

/// Whether it is a bullet, or a number such as `3.`, `2.1.`, `(b)` or `iv)`.
fn is_label(text: &str) -> bool {
    let Some(count) = text.strip_suffix(['.', ')']).map(|count| count.trim_start_matches('(')) else {
        return text.parse::<char>().is_ok_and(|c| BULLETS.contains(c) || "-–−*∗".contains(c));
    };
    let is_number = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    count.split('.').all(is_number) || count.parse().is_ok_and(char::is_lowercase) || is_roman(count)
}

fn is_roman(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let units = lower.trim_start_matches('x');
    (1..8).contains(&text.len())
        && ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"].contains(&units)
}

pub(super) fn is_page_number(text: &str) -> bool {
    (1..=4).contains(&text.chars().count()) && text.chars().all(char::is_numeric) || is_roman(text)
}
