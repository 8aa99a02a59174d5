//! From the order in which glyphs stand on a line, left to right, to the order in which they are typed.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::char::is_combining_mark;

use super::characters::{is_left_vowel, is_right_to_left, is_virama};
use super::page::Glyph;

/// Pairs that change places in right-to-left text.
const BRACKETS: [(&str, &str); 4] = [("(", ")"), ("[", "]"), ("{", "}"), ("«", "»")];

/// Reverses the runs that Unicode's bidirectional algorithm reversed. On the visual order it finds the same runs,
/// except where two texts look alike, as with a number beside a Latin word.
pub(super) fn undo_bidi(glyphs: &mut Vec<Glyph>, is_right_to_left_line: bool) {
    let opens = |glyph: &Glyph| BRACKETS.iter().any(|pair| glyph.text == pair.0);
    let is_bracket = |glyph: &Glyph| opens(glyph) || BRACKETS.iter().any(|pair| glyph.text == pair.1);
    // Which way a bracket faces is not yet known, so none may be paired.
    let stand_in = |glyph: &Glyph| match glyph.text.chars().next().filter(|_| !is_bracket(glyph)) {
        Some(first) => glyph.text.chars().find(|&c| is_right_to_left(c)).unwrap_or(first),
        None => '!',
    };
    // Digits behave differently after an Arabic letter, which here may be on their right.
    let is_arabic = glyphs.iter().any(|glyph| bidi_class(stand_in(glyph)) == BidiClass::AL);
    let lead = if is_arabic && is_right_to_left_line { '\u{61c}' } else { ' ' };
    let visual: String = [lead].into_iter().chain(glyphs.iter().map(stand_in)).collect();
    let base = if is_right_to_left_line { Level::rtl() } else { Level::ltr() };
    let found = ParagraphBidiInfo::new(&visual, Some(base)).levels;
    let mut levels: Vec<Level> = visual.char_indices().skip(1).map(|(at, _)| found[at]).collect();
    // A bracket that opens inside a Latin run also closes inside it.
    let mut open = 0;
    for (at, glyph) in glyphs.iter().enumerate() {
        if open > 0 && is_bracket(glyph) && !opens(glyph) {
            (levels[at], open) = (levels[at - 1], open - 1);
        } else if levels[at].is_rtl() {
            open = 0;
        } else if opens(glyph) {
            open += 1;
        }
    }
    let order = ParagraphBidiInfo::reorder_visual(&levels);
    *glyphs = order.iter().map(|&at| std::mem::take(&mut glyphs[at])).collect();
    let reversed: Vec<usize> = (0..order.len()).filter(|&at| levels[order[at]].is_rtl()).collect();
    for pairs in [&BRACKETS[..3], &BRACKETS[3..]] {
        turn_brackets(glyphs, &reversed, pairs);
    }
}

/// Some programs give a mirrored bracket the character that was typed, and others the one that it looks like.
/// The spaces tell which: they stand outside of brackets.
fn turn_brackets(glyphs: &mut [Glyph], reversed: &[usize], pairs: &[(&'static str, &'static str)]) {
    let is_outside = |at: usize| glyphs.get(at).is_none_or(|glyph| " .,،؛:".contains(&glyph.text));
    let (mut turned, mut votes) = (Vec::new(), 0);
    for &at in reversed {
        let opens = i32::from(is_outside(at.wrapping_sub(1))) - i32::from(is_outside(at + 1));
        for &(opening, closing) in pairs {
            for (given, other, vote) in [(opening, closing, -opens), (closing, opening, opens)] {
                if glyphs[at].text == given {
                    turned.push((at, other));
                    votes += vote;
                }
            }
        }
    }
    for (at, other) in turned.into_iter().filter(|_| votes > 0) {
        glyphs[at].text = other.into();
    }
}

fn is_consonant(glyph: &Glyph) -> bool {
    glyph.text.starts_with(|c: char| ('\u{900}'..'\u{1800}').contains(&c) && !is_combining_mark(c))
}

/// Whether left vowels are drawn first, as they are by every program that shapes text. The others leave them
/// at the ends of words.
pub(super) fn draws_vowels_first(glyphs: &[Glyph]) -> bool {
    let joins = |vowel: &Glyph, other: Option<&Glyph>| {
        i32::from(other.is_some_and(|other| other.word == vowel.word && is_consonant(other)))
    };
    let vowels = glyphs.iter().enumerate().filter(|(_, glyph)| glyph.text.starts_with(is_left_vowel));
    vowels
        .map(|(at, vowel)| joins(vowel, glyphs.get(at + 1)) - joins(vowel, glyphs[..at].last()))
        .sum::<i32>()
        >= 0
}

/// Moves each left vowel after its consonants, and each reph, the *r* that is drawn above them, before.
pub(super) fn undo_shaping(glyphs: &mut [Glyph]) {
    // The virama of Tamil and Sinhala is visible, and ends its syllable.
    let is_half = |glyph: &Glyph| glyph.text.ends_with(|c| is_virama(c) && !"்්်".contains(c));
    let is_reph = |glyph: &Glyph| glyph.left == glyph.right && glyph.text.starts_with(['र', 'র', 'ર', 'ର']);
    let mut at = 0;
    while at + 1 < glyphs.len() {
        let vowel = at;
        if glyphs[vowel].text.starts_with(is_left_vowel) && is_consonant(&glyphs[vowel + 1]) {
            at += 1;
            while glyphs.get(at + 1).is_some_and(|next| {
                is_half(&glyphs[at]) && is_consonant(next) || next.text.starts_with(is_virama)
            }) {
                at += 1;
            }
            // A nasal sign over the consonant is typed after the vowel.
            let letters = glyphs[at].text.trim_end_matches(|c| "ँंঁਂੰઁંଁ".contains(c)).len();
            let nasal = glyphs[at].text.split_off(letters);
            glyphs[vowel].text.push_str(&nasal);
            glyphs[vowel..=at].rotate_left(1);
        }
        at += 1;
    }
    for reph in 1..glyphs.len() {
        if is_reph(&glyphs[reph]) && glyphs[reph].text.contains(is_virama) {
            let is_sign = |glyph: &Glyph| glyph.text.starts_with(is_combining_mark);
            let mut start = glyphs[..reph].iter().rposition(|glyph| !is_sign(glyph)).unwrap_or(0);
            while start > 0 && is_half(&glyphs[start - 1]) {
                start -= 1;
            }
            // Signs that share the reph's glyph stay behind. Its letter and virama are three bytes each.
            let letters = glyphs[reph].text.floor_char_boundary(6);
            let signs = glyphs[reph].text.split_off(letters);
            glyphs[reph - 1].text.push_str(&signs);
            glyphs[start..=reph].rotate_right(1);
        }
    }
}
