//! Thai has no stop. A space ends a sentence, but also sets off names, numbers, items and clauses.

use crate::parameters::SPLITTING;

/// Words that tie what follows to what came before: and, or, which, in order to, by, of and so on.
const JOINING: &[&str] = &[
    "และ",
    "หรือ",
    "ซึ่ง",
    "เพื่อให้",
    "เพื่อที่",
    "โดย",
    "ของ",
    "กับ",
    "ว่า",
    "เช่น",
    "ได้แก่",
    "คือ",
    "จึง",
    "ก็",
    "รวมทั้ง",
    "รวมถึง",
    "เพราะ",
    "ที่มี",
    "ที่จะ",
    "ที่ได้",
    "ที่เป็น",
    "จะ",
    "ๆ",
    "ฯ",
];

/// Words that leave a sentence open: that, such as, namely, is, and, or, and the marks of repetition and omission.
const OPEN: &[&str] = &["ว่า", "เช่น", "ได้แก่", "คือ", "และ", "หรือ", "ๆ", "ฯ"];

/// Polite particles, which end a sentence however short it is.
const CLOSING: &[&str] = &["ครับ", "ค่ะ", "นะคะ", "ไหมคะ"];

#[inline]
pub(super) fn is_thai(c: char) -> bool {
    matches!(c, 'ก'..='๎')
}

/// Adds the spaces that end sentences to the `ends` that stops have given, keeping them in order.
pub(super) fn add_ends(text: &str, ends: &mut Vec<usize>) {
    // Any Thai sentence has one of its commonest letters, which are quick to seek.
    if !['า', 'น', 'ร'].iter().any(|&letter| text.contains(letter)) {
        return;
    }
    let is_gap = |&at: &usize| text[..at].ends_with(is_thai) && text[at..].trim_start().starts_with(is_thai);
    let mut gaps: Vec<usize> = text.match_indices([' ', '\u{a0}']).map(|(at, _)| at).filter(is_gap).collect();
    let stopped = ends.clone();
    gaps.extend(&stopped);
    gaps.sort_unstable();
    let is_long = |stretch: &str| stretch.trim().chars().nth(SPLITTING.min_thai_characters - 1).is_some();
    let mut start = 0;
    for (number, &gap) in gaps.iter().enumerate() {
        let before = &text[std::mem::replace(&mut start, gap)..gap];
        let after = text[gap..gaps.get(number + 1).copied().unwrap_or(text.len())].trim_start();
        let ends_in = |words: &[&str]| words.iter().any(|word| before.ends_with(word));
        let is_tied = || ends_in(OPEN) || JOINING.iter().any(|word| after.starts_with(word));
        if is_gap(&gap) && (ends_in(CLOSING) || (is_long(before) && is_long(after) && !is_tied())) {
            ends.push(gap);
        }
    }
    ends.sort_unstable();
}
