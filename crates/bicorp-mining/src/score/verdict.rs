//! What can become of a pair.

use serde::Serialize;

/// What became of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It is likely enough to be a translation.
    Kept,
    /// It is not, at the precision asked for.
    Unlikely,
    /// A side has no word.
    Empty,
    /// It has a sentence of the exclusion list.
    Excluded,
    /// A side has more than 250 words.
    TooLong,
    /// Both sides are the same text, or nearly so and in one language.
    Untranslated,
    /// It repeats an earlier pair.
    Duplicate,
    /// Each side has a number that the other lacks.
    NumberMismatch,
    /// Each side is in the other's language.
    Swapped,
    /// A side is not in its language.
    WrongLanguage,
    /// A side was decoded in the wrong encoding, as `Ã©tÃ©` for `été`.
    Mojibake,
    /// A side is cut short.
    Truncated,
    /// A side has a sentence that the other lacks.
    ExtraSentence,
}
