//! The language of a text.

use super::Language;
use crate::parameters::DETECTION;

impl Language {
    /// The language of some texts, or `und` if none is detected.
    #[doc(hidden)]
    pub fn detect(texts: &[&str]) -> Language {
        Language::guess(texts).map_or_else(Language::unknown, |guess| guess.0)
    }

    /// The language of some texts, if the detector calls its guess reliable.
    #[doc(hidden)]
    pub fn detect_reliably(texts: &[&str]) -> Option<Language> {
        Language::guess(texts).and_then(|(language, is_reliable)| is_reliable.then_some(language))
    }

    fn guess(texts: &[&str]) -> Option<(Language, bool)> {
        let sampled = texts.iter().step_by(texts.len().div_ceil(DETECTION.texts).max(1));
        let sample: String =
            sampled.flat_map(|text| text.chars().take(DETECTION.characters).chain([' '])).collect();
        let guess = whatlang::detect(&sample)?;
        Some((guess.lang().code().parse().ok()?, guess.is_reliable()))
    }

    /// Whether detection could ever name it.
    #[doc(hidden)]
    pub fn is_detectable(&self) -> bool {
        whatlang::Lang::all()
            .iter()
            .filter_map(|known| known.code().parse().ok())
            .any(|known: Language| known.code() == self.code())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn detection_gives_short_tags() {
        let french = "Les éoliennes produisent de l'électricité quand le vent souffle sur la côte.";
        assert_eq!(Language::detect(&[french]).code(), "fr");
        assert_eq!(Language::detect(&["风力发电机在海边发电。"]).code(), "zh");
        assert_eq!(Language::detect(&["123"]).code(), "und");
        assert_eq!(Language::detect(&[]).code(), "und");
    }
}
