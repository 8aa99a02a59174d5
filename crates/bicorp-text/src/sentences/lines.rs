//! Which line breaks are mere wrapping. Headings, items and sentences that have a line each stay apart.

use super::full_stop::{is_roman, is_small_number};
use super::stops::{first_word, is_closer, is_east_asian, is_small_letter, is_stop, stops, tail};
use crate::analyzer::Analyzer;
use crate::parameters::WRAPPING;
use crate::words::span_in;

pub(super) const BREAKS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

struct Line<'a> {
    /// Without the white space around it.
    text: &'a str,
    /// With its indent.
    whole: &'a str,
    /// Whether the next line follows with no blank one between.
    is_followed: bool,
    is_finished: bool,
}

/// The paragraphs of a text, each with the breaks of its wrapped lines inside it.
pub(super) fn paragraphs<'a>(text: &'a str, analyzer: &Analyzer) -> Vec<&'a str> {
    let lines = lines(text);
    let (margin, mut paragraphs, mut first) = (Margin::of(&lines), Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        if !line.is_followed || !runs_on(&lines[first], line, &lines[at + 1], margin.as_ref(), analyzer) {
            paragraphs.push(&text[span_in(text, lines[first].text).start..span_in(text, line.text).end]);
            first = at + 1;
        }
    }
    paragraphs
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut push = |whole| {
        let (whole, line) = (str::trim_end(whole), str::trim(whole));
        if line.is_empty() {
            return;
        }
        if let Some(last) = lines.last_mut() {
            let gap = &text[span_in(text, last.text).end..span_in(text, line).start];
            let is_blank = |mark| gap.matches(mark).count() > 1;
            last.is_followed = !is_blank('\n') && !is_blank('\r') && !gap.contains('\u{2029}');
        }
        lines.push(Line { text: line, whole, is_followed: false, is_finished: ends_in_stop(line) });
    };
    // One character is much quicker to seek than any of four.
    match BREAKS[1..].iter().any(|&mark| text.contains(mark)) {
        true => text.split(BREAKS).for_each(&mut push),
        false => text.split('\n').for_each(&mut push),
    }
    lines
}

fn ends_in_stop(line: &str) -> bool {
    let bare = line.trim_end_matches(|c: char| is_closer(c) || c.is_whitespace());
    bare.ends_with(is_stop)
        || (!bare.ends_with(char::is_alphanumeric) && stops(tail(line)).any(|stop| stop.after.is_empty()))
}

/// The column at which a text was wrapped.
struct Margin(usize);

impl Margin {
    /// `None` unless most lines that break off in mid-sentence do so at one column, which few lines pass.
    fn of(lines: &[Line]) -> Option<Margin> {
        let is_broken =
            |pair: &&[Line]| pair[0].is_followed && !pair[0].is_finished && !pair[0].text.ends_with(':');
        let mut broken: Vec<(usize, &[Line])> =
            lines.windows(2).filter(is_broken).map(|pair| (width(pair[0].whole), pair)).collect();
        broken.sort_by_key(|line| line.0);
        // The median is by characters, so that the many short lines of listings count for little.
        let (total, mut passed): (usize, usize) = (broken.iter().map(|line| line.0).sum(), 0);
        let median = broken.iter().find(|line| {
            passed += line.0;
            2 * passed > total
        });
        let margin = Margin(median.map(|line| line.0).filter(|column| WRAPPING.margins.contains(column))?);
        let full: Vec<usize> = broken
            .iter()
            .filter(|(_, pair)| margin.is_reached(&pair[0], &pair[1]))
            .map(|line| line.0)
            .collect();
        let overlong = || lines.iter().filter(|line| margin.is_passed(line)).count();
        let with_stops = || lines.iter().filter(|line| stops(line.text).next().is_some()).count();
        let is_wrapped = 2 * full.iter().sum::<usize>() > total
            && (full.len() > 1 || margin.0 >= WRAPPING.min_lone_margin)
            && overlong() * WRAPPING.overlong_one_in <= lines.len()
            && with_stops() * WRAPPING.stop_one_in >= lines.len();
        is_wrapped.then_some(margin)
    }

    /// Whether the next line's first word had no room on this one.
    fn is_reached(&self, line: &Line, next: &Line) -> bool {
        // Korean has spaces, and wraps at them.
        let may_break = |c: char| c.is_whitespace() || (is_east_asian(c) && !matches!(c, '가'..='힣'));
        let word = next.text.split(may_break).next().unwrap_or_default();
        (width(line.whole) + 1 + width(word)) as f32 > WRAPPING.full * self.0 as f32 && !self.is_passed(line)
    }

    fn is_passed(&self, line: &Line) -> bool {
        let limit = (WRAPPING.overlong * self.0 as f32) as usize;
        // No character is wider than its bytes.
        line.whole.len() > limit && width(line.whole) > limit
    }
}

/// In columns, of which a Chinese character takes two.
fn width(text: &str) -> usize {
    let is_wide = |&c: &char| is_east_asian(c) || matches!(c, '、'..='〿' | '！'..='｠');
    if text.is_ascii() { text.len() } else { text.chars().count() + text.chars().filter(is_wide).count() }
}

/// Whether the paragraph that began at `first` goes on from one line to the next.
fn runs_on(first: &Line, line: &Line, next: &Line, margin: Option<&Margin>, analyzer: &Analyzer) -> bool {
    let is_full = margin.is_some_and(|margin| margin.is_reached(line, next));
    if line.is_finished {
        // The stop may be an abbreviation's, which is for the splitter to say.
        return is_full && !is_item(next.text);
    }
    let last_word = line.text.rsplit(char::is_whitespace).next().unwrap_or_default();
    let is_open = last_word.ends_with([',', '，', '、', '،'])
        || (!last_word.starts_with(char::is_uppercase) && analyzer.is_stop_word(last_word));
    if line.text.starts_with('#') || is_row(line.text) || is_row(next.text) {
        return false;
    }
    if is_item(next.text) {
        // A date or a dash may fall at the start of a line.
        return is_full
            && !is_item(first.text)
            && !line.text.ends_with([':', ';', '：'])
            && !next.text.starts_with('•');
    }
    if next.text.starts_with(is_small_letter) {
        let is_list = first.text.starts_with(is_small_letter) || line.text.ends_with(':');
        let is_heading = margin.is_some_and(|margin| 2 * width(line.whole) < margin.0);
        return is_full || is_open || !(is_list || is_heading);
    }
    let word = first_word(next.text);
    let is_opening = word != "I" && analyzer.is_capitalised_stop_word(word);
    if is_opening { is_full && is_open } else { is_full || is_open }
}

/// Whether a line begins with a bullet, or a number such as `2.`, `(a)` or `iv)`.
fn is_item(line: &str) -> bool {
    let marker = line.split(char::is_whitespace).next().unwrap_or_default();
    let is_number = |number: &str| {
        let is_letter = number.chars().count() == 1 && number.starts_with(char::is_lowercase);
        is_letter || is_small_number(number) || is_roman(&number.to_uppercase())
    };
    line.starts_with(['•', '◦', '▪', '●', '■', '‣', '・', '#'])
        || matches!(marker, "-" | "*" | "+" | "–" | "—" | "·")
        || marker.strip_suffix(['.', ')']).is_some_and(|number| is_number(number.trim_start_matches('(')))
}

/// Whether a line is part of a table, or a rule.
fn is_row(line: &str) -> bool {
    line.contains('\t') || line.starts_with(['|', '│']) || !line.contains(char::is_alphanumeric)
}
