//! Reads each segment of a page as a line of text.

use unicode_normalization::UnicodeNormalization;

use super::characters::{SOFT_HYPHEN, is_ideographic, is_right_to_left, is_unspaced};
use super::page::{Drawing, Glyph, Line, Page, Rule, UNMAPPED, bounds, mode, turned};
use super::parameters::USUAL_SPACE;
use super::segments::{self, Segment};
use super::{leaders, lists, logical_order, marks};

/// The raised digits, and a minus for each of the two plain ones.
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻";

/// A page for each direction that text runs in, starting with that of the most glyphs.
pub(super) fn find(mut drawing: Drawing) -> Vec<Page> {
    turn_upright_columns(&mut drawing.glyphs);
    raise_drop_capitals(&mut drawing.glyphs);
    let mut directions: [Vec<Glyph>; 4] = Default::default();
    for glyph in drawing.glyphs {
        directions[glyph.turns].push(glyph);
    }
    directions.sort_by_key(|glyphs| std::cmp::Reverse(glyphs.len()));
    let page = |glyphs: Vec<Glyph>| {
        let turns = glyphs.first()?.turns;
        let turn = |rule: &Rule| bounds(rule.map(|corner| turned(corner, turns)));
        let ([[_, top], [_, bottom]], rules) =
            (turn(&[[0.0; 2], drawing.size]), drawing.rules.iter().map(turn));
        let rules: Vec<Rule> = rules.collect();
        Some(Page { lines: lines(&marks::attach(glyphs), &rules), rules, top, bottom })
    };
    directions.into_iter().filter_map(page).collect()
}

/// Browsers and word processors set vertical text as level glyphs, each below the last.
fn turn_upright_columns(glyphs: &mut [Glyph]) {
    let descends = |[upper, lower]: &&[Glyph; 2]| {
        (upper.turns, lower.turns) == (0, 0)
            && lower.text.starts_with(is_ideographic)
            && (lower.left - upper.left).abs() < 0.1 * upper.size
            && (0.5..1.5).contains(&((lower.baseline - upper.baseline) / upper.size))
    };
    if 2 * glyphs.array_windows().filter(descends).count() > glyphs.len() {
        for glyph in glyphs.iter_mut().filter(|glyph| glyph.turns == 0) {
            let (top, across) = (glyph.baseline - 0.88 * glyph.size, -glyph.left - 0.12 * glyph.size);
            (glyph.left, glyph.right, glyph.baseline, glyph.turns) = (top, top + glyph.size, across, 1);
        }
    }
}

/// A large initial stands on the baseline of a later line than its word.
fn raise_drop_capitals(glyphs: &mut [Glyph]) {
    for at in 1..glyphs.len() {
        let [.., initial, next] = &mut glyphs[..=at] else { continue };
        if initial.size > 2.0 * next.size
            && (next.size / 2.0..initial.size).contains(&(initial.baseline - next.baseline))
            && (next.left - initial.right).abs() < next.size
            && initial.text.starts_with(char::is_uppercase)
            && next.text.starts_with(char::is_alphabetic)
        {
            let right = if initial.word == next.word { next.left } else { initial.right };
            (initial.right, initial.baseline, initial.size) = (right, next.baseline, next.size);
        }
    }
}

fn lines(glyphs: &[Glyph], rules: &[Rule]) -> Vec<Line> {
    let is_right_to_left_page = is_mostly_right_to_left(glyphs, 1);
    let draws_vowels_first = logical_order::draws_vowels_first(glyphs);
    let segments = segments::find(glyphs, rules).into_iter();
    let lines = segments.filter_map(|segment| line(segment, is_right_to_left_page, draws_vowels_first));
    // The small kana above Japanese text only give its reading.
    let ideographs = glyphs.iter().filter(|glyph| glyph.text.starts_with(is_ideographic));
    let size = mode(ideographs.map(|glyph| (glyph.size, glyph.size as usize)), 0.1).unwrap_or_default();
    let lines = lines
        .filter(|line| line.size > 0.65 * size || !line.text.chars().all(|c| matches!(c, 'ぁ'..='ー' | ' ')));
    leaders::trim(lists::trim(lines))
}

/// Whether right-to-left letters, each counted `weight` times, outnumber the others.
fn is_mostly_right_to_left(glyphs: &[Glyph], weight: isize) -> bool {
    let letters = glyphs.iter().flat_map(|glyph| glyph.text.chars()).filter(|c| c.is_alphabetic());
    letters.map(|c| if is_right_to_left(c) { weight } else { -1 }).sum::<isize>() > 0
}

