//! Which of a pair's two languages a passage is in, by its stop words. Half-translated manuals and web sites
//! hold much of the other language.

use super::Analyzer;

/// A passage is in the other language if it has this many of that one's stop words, and this many times as
/// many as of its own. A quoted title or a name seldom brings so many.
const FEWEST_FOREIGN: usize = 2;
const FOREIGN_LEAD: usize = 2;

/// A language with a shorter stop list may well share words with the other that the list lacks.
const SHORTEST_LIST: usize = 50;

/// The language that has a word among its stop words, if only one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tongue {
    Own,
    Other,
    Either,
}

impl Analyzer {
    pub(crate) fn tongue(&self, other: &Analyzer, word: &str) -> Tongue {
        // A lone letter is as often an initial or an option of a command.
        if self.stop_word_count() < SHORTEST_LIST || word.is_ascii() && word.len() == 1 {
            return Tongue::Either;
        }
        match (self.is_stop_word(word), other.is_stop_word(word)) {
            (true, false) => Tongue::Own,
            (false, true) => Tongue::Other,
            _ => Tongue::Either,
        }
    }

    /// Whether a text is in the language of `other`.
    pub(crate) fn is_foreign(&self, other: &Analyzer, text: &str) -> bool {
        let mut tongues = Vec::new();
        self.find_words(text, |word| tongues.push(self.tongue(other, &text[word])));
        are_foreign(tongues)
    }
}

/// Whether the words of a passage show it to be in the other language.
pub(crate) fn are_foreign(words: impl IntoIterator<Item = Tongue>) -> bool {
    let mut counts = [0; 3];
    words.into_iter().for_each(|tongue| counts[tongue as usize] += 1);
    let [own, other, _] = counts;
    other >= FEWEST_FOREIGN && other > FOREIGN_LEAD * own
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Analysis;

    fn is_foreign(own: &str, other: &str, text: &str) -> bool {
        let [own, other] = [own, other].map(|tag| Analyzer::new(tag.parse().unwrap(), Analysis::Standard));
        own.is_foreign(&other, text)
    }

    #[test]
    fn a_sentence_is_foreign_and_a_quotation_or_a_command_is_not() {
        assert!(is_foreign("fr", "en", "The kernel is in the section « Le noyau »."));
        assert!(!is_foreign("fr", "en", "Il a vu le film Lord of the Rings avec elle."));
        assert!(!is_foreign("fr", "en", "ls -a -i -o"));
    }

    #[test]
    fn a_language_with_no_stop_list_is_never_taken_for_its_neighbour() {
        assert!(!is_foreign("oc", "es", "Lo centre de Tolosa es al sud de la region."));
    }
}
