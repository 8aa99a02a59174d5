//! The tuned numbers of `links`. Those of the aligner itself are in `words`.

/// The aligner's setting for parallel text.
pub(crate) struct Linking {
    /// The odds of the NULL word: in a translation, about one word in ten has no counterpart.
    pub null_odds: f32,
}

pub(crate) const LINKING: Linking = Linking { null_odds: 0.1 };