fn line(segment: Segment, is_right_to_left_page: bool, draws_vowels_first: bool) -> Option<Line> {
    let Segment { mut glyphs, left, right, baseline } = segment;
    let level =
        || glyphs.iter().filter(|glyph| glyph.text != " " && glyph.baseline > baseline - 0.15 * glyph.size);
    // Code and small capitals may be smaller than the text around them, and bullets larger.
    let letters = level().filter(|glyph| glyph.text.starts_with(char::is_alphanumeric));
    let size = letters.map(|glyph| glyph.size).reduce(f32::max).unwrap_or(glyphs[0].size);
    let is_bold = level().all(|glyph| glyph.is_bold);
    let is_as_wide =
        |glyph: &Glyph| (glyph.right - glyph.left - glyphs[0].right + glyphs[0].left).abs() < 0.01;
    let is_monospaced = level().all(|glyph| glyph.text.is_ascii() && is_as_wide(glyph));
    let has_right_to_left = glyphs.iter().any(|glyph| glyph.text.contains(is_right_to_left));
    let is_right_to_left = match is_right_to_left_page {
        // A Latin word that ends a sentence has the stop on its left.
        true if !has_right_to_left => glyphs[0].text.starts_with(['.', '،', '؛', ':']),
        true => is_mostly_right_to_left(&glyphs, 6),
        false => is_mostly_right_to_left(&glyphs, 1),
    };
    if has_right_to_left || is_right_to_left {
        logical_order::undo_bidi(&mut glyphs, is_right_to_left);
    }
    if draws_vowels_first {
        logical_order::undo_shaping(&mut glyphs);
    }
    let is_raised = |glyph: &Glyph| {
        let is_small = glyph.text != " " && glyph.size < 0.85 * size;
        is_small && glyph.baseline < baseline - 0.15 * size
            || glyph.text.starts_with(|c| c > '~' && RAISED.contains(c))
    };
    let (mut text, mut is_item) = (String::new(), false);
    let mut parts = glyphs.chunk_by(|a, b| is_raised(a) == is_raised(b)).peekable();
    while let Some(part) = parts.next() {
        let characters: String = part.iter().map(|glyph| &*glyph.text).collect();
        let is_numerator = parts.peek().is_some_and(|next| next[0].text.starts_with(['⁄', '/']));
        if is_raised(&part[0]) && !is_numerator {
            is_item |= text.is_empty();
            text.push_str(&superscript(&text, characters));
        } else {
            text.push_str(&characters);
        }
    }
    let first_word =
        glyphs.iter().take_while(|glyph| glyph.text != " " && !glyph.text.starts_with(is_ideographic));
    // Punctuation may not start a line, and takes an ideograph or two with it.
    let first_word = first_word.map(|glyph| glyph.right - glyph.left).sum::<f32>();
    let first_word = first_word + size * if text.starts_with(is_unspaced) { 3.0 } else { USUAL_SPACE };
    let text = tidy(&text);
    let line = Line {
        text,
        left,
        right,
        baseline,
        size,
        is_bold,
        is_monospaced,
        is_right_to_left,
        first_word,
        is_item,
        ..Line::default()
    };
    (!line.text.is_empty()).then_some(line)
}

/// What stands for raised characters. Digits are a power after a number or a unit, and else the mark of a note.
fn superscript(before: &str, raised: String) -> String {
    let raise =
        |c| RAISED.chars().zip("0123456789-−".chars()).find(|&(raised, plain)| c == plain || c == raised);
    if !raised.chars().all(|c| raise(c).is_some() || ",*∗†‡".contains(c)) {
        return raised;
    }
    let power: String = raised.chars().filter_map(|c| Some(raise(c)?.0)).collect();
    let word = before.rsplit(|c: char| !c.is_alphanumeric() || is_unspaced(c)).next().unwrap_or_default();
    let is_power =
        (1..=2).contains(&word.chars().count()) || word.ends_with(char::is_numeric) || power.starts_with('⁻');
    if is_power { power } else { String::new() }
}

fn tidy(text: &str) -> String {
    let mut text: String = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if !text.is_ascii() {
        // Thai's vowel am is drawn in two parts, and either may claim the whole.
        text = text.replace("\u{e4d}า", "ำ").replace("ำา", "ำ").nfc().collect();
        // TeX draws a letter in a circle.
        text = text.replace("◯c", "©").replace("◯R", "®");
        // A soft hyphen that is drawn in mid-line is a font's name for a plain one.
        let last = text.pop();
        text = text.replace(SOFT_HYPHEN, "-");
        text.extend(last);
    }
    // An unknown glyph before an item is its bullet.
    match text.strip_prefix(UNMAPPED).filter(|rest| rest.is_empty() || rest.starts_with(' ')) {
        Some(rest) => format!("•{rest}"),
        None => text,
    }
}
