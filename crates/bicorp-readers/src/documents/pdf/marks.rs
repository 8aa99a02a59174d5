//! Gives accents and vowel marks, which are drawn over their letters, to those letters.

use unicode_normalization::char::is_combining_mark;

use super::characters::is_right_to_left;
use super::page::{Glyph, UNMAPPED};

/// The accents that TeX draws as glyphs of their own, each followed by its combining form.
const ACCENTS: &str = "`\u{300}´\u{301}ˆ\u{302}˜\u{303}¯\u{304}ˉ\u{304}˘\u{306}˙\u{307}¨\u{308}˚\u{30a}˝\u{30b}\
    ˇ\u{30c}¸\u{327}˛\u{328}";

/// The glyphs, with each mark in the text of the letter that is drawn just before or after it.
pub(super) fn attach(glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let (mut letters, mut marks) = (Vec::<Glyph>::with_capacity(glyphs.len()), Vec::new());
    for glyph in glyphs {
        if is_mark(&glyph) || accent(&glyph).is_some() {
            marks.push(glyph);
        } else {
            let mut next = glyph;
            settle(&mut marks, &mut letters, Some(&mut next));
            letters.push(next);
        }
    }
    settle(&mut marks, &mut letters, None);
    letters.retain(|glyph| !glyph.text.is_empty());
    letters
}

fn is_mark(glyph: &Glyph) -> bool {
    let is_vowel = |c| is_combining_mark(c) && is_right_to_left_block(c);
    glyph.text.starts_with(is_vowel) && glyph.text.chars().all(is_vowel)
        || glyph.right - glyph.left < 0.02 * glyph.size
            && glyph.text.ends_with(|c| is_combining_mark(c) || c == UNMAPPED)
}

fn is_right_to_left_block(c: char) -> bool {
    ('\u{590}'..'\u{900}').contains(&c)
}

fn accent(glyph: &Glyph) -> Option<char> {
    let c = glyph.text.parse::<char>().ok().filter(|&c| c == '`' || ('¨'..='˝').contains(&c))?;
    ACCENTS.split_once(c)?.1.chars().next()
}

fn settle(marks: &mut Vec<Glyph>, letters: &mut Vec<Glyph>, mut next: Option<&mut Glyph>) {
    for mark in marks.drain(..) {
        // Some programs give a letter's glyph the text of its marks too, and each mark that text again.
        let is_repeat = |letter: &Glyph| {
            let is_cluster =
                letter.text.ends_with(is_combining_mark) && !letter.text.starts_with(is_combining_mark);
            is_cluster && letter.text == mark.text
        };
        if letters.last().is_some_and(is_repeat) || next.as_deref().is_some_and(is_repeat) {
            continue;
        }
        let accent = accent(&mark);
        // A mark with no width starts at or near its letter's left edge in right-to-left fonts.
        let centre = ((mark.left + mark.right) / 2.0).max(mark.left + 0.05 * mark.size);
        let distance = |letter: &Glyph| match (letter.baseline - mark.baseline).abs() < letter.size {
            true => (letter.left - centre).max(centre - letter.right) / letter.size,
            false => f32::INFINITY,
        };
        let reach = if accent.is_some() { 0.0 } else { 1.0 };
        let previous = letters.last_mut().filter(|letter| distance(letter) < reach);
        let following = next.as_deref_mut().filter(|letter| distance(letter) < reach);
        let following = following.filter(|letter| accent.is_some() || letter.text.contains(is_right_to_left));
        let nearest =
            following.into_iter().chain(previous).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        match (nearest, accent) {
            (Some(letter), Some(accent)) => {
                letter.text = format!("{}{accent}", letter.text.replace('ı', "i"))
            }
            // The reph of Indic scripts is drawn last and typed first, so it must stay apart to be moved.
            (Some(letter), None) if !mark.text.starts_with(is_combining_mark) && mark.text.len() > 3 => {
                let place = Glyph { left: letter.right, right: letter.right, ..letter.clone() };
                letters.push(Glyph { text: mark.text, ..place });
            }
            (Some(letter), None) => letter.text.push_str(&mark.text),
            (None, _) => letters.push(mark),
        }
    }
}
