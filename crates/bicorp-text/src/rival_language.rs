//! Whether the detector takes a text for another language than the one expected.

use whatlang::{Detector, Lang};

use crate::language::Language;

/// The detector's confidence, from 0 to 1, in its first choice against `expected` alone. It is 0 if that is its
/// first choice. Its usual confidence is against the runner-up, and is low for Spanish beside Portuguese however
/// plainly the text is not French.
pub fn detect_rival(text: &str, expected: &Language) -> f32 {
    let is_expected =
        |known: &&Lang| known.code().parse::<Language>().is_ok_and(|known| known.code() == expected.code());
    let Some(&expected) = Lang::all().iter().find(is_expected) else { return 0.0 };
    let Some(rival) = whatlang::detect_lang(text).filter(|&first| first != expected) else { return 0.0 };
    let duel = Detector::with_allowlist(vec![expected, rival]).detect(text);
    duel.filter(|winner| winner.lang() == rival).map_or(0.0, |winner| winner.confidence() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_language_is_a_rival() {
        let french = "fr".parse().unwrap();
        assert_eq!(detect_rival("Les pêcheurs sont rentrés au port avant la nuit.", &french), 0.0);
        assert_eq!(detect_rival("Die Fischer sind vor der Nacht in den Hafen zurückgekehrt.", &french), 1.0);
        assert_eq!(detect_rival("Рыбаки вернулись в порт.", &french), 1.0);
    }
}
