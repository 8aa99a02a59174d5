//! Punctuation and negation. Translations tend to keep both, so the miner counts them as words.

/// The ways to write each mark. Full stops are left out, since nearly every sentence has one.
const PUNCTUATION: [&str; 10] =
    ["?？؟", "!！", ":：", ";；؛", ",，、،", "(（[", "\"“”„«»「」『』", "—–", "%％٪", "…"];

/// The mark of a negated sentence.
pub(crate) const NEGATION: u32 = PUNCTUATION.len() as u32;
pub(crate) const MARKS: usize = PUNCTUATION.len() + 1;

#[inline]
pub(crate) fn of(character: char) -> Option<u32> {
    // The commonest characters between words.
    if matches!(character, ' ' | '.' | '-' | '\'') {
        return None;
    }
    PUNCTUATION.iter().position(|ways| ways.chars().any(|way| way == character)).map(|mark| mark as u32)
}
